"""The plot of where the hits fall in each text."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFontMetrics, QHelpEvent, QImage, QKeyEvent, QMouseEvent, QPainter, QPalette
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from markov_gui.core.concordance.citations import citations_of
from markov_gui.core.concordance.dispersion import Dispersion
from markov_gui.core.concordance.hits import Hit
from markov_gui.ui import theme
from markov_gui.ui.handouts import Drawing
from markov_gui.ui.handouts.drawing import print_font
from markov_gui.ui.tabs.concordance.dispersion_model import COUNT, PLOT, RATE, TITLE, DispersionModel
from markov_gui.ui.tabs.concordance.frequencies_model import rate_text
from markov_gui.ui.widgets.notice import tooltip
from markov_gui.ui.widgets.table import TableView
from markov_gui.ui.widgets.table_model import Index

_MOST_ROWS = 3
_PRINTED_WIDTH, _PRINTED_ROW, _PRINTED_TEXTS = 680, 84, 40
_TICK_SPACING = 4
"""Headings are marked if they lie, on average, this many pixels apart."""
_STRIDE = 1 / 50
_SIDES: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: 0, Qt.Key.Key_Down: 0}


class PlotView(TableView):
    """A row a text. It is as tall as its rows, up to a few."""

    picked = Signal(int, int)
    """A text's number, and an offset in it."""

    def __init__(self) -> None:
        self.dispersions = DispersionModel()
        super().__init__(self.dispersions, "Where the hits fall in each text", bars=(RATE,))
        self._strips = _StripDelegate(self)
        self.setItemDelegateForColumn(PLOT, self._strips)
        self.setSelectionMode(TableView.SelectionMode.NoSelection)
        self.setAlternatingRowColors(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def show_dispersions(self, dispersions: Sequence[Dispersion]) -> None:
        self._strips.current = None
        self.dispersions.show(dispersions)
        self.fit()
        self.executeDelayedItemsLayout()

    def mark(self, hit: Hit) -> None:
        self._strips.current = hit
        self.viewport().update()

    def handout(self) -> Drawing:
        shown = self.dispersions.dispersions[:_PRINTED_TEXTS]
        return Drawing(self.title, _PRINTED_WIDTH, len(shown) * _PRINTED_ROW, partial(_print, shown))

    def viewportEvent(self, event: QEvent) -> bool:
        """Over a strip, the tooltip cites the place."""
        if isinstance(event, QHelpEvent) and self.indexAt(event.pos()).column() == PLOT:
            row, offset = self._place(event.pos())
            section = citations_of(self.dispersions.dispersions[row].text).at(offset).section
            advice = "Click to go to the nearest hit, or press ← and →."
            QToolTip.showText(event.globalPos(), tooltip(f"{section}\n{advice}".strip()), self)
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._point_at(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._point_at(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down change the text. Left and Right go through it in strides, and never stand still."""
        side = _SIDES.get(event.key())
        if not side:
            super().keyPressEvent(event)
        if side is None or not self.dispersions.dispersions:
            return
        text, hit = max(0, self.currentIndex().row()), self._strips.current
        here = hit.start / len(hit.text.content) if hit else 0
        dispersion = self.dispersions.dispersions[text]
        self.picked.emit(
            text, dispersion.start_beyond(int((here + side * _STRIDE) * len(dispersion.text.content)), side)
        )

    def _point_at(self, event: QMouseEvent) -> None:
        if self.indexAt(event.position().toPoint()).isValid():
            self.picked.emit(*self._place(event.position().toPoint()))

    def _place(self, point: QPoint) -> tuple[int, int]:
        """The text of this row, and the offset that the point stands for."""
        index = self.indexAt(point)
        strip = _strip(self.visualRect(index.siblingAtColumn(PLOT)))
        share = min(max((point.x() - strip.left()) / max(1, strip.width()), 0), 1)
        return index.row(), int(share * len(self.dispersions.dispersions[index.row()].text.content))

    def fit(self) -> None:
        header, width = self.horizontalHeader(), self.fontMetrics().horizontalAdvance
        dispersions = self.dispersions.dispersions
        titles = max([width("Text"), *(width(dispersion.text.title) for dispersion in dispersions)])
        self.setColumnWidth(TITLE, min(titles + 14, self.viewport().width() // 4))
        self.setColumnWidth(
            COUNT, width(f"{max([999, *(dispersion.count for dispersion in dispersions)]):,}") + 16
        )
        self.setColumnWidth(RATE, header.sectionSizeHint(RATE))
        rows = min(len(dispersions) or 1, _MOST_ROWS) * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(header.sizeHint().height() + rows + 2 * self.frameWidth())


class _StripDelegate(QStyledItemDelegate):
    """A line for each pixel that holds hits, darker for more, and a pointer at the selected hit."""

    def __init__(self, view: PlotView) -> None:
        super().__init__(view)
        self._model = view.dispersions
        self.current: Hit | None = None

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        dispersion, strip = self._model.dispersions[index.row()], _strip(option.rect)
        if strip.isEmpty():
            return
        painter.save()
        _paint_strip(painter, dispersion, strip, None)
        if self.current and self.current.text is dispersion.text:
            x = strip.left() + self.current.start * strip.width() // len(dispersion.text.content)
            top = option.rect.top()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(option.palette.color(QPalette.ColorRole.Text))
            painter.drawPolygon([QPoint(x - 4, top), QPoint(x + 5, top), QPoint(x, top + 8)])
        painter.restore()


def _strip(cell: QRect) -> QRect:
    return cell.adjusted(6, 4, -6, -6)


def _paint_strip(painter: QPainter, dispersion: Dispersion, strip: QRect, dark: bool | None) -> None:
    """Beneath it is a tick at each heading."""
    counts = dispersion.histogram(strip.width())
    least = 0.1 if counts.all() else 0.45
    opacity = np.where(counts, least + (1 - least) * counts / max(1, counts.max()), 0)
    pixels = (opacity * 255).astype(np.uint32) << 24 | theme.colour("accent", dark).rgb() & 0xFFFFFF
    painter.fillRect(strip, theme.wash(theme.colour("quiet", dark), 0.12))
    painter.drawImage(strip, QImage(pixels.data, len(pixels), 1, QImage.Format.Format_ARGB32).copy())
    for heading in citations_of(dispersion.text).landmarks(strip.width() // _TICK_SPACING):
        x = strip.left() + heading.start * strip.width() // len(dispersion.text.content)
        painter.fillRect(x, strip.bottom() + 1, 1, 4, theme.colour("quiet", dark))


def _print(dispersions: Sequence[Dispersion], painter: QPainter) -> None:
    """Each strip under its figures, and over as many of its headings as can be named."""
    for n, dispersion in enumerate(dispersions):
        top, text = n * _PRINTED_ROW, dispersion.text
        painter.setFont(print_font())
        painter.setPen(theme.colour("text", False))
        figures = f"{text.title}: {dispersion.count:,}, or {rate_text(dispersion.rate)} per 10,000 words"
        painter.drawText(QRectF(0, top, _PRINTED_WIDTH, 22), figures)
        _paint_strip(painter, dispersion, QRect(0, top + 22, _PRINTED_WIDTH, 28), False)
        painter.setFont(print_font("small"))
        painter.setPen(theme.colour("quiet", False))
        headings, free = citations_of(text).landmarks(_PRINTED_WIDTH // _TICK_SPACING), 0
        outermost = min((heading.level for heading in headings), default=None)
        outer = [heading for heading in headings if heading.level == outermost]
        for heading in outer if len(outer) > 2 else headings:
            x = heading.start * _PRINTED_WIDTH // len(text.content)
            width = QFontMetrics(painter.font()).horizontalAdvance(heading.label)
            if free <= x <= _PRINTED_WIDTH - width:
                painter.fillRect(x, top + 50, 1, 20, theme.colour("quiet", False))
                painter.drawText(QRectF(x + 3, top + 54, width + 8, 20), heading.label)
                free = x + width + 16
