"""Bits a character against order: two lines a text."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from markov_gui.core.textbook.entropy import Curve
from markov_gui.ui import theme
from markov_gui.ui.handouts import Drawing, offer_handouts
from markov_gui.ui.handouts.drawing import print_font
from markov_gui.ui.painting import write_line

TITLE = "How predictable is it?"
MOST_CURVES = 8
"""As many as have colours of their own."""
_PRINTED = QRectF(0, 0, 680, 380)
_Align = Qt.AlignmentFlag
_SOLID, _DOTTED = Qt.PenStyle.SolidLine, Qt.PenStyle.DotLine


class EntropyPlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Plot of bits a character against order")
        self.setAccessibleDescription("Its figures are in the table beneath it.")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.curves: Sequence[Curve] = ()
        self._details = ""
        offer_handouts(self)

    def show_curves(self, curves: Sequence[Curve], details: str) -> None:
        self.curves, self._details = curves[:MOST_CURVES], details
        self.update()

    def handout(self) -> Drawing:
        paint = partial(_paint, self.curves, _PRINTED, print_font(), False)
        return Drawing(TITLE, _PRINTED.width(), _PRINTED.height() if self.curves else 0, paint, self._details)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _paint(self.curves, QRectF(self.rect()), theme.font("small"), None, painter)


def _paint(curves: Sequence[Curve], area: QRectF, font: QFont, dark: bool | None, painter: QPainter) -> None:
    if not curves:
        return
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(font)
    line = QFontMetricsF(font).height()
    key = QRectF(area)
    key.setLeft(area.right() - min(area.width() / 3, 12 * line))
    _paint_key(curves, key, dark, painter)
    frame = area.adjusted(1.5 * line, 1.7 * line, -key.width() - 1.2 * line, -2.3 * line)
    orders = max(len(curve.on_itself) for curve in curves) - 1
    top = max(1, math.ceil(max(max(*curve.on_itself, *curve.held_out) for curve in curves)))

    def at(order: float, bits: float) -> QPointF:
        return frame.bottomLeft() + QPointF(frame.width() * order / orders, -frame.height() * bits / top)

    def write(text: str, centre: QPointF) -> None:
        painter.setPen(theme.colour("quiet", dark))
        painter.drawText(QRectF(centre, centre), _Align.AlignCenter | Qt.TextFlag.TextDontClip, text)

    for bits in range(0, top + 1, math.ceil(1.2 * line * top / max(1, frame.height()))):
        painter.setPen(theme.colour("line" if bits else "edge", dark))
        painter.drawLine(at(0, bits), at(orders, bits))
        write(str(bits), at(0, bits) - QPointF(0.9 * line, 0))
    for order in range(orders + 1):
        write(str(order), at(order, 0) + QPointF(0, 0.7 * line))
    write("order (characters remembered)", at(orders / 2, 0) + QPointF(0, 1.75 * line))
    painter.drawText(area, _Align.AlignLeft | _Align.AlignTop, "bits a character")
    for index, curve in enumerate(curves):
        colour = theme.voice(index, dark)
        for figures, style in ((curve.on_itself, _DOTTED), (curve.held_out, _SOLID)):
            painter.setPen(_pen(colour, line, style))
            painter.drawPolyline([at(order, bits) for order, bits in enumerate(figures)])
        _ring(at(curve.best_order, curve.held_out[curve.best_order]), colour, line, dark, painter)


def _paint_key(curves: Sequence[Curve], area: QRectF, dark: bool | None, painter: QPainter) -> None:
    line, ink = QFontMetricsF(painter.font()).height(), theme.colour("quiet", dark)
    entries = [("Held out (last tenth)", ink, _SOLID), ("On itself", ink, _DOTTED), ("Best order", ink, None)]
    entries += [(curve.title, theme.voice(index, dark), _SOLID) for index, curve in enumerate(curves)]
    pitch = min(1.3 * line, area.height() / (len(entries) + 0.5))
    for n, (text, colour, style) in enumerate(entries):
        middle = QPointF(area.left() + 0.7 * line, area.top() + pitch * (n + (1 if n > 2 else 0.5)))
        if style is None:
            _ring(middle, colour, line, dark, painter)
        else:
            painter.setPen(_pen(colour, line, style))
            painter.drawLine(middle - QPointF(0.6 * line, 0), middle + QPointF(0.6 * line, 0))
        room = QRectF(middle.x() + line, middle.y() - line / 2, area.width() - 1.7 * line, line)
        write_line(painter, room, text, painter.font(), colour)


def _pen(colour: QColor, line: float, style: Qt.PenStyle = _SOLID) -> QPen:
    return QPen(colour, line / 7, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def _ring(centre: QPointF, colour: QColor, line: float, dark: bool | None, painter: QPainter) -> None:
    painter.setPen(_pen(colour, line))
    painter.setBrush(theme.colour("page", dark))
    painter.drawEllipse(centre, 0.3 * line, 0.3 * line)
