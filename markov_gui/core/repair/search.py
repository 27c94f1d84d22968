"""Beam search over letters: the likely fillings of many groups of gaps at once."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.ngrams.mixture import mix
from markov_gui.core.repair.mixture import ModelMixture
from markov_gui.core.repair.typography import BREAK, GAP, STRETCH, in_rows
from markov_gui.core.text.symbols import Ints, characters, code_points, ranges

_BEFORE, _AFTER = 8, 6
_NEAREST = 2
_SHORTLIST, _SHORTLIST_MARGIN = 40, 10.0
_BEAM, _UNBRANCHED, _BEAM_MARGIN = 120, 4, 12.0
_FIRST_BEAM, _FIRST_MARGIN = 12, 7.5
"""Among gaps that are still open, a search is only a first guess: another follows once they are filled."""
_FEW_SITES = 32
"""So few are quick to search in full, even for a first guess."""
_WIDE_ALPHABET = 400
"""Of more characters than this, as in Chinese, only so many are tried in a gap."""
_FILLINGS, _FILLINGS_MARGIN = 24, 9.5

Neighbours = tuple[str, str]
"""The characters before a gap and after it, `_NEAREST` at most."""


class Site(NamedTuple):
    """A piece of a plain message, and what surrounds it."""

    before: str
    core: str
    after: str


class Options(NamedTuple):
    """What a position may hold, and for each a guess at the surprisal of the characters that follow."""

    symbols: Ints
    outlooks: Floats


class Search:
    """Proposes fillings for the `GAP`s in a site's core. Gaps around the core are summed over."""

    def __init__(self, mixture: ModelMixture) -> None:
        self._mixture = mixture
        self._shortlists: dict[Neighbours, Options] = {}
        self._found: dict[Site, list[str]] = {}

    def fillings(self, sites: Iterable[Site]) -> list[list[str]]:
        """For each site, versions of its core without gaps, likeliest first."""
        near = [
            Site(before[-_BEFORE:].rpartition(STRETCH)[2], core, after[:_AFTER].partition(STRETCH)[0])
            for before, core, after in sites
        ]
        if new := [site for site in dict.fromkeys(near) if site not in self._found]:
            self._found.update(zip(new, self._beam(new), strict=True))
        return [self._found[site] for site in near]

    def shortlists(self, places: Sequence[Neighbours], margin: float = _SHORTLIST_MARGIN) -> list[Options]:
        """The characters that suit each gap's nearest known neighbours."""
        alphabet = self._mixture.alphabet
        wide = len(alphabet) > _WIDE_ALPHABET
        tried = np.array([self._roughly_best(*place) if wide else alphabet for place in places])
        padded = "".join(b.rjust(_NEAREST, BREAK) + GAP + a.ljust(_NEAREST, BREAK) for b, a in places)
        frames = code_points(padded).astype(np.uint32).reshape(len(places), 1, -1)
        rows = frames.repeat(tried.shape[1], axis=1)
        rows[..., _NEAREST] = tried
        surprisals = self._mixture.letters.read_rows(rows.reshape(tried.size, -1)).reshape(rows.shape)
        outlooks = (surprisals * (frames != ord(BREAK)))[..., _NEAREST + 1 :].sum(axis=2)
        found = []
        for symbols, outlook, totals in zip(
            tried, outlooks, outlooks + surprisals[..., _NEAREST], strict=True
        ):
            best = totals.argsort(kind="stable")[: 3 * _SHORTLIST if wide else _SHORTLIST]
            best = np.sort(best[totals[best] < totals[best[0]] + margin])
            found.append(Options(symbols[best], outlook[best]))
        return found

    def _roughly_best(self, before: str, after: str) -> Ints:
        """The likeliest characters of a wide alphabet, if a gap's two sides were independent."""
        models, alphabet = self._mixture.models, self._mixture.alphabet
        left, right = (
            models.letters.distribution(code_points(before)),
            models.backwards.distribution(code_points(after[::-1])),
        )
        odds = left.take(alphabet, mode="clip") * right.take(alphabet, mode="clip") / self._alone
        return alphabet.take(np.sort(odds.argpartition(-_WIDE_ALPHABET)[-_WIDE_ALPHABET:]))

    @cached_property
    def _alone(self) -> Floats:
        return self._mixture.models.letters.distribution([]).take(self._mixture.alphabet, mode="clip")

    def _options(self, rows: Sequence[str]) -> tuple[Ints, Ints, Ints, Options]:
        """Where each row starts, then for every position its first option and how many, then the options."""
        codes, breaks = in_rows(rows)
        whole = characters(codes).replace(BREAK, GAP)
        gaps = np.flatnonzero(codes == ord(GAP))
        places = [
            (
                whole[max(0, at - _NEAREST) : at].rpartition(GAP)[2],
                whole[at + 1 : at + 1 + _NEAREST].partition(GAP)[0],
            )
            for at in gaps.tolist()
        ]
        if new := [place for place in dict.fromkeys(places) if place not in self._shortlists]:
            self._shortlists.update(zip(new, self.shortlists(new), strict=True))
        lists = [Options(codes, np.zeros(len(codes), np.float32)), *map(self._shortlists.__getitem__, places)]
        firsts, counts = np.arange(len(codes)), np.ones(len(codes), np.int64)
        counts[gaps] = sizes = np.array([len(options.symbols) for options in lists[1:]])
        firsts[gaps] = len(codes) + np.cumsum(sizes) - sizes
        return breaks + 1, firsts, counts, Options(*map(np.concatenate, zip(*lists, strict=True)))

    def _beam(self, sites: Sequence[Site]) -> list[list[str]]:
        """All sites advance a character at a time. A path belongs to the site that is its `owner`."""
        letters = self._mixture.letters
        rows = ["".join(site) for site in sites]
        starts, firsts, counts, options = self._options(rows)
        lengths = np.array([len(row) for row in rows])
        owners: Ints = np.arange(len(sites))
        surprisals: Floats = np.zeros(len(sites), np.float32)
        outlooks = surprisals
        core_starts, core_ends = np.array([(len(b), len(b + core)) for b, core, _ in sites]).T
        paths = np.zeros((len(sites), lengths.max()), np.uint32)
        states = [model.start(len(sites)) for model in letters.models]
        found: list[list[str]] = [[] for _ in sites]
        slow = len(sites) > _FEW_SITES or len(self._mixture.alphabet) > _WIDE_ALPHABET
        first_guess = np.array([slow and GAP in before + after for before, _, after in sites])
        beams, margins = (
            np.where(first_guess, _FIRST_BEAM, _BEAM),
            np.where(first_guess, _FIRST_MARGIN, _BEAM_MARGIN),
        )
        for step in range(lengths.max() + 1):
            # A path is cheap to keep until it has to branch.
            room = np.where(counts.take(starts + step, mode="clip") > 1, beams, _UNBRANCHED * beams)
            alive = leaders(owners, surprisals + outlooks, room, margins.take(owners))
            ending = lengths.take(owners.take(alive)) == step
            for owner in np.flatnonzero(lengths == step).tolist():
                own = alive[owners.take(alive) == owner]
                found[owner] = _distinct(paths[own, core_starts[owner] : core_ends[owner]], surprisals[own])
            alive = alive[~ending]
            if not len(alive):
                break
            places = starts.take(owners.take(alive)) + step
            branching, branches = ranges(firsts.take(places), counts.take(places))
            parents = alive.take(branching)
            symbols, outlooks = options.symbols.take(branches), options.outlooks.take(branches)
            steps = [
                m.step(s.take(parents, axis=1), symbols) for m, s in zip(letters.models, states, strict=True)
            ]
            states = [state for state, _ in steps]
            owners, paths = owners.take(parents), paths.take(parents, axis=0)
            surprisals = surprisals.take(parents) + mix([part for _, part in steps], letters.weights)
            paths[:, step] = symbols
        return found


