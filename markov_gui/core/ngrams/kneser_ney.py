"""Markov models that mix all orders: interpolated Kneser-Ney, over letters, words or word classes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_gui.core.ngrams.counting import GramTable, count_grams
from markov_gui.core.ngrams.key_index import KeyIndex
from markov_gui.core.progress import Progress, stage, unwatched
from markov_gui.core.text.symbols import Ints

Floats = NDArray[np.floating[Any]]

ROOT = 1
"""The node of the empty gram. Node 0 stands for every gram that the model lacks."""

STEP = np.float32(1 / 12)
"""Surprisals are stored in one byte, in units of this many nats."""

BREAK = 2**31 - 1
"""A symbol that no model has. It wipes the context, so it parts sequences that are read end to end."""

_NOVEL = 2.0**-18
"""The probability of any one symbol below order 0. All models share it, so that they can be compared."""


@dataclass(frozen=True)
class Trace:
    """A sequence as a model has read it: for each symbol, the state before it and the grams that it ends."""

    model: "KneserNey"
    states: Ints
    grams: Ints

    @cached_property
    def surprisals(self) -> Floats:
        """Minus the log of each symbol's probability."""
        return self.surprisals_at(self.model.width)

    @cached_property
    def depths(self) -> Ints:
        """The length of the longest known gram that ends with each symbol."""
        depths: Ints = np.count_nonzero(self.grams, axis=0)
        return depths

    def surprisals_at(self, width: int) -> Floats:
        """The surprisals by grams no longer than that."""
        states, grams = self.states[:width], self.grams[:width]
        steps: Floats = (self.model.backoffs.take(states) * (grams == 0)).sum(axis=0, dtype=np.float32)
        steps += self.model.surprisals.take(grams.max(axis=0, initial=ROOT))
        return steps * STEP


@dataclass(frozen=True)
class KneserNey:
    """A tree of grams in flat arrays, with a node for each gram, shorter grams first.

    A node's key is `parent * base + digit`, so the keys ascend and one look-up finds a child.
    `digits` maps a symbol to its digit; its last entry, 0, serves for all larger symbols. `surprisals`
    is for a gram's last symbol after the rest, and `backoffs` for leaving a gram that lacks a follower.

    A *state* is a column of `width` nodes: those of the last 0, 1, 2… symbols read.
    """

    digits: Ints
    keys: Ints
    surprisals: Ints
    backoffs: Ints
    base: int
    width: int

    def start(self, count: int) -> Ints:
        """That many states with nothing read."""
        states = np.zeros((self.width, count), self.keys.dtype)
        states[0] = ROOT
        return states

    def step(self, states: Ints, symbols: Ints) -> tuple[Ints, Floats]:
        """Each state after one more symbol, and that symbol's surprisal."""
        grams = self._children(states, self.digits.take(symbols, mode="clip"))
        return np.concatenate([states[:1], grams[:-1]]), Trace(self, states, grams).surprisals

    def read(self, symbols: Ints) -> Trace:
        """Read a sequence from its start. A symbol that the model lacks wipes the context."""
        digits = self.digits.take(symbols, mode="clip")
        states = self.start(len(symbols))
        grams = np.zeros_like(states)
        for length in range(self.width):
            if not states[length].any():
                break
            grams[length] = self._children(states[length], digits)
            states[length + 1 : length + 2, 1:] = grams[length, :-1]
        return Trace(self, states, grams)

    def read_rows(self, rows: Ints) -> Floats:
        """The surprisals of a matrix of symbols. Each row starts with nothing read."""
        parted = np.full((len(rows), rows.shape[1] + 1), BREAK, np.uint32)
        parted[:, 1:] = rows
        return self.read(parted.ravel()).surprisals.reshape(parted.shape)[:, 1:]

    def distribution(self, context: Sequence[int] | Ints) -> Floats:
        """The probability of each symbol after `context`, from symbol 0 to the largest in the model."""
        state = self.read(np.array([*context[-self.width :], BREAK])).states[:, -1]
        steps = np.full(self.base, self.surprisals[ROOT], np.float32)
        for node in state[state != 0].tolist():
            low, high = self.keys.searchsorted(np.array([node, node + 1], self.keys.dtype) * self.base)
            steps += self.backoffs[node]
            steps[self.keys[low:high] - node * self.base] = self.surprisals[low:high]
        probabilities: Floats = np.exp(steps * -STEP).take(self.digits[:-1])
        return probabilities

    def triples(self, symbols: Ints) -> Floats:
        """The surprisal of each of a few symbols after each two of them, as a cube."""
        digits, size = self.digits.take(symbols, mode="clip"), len(symbols)
        states, steps = self.start(1)[0], np.full(size, self.surprisals[ROOT], np.float32)
        for length in range(1, min(self.width, 3) + 1):
            shape = (size,) * length
            grams = self._children(states.repeat(size), np.tile(digits, len(states)))
            shorter = steps + self.backoffs.take(states).reshape(*shape[:-1], 1)
            steps = np.where(grams.reshape(shape) != 0, self.surprisals.take(grams).reshape(shape), shorter)
            states = grams
        return np.broadcast_to(steps * STEP, (size,) * 3)

    @cached_property
    def _index(self) -> KeyIndex:
        return KeyIndex(self.keys)

    def _children(self, parents: Ints, digits: Ints) -> Ints:
        keys = (parents * self.base + digits).ravel()
        (alive,) = (parents.ravel() != 0).nonzero()
        children = np.zeros(len(keys), self.keys.dtype)
        children[alive] = self._index.find(keys.take(alive))
        return children.reshape(parents.shape)


