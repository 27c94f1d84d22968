"""Cleaning a text up as it streams past, in the same way however it was cut into pieces."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from markov_gui.core.errors import UserError

SECTION = 1 << 18
"""Characters that are judged together: enough to show how the lines were wrapped."""

_BLANK_LINES = re.compile(r"\n\n\n+")


@dataclass(frozen=True)
class Cleaning:
    """The options Tidy added texts and Collapse whitespace."""

    tidy: bool = False
    collapse: bool = False

    def apply(self, pieces: Iterable[str], name: str) -> Iterator[str]:
        if self.tidy:
            pieces = _tidied(pieces, name)
        return _collapsed(pieces) if self.collapse else iter(pieces)


def _tidied(pieces: Iterable[str], name: str) -> Iterator[str]:
    """The work itself, with a line to a paragraph of prose and at most one blank line in a row."""
    from markov_gui.core.library.reading.gutenberg import without_boilerplate
    from markov_gui.core.library.reading.unwrapping import unwrapped

    gap, started = "", False
    for section in _sections(without_boilerplate(pieces)):
        text = unwrapped(section.replace("\f", "\n"))
        if body := text.rstrip("\n"):
            yield _BLANK_LINES.sub("\n\n", gap + body if started else body.lstrip("\n"))
            gap, started = "", True
        gap = (gap + text[len(body) :])[:2]
    if not started:
        raise UserError(f"{name} has nothing in it once it is tidied.")
    if gap:
        yield "\n"


def _sections(pieces: Iterable[str]) -> Iterator[str]:
    """Stretches of one or two `SECTION`s, each ending with a paragraph if it can."""
    held = ""
    for piece in pieces:
        held += piece
        while len(held) > 2 * SECTION:
            ends = (
                held.rfind(mark, SECTION // 2, SECTION) + len(mark) for mark in ("\n\n", ".\n", "\n", " ")
            )
            end = next((end for end in ends if end > SECTION // 2), SECTION)
            yield held[:end]
            held = held[end:]
    yield held


def _collapsed(pieces: Iterable[str]) -> Iterator[str]:
    """The words with one space between each and the next."""
    started = spaced = False
    for piece in pieces:
        if words := " ".join(piece.split()):
            yield " " + words if started and (spaced or piece[0].isspace()) else words
            started = True
        spaced = piece[-1].isspace() if piece else spaced
