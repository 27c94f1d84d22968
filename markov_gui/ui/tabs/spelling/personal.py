"""The user's own words and lists of misspellings."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtWidgets import QLayout, QListWidget, QPushButton, QWidget

from markov_gui.core.library.reading import read_file
from markov_gui.core.progress import Progress
from markov_gui.core.spelling.list_files import checked_list
from markov_gui.core.spelling.personal import LISTS, WORDS, Personal, list_item, list_title, word_item
from markov_gui.ui.files import choose_file
from markov_gui.ui.studio import Studio
from markov_gui.ui.widgets.layout import button, column, row
from markov_gui.ui.widgets.notice import Label

LONGEST = 2_000_000
"""Characters in a text or a list."""


class PersonalPanel(QWidget):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._worker = studio.jobs.worker("Reading the list")
        self.words, self.lists = QListWidget(), QListWidget()
        self.add_list = button("Add a list…", self._choose_list, "A text file with lines such as: teh the")
        self.remove_word = button("Remove word", lambda: self._remove(WORDS, self.words, self.kept.words))
        self.remove_list = button("Remove list", lambda: self._remove(LISTS, self.lists, self.kept.lists))
        words = self._titled("My dictionary", self.words, self.remove_word)
        lists = self._titled("My lists of misspellings", self.lists, self.remove_list, self.add_list)
        self.setLayout(column((words, 1), (lists, 1)))
        studio.store_changed.connect(self._reload)
        self._show()

    def _titled(self, title: str, view: QListWidget, remove: QPushButton, *others: QPushButton) -> QLayout:
        view.setAccessibleName(title)
        view.setMinimumHeight(2 * self.fontMetrics().height())
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.currentRowChanged.connect(lambda current: remove.setEnabled(current >= 0))
        remove.setEnabled(False)
        return column(Label(title, bold=True), (view, 1), row(*others, remove, None))

    def add_word(self, word: str) -> None:
        self._write(self._studio.store.add, WORDS, word_item(word))

    def _choose_list(self) -> None:
        if path := choose_file(self, "Add a list of misspellings"):

            def read(progress: Progress) -> str:
                return list_item(path.name, checked_list(read_file(path, progress, LONGEST), path.name))

            self._worker.submit(
                read,
                lambda item: self._write(self._studio.store.add, LISTS, item),
                lambda failure: self.failed.emit(failure.message),
            )

    def _remove(self, collection: str, view: QListWidget, items: tuple[str, ...]) -> None:
        self._write(self._studio.store.remove, collection, items[view.currentRow()])

    def _write(self, change: Callable[[str, str], None], collection: str, item: str) -> None:
        change(collection, item)
        self._reload()

    @Slot()
    def _reload(self) -> None:
        self._show()
        self.changed.emit()

    def _show(self) -> None:
        self.kept = Personal.read(self._studio.store)
        for view, titles in ((self.words, self.kept.words), (self.lists, map(list_title, self.kept.lists))):
            view.clear()
            view.addItems(list(titles))
