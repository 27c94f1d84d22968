"""The main window: it lays out the parts and connects them."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QSize, Qt, Slot
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
)
from PySide6.QtWidgets import QLineEdit, QMainWindow, QWidget

from markov_gui.core.library import samples
from markov_gui.core.library.entries import text_key
from markov_gui.core.library.store import Store
from markov_gui.core.library.store.removed import Removed
from markov_gui.ui import application, theme
from markov_gui.ui.drafts import DraftKeeper, Keeper
from markov_gui.ui.files import Saver, local_paths
from markov_gui.ui.shell.help import HelpDialog, about, lesson
from markov_gui.ui.shell.menus import SCHEMES, add_menus
from markov_gui.ui.shell.pages import TABS, Pages
from markov_gui.ui.shell.places import place_of
from markov_gui.ui.shell.projector import Projector
from markov_gui.ui.shell.storage import StorageWarning, may_lose
from markov_gui.ui.studio import Studio
from markov_gui.ui.texts import TextsPanel
from markov_gui.ui.widgets.editor import Editor
from markov_gui.ui.widgets.layout import button, column, icon_button, panel, row
from markov_gui.ui.widgets.notice import Notice
from markov_gui.ui.widgets.table import TableView

if TYPE_CHECKING:
    from markov_gui.ui.shell.removed import RemovedDialog

_SHELF = 264
_SHELF_SHARE = 0.26
"""The most of the window's width that the shelf takes."""
_FRAME = QSize(8, 40)
"""Room for the title bar and the borders, whose size is not known until the window shows."""


