"""Mending a message a page at a time, while learning its habits by expectation and maximisation."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from markov_gui.core.bundle import BUNDLE
from markov_gui.core.language.tokens import lowered, tokens
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.ngrams.loglinear import LogLinear, load_weights, softmax
from markov_gui.core.progress import Progress, stage
from markov_gui.core.repair.corpus_models import CorpusModels
from markov_gui.core.repair.mixture import ModelMixture
from markov_gui.core.repair.scoring import Weights, of_letters, of_words
from markov_gui.core.repair.unmarked.channel import Channel, Tally
from markov_gui.core.repair.unmarked.doubts import Doubt, Reading, doubts_of
from markov_gui.core.repair.unmarked.edits import Edit, applied, in_order
from markov_gui.core.repair.unmarked.lattice import Paths, search
from markov_gui.core.repair.unmarked.options import Shortlister
from markov_gui.core.repair.unmarked.page import Page
from markov_gui.core.repair.unmarked.scoring import FEATURES, channel_features, conditions, words_of

_LATTICE_ROUNDS, _ROUNDS = 3, 3
_DETOUR_MARGIN, _DETOURS_A_CHARACTER = 11.0, 1.5
_SEARCH_AGAIN = 3.0
"""A page is searched again if the channel has found some habit likelier by this much than it expected."""


def fitted_weights() -> Weights:
    """A model of "doubts", and one of the log-odds that the truth is "none of them"."""
    return load_weights(BUNDLE / "weights" / "unmarked.json")


@dataclass
class Solution:
    """A page's doubts, weighed. `names` and `scores` are in three parts: letters, words and the channel."""

    page: Page
    doubts: list[Doubt]
    mixture: ModelMixture
    conditions: dict[str, float]
    names: list[tuple[str, ...]]
    channel_features: list[Floats]
    scores: list[Floats]

    def warning_signs(self, index: int) -> dict[str, float]:
        """What suggests that none of a doubt's candidates is right."""
        doubt = self.doubts[index]
        columns = (doubt.letters, doubt.words, self.channel_features[index])
        own = {
            name: float(value)
            for names, column in zip(self.names, columns, strict=True)
            for name, value in zip(names, column[:, doubt.chosen], strict=True)
        }
        words = lowered(tokens(doubt.texts[doubt.chosen]))[0]
        models, general = self.mixture.models, self.conditions["general"]
        unknown = [word for word in words if word not in models.vocabulary]
        return {
            "base": 1,
            "general": general,
            "clean": self.conditions["clean"],
            "changed": own["changed"],
            "doubtful": min(float(doubt.shares[doubt.chosen] * (1 - doubt.shares[doubt.chosen])) ** 0.5, 0.5),
            "channel": min(own["channel"], 30) / 10,
            "letters": own["letters, surprise"] / 10,
            "words": len(words),
            "new to the text": bool(unknown),
            "unknown": general * (not models.language.find(unknown).all()),
            "changed, errors nearby": own["changed, errors nearby"],
            "changed, strange surroundings": own["changed, strange surroundings"],
        }


class Decoder:
    """What it learns from one page serves for the next."""

    def __init__(self, models: CorpusModels, weights: LogLinear) -> None:
        self._models, self._weights = models, weights
        self._tally, self._words = Tally(), Counter[str]()

    def solve(self, page: Page, progress: Progress) -> Solution:
        mixture = self._mixture(page.plain)
        first = Channel(self._tally)
        paths, channel = self._search(page, mixture, first, stage(progress, 0, 0.3))
        if any(
            first.surprisal(*habit) - channel.surprisal(*habit) > _SEARCH_AGAIN for habit in channel.habits
        ):
            best = in_order(paths.best_and_detours(0, 0)[0])
            mixture = self._mixture(applied(page.plain, 0, len(page.plain), best))
            paths, channel = self._search(page, mixture, channel, stage(progress, 0.3, 0.6))
        most = int(_DETOURS_A_CHARACTER * len(page.plain))
        doubts = doubts_of(page, *paths.best_and_detours(_DETOUR_MARGIN, most))
        solution = Solution(page, doubts, mixture, {}, [(), (), FEATURES], [], [])
        tally = self._tallied(page, ())
        for round_ in range(_ROUNDS if doubts else 0):
            self._read(solution, stage(progress, 1 - 0.4 / 3**round_, 1 - 0.4 / 3 ** (round_ + 1)))
            self._weigh(solution, channel)
            tally = self._tallied(page, _probabilities(doubts))
            channel = Channel(tally)
        self._tally = tally
        self._words.update(words_of(Reading(page, doubts).text))
        return solution

    def _mixture(self, plain: str) -> ModelMixture:
        mixture = ModelMixture(self._models, plain)
        mixture.own_words.clear()  # No word may vouch for itself: the channel's features count the others.
        return mixture

    def _search(
        self, page: Page, mixture: ModelMixture, channel: Channel, progress: Progress
    ) -> tuple[Paths, Channel]:
        lattice = search(Shortlister(page, mixture).options(channel), mixture, channel, progress)
        for _ in range(_LATTICE_ROUNDS):
            channel = Channel(self._tallied(page, lattice.weighed(channel).probabilities()))
        return lattice.weighed(channel), channel

    def _tallied(self, page: Page, edits: Iterable[tuple[Edit, float]]) -> Tally:
        return self._tally.plus(page.plain, (found for found in edits if not page.is_free(found[0])))

    def _read(self, solution: Solution, progress: Progress) -> None:
        """Have the models read the candidates of each doubt whose surroundings are new."""
        reading, stale = Reading(solution.page, solution.doubts), []
        for index, doubt in enumerate(solution.doubts):
            if doubt.surroundings != (surroundings := reading.surroundings(index)):
                doubt.surroundings = surroundings
                stale.append(doubt)
        for start in range(0, len(stale), 48):
            progress(start / len(stale))
            batch = stale[start : start + 48]
            sites = [site for doubt in batch for site in doubt.sites()]
            found = [features(solution.mixture, sites) for features in (of_letters, of_words)]
            solution.names[:2] = map(tuple, found)
            ends = np.cumsum([len(doubt.texts) for doubt in batch[:-1]], dtype=int)
            letters, words = (np.split(np.array([*part.values()]), ends, axis=1) for part in found)
            for doubt, *own in zip(batch, letters, words, strict=True):
                doubt.letters, doubt.words = own

    def _weigh(self, solution: Solution, channel: Channel) -> None:
        doubts, mixture = solution.doubts, solution.mixture
        solution.conditions = conditions(solution.page, mixture, channel)
        solution.channel_features = channel_features(solution.page, doubts, channel, mixture, self._words)
        # The models may offer features that were added after these weights were fitted.
        weights = self._weights.given(solution.conditions).weights
        vectors = [np.array([weights.get(name, 0) for name in names], np.float32) for names in solution.names]
        solution.scores = [
            np.array(list(map(np.dot, vectors, (doubt.letters, doubt.words, features))))
            for doubt, features in zip(doubts, solution.channel_features, strict=True)
        ]
        for doubt, scores in zip(doubts, solution.scores, strict=True):
            doubt.shares = softmax(scores.sum(axis=0, dtype=float))
            doubt.chosen = int(doubt.shares.argmax())


def _probabilities(doubts: Iterable[Doubt]) -> Iterator[tuple[Edit, float]]:
    for doubt in doubts:
        for edits, share in zip(doubt.candidates, doubt.shares.tolist(), strict=True):
            if share > 0.05:
                yield from ((edit, share) for edit in edits)
