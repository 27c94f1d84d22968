"""A table's cells as they are shown, read out of its model."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QAbstractItemModel, Qt

from markov_gui.ui.widgets.table_model import ALIGNMENT, DISPLAY, LEFT, SHARE

_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,2}(?:,\d{3}){1,3}|[1-9]\d{0,11})(?:\.\d{1,12})?%?", re.ASCII)
"""No leading zero, and few enough digits that a spreadsheet keeps them."""
_ACROSS = Qt.AlignmentFlag.AlignHorizontal_Mask


class Cell(NamedTuple):
    text: str
    alignment: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft
    share: float = 0
    """Of the cell's width, for the bar behind it."""

    @property
    def is_number(self) -> bool:
        """Numbers stand to the right. A word that is made of digits does not."""
        return self.alignment == Qt.AlignmentFlag.AlignRight and bool(_NUMBER.fullmatch(self.text))

    def local(self, decimal: str) -> str:
        """The text as it is typed where this is the decimal mark: 1,234 must not be read as a fraction."""
        if decimal == "." or not self.is_number:
            return self.text
        return self.text.replace(",", "").replace(".", decimal)

    def value(self, decimal: str) -> str | int | float:
        """For a file that a spreadsheet reads."""
        if not self.is_number or self.text.endswith("%"):
            return self.local(decimal)
        bare = self.text.replace(",", "")
        return float(bare) if "." in bare else int(bare)


@dataclass(frozen=True)
class Snapshot:
    """Some or all of the rows of a table that has `total` of them, from row `first` on."""

    title: str
    details: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    first: int
    total: int

    @property
    def extent(self) -> str:
        """Says so, if there are more rows than these."""
        if len(self.rows) == self.total:
            return ""
        return f"rows {self.first + 1:,} to {self.first + len(self.rows):,} of {self.total:,}"


@dataclass(frozen=True)
class ModelTable:
    """What a table view hands out. `export` saves a fuller CSV file than the columns on show would make."""

    title: str
    details: str
    model: QAbstractItemModel
    columns: Sequence[int]
    top_row: int = 0
    """The first in view."""
    export: Callable[[], object] | None = None

    def headers(self) -> list[str]:
        return [str(self.model.headerData(n, Qt.Orientation.Horizontal) or "") for n in self.columns]

    def rows(self, first: int, last: int, bars: bool = False) -> Iterator[list[Cell]]:
        """Only in the window's thread, as a model is not safe in another."""
        data, index = self.model.data, self.model.index
        sides = [Qt.AlignmentFlag(data(index(first, n), ALIGNMENT) or LEFT) & _ACROSS for n in self.columns]
        for row in range(first, last):
            places = [index(row, n) for n in self.columns]
            yield [
                Cell(_shown(data(place, DISPLAY)), side, (bars and data(place, SHARE)) or 0)
                for place, side in zip(places, sides, strict=True)
            ]


def _shown(value: object) -> str:
    return "" if value is None else str(value)
