"""The world's towns, given names and surnames, which tell a short list of names about its language."""

import gzip
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from markov_gui.core.bundle import BUNDLE
from markov_gui.core.ngrams.mixture import fit_mixture
from markov_gui.core.text.symbols import Ints, code_points

FILE = "gazetteer.txt.gz"

_SAMPLE = 30_000
"""So many characters of each group, and of the list, show its spelling well enough."""
_UNIQUE = 0.6
"""A list that explains more than this share of its own words, as the Bible's names do, is like no group."""
_LEAST_SHARE = 0.04
_MOST_WORDS = 8000
_BUCKETS = 8191
_UNSEEN = 0.3
"""The share of a group's probability that goes to triples which its sample lacks."""


@cache
def gazetteer() -> Mapping[str, str]:
    """Each group's words, with spaces between, under a title such as FR or de_DE.last_names."""
    lines = gzip.decompress((BUNDLE / FILE).read_bytes()).decode().split("\n")
    return dict(line.split(" ", 1) for line in lines)


def similar_words(words: Sequence[str], groups: Mapping[str, str]) -> list[str]:
    """Those of the groups that are spelt like these words, if any are.

    Each word is taken to come from one group's triples of letters, or else from the list's other words.
    A group gives words by its weight in that mixture.
    """
    own = _triples(" ".join(words))
    counts = np.array([np.bincount(_triples(group), minlength=_BUCKETS) for group in groups.values()])
    seen = np.vstack([np.bincount(own, minlength=_BUCKETS).take(own) - 1, counts.take(own, axis=1)])
    sizes = np.array([len(own), *counts.sum(axis=1)])[:, None]
    anywhere = (counts.sum(axis=0) + 1) / (counts.sum() + _BUCKETS)
    surprisals = -np.log((1 - _UNSEEN) * seen / sizes + _UNSEEN * anywhere.take(own))
    starts = np.cumsum([0, *(len(word) + 1 for word in words)])
    by_word = np.add.reduceat(surprisals, starts[starts < len(own)], axis=1)
    weights = fit_mixture(by_word, np.full(len(seen), 1e-3))
    shares, of_towns = weights[1:], np.array([title.isupper() for title in groups])
    if shares[of_towns].sum() > shares[~of_towns].sum():  # A neighbour's towns would be known for foreign.
        shares = shares * of_towns * (shares >= shares[of_towns].max() / 2)
    else:
        shares = shares * ~of_towns
    shares = shares * (shares >= _LEAST_SHARE)
    if weights[0] > _UNIQUE or not shares.any():
        return []
    quotas = (_MOST_WORDS * shares / shares.sum()).astype(int).tolist()
    chosen = (group.split()[:quota] for group, quota in zip(groups.values(), quotas, strict=True) if quota)
    return [*dict.fromkeys(word for group in chosen for word in group)]


def _triples(words: str) -> Ints:
    """A hash for each letter with its neighbours."""
    codes = code_points(f" {words[:_SAMPLE].lower()} ").astype(np.int64)
    return ((codes[:-2] * 1009 + codes[1:-1]) * 1009 + codes[2:]) % _BUCKETS
