"""Sorting and tallying rows of packed columns."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from markov_gui.core.ngrams.counting.packing import Columns
from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.symbols import Ints


def sorting_order(columns: Columns, bits: Sequence[int], progress: Progress = unwatched) -> Ints:
    """The stable order of the rows, given how many low bits each column uses.

    NumPy sorts plain integers several times faster than it finds an order, so this is a radix sort
    whose passes sort a slice of the row's bits with the row's place packed below them.
    """
    size = len(columns[0])
    place_bits = max(size - 1, 1).bit_length()
    places = np.arange(size, dtype=np.uint64)
    order: Ints | None = None
    for slices in _passes(bits, 64 - place_bits):
        progress(0)
        keys: Ints | None = None
        filled = place_bits
        for column, low, count in slices:
            part = np.left_shift(columns[column], 64 - low - count, dtype=np.uint64)
            part >>= 64 - count
            part <<= filled
            keys = part if keys is None else np.bitwise_or(keys, part, out=keys)
            filled += count
        assert keys is not None
        if order is not None:
            keys = keys.take(order)
        keys |= places
        keys.sort()
        keys &= (1 << place_bits) - 1
        order = keys.view(np.int64) if order is None else order.take(keys.view(np.int64))
    return places.view(np.int64) if order is None else order


def _passes(bits: Sequence[int], room: int) -> list[list[tuple[int, int, int]]]:
    """The row's bits, least significant first, in groups of `room`: (column, lowest bit, count)."""
    passes: list[list[tuple[int, int, int]]] = []
    free = 0
    for column in reversed(range(len(bits))):
        low = 0
        while low < bits[column]:
            if not free:
                passes.append([])
                free = room
            count = min(free, bits[column] - low)
            passes[-1].append((column, low, count))
            low += count
            free -= count
    return passes


def run_starts(columns: Columns) -> NDArray[np.bool_]:
    """Which rows differ from the row before."""
    starts = np.ones(len(columns[0]), bool)
    np.not_equal(columns[0][1:], columns[0][:-1], out=starts[1:])
    for column in columns[1:]:
        starts[1:] |= column[1:] != column[:-1]
    return starts


def ranks(columns: Columns, bits: Sequence[int]) -> Ints:
    """Each row's place among the distinct rows. That is quicker than a binary search for each among them."""
    order = sorting_order(columns, bits)
    found = np.empty(len(order), np.int32)
    found[order] = np.cumsum(run_starts([column.take(order) for column in columns]), dtype=np.int32) - 1
    return found


def tally(
    columns: Columns, bits: Sequence[int], counts: Ints | None, progress: Progress
) -> tuple[list[Ints], Ints]:
    """The distinct rows in order, and the sum of `counts` (or else the number) of each.

    A lone column without counts is sorted in place.
    """
    if counts is None and len(columns) == 1:
        columns[0].sort()
    else:
        order = sorting_order(columns, bits, progress)
        columns = [column.take(order) for column in columns]
        counts = None if counts is None else counts.take(order)
    firsts = np.flatnonzero(run_starts(columns))
    sums = np.diff(firsts, append=len(columns[0])) if counts is None else np.add.reduceat(counts, firsts)
    return [column.take(firsts) for column in columns], sums
