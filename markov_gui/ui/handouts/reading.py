"""Reading a long table a little at a time, since only the window's thread may, and it must not stall."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Slot

from markov_gui.ui.handouts.cells import Cell, ModelTable, Snapshot

_SLICE_SECONDS = 0.012


class SnapshotReader(QObject):
    """Calls `done` with these rows: at once if they are few. If the table changes first, calls `changed`."""

    def __init__(
        self,
        table: ModelTable,
        rows: range,
        bars: bool,
        done: Callable[[Snapshot], None],
        report: Callable[[float], None],
        changed: Callable[[], None],
    ) -> None:
        super().__init__(table.model)
        self._table, self._wanted = table, rows
        self._done, self._report, self._changed = done, report, changed
        self._remaining = table.rows(rows.start, rows.stop, bars)
        self._rows: list[list[Cell]] = []
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._read)
        for change in (table.model.modelReset, table.model.layoutChanged, table.model.rowsRemoved):
            change.connect(self._give_up)

    def start(self) -> None:
        self._timer.start()
        self._read()

    def _read(self) -> None:
        deadline = time.thread_time() + _SLICE_SECONDS
        for row in self._remaining:
            self._rows.append(row)
            if time.thread_time() > deadline:
                self._report(len(self._rows) / len(self._wanted))
                return
        self._stop()
        table, total = self._table, self._table.model.rowCount()
        self._done(
            Snapshot(table.title, table.details, table.headers(), self._rows, self._wanted.start, total)
        )

    @Slot()
    def _give_up(self) -> None:
        if self._timer.isActive():
            self._stop()
            self._changed()

    def _stop(self) -> None:
        self._timer.stop()
        self.deleteLater()