class _Level(NamedTuple):
    """The grams of one length. `parents` lack the last symbol and `suffixes` the first: both are places
    in the level below."""

    parents: Ints
    suffixes: Ints
    digits: Ints
    counts: Ints


def model_of(chunks: Iterable[Ints], least: Sequence[int], progress: Progress = unwatched) -> KneserNey:
    """The model of some symbols, with grams up to as long as `least`."""
    return smooth(count_grams(chunks, len(least), circular=True, progress=progress), least, progress)


def smooth(table: GramTable, least: Sequence[int] = (), progress: Progress = unwatched) -> KneserNey:
    """The model of a circular table. Grams of length n are dropped if rarer than `least[n - 1]`,
    which must not fall as n grows."""
    base = len(table.alphabet) + 1
    keys: list[Ints] = [np.zeros(2, np.uint32)]
    surprisals, backoffs = [_stored(np.array([1, _NOVEL]))], [_stored(np.ones(1))]
    probabilities = np.array([_NOVEL], np.float32)
    kept, nodes, size = np.array([True]), np.array([ROOT]), ROOT + 1
    levels = _levels(table, stage(progress, 0, 0.95))
    level = next(levels, None)
    while level is not None:
        above = next(levels, None)
        # Below the top, a gram counts once for each symbol that has come before it.
        counts = level.counts if above is None else np.bincount(above.suffixes)
        keep = level.counts >= (least[len(keys) - 1] if least else 1)
        own = (counts - _discounts(counts)) * keep / np.bincount(level.parents, counts).take(level.parents)
        spare = 1 - np.bincount(level.parents, own)
        probabilities = (own + spare.take(level.parents) * probabilities.take(level.suffixes)).astype(
            np.float32
        )
        backoffs.append(_stored(spare[kept]))
        surprisals.append(_stored(probabilities[keep]))
        packed = (nodes.take(level.parents) * base + level.digits + 1)[keep]
        keys.append(packed.astype(np.uint32 if (size + len(packed)) * base < 1 << 32 else np.uint64))
        kept, nodes, size = keep, np.cumsum(keep) + (size - 1), size + len(packed)
        level = above
    digits = np.zeros(int(table.alphabet[-1]) + 2, np.uint32)
    digits[table.alphabet] = np.arange(1, base)
    return KneserNey(
        digits, np.concatenate(keys), np.concatenate(surprisals), np.concatenate(backoffs), base, table.width
    )


def _levels(table: GramTable, progress: Progress) -> Iterator[_Level]:
    base = len(table.alphabet)
    begins = np.zeros(len(table), bool)
    begins[0] = True
    below = keys = None
    for position in range(table.width):
        progress((position / table.width) ** 2)
        starts = table.group_starts(position + 1)
        rows = starts[:-1]
        parents = np.cumsum(begins.take(rows), dtype=np.int32) - 1
        begins[rows] = True
        digits = table.packing.digit([column.take(rows) for column in table.columns], position)
        digits = digits.astype(np.int32)
        if below is None or keys is None:
            suffixes = np.zeros(len(rows), np.int32)
        else:
            wanted = below.suffixes.take(parents).astype(np.int64) * base + digits
            suffixes = keys.searchsorted(wanted).astype(np.int32)
        keys = parents.astype(np.int64) * base + digits
        below = _Level(parents, suffixes, digits, np.diff(table.totals.take(starts)).astype(np.int32))
        yield below


def _discounts(counts: Ints) -> Floats:
    """What each count gives up to the order below, by Chen and Goodman's estimate from the counts of
    counts. One is added to each of those, for tiny and repetitive texts."""
    tallies = np.bincount(np.minimum(counts, 5), minlength=6)[1:5] + 1
    ranks = np.arange(1, 4)
    ratio = tallies[0] / (tallies[0] + 2 * tallies[1])
    estimates = np.clip(ranks - (ranks + 1) * ratio * tallies[1:] / tallies[:-1], 0.3, 0.95 * ranks)
    discounts: Floats = estimates.astype(np.float32).take(counts - 1, mode="clip")
    return discounts


def in_steps(nats: Floats) -> Ints:
    """As they are stored: a byte each."""
    steps: Floats = nats / STEP
    return steps.round().clip(0, 255).astype(np.uint8)


def _stored(probabilities: Floats) -> Ints:
    return in_steps(-np.log(probabilities))
