"""Setting a postcard's text in lines, with its tints behind, for a picture or a PDF."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from unicodedata import bidirectional

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTextLayout, QTextLine, QTextOption

from markov_gui.core.text.corpus import whole_word_pieces
from markov_gui.ui import theme
from markov_gui.ui.sharing.postcard import Postcard, Tint
from markov_gui.ui.widgets.document import utf16_length

LEADING = 1.5
"""From one line to the next, in type sizes."""
_BLANK = 0.55
"""The height of an empty line, in lines."""


def typeface(family: str, pixels: float, bold: bool = False) -> QFont:
    font = QFont(family)
    font.setPixelSize(round(pixels))
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def extent(line: QTextLine, start: int, end: int) -> QRectF | None:
    """What the line shows of the stretch between two positions in its paragraph, if anything."""
    start, end = max(start, line.textStart()), min(end, line.textStart() + line.textLength())
    if start >= end:
        return None
    left, right = sorted(line.cursorToX(at)[0] for at in (start, end))  # type: ignore[index]
    ink = line.naturalTextRect()  # It leaves out the space at which the line was broken.
    left, right = max(left, ink.left()), min(right, ink.right())
    return QRectF(left, line.y(), right - left, line.height()) if left < right else None


@dataclass(frozen=True)
class TypesetLine:
    """One line of type. `layout` is held because it owns `line`."""

    layout: QTextLayout
    line: QTextLine
    height: float
    tints: list[Tint]
    """By positions in the paragraph."""

    def paint(self, painter: QPainter, corner: QPointF, dark: bool) -> None:
        size = self.layout.font().pixelSize()
        origin = corner + QPointF(0, (self.height - self.line.height()) / 2)
        painter.setPen(Qt.PenStyle.NoPen)
        for start, end, colour in self.tints:
            if box := extent(self.line, start, end):
                box = QRectF(box.left(), origin.y() + self.line.ascent() - size, box.width(), 1.33 * size)
                painter.setBrush(theme.tint(colour, dark))
                box = box.translated(origin.x(), 0).adjusted(-size / 12, 0, size / 12, 0)
                painter.drawRoundedRect(box, size / 6, size / 6)
        painter.setPen(theme.colour("text", dark))
        self.line.draw(painter, origin)


def rows(postcard: Postcard, font: QFont, width: float) -> Iterator[TypesetLine]:
    option, height, at = QTextOption(), LEADING * font.pixelSize(), 0
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    if "\t" in postcard.text:
        widest = max(
            map(QFontMetricsF(font).horizontalAdvance, postcard.text[:3000].replace("\n", "\t").split("\t"))
        )
        option.setTabStopDistance(widest + font.pixelSize())
    for paragraph in postcard.text.split("\n"):
        for piece in whole_word_pieces(paragraph, size=4000) if paragraph else [""]:
            first = bisect_left(postcard.tints, at, key=lambda tint: tint[1])
            last = bisect_left(postcard.tints, at + len(piece), key=lambda tint: tint[0])
            tints = [
                (utf16_length(piece[: max(0, start - at)]), utf16_length(piece[: end - at]), colour)
                for start, end, colour in postcard.tints[first:last]
            ]
            option.setTextDirection(direction := _direction(piece))
            backward = direction == Qt.LayoutDirection.RightToLeft
            option.setAlignment(
                Qt.AlignmentFlag.AlignAbsolute
                | (Qt.AlignmentFlag.AlignRight if backward else Qt.AlignmentFlag.AlignLeft)
            )
            layout = QTextLayout(piece, font)
            layout.setTextOption(option)
            layout.setCacheEnabled(True)
            layout.beginLayout()
            while (line := layout.createLine()).isValid():
                line.setLineWidth(width)
            layout.endLayout()
            for number in range(layout.lineCount()):
                yield TypesetLine(
                    layout, layout.lineAt(number), height * (1 if piece.strip() else _BLANK), tints
                )
            at += len(piece)
        at += 1


def _direction(text: str) -> Qt.LayoutDirection:
    first = next((kind for kind in map(bidirectional, text) if kind in ("L", "R", "AL")), "L")
    return Qt.LayoutDirection.LeftToRight if first == "L" else Qt.LayoutDirection.RightToLeft