class MainWindow(QMainWindow):
    add_action: QAction
    open_action: QAction
    stop_action: QAction

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.setWindowTitle(application.NAME)
        self.setAcceptDrops(True)
        self.studio = Studio(store, self)
        self.zoom, self.scheme = 1.0, "system"
        self._closed = False
        self._explained: Path | None = None
        self.texts = TextsPanel(self.studio)
        self.pages = Pages(self.studio)
        self.storage = StorageWarning(self.studio, self.texts.library)
        self.problem = Notice()
        self._banner: QWidget = panel(row((self.problem, 1), button("Dismiss", lambda: self._banner.hide())))
        self._banner.hide()
        self._banner.setContentsMargins(theme.WIDE, theme.GAP, theme.WIDE, 0)
        self.storage.setContentsMargins(theme.WIDE, theme.GAP, theme.WIDE, 0)
        work = column(self.storage, self._banner, (self.pages, 1), gap=0)
        self.setCentralWidget(panel(row(self.texts, (work, 1), gap=0)))
        self.projector = Projector(self)
        self.pages.tools.addWidget(self.projector.button)
        self.pages.tools.addWidget(
            icon_button("question", "How it works", self.show_lesson, "How it works (F1)")
        )
        self.resize((self.screen().availableSize() - _FRAME).boundedTo(QSize(1200, 760)))
        self._restore()
        add_menus(self)
        self.pages.needs_changed.connect(self._follow_tab)
        self.texts.removed_requested.connect(self.show_removed)
        self.texts.recovered.connect(self._explain_salvage)
        self.studio.store_changed.connect(self._explain_salvage)
        self.studio.find_requested.connect(self.find_phrase)
        self.studio.jobs.changed.connect(self._follow_jobs)

    def start(self, paths: list[Path]) -> None:
        """Show the window, and read the remembered texts or these files."""
        self.texts.start(paths)
        name = self.studio.store.get("window.tab", "generate")
        self.pages.open(name if name in TABS and not paths else "generate")
        self.storage.look()
        self._explain_salvage()
        self.show()

    def show_problem(self, problem: str) -> None:
        self.problem.error(problem)
        self._banner.show()

    @Slot()
    @Slot(int)
    def _explain_salvage(self, texts: int = 0) -> None:
        words = []
        aside = self.studio.store.set_aside
        if aside and (texts or aside != self._explained):
            self._explained = aside
            words.append(
                "The file of your saved work was damaged. All that could be read from it has been recovered,"
                f" and the file itself is set aside in {aside}."
            )
        if texts:
            words.append(
                f"The list of your texts had gone missing, in whole or in part. Texts recovered: {texts:,}."
                " They are listed under their first words."
            )
        if words:
            self.show_problem(" ".join(words))

    @cached_property
    def removed(self) -> "RemovedDialog":
        from markov_gui.ui.shell.removed import RemovedDialog  # It brings in all of spelling.

        dialog = RemovedDialog(self.studio, self.texts.library, self)
        dialog.restore_requested.connect(self._put_back)
        return dialog

    @Slot()
    def show_removed(self) -> None:
        self._keep()
        self.removed.open()

    @Slot(object)
    def _put_back(self, thing: Removed) -> None:
        place = place_of(thing.place)
        if place.tab:
            self.pages.open(place.tab)
        self._keep()
        self.studio.store.removed.restore(thing)
        for keeper in self.findChildren(DraftKeeper):
            if (thing.table, thing.place) == ("drafts", keeper.name):
                keeper.reload()
        self.studio.store_changed.emit()
        if thing.table == "texts":
            self.texts.tick_only([text_key(thing.key[0])])
        self.studio.notified.emit(f"Put back: {place.kind}")

    def _keep(self) -> None:
        for keeper in self.findChildren(Keeper):
            keeper.keep()

    @Slot()
    def _follow_tab(self) -> None:
        tab = self.pages.current
        self.texts.show_volumes(tab.uses_volumes())
        self.open_action.setText(tab.open_title())
        self.open_action.setVisible(bool(tab.open_title()))
        owner, other = (
            (self.open_action, self.add_action) if tab.open_title() else (self.add_action, self.open_action)
        )
        other.setShortcut(QKeySequence())
        owner.setShortcut(QKeySequence.StandardKey.Open)

    @Slot()
    def _follow_jobs(self) -> None:
        self.stop_action.setEnabled(not self.studio.jobs.idle)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Cancel):
            self.projector.action.setChecked(False)
        super().keyPressEvent(event)

    def edit(self, method: str) -> None:
        """Pass an Edit command to the widget that has the focus."""
        focus = self.focusWidget()
        if isinstance(focus, Editor | QLineEdit):
            if method in ("copy", "selectAll") or not focus.isReadOnly():
                getattr(focus, method)()
        elif method == "paste":
            self.texts.paste()
        elif method == "undo":
            in_shelf = focus is not None and self.texts.isAncestorOf(focus)
            if (in_shelf and self.texts.undo_action.isVisible()) or not self.pages.current.undo():
                self.texts.undo_action.trigger()
        elif method == "redo":
            self.pages.current.redo()
        elif method == "copy" and isinstance(focus, TableView):
            focus.copy()

    def find_selection(self) -> None:
        focus = self.focusWidget()
        if isinstance(focus, Editor):
            self.find_phrase(focus.selected_text())
        elif isinstance(focus, QLineEdit):
            self.find_phrase(focus.selectedText())
        else:
            self.find_phrase(focus.current_phrase() if isinstance(focus, TableView) else "")

    @Slot(str)
    def find_phrase(self, phrase: str) -> None:
        from markov_gui.ui.tabs.concordance import ConcordanceTab

        tab = self.pages.open("concordance")
        if isinstance(tab, ConcordanceTab) and phrase.strip():
            tab.search(" ".join(phrase.split()))

    def show_lesson(self) -> HelpDialog:
        page = lesson(self, self.show_example)
        page.show()
        return page

    def show_about(self) -> None:
        about(self).show()

    def show_example(self) -> None:
        self.texts.tick_only([samples.sample(samples.TEXTBOOK).key])
        self.studio.set_memory(2, self.studio.word_order, by_words=False)
        self.texts.slider_settings.note()
        self.pages.open("table")

    def set_zoom(self, zoom: float) -> None:
        zoom = round(min(2.5, max(0.8, zoom)), 1)
        if zoom != self.zoom:
            self.zoom = zoom
            application.set_zoom(zoom)
            self.pages.memory.follow()
            self._fit_shelf()

    def set_scheme(self, scheme: str) -> None:
        if scheme in SCHEMES and scheme != self.scheme:
            self.scheme = scheme
            application.set_scheme(scheme)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_shelf()
        super().resizeEvent(event)

    def _fit_shelf(self) -> None:
        usual = min(_SHELF * self.zoom, self.width() * _SHELF_SHARE)
        self.texts.setFixedWidth(max(self.texts.minimumSizeHint().width(), int(usual)))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        # Text dragged from inside the window is a slip of the mouse, not a new text.
        if not event.source() and (local_paths(data) or data.hasText()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.studio.notified.emit("Drop it to add it to your texts")

    def dropEvent(self, event: QDropEvent) -> None:
        data = event.mimeData()
        event.setDropAction(Qt.DropAction.CopyAction)  # Never Move, which would delete the original.
        event.accept()
        self.pages.remark.hide()
        if paths := local_paths(data):
            self.texts.open_paths(paths)
        elif data.hasUrls():
            self.show_problem("Markov Studio never uses the network. Save the page as a file, and drop that.")
        else:
            self.texts.add_text(data.text())

    def _restore(self) -> None:
        store = self.studio.store
        self.set_zoom(store.get("window.zoom", 1.0))
        self.set_scheme(store.get("window.scheme", "system"))
        self.restoreGeometry(QByteArray.fromBase64(store.get("window.geometry", "").encode()))

    def _settings(self) -> dict[str, Any]:
        geometry = self.projector.usual_geometry or self.saveGeometry()
        return {
            "window.zoom": float(self.projector.usual_zoom or self.zoom),
            "window.scheme": self.scheme,
            "window.geometry": geometry.toBase64().toStdString(),
            "window.tab": self.pages.name,
            **{f"tab.{name}": tab.options() for name, tab in self.pages.made.items()},
        }

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closed:
            return
        self._keep()
        self.texts.keep()
        for key, value in self._settings().items():
            self.studio.store.put(key, value)
        lost = self.storage.at_risk()
        if any(saver.exporting for saver in self.findChildren(Saver)):
            lost.append("the export that is still being written")
        if lost and not may_lose(self, lost):
            event.ignore()
            return
        self._closed = True
        self.studio.jobs.close(patience=0.2)
