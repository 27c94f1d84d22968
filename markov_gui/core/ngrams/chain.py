"""Random walks over a circular table, at the speed of arrays."""

from __future__ import annotations  # Naming `np.random` would load it, for commands that never walk.

from bisect import bisect_right
from collections.abc import Iterator

import numpy as np

from markov_gui.core.ngrams.counting import GramTable
from markov_gui.core.ngrams.counting.sorting import ranks
from markov_gui.core.text.symbols import Ints

_STROLL = 1 << 12
_BATCH = 1 << 20
_LAPS = 400
"""With fewer laps than this in a batch, too few walkers share the cost of each array call."""


class Chain:
    """A table as a graph: the states are its k-grams, and each row is an edge from one to the next.

    State s owns rows `firsts[s]` to `firsts[s + 1]`, and row r leads to state `targets[r]`.
    """

    def __init__(self, table: GramTable) -> None:
        self.table = table
        self.firsts = table.group_starts(table.width - 1).astype(np.int32)
        # On a circle every k-gram both begins and ends some gram. So the distinct endings, in order,
        # are the states in order, and a row's target is the rank of its ending.
        packing = table.packing
        bits = [(packing.place(0)[1] - 1).bit_length(), *packing.bits[1:]]
        self.targets = ranks(packing.tail(table.columns), bits)

    def walk(self, row: int, steps: int, random: np.random.Generator) -> Iterator[Ints]:
        """The symbols of a walk, in batches, from the state that owns `row`."""
        state = bisect_right(self.firsts.data, row) - 1
        hub, lap = -1, float("inf")
        while steps > 0:
            batch = min(steps, _BATCH)
            worthwhile = batch > max(_LAPS * lap, 4 * _STROLL)
            if worthwhile and state == hub:
                rows = self._laps(hub, batch, lap, random)[:steps]
            else:
                rows = self._stroll(state, min(steps, _STROLL), random)
                visited = self.targets.take(rows)
                if worthwhile and hub in visited:
                    rows = rows[: int(np.argmax(visited == hub)) + 1]
                elif steps > _STROLL:
                    # The hub is chosen from steps that are kept, so the choice biases nothing.
                    low, high = self._occurrences(visited)
                    busiest = int(np.argmax(high - low))
                    if (expected := self.table.total / int(high[busiest] - low[busiest])) < lap:
                        hub, lap = int(visited[busiest]), expected
            state = int(self.targets[rows[-1]])
            steps -= len(rows)
            yield self.table.symbols_at(self.table.width - 1, rows)

    def _occurrences(self, states: Ints) -> tuple[Ints, Ints]:
        """The running totals at which each state's rows begin and end."""
        totals = self.table.totals
        return totals.take(self.firsts.take(states)), totals.take(self.firsts.take(states + 1))

    def _stroll(self, state: int, steps: int, random: np.random.Generator) -> Ints:
        """The rows of a walk made one step at a time."""
        firsts, targets, totals = self.firsts.data, self.targets.data, self.table.totals.data
        rows = []
        for uniform in random.random(steps).tolist():
            row, end = firsts[state], firsts[state + 1]
            if end - row > 1:
                low = totals[row]
                row = bisect_right(totals, low + int(uniform * (totals[end] - low)), row, end) - 1
            rows.append(row)
            state = targets[row]
        return np.array(rows)

    def _laps(self, hub: int, steps: int, lap: float, random: np.random.Generator) -> Ints:
        """The rows of a walk of roughly `steps` from `hub` back to it, made by many walkers at once.

        A Markov chain forgets its past, so walks that each leave the hub and end on it can be laid
        end to end, and the result is exactly a walk. `lap` is the mean number of steps between visits.
        """
        least = int(max(2 * lap, steps**0.5 / 4))
        walkers = np.arange(int(steps / (least + lap)) + 1)
        lengths = np.zeros(len(walkers), np.int64)
        states: Ints = np.full(len(walkers), hub)
        trail = []
        # Listing the row of every occurrence beats searching the totals, unless the text dwarfs the walk.
        listed = self.table.total <= 16 * steps
        row_of = np.repeat(np.arange(len(self.table), dtype=np.int32), self.table.counts) if listed else None
        while len(walkers):
            low, high = self._occurrences(states)
            chosen = low + (random.random(len(states)) * (high - low)).astype(low.dtype)
            rows = (
                self.table.totals.searchsorted(chosen, "right") - 1 if row_of is None else row_of.take(chosen)
            )
            trail.append((walkers, rows))
            states = self.targets.take(rows)
            if len(trail) >= least and (home := states == hub).any():
                lengths[walkers[home]] = len(trail)
                walkers, states = walkers[~home], states[~home]
        starts = np.cumsum(lengths) - lengths
        walk = np.empty(int(lengths.sum()), np.int64)
        for step, (walkers, rows) in enumerate(trail):
            walk[starts.take(walkers) + step] = rows
        return walk
