"""Taking the result away: plain, with its guesses in brackets, or as a list of changes."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter

from PySide6.QtWidgets import QMenu, QWidget

from markov_gui.core.repair import record
from markov_gui.core.textbook.hypotheses import Restoration
from markov_gui.ui.files import Saver
from markov_gui.ui.tabs.repair import hypotheses_model
from markov_gui.ui.tabs.repair.hypotheses_view import HypothesesView
from markov_gui.ui.widgets.layout import button, menu_button, row

_PLAIN = attrgetter("text")


class Exports(QWidget):
    def __init__(self, saver: Saver, views: tuple[HypothesesView, ...]) -> None:
        super().__init__()
        self._saver = saver
        self._restoration: Restoration | None = None
        menu = QMenu()
        self.copy_bracketed = menu.addAction(
            "Copy with guesses in [brackets]", lambda: self._copy(record.bracketed)
        )
        menu.addSeparator()
        self.save_plain = menu.addAction("Save…", lambda: self.save())
        menu.addAction("Save with guesses in [brackets]…", lambda: self.save(record.bracketed))
        menu.addSeparator()
        self.changes = menu.addAction("Export every change, with its confidence…", self._export_changes)
        self.table = menu.addAction("Export the table of hypotheses…", lambda: self._export_table(views[0]))
        for view in views:
            view.export = partial(self._export_table, view)
        self.copy = button("Copy", self._copy, "Copy the restored message", main=True)
        self.setLayout(row(menu_button("Save", menu, "Save it, or a record of what was guessed"), self.copy))

    def offer(self, restoration: Restoration | None) -> None:
        """Only one that is finished can be taken."""
        self._restoration = (
            restoration if restoration and restoration.text and restoration.ready is None else None
        )
        self.setEnabled(self._restoration is not None)
        for action in (self.changes, self.table):
            action.setEnabled(bool(restoration and restoration.fillings))

    def _copy(self, written: Callable[[Restoration], str] = _PLAIN) -> None:
        if self._restoration:
            self._saver.studio.copy(written(self._restoration))

    def save(self, written: Callable[[Restoration], str] = _PLAIN) -> None:
        if self._restoration:
            self._saver.text("Restored message", written(self._restoration))

    def _export_changes(self) -> None:
        if restoration := self._restoration:
            rows = partial(record.changes, restoration)
            self._saver.table("Changes", record.COLUMNS, rows, len(restoration.fillings))

    def _export_table(self, view: HypothesesView) -> None:
        if table := view.hypotheses.table:
            rows = partial(hypotheses_model.rows, table)
            self._saver.table(view.title, hypotheses_model.headers(table), rows, view.hypotheses.rowCount())
