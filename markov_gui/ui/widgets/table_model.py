"""The base of the read-only table models, and the wording of numbers."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()

# Plain integers: `data` is called thousands of times a frame, and looking up an enum is slow.
DISPLAY = int(Qt.ItemDataRole.DisplayRole)
TOOLTIP = int(Qt.ItemDataRole.ToolTipRole)
ALIGNMENT = int(Qt.ItemDataRole.TextAlignmentRole)
SHARE = int(Qt.ItemDataRole.UserRole) + 1
"""A number from 0 to 1, which a `TableView` draws as a bar behind the cell's text."""
VOICE = SHARE + 1
"""The index of the ticked text whose colour that bar takes, in place of the accent."""

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
PAGE = 64
"""Rows: more than a window shows."""


class LazyTable(QAbstractTableModel):
    """A table whose cells are worked out when they are shown. A subclass gives `cell`, and calls `reset`."""

    def __init__(self, headers: Sequence[str] = ()) -> None:
        super().__init__()
        self.headers = headers
        self._rows = 0

    def cell(self, row: int, column: int, role: int) -> Any:
        raise NotImplementedError

    def reset(self, rows: int, headers: Sequence[str] | None = None) -> None:
        """Show a new result. Call it straight after changing what `cell` reads."""
        self.beginResetModel()
        self._rows = rows
        if headers is not None:
            self.headers = headers
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headers)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        row = index.row()
        return self.cell(row, index.column(), role) if 0 <= row < self._rows else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation == Qt.Orientation.Horizontal and 0 <= section < len(self.headers):
            if role == DISPLAY:
                return self.headers[section]
            if role == ALIGNMENT:  # A heading stands over its cells.
                return (self._rows and self.cell(0, section, role)) or LEFT
        return None


class PagedRows(Generic[T]):
    """A cache of rows that are quicker to make a page at a time, by `read(first, last)`."""

    def __init__(self, read: Callable[[int, int], Sequence[T]], size: int = PAGE) -> None:
        self._size = size
        self._page = lru_cache(1024 // size)(lambda first: read(first, first + size))

    def __getitem__(self, row: int) -> T:
        return self._page(row - row % self._size)[row % self._size]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(share: float) -> str:
    """A share in whole percents, which says 0% and 100% only when they are exact."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"
