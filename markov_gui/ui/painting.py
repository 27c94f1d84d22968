"""What the widgets that paint themselves, the pictures and the PDFs have in common."""

from bisect import bisect_right

from PySide6.QtCore import QBuffer, QLocale, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QImage,
    QLinearGradient,
    QPageSize,
    QPainter,
    QPdfWriter,
)

from markov_gui.ui import theme


def write_line(painter: QPainter, area: QRect | QRectF, text: str, font: QFont, colour: QColor) -> None:
    """One line at the left of the area, cut short if it does not fit."""
    painter.setFont(font)
    painter.setPen(colour)
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()))
    painter.drawText(area, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)


def two_lines(text: str, metrics: QFontMetrics, width: int) -> list[str]:
    """The text, or if it is too wide, the words that fit and then the rest. A long word is cut."""
    if metrics.horizontalAdvance(text) <= width:
        return [text]
    fitting = bisect_right(range(1, len(text)), width, key=lambda n: metrics.horizontalAdvance(text[:n]))
    first = text[: fitting + 1].rpartition(" ")[0] or text[:fitting]
    return [first, text[len(first) :].lstrip()]


def write_lines(painter: QPainter, area: QRect, lines: list[str], font: QFont, colour: QColor) -> None:
    height = area.height() // len(lines)
    for n, line in enumerate(lines):
        write_line(painter, QRect(area.x(), area.y() + n * height, area.width(), height), line, font, colour)


def fade(painter: QPainter, edge: int, inward: int, colour: QColor) -> None:
    """A band across the widget, which goes from the colour at height `edge` to clear at `edge + inward`."""
    gradient = QLinearGradient(0, edge, 0, edge + inward)
    gradient.setStops([(0, colour), (1, theme.wash(colour, 0))])
    painter.fillRect(0, min(edge, edge + inward), painter.device().width(), abs(inward), gradient)


def png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


class PdfWriter(QPdfWriter):
    """Writes to memory, on the paper that the user's country has."""

    def __init__(self, title: str, dots_per_inch: int) -> None:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        super().__init__(buffer)
        self._buffer = buffer
        american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        self.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if american else QPageSize.PageSizeId.A4))
        self.setResolution(dots_per_inch)
        self.setTitle(title)
        self.setCreator("Markov Studio")

    def written(self) -> bytes:
        """Once its painter has ended."""
        return bytes(self._buffer.data().data())
