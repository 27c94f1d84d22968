"""Text as arrays of integers, and characters as a person can see them."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.corpus import pieces

Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]

_FEW = 8
"""Up to so many comparisons are quicker than a binary search."""
_SIGNS = {" ": "␣", "\n": "↵", "\t": "⇥", "\u3000": "⬚"}


def code_points(content: str) -> Ints:
    """One integer a character, in the narrowest array that is quick to make. Read-only."""
    if content.isascii():
        return np.frombuffer(content.encode("ascii"), np.uint8)
    return np.frombuffer(content.encode("utf-32-le", "surrogatepass"), np.uint32)


def code_point_pieces(content: str, progress: Progress = unwatched) -> Iterator[Ints]:
    return map(code_points, pieces(content, progress))


def characters(codes: Ints) -> str:
    return codes.astype("<u4", copy=False).tobytes().decode("utf-32-le", "surrogatepass")


def runs(inside: Mask) -> tuple[Ints, Ints]:
    """Where each run of true values starts and ends."""
    edges = np.flatnonzero(np.diff(inside, prepend=False, append=False))
    return edges[::2], edges[1::2]


def visible(content: str) -> str:
    """The same characters, with a sign in place of each one that would not show."""
    return "".join(map(_sign, content))


def typed(content: str) -> str:
    """What someone means who types the signs of `visible`, or \\n or \\t, into a one-line field."""
    for character, sign in [*_SIGNS.items(), ("\n", "\\n"), ("\t", "\\t")]:
        content = content.replace(sign, character)
    return content


def _sign(character: str) -> str:
    if character in _SIGNS:
        return _SIGNS[character]
    if not character.isprintable() or character in _SIGNS.values():
        return f"‹U+{ord(character):04X}›"
    return "◌" + character if unicodedata.combining(character) else character


def ranges(firsts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Ranges laid end to end: which range each number is of, and the number."""
    which = np.repeat(np.arange(len(counts)), counts)
    return which, (firsts - np.cumsum(counts, dtype=np.int64) + counts).take(which) + np.arange(len(which))


def distinct(values: Ints) -> Ints:
    """As `np.unique`, which hashes, and takes ten times as long as this sort."""
    values = np.sort(values)
    firsts = np.ones(len(values), bool)
    firsts[1:] = values[1:] != values[:-1]
    return values[firsts]


def among(values: Ints, members: Ints | Sequence[int]) -> Mask:
    """As `np.isin`, which sorts the values too, and may first spend 15 ms on importing masked arrays."""
    if not len(members):
        return np.zeros(values.shape, bool)
    if len(members) <= _FEW:
        found: Mask = np.logical_or.reduce([values == member for member in members])
    else:
        members = np.sort(members)
        found = members.take(members.searchsorted(values), mode="clip") == values
    return found


def latest(where: Mask, values: NDArray[Any]) -> NDArray[Any]:
    """At each place, the value at the last place up to it that `where` picks, or else at the first."""
    bounds = np.concatenate([[0], np.flatnonzero(where[1:]) + 1, [len(where)]])
    return values.take(bounds[:-1]).repeat(bounds[1:] - bounds[:-1]) if len(where) else values[:0]
