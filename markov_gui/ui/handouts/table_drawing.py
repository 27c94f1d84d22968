"""A table's rows laid out as drawings, for a picture or for the pages of a PDF."""

from collections.abc import Sequence
from functools import partial
from heapq import nlargest

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from markov_gui.ui import theme
from markov_gui.ui.handouts.cells import Cell, Snapshot
from markov_gui.ui.handouts.drawing import Drawing, print_font

_ROW = 24
_PADDING = 8
_WIDEST = 400
"""Of a column. Longer text is cut short, as it is in the window."""
_MEASURED = 20
_UPRIGHT, _SIDEWAYS = 37, 22
"""Rows on a page."""
_WIDEST_UPRIGHT = 680


def table_drawing(snapshot: Snapshot) -> Drawing:
    return _drawing(snapshot, _widths(snapshot), snapshot.rows, "")


def table_pages(snapshot: Snapshot) -> list[Drawing]:
    """Each page repeats the headings. A wide table is shrunk to fit, so more of its rows do."""
    widths = _widths(snapshot)
    size = _UPRIGHT if sum(widths) <= _WIDEST_UPRIGHT else int(_SIDEWAYS * max(1, sum(widths) / 1050))
    starts = range(0, len(snapshot.rows), size)
    return [
        _drawing(
            snapshot,
            widths,
            snapshot.rows[start : start + size],
            f"page {n} of {len(starts)}" * (len(starts) > 1),
        )
        for n, start in enumerate(starts, 1)
    ]


def _drawing(snapshot: Snapshot, widths: list[float], rows: Sequence[Sequence[Cell]], page: str) -> Drawing:
    headings = [Cell(text, cell.alignment) for text, cell in zip(snapshot.headers, rows[0], strict=True)]
    details = " · ".join(filter(None, (snapshot.details, snapshot.extent, page)))
    paint = partial(_paint, widths, [headings, *rows])
    return Drawing(snapshot.title, sum(widths), (len(rows) + 1) * _ROW, paint, details)


def _widths(snapshot: Snapshot) -> list[float]:
    plain, bold = QFontMetricsF(print_font()), QFontMetricsF(theme.bold(print_font()))
    widths = []
    for n, header in enumerate(snapshot.headers):
        longest = nlargest(
            _MEASURED,
            {row[n].text[:200] for row in snapshot.rows},
            key=lambda text: len(text.encode(errors="replace")),
        )
        widest = max(bold.horizontalAdvance(header), *map(plain.horizontalAdvance, longest))
        widths.append(min(widest + 2 * _PADDING + 2, _WIDEST))
    return widths


def _paint(widths: list[float], rows: Sequence[Sequence[Cell]], painter: QPainter) -> None:
    bar = theme.tint(0, False)
    for n, row in enumerate(rows):
        font = print_font() if n else theme.bold(print_font())
        metrics, left = QFontMetricsF(font), 0.0
        painter.setFont(font)
        rule = QRectF(0, (n + 1) * _ROW - 1, sum(widths), 0.5 if n else 1)
        painter.fillRect(rule, theme.colour("line" if n else "text", False))
        for cell, width in zip(row, widths, strict=True):
            if cell.share:
                painter.fillRect(QRectF(left + 2, n * _ROW + 3, (width - 4) * cell.share, _ROW - 7), bar)
            room = QRectF(left + _PADDING, n * _ROW, width - 2 * _PADDING, _ROW)
            right = cell.alignment == Qt.AlignmentFlag.AlignRight
            cut = Qt.TextElideMode.ElideLeft if right else Qt.TextElideMode.ElideRight
            text = metrics.elidedText(cell.text.replace("\n", " "), cut, room.width())
            painter.drawText(room, cell.alignment | Qt.AlignmentFlag.AlignVCenter, text)
            left += width
