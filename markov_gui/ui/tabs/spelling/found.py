"""Checking a text in the background, and the result, packed so that a very long one stays cheap."""

import marshal
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np

from markov_gui.core.progress import Progress
from markov_gui.core.spelling.checker import Checker, IncrementalCheck
from markov_gui.core.spelling.excerpts import identity
from markov_gui.core.spelling.mistakes import Kind, Mistake, Suggestion
from markov_gui.core.spelling.varieties import mixed_varieties
from markov_gui.core.text.symbols import Ints, Mask

_WORD = 5.5
"""Characters, with its space."""
_PIECE = 1 << 15
"""Small enough that no one step of a check holds the GIL for a frame."""


class PackedMistakes(Sequence[Mistake]):
    """Kept as bytes. As objects, 100,000 mistakes would stop the window for half a second at each sweep
    of the garbage collector."""

    def __init__(self) -> None:
        self._packed: list[bytes] = []

    def append(self, mistake: Mistake) -> None:
        fields = mistake.word, mistake.start, mistake.kind.name, [*map(tuple, mistake.suggestions)]
        self._packed.append(marshal.dumps(fields))

    def __len__(self) -> int:
        return len(self._packed)

    @overload
    def __getitem__(self, index: int) -> Mistake: ...
    @overload
    def __getitem__(self, index: slice) -> list[Mistake]: ...
    def __getitem__(self, index: int | slice) -> Mistake | list[Mistake]:
        if isinstance(index, slice):
            return [self[n] for n in range(len(self))[index]]
        word, start, kind, suggestions = marshal.loads(self._packed[index])
        return Mistake(word, start, Kind[kind], tuple(map(Suggestion._make, suggestions)))


@dataclass(frozen=True)
class Found:
    """The mistakes of `text`, with a row of each array for each."""

    text: str
    mistakes: Sequence[Mistake]
    spans: Ints
    identities: Ints
    """See `key_of`."""
    sure: Mask
    mixed: tuple[str, str] | None = None
    """A British and an American spelling, if the text has both."""


NOTHING = Found("", (), np.zeros((0, 2), np.intp), np.zeros(0, np.intp), np.zeros(0, bool))


def key_of(text: str, mistake: Mistake) -> int:
    return hash(identity(text, mistake))


def find(
    checker: Checker, text: str, ignored: Collection[int], any_language: bool, fixes: int, progress: Progress
) -> Found:
    """`fixes` is how many the user has made. Without it, flags would fade as the text got cleaner."""
    mistakes, numbers = PackedMistakes(), list[int]()
    reading = IncrementalCheck(checker, _PIECE, any_language, min(fixes * _WORD / max(len(text), 1), 1))
    for mistake in reading.read(text, progress):
        if (key := key_of(text, mistake)) not in ignored:
            mistakes.append(mistake)
            numbers += mistake.start, mistake.end, key, mistake.sure
    rows, mixed = np.array(numbers, np.intp).reshape(-1, 4), mixed_varieties(text, progress, _PIECE)
    return Found(text, mistakes, rows[:, :2], rows[:, 2], rows[:, 3] > 0, mixed.examples if mixed else None)
