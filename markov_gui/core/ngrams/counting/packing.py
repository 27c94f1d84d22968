"""Grams as numbers.

A symbol's digit is its place in the sorted alphabet, and a gram is those digits read as one number
in base `len(alphabet)`. A gram too long for 64 bits continues in further columns. Either way,
the order of the numbers is the order of the grams. A column that fits 32 bits is kept in them.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from markov_gui.core.text.symbols import Ints

Columns = Sequence[Ints]

CACHE_BLOCK = 1 << 15
"""Array passes over this many elements stay in the processor's cache."""


class Packing:
    """How `width` digits in `base` are spread over columns: `per` in each, and the rest in the last."""

    def __init__(self, base: int, width: int) -> None:
        self.base = max(base, 2)
        self.width = width
        self.per = _digits_per_column(self.base)
        self.widths = [min(self.per, width - start) for start in range(0, max(width, 1), self.per)]
        self.bits = [(self.base**digits - 1).bit_length() for digits in self.widths]
        self.types = [self._dtype(digits) for digits in self.widths]

    def windows(self, digits: Ints) -> list[Ints]:
        """The columns of every run of `width` digits, in the order of the text."""
        count = len(digits) - self.width + 1
        numbers = {width: self._numbers(digits, width) for width in set(self.widths)}
        return [numbers[width][n * self.per :][:count] for n, width in enumerate(self.widths)]

    def _numbers(self, digits: Ints, width: int) -> Ints:
        numbers = np.empty(len(digits) - width + 1, self._dtype(width))
        for start in range(0, len(numbers), CACHE_BLOCK):
            block = digits[start : start + CACHE_BLOCK + width - 1]
            numbers[start : start + CACHE_BLOCK] = self._doubled(block, width)
        return numbers

    def _doubled(self, digits: Ints, width: int) -> Ints:
        """Each run of `width` digits as a number, built from runs half as long."""
        if width == 1:
            return digits
        head = width - 1 if width % 2 else width // 2
        heads = self._doubled(digits, head)
        tails = (digits if width % 2 else heads)[head:]
        numbers: Ints = heads[: len(tails)].astype(self._dtype(width))
        numbers *= self.base ** (width - head)
        numbers += tails
        return numbers

    def _dtype(self, width: int) -> type[np.uint32] | type[np.uint64]:
        return np.uint32 if self.base**width < 1 << 32 else np.uint64

    def place(self, position: int) -> tuple[int, int]:
        """The column that holds a position of the gram, and what one unit there is worth."""
        column, offset = divmod(position, self.per)
        return column, self.base ** (self.widths[column] - 1 - offset)

    def digit(self, columns: Columns, position: int) -> Ints:
        column, unit = self.place(position)
        shifted = columns[column] // unit
        return shifted - shifted // self.base * self.base  # NumPy vectorises `//`, and not `%`.

    def head(self, columns: Columns, width: int) -> list[Ints]:
        """The columns of the first `width` digits."""
        if width == 0:
            return [np.zeros_like(columns[0])]
        column, unit = self.place(width - 1)
        return [*columns[:column], columns[column] // unit]

    def tail(self, columns: Columns) -> list[Ints]:
        """The columns with the first digit made 0, which sort as the rest of each gram does."""
        _, unit = self.place(0)
        return [columns[0] - columns[0] // unit * unit, *columns[1:]]


@lru_cache
def _digits_per_column(base: int) -> int:
    return max(digits for digits in range(1, 64) if base**digits < 1 << 64)
