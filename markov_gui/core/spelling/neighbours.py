"""Real words in the place of their near neighbours, such as "quiet" for "quite" and "dogs" for "dog's".

A rough model, of the two words and the classes beside them, clears nearly every word of a text. The full
model weighs what is left. Both give the logarithm of the odds against the word as it was written.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.ngrams.loglinear import LogLinear
from markov_gui.core.spelling.context import class_pmi
from markov_gui.core.spelling.lexicon import NOTHING, table
from markov_gui.core.spelling.ranking import ContextScorer, single
from markov_gui.core.text.symbols import Ints, ranges

PAIR_FEATURES = (
    *("bias", "channel", "often confused", "sometimes confused", "same pronunciation", "same sound"),
    *("possessive", "contraction", "letters", "surprisal of the word meant", "surprisal of the word written"),
    "the word written is rare",
)
CLASS_FEATURES = ("classes: the word meant", "classes: the word written")
_BELIEVED = {"often confused": 1.8, "possessive": 2.0, "contraction": 2.2}
"""Errors that even good spellers make, again and again, and how much that adds to their odds."""
_BEST_FIT = 3.0
"""Few words have a greater PMI than this with the classes on both sides."""


@dataclass(frozen=True)
class Neighbours:
    """A column for each pair of a word written and a word meant. `written` ascends."""

    written: Ints
    meant: Ints
    features: Floats
    """A row for each of the `PAIR_FEATURES`."""

    @cached_property
    def starts(self) -> Ints:
        """Each word's first column. The last serves for all greater numbers."""
        return np.append(0, np.bincount(self.written).cumsum())

    def alternatives(self, places: Ints, written: Ints) -> "Alternatives":
        firsts = self.starts.take(written, mode="clip")
        which, pairs = ranges(firsts, self.starts.take(written + 1, mode="clip") - firsts)
        return Alternatives(self, places.take(which), pairs)


@dataclass(frozen=True)
class Alternatives:
    """Words of a text, each beside a word that may have been meant. `places` ascend."""

    neighbours: Neighbours
    places: Ints
    pairs: Ints

    def __getitem__(self, rows: Ints) -> "Alternatives":
        return Alternatives(self.neighbours, self.places[rows], self.pairs[rows])

    @property
    def meant(self) -> Ints:
        return self.neighbours.meant.take(self.pairs)

    @property
    def pair_features(self) -> dict[str, Floats]:
        return dict(zip(PAIR_FEATURES, self.neighbours.features[:, self.pairs], strict=True))


def believed_odds(features: Mapping[str, Floats]) -> Floats:
    odds: Floats = np.max([odds * features[name] for name, odds in _BELIEVED.items()], axis=0)
    return odds


def class_fit(scorer: ContextScorer, places: Ints, numbers: Ints) -> Floats:
    stream = scorer.stream
    left, right = stream.tokens[stream.starts[places] - 1], stream.tokens[stream.ends[places]]
    first, second = scorer.lexicon.tokens.take(numbers, axis=0).T
    return class_pmi(left, first) + class_pmi(np.where(second, second, first), right)


class RoughFilter:
    """The rough model, which passes on to the full one only the words that may be wrong."""

    def __init__(self, neighbours: Neighbours, model: LogLinear) -> None:
        self._neighbours = neighbours
        features = neighbours.features.astype(np.float32)
        self._priors = model.vector(PAIR_FEATURES) @ features
        self._priors += believed_odds(dict(zip(PAIR_FEATURES, features, strict=True)))
        self._meant, self._written = model.vector(CLASS_FEATURES)
        self._best = np.full(len(neighbours.starts), -np.inf, np.float32)
        np.maximum.at(self._best, neighbours.written, self._priors)

    def doubtful(self, scorer: ContextScorer, numbers: Ints, bars: Floats) -> Alternatives:
        """Those that score more than the bar of their place. A word that is `NOTHING` has none."""
        best = self._best.take(numbers, mode="clip") + self._meant * _BEST_FIT
        places = np.flatnonzero((best > -np.inf) & (numbers != NOTHING))
        needed = np.zeros(len(numbers), np.float32)
        needed[places] = bars[places] - self._written * class_fit(scorer, places, numbers[places])
        places = places[best[places] > needed[places]]
        alternatives = self._neighbours.alternatives(places, numbers[places])
        spare = self._priors[alternatives.pairs] - needed[alternatives.places]
        rows = np.flatnonzero(spare + self._meant * _BEST_FIT > 0)
        alternatives, spare = alternatives[rows], spare[rows]
        fits = class_fit(scorer, alternatives.places, alternatives.meant)
        return alternatives[np.flatnonzero(spare + self._meant * fits > 0)]


def alternative_features(
    scorer: ContextScorer, numbers: Ints, alternatives: Alternatives
) -> dict[str, Floats]:
    """For the full model. The word meant and the word written have weights of their own."""
    places, copies = np.unique(alternatives.places, return_inverse=True)
    candidates = single(np.append(alternatives.meant, numbers[places]))
    columns, count = np.append(copies, np.arange(len(places))), len(copies)
    fits = scorer.fits(scorer.stream.around(places, places), columns, candidates)
    fits |= scorer.earlier_uses(places[columns], candidates)
    features = alternatives.pair_features
    for name, values in fits.items():
        features[f"meant, {name}"], features[f"written, {name}"] = values[:count], values[count:][copies]
    possessive = features["possessive"]
    for name in ("fine classes: before the next word", "coarse classes: before the next but one"):
        features[f"possessive, {name}"] = possessive * (
            features[f"meant, {name}"] - features[f"written, {name}"]
        )
    following = scorer.stream.tokens[scorer.stream.ends[alternatives.places]]
    features["possessive, before a noun"] = possessive * table("nouns").take(following, mode="clip")
    return features
