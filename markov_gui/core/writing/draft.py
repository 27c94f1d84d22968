"""A passage while it is being written."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from markov_gui.core.writing.passage import Passage, Request
from markov_gui.core.writing.quotes import Edit, edited


class Draft:
    """Parallel lists with an entry a unit, as in `Passage`, and how much each voice has supplied."""

    def __init__(self, voices: int) -> None:
        self.units: list[str] = []
        self.depths: list[int] = []
        self.authors: list[int] = []
        self.size = 0
        self.supplied = [0] * (voices + 1)  # The last place is that of `EVERY_TEXT`.

    def __len__(self) -> int:
        return len(self.units)

    def add(self, units: Sequence[str], depths: Sequence[int], author: int) -> None:
        self.units += units
        self.depths += depths
        self.authors += [author] * len(units)
        size = sum(map(len, units))
        self.size += size
        self.supplied[author] += size

    def give(self, units: Sequence[str], reason: int, author: int) -> None:
        """Add units that were not drawn at random."""
        self.add(units, [reason] * len(units), author)

    def cut(self, keep: int) -> None:
        for unit, author in zip(self.units[keep:], self.authors[keep:], strict=True):
            self.size -= len(unit)
            self.supplied[author] -= len(unit)
        del self.units[keep:], self.depths[keep:], self.authors[keep:]

    def since(self, first: int) -> str:
        return "".join(self.units[first:])

    def passage(self, request: Request, text: str, edits: list[Edit], note: str) -> Passage:
        """The result, where `text` is the joined units with their ending mended."""
        starts: Sequence[int] = [0, *accumulate(map(len, self.units[:-1]))]
        if edits:
            # A unit moves by what was added up to its start, less what was removed before its start.
            added = [(edit.position, len(edit.added)) for edit in edits]
            removed = [(edit.position + 1 + n, -1) for edit in edits for n in range(edit.removed)]
            positions, changes = np.array([(-1, 0), *sorted(added + removed)]).T
            starts = (starts + np.cumsum(changes)[np.searchsorted(positions, starts, "right") - 1]).tolist()
        return Passage(request, edited(text, edits), self.units, starts, self.depths, self.authors, note)
