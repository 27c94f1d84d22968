"""The candidates of each unknown word, found once."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.progress import Progress
from markov_gui.core.spelling.candidates import shortlists_for
from markov_gui.core.spelling.detection import misspelling_features
from markov_gui.core.spelling.finding import CandidateFinder, Effort
from markov_gui.core.spelling.lexicon import Lexicon, table
from markov_gui.core.spelling.weights import ALONE, NOT_A_NAME, NOT_A_RARE_WORD, weights
from markov_gui.core.text.symbols import Ints

_BATCH = 1000
_REMEMBERED = 30_000


@dataclass(frozen=True)
class Candidates:
    """The shortlist of an unknown word, scored without its neighbours."""

    numbers: Ints
    features: Floats
    likeliest: Ints
    odds: tuple[float, float]
    """The logarithm of the odds that it is a mistake, in small letters and with a capital, if mistakes
    were as common as rare words and as names."""


class CandidateCache:
    """Candidates are remembered, so that checking again after each key costs only the new words."""

    def __init__(self, lexicon: Lexicon, effort: Effort) -> None:
        self.lexicon, self._effort = lexicon, effort
        self._known: dict[str, Candidates] = {}

    @cached_property
    def _finder(self) -> CandidateFinder:
        return CandidateFinder(self.lexicon, self._effort)

    def including(self, words: Iterable[str], progress: Progress) -> dict[str, Candidates]:
        if len(self._known) > _REMEMBERED:
            self._known = {}
        new = sorted({word for word in words if word not in self._known})
        for start in range(0, len(new), _BATCH):
            progress(0)
            batch = new[start : start + _BATCH]
            found = shortlists_for(batch, self._finder, _channel_weights())
            alone = found.scores(weights(ALONE))
            features = misspelling_features(batch, found, alone, self.lexicon)
            small, capital = (
                weights(model).score(features).tolist() for model in (NOT_A_RARE_WORD, NOT_A_NAME)
            )
            odds = zip(small, capital, strict=True)
            columns = found.pruned(alone).numbers, found.features.astype(np.float16), found.likeliest(alone)
            self._known.update(zip(batch, map(Candidates, *columns, odds), strict=True))
        return self._known


@cache
def _channel_weights() -> Floats:
    return table("channel").astype(np.float32)
