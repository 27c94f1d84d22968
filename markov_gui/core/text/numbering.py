"""Numbering the spans of a text by their spelling, making a Python string of very few of them."""

import threading
from collections import defaultdict
from dataclasses import dataclass
from itertools import count

import numpy as np

from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.symbols import Ints, Mask

_BLOCK = 1 << 14
"""Spans at a time."""
_SLOT_BITS = 18
_SCATTER = np.uint64(0x9E3779B97F4A7C15)  # 2⁶⁴ over the golden ratio: Fibonacci hashing.
_LOW_BYTES = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_KEY_BYTES = 16


class SymbolTable:
    """Numbers distinct strings from 0, in the order in which they first come. A number never changes."""

    def __init__(self) -> None:
        self._ids: defaultdict[str, int] = defaultdict(count().__next__)
        self._lock = threading.Lock()

    def number(self, words: list[str]) -> Ints:
        """The numbers of these words. Give it one piece of a text at a time: it holds the GIL."""
        with self._lock:
            return np.fromiter(map(self._ids.__getitem__, words), np.uint32, len(words))

    def find(self, word: str) -> int | None:
        return self._ids.get(word)

    def words(self) -> list[str]:
        with self._lock:
            return list(self._ids)


@dataclass(frozen=True, eq=False)
class Numbered:
    """Span n reads `forms[ids[n]]`. Form 0 is the empty string."""

    ids: Ints
    forms: list[str]


def number_spans(content: str, starts: Ints, ends: Ints, progress: Progress = unwatched) -> Numbered:
    """Number spans that are in the order of the text."""
    numbering = SpanNumbering(len(starts))
    parts: list[Ints] = [np.zeros(0, np.uint8)]
    for first in range(0, len(starts), _BLOCK):
        progress(first / len(starts))
        block = slice(first, first + _BLOCK)
        offset = np.int64(starts[first])
        ids = numbering(content[offset : ends[block][-1]], starts[block] - offset, ends[block] - offset)
        parts.append(ids.astype(np.min_scalar_type(ids.max())))
    return Numbered(np.concatenate(parts), numbering.lexicon.words())


class SpanNumbering:
    """A lexicon behind a cache. A span of up to 16 bytes is its own key, so the cache is exact.

    A key holds the span's UTF-8 bytes inverted, and none of those is 0. Key 0 is thus the empty
    string, whose number is 0, and a cache full of zeros is already true.
    """

    def __init__(self, spans: int) -> None:
        """The cache is sized for about so many spans in all."""
        self.lexicon = SymbolTable()
        self.lexicon.number([""])
        self._bits = min(_SLOT_BITS, max(1, spans.bit_length()))
        self._heads, self._tails = np.zeros((2, 1 << self._bits), np.uint64)
        self._ids = np.zeros(1 << self._bits, np.uint32)

    def __call__(self, piece: str, starts: Ints, ends: Ints) -> Ints:
        def look_up(spans: Ints) -> Ints:
            bounds = zip(starts[spans].tolist(), ends[spans].tolist(), strict=True)
            return self.lexicon.number([piece[start:end] for start, end in bounds])

        def uncached(spans: Ints | slice) -> Mask:
            own = slots[spans]
            differs: Mask = (self._heads.take(own) != heads[spans]) | (self._tails.take(own) != tails[spans])
            return differs

        heads, tails, long = _keys(piece, starts, ends)
        slots = ((heads + 3 * tails) * _SCATTER >> np.uint64(64 - self._bits)).view(np.int64)
        ids = self._ids.take(slots)
        missed = np.flatnonzero(uncached(slice(None)) & ~long)
        # Each slot that was missed goes to one of its claimants; most of the others are the same word.
        claimed = slots[missed]
        self._ids[claimed] = missed
        winners = missed[self._ids[claimed] == missed]
        won = slots[winners]
        self._heads[won], self._tails[won], self._ids[won] = heads[winners], tails[winners], look_up(winners)
        ids[missed] = self._ids[claimed]
        rest = np.concatenate([np.flatnonzero(long), missed[uncached(missed)]])
        ids[rest] = look_up(rest)
        return ids


def _keys(piece: str, starts: Ints, ends: Ints) -> tuple[Ints, Ints, Mask]:
    """The two halves of each span's key, and which spans are too long to have one."""
    data = np.frombuffer(piece.encode("utf-8", "surrogatepass") + bytes(_KEY_BYTES), np.uint8)
    if not piece.isascii():
        leads = np.flatnonzero(data & 0xC0 != 0x80)
        starts, ends = leads.take(starts), leads.take(ends)
    eights: Ints = np.ndarray(len(data) - 7, "<u8", ~data, strides=(1,))
    lengths = ends - starts
    heads = eights[starts] & _LOW_BYTES.take(lengths, mode="clip")
    tails, longer = np.zeros_like(heads), np.flatnonzero(lengths > 8)
    tails[longer] = eights[starts[longer] + 8] & _LOW_BYTES.take(lengths[longer] - 8, mode="clip")
    return heads, tails, lengths > _KEY_BYTES
