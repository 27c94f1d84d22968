"""A chat's postcard, set in bubbles. A tint at the head of a line marks its speaker."""

from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from markov_gui.ui import theme
from markov_gui.ui.sharing.postcard import Postcard
from markov_gui.ui.sharing.typesetting import TypesetLine, rows, typeface

_ACROSS, _DOWN, _NAME, _APART = 0.7, 0.28, 0.62, 0.35
"""In type sizes: the padding, the speaker's name, and the space between two bubbles."""


@dataclass(frozen=True)
class Bubble:
    """Without a speaker it is the user's, and stands on the right."""

    speaker: str
    colour: int
    rows: list[TypesetLine]
    size: int
    room: float

    @property
    def height(self) -> float:
        return (
            sum(row.height for row in self.rows) + (2 * _DOWN + _APART + 0.8 * bool(self.speaker)) * self.size
        )

    def paint(self, painter: QPainter, corner: QPointF, dark: bool) -> None:
        size, small = self.size, typeface(theme.SANS, _NAME * self.size, bold=True)
        metrics = QFontMetricsF(small)
        name = metrics.elidedText(self.speaker, Qt.TextElideMode.ElideRight, self.room / 2)
        widest = max(metrics.horizontalAdvance(name), *(row.line.naturalTextWidth() for row in self.rows))
        box = QRectF(corner.x(), corner.y(), widest + 2 * _ACROSS * size, self.height - _APART * size)
        if not self.speaker:
            box.moveRight(corner.x() + self.room)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.tint(self.colour, dark) if self.speaker else theme.colour("well", dark))
        painter.drawRoundedRect(box, 0.7 * size, 0.7 * size)
        left, top = box.left() + _ACROSS * size, box.top() + (_DOWN + 0.8 * bool(self.speaker)) * size
        painter.setFont(small)
        painter.setPen(theme.voice(self.colour, dark))
        painter.drawText(QPointF(left, top - 0.05 * size), name)
        indent = min(row.line.naturalTextRect().left() for row in self.rows)  # Hebrew is set from the right.
        for row in self.rows:
            row.paint(painter, QPointF(left - indent, top), dark)
            top += row.height


def bubbles(postcard: Postcard, font: QFont, width: float) -> Iterator[Bubble]:
    labels, at = {start: (end - start, colour) for start, end, colour in postcard.tints}, 0
    for line in postcard.text.split("\n"):
        length, colour = labels.get(at, (0, 0))
        if line.strip():
            said = list(
                rows(Postcard(line[length:].strip()), font, 0.92 * width - 2 * _ACROSS * font.pixelSize())
            )
            yield Bubble(line[:length].removesuffix(":"), colour, said, font.pixelSize(), width)
        at += len(line) + 1
