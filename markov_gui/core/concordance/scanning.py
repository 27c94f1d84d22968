"""Going through very many words in steps, so that the work can be cancelled and never holds the GIL long."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.symbols import Ints, Mask

T = TypeVar("T")

_SCAN = 1 << 18
_FEW_FORMS = 8
"""Up to this many, comparing the row with each form is quicker than looking each word up."""


def batches(items: Sequence[T], progress: Progress = unwatched, size: int = 4096) -> Iterator[Sequence[T]]:
    for start in range(0, len(items), size):
        progress(start / len(items))
        yield items[start : start + size]


def each(function: Callable[[str], int], words: Sequence[str], progress: Progress) -> Ints:
    """A function's value for each of very many words."""
    return np.concatenate([np.fromiter(map(function, batch), np.int32) for batch in batches(words, progress)])


def scan(ids: Ints, wanted: Mask, progress: Progress) -> Ints:
    """The places of the ids that are wanted."""
    few = np.flatnonzero(wanted)[: _FEW_FORMS + 1].tolist()
    parts: list[Ints] = [np.zeros(0, np.int32)]
    for start in range(0, len(ids) if few else 0, _SCAN):
        progress(0)
        block = ids[start : start + _SCAN]
        if len(few) > _FEW_FORMS:
            found = wanted.take(block)
        else:
            found = block == few[0]
            for form in few[1:]:
                found |= block == form
        parts.append(np.add(np.flatnonzero(found), start, dtype=np.int32))
    return np.concatenate(parts)
