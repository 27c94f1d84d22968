"""Postcards as a PDF, one after another, each whole and with its credit. Safe in any thread."""

from collections.abc import Sequence

from PySide6.QtCore import QMarginsF, QPointF
from PySide6.QtGui import QPageLayout, QPainter, QPdfWriter

from markov_gui.core.progress import Progress, unwatched
from markov_gui.ui import theme
from markov_gui.ui.painting import PdfWriter
from markov_gui.ui.sharing.postcard import MAKER, Postcard, Tint
from markov_gui.ui.sharing.typesetting import rows, typeface

_DOTS = 288
"""To the inch, so that a point is four."""
_BODY, _POSTER_SIZES = 52, (120, 100, 84, 72, 62)
_POSTER, _VERSE = 1500, 70
"""Characters: the most in a postcard that may be set large, and in a line of verse."""


def pdf(postcards: Sequence[Postcard], title: str, progress: Progress = unwatched) -> bytes:
    writer = PdfWriter(title, _DOTS)
    writer.setPageMargins(QMarginsF(30, 25, 30, 25), QPageLayout.Unit.Millimeter)
    size, top = _poster(postcards[0], writer) if len(postcards) == 1 else (_BODY, 0.0)
    scale = (size / _BODY) ** 0.5  # What stands around the words grows less than they do.
    heading, body, small = (
        typeface(theme.SANS, round(60 * scale), bold=True),
        typeface(theme.SERIF, size),
        typeface(theme.SANS, round(38 * scale)),
    )
    total, done = sum(len(postcard.text) for postcard in postcards), 0
    with QPainter(writer) as painter:
        for postcard in postcards:
            key, tints = "— ", list[Tint]()
            for name, colour in [] if postcard.credit else postcard.named:
                key += " × " * bool(tints)
                tints.append((len(key), len(key) + len(name), colour))
                key += name
            key += f"{postcard.credit}{' · ' * bool(postcard.byline)}Made with {MAKER}"
            credit = Postcard(key, tints=tuple(tints) if postcard.tints else ())
            for part, font, space in (
                (Postcard(postcard.heading), heading, 20),
                (postcard, body, 30),
                (credit, small, 110),
            ):
                for row in rows(part, font, writer.width()) if part.text else ():
                    if top + row.height > writer.height():
                        writer.newPage()
                        top = 0
                    row.paint(painter, QPointF(0, top), dark=False)
                    top += row.height
                    done += row.line.textLength()
                    progress(min(1, done / max(1, total)))
                top += space * size / _BODY * bool(part.text)
    return writer.written()


def _poster(postcard: Postcard, writer: QPdfWriter) -> tuple[int, float]:
    """The size of type for a postcard that is alone, and where it begins. A short one fills its page.

    The lines of a poem must not break.
    """
    lines = [line for line in postcard.text.splitlines() if line.strip()]
    is_verse = len(lines) > 1 and max(map(len, lines)) < _VERSE
    for size in _POSTER_SIZES if len(postcard.text) < _POSTER else ():
        set_out = list(rows(postcard, typeface(theme.SERIF, size), writer.width()))
        spare = writer.height() - sum(row.height for row in set_out)
        broken = sum(row.line.textLength() > 0 for row in set_out) > len(lines)
        if spare > 0.3 * writer.height() and not (is_verse and broken):
            return size, spare / 4
    return _BODY, 0.0
