"""Adding tables together."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from markov_gui.core.ngrams.counting.packing import CACHE_BLOCK, Packing
from markov_gui.core.ngrams.counting.sorting import tally
from markov_gui.core.ngrams.counting.table import GramTable, total_type
from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.symbols import Ints, distinct

MERGE_BLOCK = 1 << 17


def merge(
    tables: list[GramTable], progress: Progress = unwatched, block: int = MERGE_BLOCK, consume: bool = False
) -> GramTable:
    """One table with the counts of all of these, which have the same width.

    The tables are cut at the same keys into bands of about `block` rows, each tallied in the cache.
    With `consume`, the list is emptied and the tables, which nothing else may hold, shrink as the result
    grows. An array can only give up its end, so the bands go from last to first.
    """
    if len(tables) == 1:
        return tables[0]
    tables = tables if consume else list(tables)
    alphabet = distinct(np.concatenate([table.alphabet for table in tables]))
    packing = Packing(len(alphabet), tables[0].width)
    room, size, total = sum(map(len, tables)), 0, sum(table.total for table in tables)
    sources = [_Source(tables.pop(), alphabet, packing, progress) for _ in range(len(tables))]
    step = max(1, block // 64)
    fences = distinct(np.sort(np.concatenate([source.columns[0][::step] for source in sources]))[64::64])

    # Room for every row. The pages that are never written cost nothing, and are given back at the end.
    merged, totals = [np.empty(room, kind) for kind in packing.types], np.empty(room + 1, total_type(total))
    totals[0] = total
    for fence in [*fences[::-1], fences.dtype.type(0)]:
        progress(0)
        *columns, counts = map(np.concatenate, zip(*(source.pop(fence) for source in sources), strict=True))
        band, sums = tally(columns, packing.bits, counts, unwatched)
        for whole, part in zip(merged, band, strict=True):
            whole[size : size + len(part)] = part[::-1]
        totals[size + 1 : size + len(sums) + 1] = totals[size] - np.cumsum(sums[::-1])
        size += len(sums)
        if consume:
            for source in sources:
                source.shrink()
    for whole in merged:
        _turn_round(whole, size, progress)
    _turn_round(totals, size + 1, progress)
    return GramTable(alphabet, packing.width, merged, totals)


class _Source:
    """A table's arrays, of which the first `size` rows are still to be merged."""

    def __init__(self, table: GramTable, alphabet: Ints, packing: Packing, progress: Progress) -> None:
        self.columns = _repacked(table, alphabet, packing, progress)
        self.totals = table.totals
        self.size = len(table)

    def pop(self, fence: np.integer[Any]) -> list[Ints]:
        """The columns and then the counts of the rows from that key on, as views."""
        end = self.size
        self.size = start = int(self.columns[0][:end].searchsorted(fence))
        return [*(column[start:end] for column in self.columns), np.diff(self.totals[start : end + 1])]

    def shrink(self) -> None:
        """Give the popped rows' memory back. No view of the arrays may be used after this."""
        if len(self.columns[0]) - self.size >= self.size // 16:
            for column in self.columns:
                column.resize(self.size, refcheck=False)
            self.totals.resize(self.size + 1, refcheck=False)


def _turn_round(array: Ints, size: int, progress: Progress) -> None:
    """Cut the array to this size and reverse it, without a second copy."""
    array.resize(size, refcheck=False)
    backwards = array[::-1]
    for start in range(0, size // 2, CACHE_BLOCK):
        progress(0)
        part = slice(start, min(start + CACHE_BLOCK, size // 2))
        array[part], backwards[part] = backwards[part].copy(), array[part].copy()


def _repacked(table: GramTable, alphabet: Ints, packing: Packing, progress: Progress) -> Sequence[Ints]:
    """The table's columns over a wider alphabet. The order of the rows does not change."""
    if len(table.alphabet) == len(alphabet):
        return table.columns
    digit_of = np.searchsorted(alphabet, table.alphabet).astype(np.uint64)
    columns = [np.zeros(len(table), kind) for kind in packing.types]
    for start in range(0, len(table), CACHE_BLOCK):
        progress(0)
        rows = slice(start, start + CACHE_BLOCK)
        old = [column[rows] for column in table.columns]
        for position in range(table.width):
            column, unit = packing.place(position)
            columns[column][rows] += digit_of.take(table.packing.digit(old, position)) * unit
    return columns
