"""A hidden Markov model whose arcs read tags, and Viterbi decoding of many sequences at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.symbols import Ints, Mask, ranges

START, END = 0, 1
"""The states in which every sequence begins and a whole one ends."""

_BEAM = 12.0
"""A path is dropped when it is this many nats behind the best one of its sequence."""


_Step = tuple[Ints, Ints, Floats, Floats, Ints, Ints]
"""The parent, arc, surprisal and lag of each path; and the paths that end here, with their sequences."""


@dataclass(frozen=True)
class Emissions:
    """The tags that each word can have. Those of word w are the `counts[w]` from `firsts[w]` on."""

    firsts: Ints
    counts: Ints
    tags: Ints
    surprisals: Floats


@dataclass(frozen=True)
class Paths:
    """The likeliest path through each sequence, with an entry a word. `found` has one a sequence."""

    arcs: Ints
    surprisals: Floats
    lags: Floats
    """How far the path was behind the best so far, which later words then ruled out."""
    found: Mask


@dataclass(frozen=True)
class HiddenMarkovModel:
    """The arcs are sorted by the state that they leave and then by their tag. `fans` counts them by both."""

    fans: Ints
    targets: Ints
    surprisals: Floats

    @cached_property
    def _firsts(self) -> Ints:
        fans = self.fans.ravel()
        return np.cumsum(fans, dtype=np.int32) - fans

    @cached_property
    def _tags(self) -> Ints:
        states, tags = self.fans.shape
        return np.tile(np.arange(tags, dtype=np.int16), states).repeat(self.fans.ravel())

    def tags_of(self, arcs: Ints) -> Ints:
        return self._tags.take(arcs)

    def decode(
        self,
        emissions: Emissions,
        words: Ints,
        bounds: Ints,
        ranks: Ints | None = None,
        progress: Progress = unwatched,
    ) -> Paths:
        """Sequence n is `words[bounds[n]:bounds[n + 1]]`, and none is empty.

        With `ranks`, a sequence may stop in any state, and its path is the `ranks[n]`th best, from 0.
        """
        lengths, (size, width) = np.diff(bounds), self.fans.shape
        rows = np.arange(len(lengths))
        states: Ints = np.full(len(rows), START)
        totals: Floats = np.zeros(len(rows), np.float32)
        added: Floats
        steps: list[_Step] = []
        alive = rows
        while len(rows):
            progress(min(1, len(steps) / 30))
            here = words.take(bounds.take(rows) + len(steps))
            parents, readings = ranges(emissions.firsts.take(here), emissions.counts.take(here))
            cells = states.take(parents) * width + emissions.tags.take(readings)
            which, arcs = ranges(self._firsts.take(cells), self.fans.take(cells))
            parents = parents.take(which)
            added = self.surprisals.take(arcs) + emissions.surprisals.take(readings.take(which))
            rows, totals, states = rows.take(parents), totals.take(parents) + added, self.targets.take(arcs)
            kept, lags = _survivors(rows, states, totals, size)
            rows, totals, states = rows.take(kept), totals.take(kept), states.take(kept).astype(np.int64)
            over = lengths.take(rows) == len(steps) + 1
            last = _finalists(rows, totals, over & (states == END) if ranks is None else over, ranks)
            steps.append(
                (alive.take(parents.take(kept)), arcs.take(kept), added.take(kept), lags, last, rows[last])
            )
            alive = np.flatnonzero(~over)
            rows, totals, states = rows.take(alive), totals.take(alive), states.take(alive)
        blank = np.zeros(len(words), np.float32)
        paths = Paths(np.zeros(len(words), np.int32), blank, blank.copy(), lengths < 0)
        traced: Ints = np.zeros(0, np.int64)
        rows = np.zeros(0, np.int64)
        for step, (parents, arcs, added, lags, last, ending) in reversed(list(enumerate(steps))):
            traced, rows = np.concatenate([traced, last]), np.concatenate([rows, ending])
            places = bounds.take(rows) + step
            paths.arcs[places], paths.surprisals[places] = arcs.take(traced), added.take(traced)
            paths.lags[places] = lags.take(traced)
            traced = parents.take(traced)
        paths.found[rows] = True
        return paths


def _survivors(rows: Ints, states: Ints, totals: Floats, size: int) -> tuple[Ints, Floats]:
    """The best path to each state of each row, if it is within the beam, and its lag. `rows` ascend."""
    if not len(rows):
        return rows, totals
    firsts = np.flatnonzero(np.diff(rows, prepend=-1))
    behind = totals - np.minimum.reduceat(totals, firsts).repeat(np.diff(firsts, append=len(rows)))
    near = np.flatnonzero(behind < _BEAM)
    # One sort of plain numbers orders them by row, state and lag, and carries their places along.
    cells = rows.take(near) * size + states.take(near)
    keys = np.sort((cells << 8 | (behind.take(near) * (255 / _BEAM)).astype(np.int64)) << 24 | near)
    kept = keys[np.diff(keys >> 32, prepend=-1) > 0] & (1 << 24) - 1
    return kept, behind.take(kept)


def _finalists(rows: Ints, totals: Floats, over: Mask, ranks: Ints | None) -> Ints:
    """Of the paths that are `over`, the one that is wanted for each row."""
    paths = np.flatnonzero(over)
    if ranks is None:
        return paths
    paths = paths.take(np.lexsort((totals.take(paths), rows.take(paths))))
    own = rows.take(paths)
    wanted: Ints = paths[np.arange(len(paths)) - own.searchsorted(own) == ranks.take(own)]
    return wanted
