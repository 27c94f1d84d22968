"""Words that go together without being neighbours, like "neither" and "nor", or "oars" and "boat"."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from markov_gui.core.ngrams.hashed import FingerprintTable, gram_keys
from markov_gui.core.ngrams.kneser_ney import STEP, Floats
from markov_gui.core.text.symbols import Ints

KINDS = ("two apart", "three apart", "nearby")
"""Skip-grams, and collocates in either order."""

_FUNCTION_WORDS = 120
"""So many of the commonest words and marks tell nothing of a subject, and have no collocates."""
_SPAN = 5
"""How far apart collocates may be, not counting function words."""


def pairings(numbers: Ints, rows: Ints) -> Iterator[tuple[Ints, Ints, Ints]]:
    """For each of `KINDS`, the pairs of known words within one row: the two words, and the later's place."""
    everywhere, content = np.arange(len(numbers)), np.flatnonzero(numbers > _FUNCTION_WORDS)
    for places, distances in ((everywhere, [2]), (everywhere, [3]), (content, range(1, _SPAN + 1))):
        earlier = np.concatenate([places[:-distance] for distance in distances])
        later = np.concatenate([places[distance:] for distance in distances])
        firsts, seconds = numbers.take(earlier), numbers.take(later)
        if places is content:
            firsts, seconds = np.minimum(firsts, seconds), np.maximum(firsts, seconds)
        kept = (rows.take(earlier) == rows.take(later)) & (firsts > 0) & (seconds > 0)
        yield firsts[kept], seconds[kept], later[kept]


@dataclass(frozen=True)
class Associations:
    """The logarithms of counts in the prose, in units of `STEP`: of each word, and of the pairs that recur.

    By chance alone, a pair would occur as often as the product of its words' counts and its kind's rate.
    """

    uses: Ints
    rates: Floats
    table: FingerprintTable

    def pmi(self, numbers: Ints, rows: Ints) -> Iterator[tuple[str, Floats]]:
        """For each of `KINDS`, each word's pointwise mutual information with the words before it."""
        for kind, (firsts, seconds, places) in enumerate(pairings(numbers, rows)):
            listed, counts = self.table.lookup(gram_keys(kind, firsts, seconds))
            expected = self.rates[kind] * np.exp(
                self.uses.take(firsts) * STEP + self.uses.take(seconds) * STEP
            )
            # A pair that is not listed counts as seen once, and so one is the least that is expected.
            pmi = listed * counts * STEP - np.log(expected + np.exp(-expected))
            yield KINDS[kind], np.bincount(places, pmi, len(numbers)).astype(np.float32)