def leaders(owners: Ints, surprisals: Floats, room: Ints, margin: float | Floats) -> Ints:
    """The paths that stay in their owner's beam, by owner and then by surprisal. `owners` is sorted."""
    edges = np.ones(len(owners) + 1, bool)
    edges[1:-1] = owners[1:] != owners[:-1]
    (bounds,) = edges.nonzero()
    bests = np.minimum.reduceat(surprisals, bounds[:-1]).repeat(bounds[1:] - bounds[:-1])
    (near,) = (surprisals < bests + margin).nonzero()
    order = near.take((owners.take(near) * 1e5 + surprisals.take(near)).argsort())
    owners = owners.take(order)
    kept: Ints = order[np.arange(len(order)) - owners.searchsorted(owners) < room.take(owners)]
    return kept


def _distinct(cores: Ints, surprisals: Floats) -> list[str]:
    """The likeliest different rows of `cores`, with the probabilities of equal rows added."""
    joined, width = characters(cores.ravel()), cores.shape[1]
    probabilities: dict[str, float] = {}
    for row, odds in enumerate(np.exp(surprisals.min() - surprisals).tolist()):
        core = joined[row * width : (row + 1) * width]
        probabilities[core] = probabilities.get(core, 0) + odds
    ranked = sorted(probabilities, key=probabilities.__getitem__, reverse=True)[:_FILLINGS]
    floor = probabilities[ranked[0]] * np.exp(-_FILLINGS_MARGIN)
    return [core for core in ranked if probabilities[core] > floor]
