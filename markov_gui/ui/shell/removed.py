"""The Recently removed window: look at what went, and put it back or erase it."""

import math
import time
from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QDialog, QMessageBox, QWidget

from markov_gui.core.errors import UserError
from markov_gui.core.library.store.removed import DAY, DAYS, Removed
from markov_gui.core.library.texts import Library
from markov_gui.core.library.titles import first_words
from markov_gui.core.progress import Progress
from markov_gui.core.spelling.personal import LISTS, list_text, list_title
from markov_gui.core.text.corpus import Text
from markov_gui.ui import theme
from markov_gui.ui.drafts import moment
from markov_gui.ui.shell.places import place_of
from markov_gui.ui.studio import Studio
from markov_gui.ui.widgets.layout import button, column, row
from markov_gui.ui.widgets.notice import Label, Notice
from markov_gui.ui.widgets.source_view import SourceView
from markov_gui.ui.widgets.table import TableView
from markov_gui.ui.widgets.table_model import DISPLAY, LazyTable


def _is_list(thing: Removed) -> bool:
    return (thing.table, thing.place) == ("items", LISTS)


def _list_in(thing: Removed) -> Text:
    """A list of misspellings is stored as one item that holds its title too."""
    item = thing.key[-1]
    return Text(list_title(item), list_text(item))


class RemovedModel(LazyTable):
    def __init__(self) -> None:
        super().__init__(("What", "Removed", "Days left", "Title or first words"))
        self.things: list[Removed] = []
        self._openings: Mapping[Removed, str] = {}

    def show(self, things: list[Removed], openings: Mapping[Removed, str]) -> None:
        """`openings` are for those whose own is not fit to show."""
        self.things, self._openings = things, openings
        self.reset(len(things))

    def cell(self, row: int, column: int, role: int) -> Any:
        if role != DISPLAY:
            return None
        thing = self.things[row]
        left = max(0, math.ceil(DAYS - (time.time() - thing.when) / DAY))
        words = first_words(self._openings.get(thing, thing.opening), 90)
        return (place_of(thing.place).kind, moment(thing.when), str(left), words)[column]


class RemovedDialog(QDialog):
    restore_requested = Signal(object)
    """Put this `Removed` back."""

    def __init__(self, studio: Studio, library: Library, parent: QWidget) -> None:
        super().__init__(parent)
        self._studio, self._library = studio, library
        self._worker = studio.jobs.worker("Reading")
        self.setWindowTitle("Recently removed")
        self.model = RemovedModel()
        self.list = TableView(self.model, "Recently removed")
        self.list.set_widths(22, 16, 9)
        self.preview = SourceView(studio, "What was removed", "")
        self.notice = Notice()
        self.put_back = button("Put back", self._put_back, main=True)
        self.erase = button("Erase…", lambda: self._erase(self._chosen()))
        self.erase_all = button("Erase all…", lambda: self._erase(self.model.things))
        about = f"Removed texts, stars and words, and replaced drafts, stay here for {DAYS} days."
        buttons = row(self.put_back, self.erase, self.erase_all, None, button("Close", self.close))
        parts = Label(about, "quiet"), (self.list, 1), (self.preview, 1), self.notice, buttons
        self.setLayout(column(*parts, margin=theme.MARGIN))
        self.resize(760, 500)
        self.list.selectionModel().currentRowChanged.connect(self._show_chosen)

    def open(self) -> None:
        self._list()
        super().open()

    def done(self, result: int) -> None:
        self._worker.drop()
        self.preview.clear()
        super().done(result)

    def _list(self) -> None:
        things = self._studio.store.removed.listed()
        self.model.show(things, {thing: _list_in(thing).title for thing in things if _is_list(thing)})
        self.list.selectRow(0)
        for action in (self.put_back, self.erase, self.erase_all):
            action.setEnabled(bool(self.model.things))
        self._show_chosen()

    def _chosen(self) -> list[Removed]:
        index = self.list.currentIndex()
        return [self.model.things[index.row()]] if index.isValid() else []

    @Slot()
    def _show_chosen(self) -> None:
        self._worker.drop()
        self.notice.clear()
        self.preview.clear()
        self.preview.setPlaceholderText("" if self.model.things else "Nothing has been removed lately.")
        if chosen := self._chosen():
            self._worker.submit(partial(self._read, chosen[0]), self._show_text, self.notice.error)

    def _read(self, thing: Removed, progress: Progress) -> Text:
        return _list_in(thing) if _is_list(thing) else self._library.read_removed(thing, progress)

    def _show_text(self, text: Text) -> None:
        self.preview.show_span(text, 0, 0)

    def _put_back(self) -> None:
        for thing in self._chosen():
            self.accept()
            self.restore_requested.emit(thing)

    def _erase(self, things: list[Removed]) -> None:
        choices = QMessageBox.StandardButton
        these = "this" if len(things) == 1 else f"all {len(things)}"
        question = f"Erase {these} for good? That cannot be undone."
        answer = QMessageBox.warning(
            self, self.windowTitle(), question, choices.Yes | choices.Cancel, choices.Cancel
        )
        if answer != choices.Yes:
            return
        self._worker.drop()
        try:
            self._studio.store.removed.erase(*things)
            self._list()
        except UserError as error:
            self._list()
            self.notice.error(str(error))
        self._studio.store_changed.emit()
