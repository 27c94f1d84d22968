"""The table of k-grams as the textbook lays it out: a row a k-gram, with what follows it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import overload

import numpy as np

from markov_gui.core.ngrams.counting import GramTable
from markov_gui.core.ngrams.counting.packing import CACHE_BLOCK
from markov_gui.core.ngrams.counting.sorting import sorting_order
from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.symbols import Ints, characters, ranges, visible
from markov_gui.core.textbook.units import LETTERS, Units

GRID_UNITS = 6
"""With no more distinct characters or words than this, each gets columns of its own."""
_GRID_WORD = 20
"""A longer word cannot head a column."""

Follower = tuple[str, int]
"""A character or a word, and its count."""


class Followers(Sequence[Follower]):
    """Commonest first, and spelt only when read, since a word may have a great many.

    `symbol` gives the symbol that has the nth of the `counts`.
    """

    def __init__(self, counts: Ints, symbol: Callable[[int], int], units: Units) -> None:
        self._counts, self._symbol, self._units = counts, symbol, units
        self._ranked = np.sort((-counts.astype(np.int64) << 32) + np.arange(len(counts))) & 0xFFFFFFFF

    def __len__(self) -> int:
        return len(self._counts)

    def entry(self, rank: int) -> tuple[int, int]:
        """A symbol and its count."""
        place = int(self._ranked[rank])
        return self._symbol(place), int(self._counts[place])

    @overload
    def __getitem__(self, rank: int) -> Follower: ...
    @overload
    def __getitem__(self, rank: slice) -> list[Follower]: ...
    def __getitem__(self, rank: int | slice) -> Follower | list[Follower]:
        if isinstance(rank, slice):
            return [self[n] for n in range(len(self))[rank]]
        symbol, count = self.entry(rank)
        return self._units.spell([symbol]), count


@dataclass(frozen=True)
class KGram:
    """`followers` are commonest first."""

    gram: str
    count: int
    followers: Sequence[Follower]


class KGrams:
    """State s is the s-th k-gram in order, and owns rows `firsts[s]` to `firsts[s + 1]` of the table."""

    def __init__(self, table: GramTable, units: Units = LETTERS) -> None:
        self.table, self.units = table, units
        self.order = table.width - 1
        self.firsts = table.group_starts(self.order)
        self.counts = np.diff(table.totals.take(self.firsts))
        self.commonest = self[int(self.counts.argmax())]
        self.commonest_key = most_frequent(table, units)

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, state: int) -> KGram:
        return next(self.read(np.array([state])))

    @cached_property
    def grid(self) -> tuple[str, ...]:
        """The characters or words that have columns of their own: all, or else none."""
        alphabet = self.table.alphabet.tolist() if len(self.table.alphabet) <= GRID_UNITS else []
        units = tuple(self.units.spell([symbol]) for symbol in alphabet)
        return units if all(len(unit) <= _GRID_WORD for unit in units) else ()

    @property
    def csv_header(self) -> tuple[str, ...]:
        return "k-gram", "k-gram count", f"next {self.units.name}", "count", "probability"

    def followers(self, low: int, high: int) -> Followers:
        """Of the state that owns these rows."""
        table = self.table
        counts = table.totals[low + 1 : high + 1] - table.totals[low:high]
        return Followers(counts, lambda n: table.symbol(low + n, table.width - 1), self.units)

    def read(self, states: Ints) -> Iterator[KGram]:
        return self._read_letters(states) if self.units is LETTERS else map(self._read_one, states)

    def _read_one(self, state: int) -> KGram:
        low, high = self.firsts[state : state + 2].tolist()
        gram = self.units.spell(self.table.gram(low)[:-1])
        return KGram(gram, int(self.counts[state]), self.followers(low, high))

    def _read_letters(self, states: Ints) -> Iterator[KGram]:
        """Unpacked a block at a time."""
        table, order = self.table, self.order
        for start in range(0, len(states), 2048):
            block = states[start : start + 2048]
            firsts = self.firsts.take(block)
            sizes = self.firsts.take(block + 1) - firsts
            ends, (owners, rows) = np.cumsum(sizes), ranges(firsts, sizes)
            grams = characters(np.array([table.symbols_at(n, firsts) for n in range(order)]).T.ravel())
            counts = table.totals.take(rows + 1) - table.totals.take(rows)
            ranked = np.lexsort((-counts, owners))
            letters = characters(table.symbols_at(order, rows.take(ranked)))
            pairs = list(zip(letters, counts.take(ranked).tolist(), strict=True))
            for n, (end, size, count) in enumerate(
                np.array([ends, sizes, self.counts.take(block)]).T.tolist()
            ):
                yield KGram(grams[n * order : (n + 1) * order], count, tuple(pairs[end - size : end]))

    def states(self, prefix: str) -> tuple[int, int]:
        """The states that begin with what someone typed."""
        return self.states_owning(self.units.rows_starting(self.table, prefix))

    def states_owning(self, rows: tuple[int, int]) -> tuple[int, int]:
        low, high = np.searchsorted(self.firsts, rows).tolist()
        return low, high

    def summed(self, low: int, high: int) -> KGram:
        """The totals of a range of states."""
        table = self.table
        sums = np.zeros(len(table.alphabet), np.int64)
        for start in range(self.firsts[low], self.firsts[high], CACHE_BLOCK):
            end = min(start + CACHE_BLOCK, int(self.firsts[high]))
            digits = table.packing.digit([column[start:end] for column in table.columns], self.order)
            counts = np.diff(table.totals[start : end + 1])
            np.add.at(sums, digits, counts.astype(np.int64))
        symbols = table.alphabet[sums > 0]
        followers = Followers(sums[sums > 0], lambda n: int(symbols[n]), self.units)
        return KGram("total", int(sums.sum()), followers)

    def counts_before(self, letter: str, low: int, high: int) -> Ints:
        """How often the letter follows each of a range of states."""
        first, last = self.firsts[low], self.firsts[high]
        chosen = self.table.symbols_at(self.order, slice(first, last)) == self.units.symbols(letter)[0]
        counts = np.diff(self.table.totals[first : last + 1]) * chosen
        return np.add.reduceat(counts, self.firsts[low:high] - first)


class By(Enum):
    GRAM = "k-gram"
    COUNT = "count"
    CHOICES = "number of different followers"
    LETTER = "count of one follower"
    PROBABILITY = "probability of one follower"


@dataclass(frozen=True)
class Sorting:
    by: By = By.GRAM
    descending: bool = False
    letter: str = ""


@dataclass(frozen=True)
class Listing:
    """Some of the k-grams, in some order, and their totals."""

    kgrams: KGrams
    states: Ints
    total: KGram

    def row_of(self, gram: str) -> int | None:
        """None if it is not listed, as a gram of another order never is."""
        kgrams, symbols = self.kgrams, self.kgrams.units.symbols(gram)
        if len(symbols) != kgrams.order:
            return None
        low, high = kgrams.states_owning(kgrams.table.span(symbols))
        rows = np.flatnonzero(self.states == low)
        return int(rows[0]) if high > low and len(rows) else None

    def csv_rows(self) -> Iterator[tuple[str, int, str, int, float]]:
        shown = self.kgrams.units.shown
        for kgram in self.kgrams.read(self.states):
            for letter, count in kgram.followers:
                yield shown(kgram.gram), kgram.count, shown(letter), count, count / kgram.count


def listing(kgrams: KGrams, prefix: str, sorting: Sorting, progress: Progress = unwatched) -> Listing:
    """The k-grams that begin with `prefix`. Those that tie stay in alphabetical order."""
    low, high = kgrams.states(prefix)
    states: Ints = np.arange(low, high)
    if sorting.by is By.GRAM or low == high:
        states = states[::-1] if sorting.descending else states
    else:
        if sorting.by is By.CHOICES:
            keys = np.diff(kgrams.firsts[low : high + 1])
        elif sorting.by is By.COUNT:
            keys = kgrams.counts[low:high]
        else:
            keys = kgrams.counts_before(sorting.letter, low, high)
            keys = (keys << 32) // kgrams.counts[low:high] if sorting.by is By.PROBABILITY else keys
        most = int(keys.max())
        keys = most - keys if sorting.descending else keys
        states = low + sorting_order([keys.astype(np.uint64)], [most.bit_length()], progress)
    return Listing(kgrams, states, kgrams.summed(low, high))


def most_frequent(table: GramTable, units: Units = LETTERS) -> tuple[str, int]:
    """The commonest gram of a table with its count. A tie goes to the one that sorts first."""
    counts = table.counts
    row = int(counts.argmax())
    return units.spell(table.gram(row)), int(counts[row])


def grid_headers(letters: Sequence[str]) -> list[str]:
    return ["k-gram", "count", *map(visible, letters), *(f"P({visible(letter)})" for letter in letters)]


def grid_cells(kgram: KGram, letters: Sequence[str], is_total: bool = False) -> list[str]:
    """The counts and then the probabilities of each letter."""
    counts = [dict(kgram.followers).get(letter, 0) for letter in letters]
    return [*map(str, counts), *("" if is_total else fraction(count, kgram.count) for count in counts)]


def fraction(count: int, total: int) -> str:
    """Left unreduced, so that both counts can be checked against the table."""
    return "0" if count == 0 else "1" if count == total else f"{count}/{total}"
