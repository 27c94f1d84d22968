"""The table of distinct grams."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from markov_gui.core.ngrams.counting.packing import CACHE_BLOCK, Columns, Packing
from markov_gui.core.ngrams.counting.sorting import run_starts
from markov_gui.core.text.symbols import Ints

_FEW = 15
"""Most contexts have no more rows than this, so the end of a span is first looked for near its start."""


def total_type(total: int) -> type[np.int32] | type[np.int64]:
    """What holds running totals up to this one. Only a stream can be long enough to need 64 bits."""
    return np.int32 if total < 1 << 31 else np.int64


class GramTable:
    """Every distinct run of `width` symbols, in sorted order, with how often it occurs.

    Grams that begin alike are neighbours, so the table also answers for every shorter width: a
    prefix is a span of rows, and its count is a difference of two running totals. Those answers are
    exact for a text read as a circle, and otherwise leave out the last `width - 1` positions.

    `alphabet` holds the symbols in order. `totals[row]` is the sum of the counts before that row.
    """

    def __init__(self, alphabet: Ints, width: int, columns: Columns, totals: Ints) -> None:
        self.alphabet = alphabet
        self.width = width
        self.packing = Packing(len(alphabet), width)
        self.columns = tuple(columns)
        self.totals = totals
        # Memory views give Python integers, which is far quicker than NumPy for one value at a time.
        self._columns = [column.data for column in self.columns]
        self._totals = totals.data
        self._alphabet = alphabet.data
        self._places = [self.packing.place(position) for position in range(width)]

    @classmethod
    def from_counts(cls, alphabet: Ints, width: int, columns: Columns, counts: Ints) -> "GramTable":
        totals = np.zeros(len(counts) + 1, total_type(int(counts.sum())))
        np.cumsum(counts, out=totals[1:])
        return cls(alphabet, width, columns, totals)

    def __reduce__(self) -> tuple[object, ...]:
        return GramTable, (self.alphabet, self.width, self.columns, self.totals)

    def __len__(self) -> int:
        return len(self.totals) - 1

    @property
    def total(self) -> int:
        return self._totals[-1]

    @property
    def counts(self) -> Ints:
        return np.subtract(self.totals[1:], self.totals[:-1], dtype=np.int64)

    @cached_property
    def _digits(self) -> dict[int, int]:
        return {symbol: digit for digit, symbol in enumerate(self._alphabet)}

    def span(self, prefix: Sequence[int]) -> tuple[int, int]:
        """The rows, `low` to `high`, whose grams begin with `prefix`. They are equal if there is none."""
        low, high = 0, len(self._totals) - 1
        digits, base, per = self._digits, self.packing.base, self.packing.per
        for start in range(0, len(prefix), per):
            part = prefix[start : start + per]
            number = 0
            try:
                for symbol in part:
                    number = number * base + digits[symbol]
            except KeyError:
                return 0, 0
            column, unit = self._places[start + len(part) - 1]
            keys, beyond = self._columns[column], (number + 1) * unit
            low = bisect_left(keys, number * unit, low, high)
            if low + _FEW < high and keys[low + _FEW] >= beyond:
                high = low + _FEW
            high = bisect_left(keys, beyond, low, high)
        return low, high

    def count(self, prefix: Sequence[int]) -> int:
        low, high = self.span(prefix)
        return self._totals[high] - self._totals[low]

    def symbol(self, row: int, position: int) -> int:
        column, unit = self._places[position]
        return self._alphabet[self._columns[column][row] // unit % self.packing.base]

    def gram(self, row: int) -> list[int]:
        return [self.symbol(row, position) for position in range(self.width)]

    def followers(self, context: Sequence[int]) -> Iterator[tuple[int, int]]:
        """Each symbol that follows `context`, in order, with its count."""
        low, high = self.span(context)
        column, unit = self._places[len(context)]
        keys = self._columns[column]
        while low < high:
            end = bisect_left(keys, (keys[low] // unit + 1) * unit, low, high)
            yield self.symbol(low, len(context)), self._totals[end] - self._totals[low]
            low = end

    def draw(self, context: Sequence[int], uniform: float) -> int | None:
        """The follower of `context` that `uniform`, from [0, 1), picks in proportion to the counts."""
        low, high = self.span(context)
        if low == high:
            return None
        if high - low > 1:
            totals = self._totals
            occurrence = totals[low] + int(uniform * (totals[high] - totals[low]))
            low = bisect_right(totals, occurrence, low, high) - 1
        return self.symbol(low, len(context))

    def draw_other(self, context: Sequence[int], barred: int, uniform: float) -> int:
        """As `draw`, but never `barred`. The context must have some other follower."""
        totals = self._totals
        low, high = self.span(context)
        first, last = (totals[row] for row in self.span([*context, barred]))
        occurrence = totals[low] + int(uniform * (totals[high] - totals[low] - (last - first)))
        if occurrence >= first:
            occurrence += last - first
        return self.symbol(bisect_right(totals, occurrence, low, high) - 1, len(context))

    def symbols_at(self, position: int, rows: Ints | slice = slice(None)) -> Ints:
        """The symbol at one position of many grams."""
        return self.alphabet.take(self.packing.digit([column[rows] for column in self.columns], position))

    def group_starts(self, width: int) -> Ints:
        """The first row of each distinct prefix of that width, then the number of rows."""
        starts = np.ones(len(self) + 1, bool)
        for start in range(0, len(self), CACHE_BLOCK):
            block = [column[start : start + CACHE_BLOCK + 1] for column in self.columns]
            differs = run_starts(self.packing.head(block, width))
            starts[start + 1 : start + len(differs)] = differs[1:]
        return np.flatnonzero(starts)

    def shortened(self, width: int) -> "GramTable":
        """The table of a lower order."""
        if width == self.width:
            return self
        starts = self.group_starts(width)
        heads = self.packing.head([column.take(starts[:-1]) for column in self.columns], width)
        types = Packing(len(self.alphabet), width).types
        columns: list[Ints] = [head.astype(kind, copy=False) for head, kind in zip(heads, types, strict=True)]
        return GramTable(self.alphabet, width, columns, self.totals.take(starts))
