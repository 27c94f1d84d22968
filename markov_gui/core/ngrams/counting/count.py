"""Counting a stream of symbols block by block."""

from collections.abc import Iterable, Iterator

import numpy as np

from markov_gui.core.ngrams.counting.merging import merge
from markov_gui.core.ngrams.counting.packing import CACHE_BLOCK, Packing
from markov_gui.core.ngrams.counting.sorting import tally
from markov_gui.core.ngrams.counting.table import GramTable
from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.symbols import Ints

BLOCK = 1 << 22
"""Symbols sorted at once. It bounds the working memory and the time between reports of progress."""


def count_grams(
    chunks: Iterable[Ints], width: int, *, circular: bool, progress: Progress = unwatched, block: int = BLOCK
) -> GramTable:
    """Count every run of `width` symbols (unsigned integers) in the chunks laid end to end.

    Only a block of the stream is held at a time. `progress` is called with 0, to allow cancelling;
    progress is for whatever yields the chunks to report, since only it knows how many there are.
    """
    alphabet: Ints = np.empty(0, np.uint32)
    tables: list[GramTable] = []
    for symbols in _blocks(chunks, width, circular, max(1, block // (1 + width // 10))):
        alphabet, digits = _as_digits(symbols, alphabet)
        tables.append(_counted(digits, alphabet, width, progress))
        # Merging only when the newer tables rival the oldest keeps the total work in proportion.
        # Once that is larger than a block, they are merged sooner: their repeated grams cost memory.
        oldest = len(tables[0])
        if sum(map(len, tables[1:])) >= (oldest // 3 if oldest > block else 2 * max(oldest, block // 8)):
            tables = [merge(tables, progress, consume=True)]
    if not tables:
        nothing = [np.empty(0, kind) for kind in Packing(0, width).types]
        return GramTable.from_counts(alphabet, width, nothing, np.empty(0, np.int64))
    return merge(tables, progress, consume=True)


def _counted(digits: Ints, alphabet: Ints, width: int, progress: Progress) -> GramTable:
    packing = Packing(len(alphabet), width)
    columns, counts = tally(packing.windows(digits), packing.bits, None, lambda _: progress(0))
    return GramTable.from_counts(alphabet, width, columns, counts)


def _blocks(chunks: Iterable[Ints], width: int, circular: bool, size: int) -> Iterator[Ints]:
    """Blocks that overlap by `width - 1`, so that every gram is whole in exactly one of them."""
    overlap = width - 1
    opening: Ints = np.empty(0, np.uint8)
    held: list[Ints] = []
    length = 0
    for chunk in chunks:
        if len(opening) < overlap:
            opening = np.concatenate([opening, chunk[: overlap - len(opening)]])
        held.append(chunk)
        length += len(chunk)
        while length > size + 2 * overlap:
            symbols = held[0] if len(held) == 1 else np.concatenate(held)
            yield symbols[: size + overlap]
            held, length = [symbols[size:]], length - size
    if circular and length:
        held.append(np.resize(opening, overlap))
        length += overlap
    if length >= width:
        yield np.concatenate(held)


def _as_digits(symbols: Ints, known: Ints) -> tuple[Ints, Ints]:
    """The known alphabet widened to hold these symbols, and their places in it."""
    present = np.zeros(max(int(symbols.max()), int(known.max(initial=0))) + 1, bool)
    present[known] = True
    for start in range(0, len(symbols), CACHE_BLOCK):
        present[symbols[start : start + CACHE_BLOCK].astype(np.intp)] = True
    alphabet = np.flatnonzero(present).astype(np.uint32)
    digit_of: Ints = np.zeros(len(present), np.min_scalar_type(len(alphabet)))
    digit_of[alphabet] = np.arange(len(alphabet))
    digits: Ints = np.empty(len(symbols), digit_of.dtype)
    for start in range(0, len(symbols), CACHE_BLOCK):
        digit_of.take(symbols[start : start + CACHE_BLOCK], out=digits[start:][:CACHE_BLOCK], mode="clip")
    return alphabet, digits
