"""Drawings on white under a heading, as a picture or as the pages of a PDF."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil

from PySide6.QtCore import QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QImage, QPageLayout, QPainter

from markov_gui.core.progress import Progress, unwatched
from markov_gui.ui import theme
from markov_gui.ui.painting import PdfWriter

MARGIN = 28
_NARROWEST = 420
_SHARPNESS = 2
"""Pixels of a picture to each of the screen's, so that it can be printed or projected."""
_PAPER_WIDTH = 680
"""What is narrower than this is printed at its own size, and what is wider is shrunk to fit."""
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignLeft


@dataclass(frozen=True)
class Drawing:
    """`paint` draws within `width` by `height`, on white. Left empty, `details` names the texts and order."""

    title: str
    width: float
    height: float
    paint: Callable[[QPainter], None]
    details: str = ""


def print_font(role: str = "body") -> QFont:
    """A type of the theme at a fixed size, whatever the window's zoom."""
    font = theme.font(role)
    font.setPixelSize(round(14 * theme.TYPE[role][1]))
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def picture(drawing: Drawing) -> QImage:
    size = _size(drawing) + QSizeF(2 * MARGIN, 2 * MARGIN)
    image = QImage(
        ceil(size.width() * _SHARPNESS), ceil(size.height() * _SHARPNESS), QImage.Format.Format_RGB32
    )
    image.setDevicePixelRatio(_SHARPNESS)
    image.fill(theme.colour("page", False))
    image.setText("Title", drawing.title)
    image.setText("Description", drawing.details)
    with QPainter(image) as painter:
        painter.translate(MARGIN, MARGIN)
        _paint(painter, drawing)
    return image


def pdf(pages: Sequence[Drawing], progress: Progress = unwatched) -> bytes:
    """A page for each drawing. The paper lies on its side if the first is wide."""
    writer = PdfWriter(
        pages[0].title, QImage(1, 1, QImage.Format.Format_RGB32).logicalDpiY()
    )  # As on screen.
    wide = pages[0].width > max(_PAPER_WIDTH, pages[0].height)
    turn = QPageLayout.Orientation.Landscape if wide else QPageLayout.Orientation.Portrait
    writer.setPageLayout(QPageLayout(writer.pageLayout().pageSize(), turn, QMarginsF(42, 42, 42, 42)))
    natural = min(writer.width(), writer.height()) / _PAPER_WIDTH
    with QPainter(writer) as painter:
        for n, page in enumerate(pages):
            progress(n / len(pages))
            if n:
                writer.newPage()
            size = _size(page)
            scale = min(natural, writer.width() / size.width(), writer.height() / size.height())
            painter.save()
            painter.scale(scale, scale)
            _paint(painter, page)
            painter.restore()
    return writer.written()


def _heading(drawing: Drawing) -> list[tuple[str, QFont, str, QRectF]]:
    """The title and the details: each one's text, font, colour and place."""
    lines, top, width = [], 0.0, max(drawing.width, _NARROWEST)
    for text, role, colour in ((drawing.title, "title", "text"), (drawing.details, "body", "quiet")):
        font = print_font(role)
        height = QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 0), _WRAPPED, text).height()
        lines.append((text, font, colour, QRectF(0, top, width, height + 1)))
        top += height + theme.TIGHT
    return lines


def _size(drawing: Drawing) -> QSizeF:
    last = _heading(drawing)[-1][-1]
    return QSizeF(last.width(), last.bottom() + theme.WIDE + drawing.height)


def _paint(painter: QPainter, drawing: Drawing) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for text, font, colour, place in _heading(drawing):
        painter.setFont(font)
        painter.setPen(theme.colour(colour, False))
        painter.drawText(place, _WRAPPED, text)
    painter.translate(0, place.bottom() + theme.WIDE)
    painter.setPen(theme.colour("text", False))
    drawing.paint(painter)
