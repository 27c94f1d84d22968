"""A postcard as a picture: square if the words fit, and taller if they do not."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QLinearGradient, QPainter

from markov_gui.ui import theme
from markov_gui.ui.sharing.bubbles import Bubble, bubbles
from markov_gui.ui.sharing.postcard import MAKER, Postcard
from markov_gui.ui.sharing.typesetting import TypesetLine, rows, typeface

WIDTH = 1200
MOST_CHARACTERS, MOST_LINES = 1500, 40
"""More could not be read on a telephone."""

_BORDER, _PADDING = 64, 84
_LEFT = _BORDER + _PADDING
_MEASURE = WIDTH - 2 * _LEFT
_SIZES = (104, 88, 76, 68, 60, 54, 48, 44, 40, 36, 33)
_HEAD, _CHIP, _FOOT = 96, 56, 130
"""The heights of the heading, of a line of credits, and of what lies below them."""
_AFTER = "In the style of "
_SHORT_LINE = 62
"""Lines up to this long, as in a poem, are not broken if a smaller size would keep them whole."""


def abridged(postcard: Postcard) -> Postcard:
    """As much of it as a picture holds."""
    text = "\n".join(postcard.text[: MOST_CHARACTERS + 1].split("\n")[:MOST_LINES])
    if text == postcard.text and len(text) <= MOST_CHARACTERS:
        return postcard
    text = text[: max(text.rfind(" "), text.rfind("\n"), len(text) - 40)].rstrip()
    tints = tuple(
        (start, min(end, len(text)), colour) for start, end, colour in postcard.tints if start < len(text)
    )
    return replace(postcard, text=text + "…", tints=tints)


def render(postcard: Postcard, dark: bool = False) -> QImage:
    postcard = abridged(postcard)
    credits = _credits(postcard)
    above = _LEFT + _HEAD * bool(postcard.heading or not postcard.chat)
    below = _BORDER + _FOOT + (credits[-1][0].bottom() + 44 if credits else 0)
    body = _fitted(postcard, WIDTH - above - below)
    tall = sum(row.height for row in body)
    image = QImage(WIDTH, max(WIDTH, round(above + tall + below)), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        _paint_sheet(painter, QRectF(image.rect()), postcard, dark)
        top = above + (image.height() - above - below - tall) / 2
        _paint_heading(painter, top, postcard, dark)
        for row in body:
            row.paint(painter, QPointF(_LEFT, top), dark)
            top += row.height
        painter.setFont(typeface(theme.SANS, 30, bold=True))
        for box, words, colour in credits:
            box = box.translated(_LEFT, top + 44)
            if colour is not None:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.tint(colour, dark))
                painter.drawRoundedRect(box, _CHIP / 2, _CHIP / 2)
            painter.setPen(theme.colour("quiet" if colour is None else "text", dark))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, words)
        painter.setFont(typeface(theme.SANS, 26))
        painter.setPen(theme.colour("quiet", dark))
        foot = QRectF(_LEFT, image.height() - _BORDER - 84, _MEASURE + _PADDING - 52, 40)
        painter.drawText(
            foot, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, f"Made with {MAKER}"
        )
    return image


def _fitted(postcard: Postcard, room: float) -> Sequence[TypesetLine | Bubble]:
    """At the largest size that fits the square, or else at the smallest."""
    lines = postcard.text.split("\n")
    unbroken = max(map(len, lines)) <= _SHORT_LINE and (len(lines) > 1 or " " not in postcard.text)
    for size in _SIZES:
        body: list[TypesetLine | Bubble] = list(
            (bubbles if postcard.chat else rows)(postcard, typeface(theme.SERIF, size), _MEASURE)
        )
        if sum(row.height for row in body) <= room and not (unbroken and len(body) > len(lines)):
            break
    return body


def _credits(postcard: Postcard) -> list[tuple[QRectF, str, int | None]]:
    """Each voice's chip and each sign between two, from the corner of the first."""
    metrics = QFontMetricsF(typeface(theme.SANS, 30, bold=True))
    placed: list[tuple[QRectF, str, int | None]] = []
    x = y = 0.0
    if len(postcard.voices) == 1 and not postcard.credit:  # Or it would pass for a quotation.
        placed.append((QRectF(0, 0, x := metrics.horizontalAdvance(_AFTER) + 14, _CHIP), _AFTER, None))
    for title, colour in [(postcard.credit, 0)] if postcard.credit else postcard.named:
        title = metrics.elidedText(
            " ".join(title.split()),
            Qt.TextElideMode.ElideRight,
            _MEASURE - 110 - x * (len(postcard.voices) == 1),
        )
        width = metrics.horizontalAdvance(title) + 48
        if placed and len(postcard.voices) > 1:
            if x + 48 + width > _MEASURE:
                x, y = 0, y + _CHIP + 12
            placed.append((QRectF(x, y, 48, _CHIP), "×", None))
            x += 48
        placed.append((QRectF(x, y, width, _CHIP), title, colour))
        x += width
    return placed


def _paint_sheet(painter: QPainter, whole: QRectF, postcard: Postcard, dark: bool) -> None:
    """A sheet of paper, on a ground that passes through the colours of the voices."""
    hues = [theme.voice(colour, False).hsvHueF() for _, colour in postcard.named or [("", 0)]]
    hues += [hues[0] + 0.12] * (len(hues) == 1)
    ground, steps = QLinearGradient(whole.topLeft(), whole.bottomRight()), 8
    for number, (first, second) in enumerate(pairwise(hues)):
        turn = (second - first + 0.5) % 1 - 0.5  # Round the wheel: the straight way passes through mud.
        for step in range(steps + 1):
            colour = QColor.fromHsvF(
                (first + turn * step / steps) % 1, *((0.62, 0.5) if dark else (0.52, 0.97))
            )
            ground.setColorAt((number + step / steps) / (len(hues) - 1), colour)
    painter.fillRect(whole, ground)
    sheet = whole.adjusted(_BORDER, _BORDER, -_BORDER, -_BORDER)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(0, 0, 0, 3))
    for spread in range(2, 26, 3):
        painter.drawRoundedRect(
            sheet.adjusted(-spread, 8 - spread, spread, 8 + spread), 36 + spread, 36 + spread
        )
    painter.setBrush(theme.colour("page", dark))
    painter.drawRoundedRect(sheet, 36, 36)


def _paint_heading(painter: QPainter, bottom: float, postcard: Postcard, dark: bool) -> None:
    """Without a heading, a large quotation mark."""
    painter.setPen(theme.voice(postcard.named[0][1] if postcard.named else 0, dark))
    if postcard.heading:
        painter.setFont(font := typeface(theme.SANS, 40, bold=True))
        words = QFontMetricsF(font).elidedText(postcard.heading, Qt.TextElideMode.ElideRight, _MEASURE)
        painter.drawText(QPointF(_LEFT, bottom - 34), words)
    elif not postcard.chat:
        painter.setFont(typeface(theme.SERIF, 220, bold=True))
        painter.drawText(QPointF(_LEFT - 8, bottom + 66), "“")
