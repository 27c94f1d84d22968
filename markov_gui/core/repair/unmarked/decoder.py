"""Mending a message a page at a time, while learning its habits by expectation and maximisation."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from markov_gui.core.bundle import BUNDLE
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.ngrams.loglinear import LogLinear, load_weights, softmax
from markov_gui.core.progress import Progress, stage
from markov_gui.core.repair.mixture import ModelMixture
from markov_gui.core.repair.scoring import Weights, of_letters, of_words
from markov_gui.core.repair.unmarked.channel import Channel, Tally, UsualConfusions
from markov_gui.core.repair.unmarked.doubts import Doubt, Reading, doubts_of
from markov_gui.core.repair.unmarked.edits import Edit, applied, in_order
from markov_gui.core.repair.unmarked.lattice import Paths, search
from markov_gui.core.repair.unmarked.neighbours import neighbour_detours
from markov_gui.core.repair.unmarked.options import Shortlister
from markov_gui.core.repair.unmarked.page import Page
from markov_gui.core.repair.unmarked.quotes import pairing
from markov_gui.core.repair.unmarked.scoring import FEATURES, PageFeatures, PlainErrors, conditions, words_of
from markov_gui.core.repair.unmarked.segmentation import boundary_odds
from markov_gui.core.repair.unmarked.vocabulary import WORD_FEATURES, Vocabularies, Vocabulary

_LATTICE_ROUNDS, _ROUNDS = 3, 3
_DETOUR_MARGIN, _DETOURS_A_CHARACTER = 11.0, 1.5
_BATCH = 96
"""So many doubts are read between reports of progress."""
_SEARCH_AGAIN = 3.0
"""A page is searched again if the channel has found some habit likelier by this much than it expected."""
_OWN_WEIGHT, _BOUNDARY_WEIGHT = 0.7, 0.5
"""The two models share much of their evidence, so their plain sum would be too sure."""
_SIGNS = (
    "changed", "changed, errors nearby", "changed, errors beside", "changed, strange surroundings",
    "edits, speck", "vocabulary, lone letter",
)  # fmt: skip


def fitted_weights() -> Weights:
    """A model of "doubts", and one of the log-odds that the truth is "none of them"."""
    return load_weights(BUNDLE / "weights" / "unmarked.json")


@dataclass
class Solution:
    """A page's doubts, weighed. `names` and `scores` are in three parts: letters, words and the channel."""

    page: Page
    doubts: list[Doubt]
    mixture: ModelMixture
    vocabulary: Vocabulary
    boundaries: Floats
    """For each position, the log-odds that a space was lost before it, as the words alone suggest."""
    conditions: dict[str, float] = field(default_factory=dict)
    names: list[tuple[str, ...]] = field(default_factory=lambda: [(), (), FEATURES])
    channel_features: list[Floats] = field(default_factory=list)
    scores: list[Floats] = field(default_factory=list)

    def warning_signs(self, index: int) -> dict[str, float]:
        """What suggests that none of a doubt's candidates is right."""
        doubt = self.doubts[index]
        columns = np.concatenate([doubt.letters, doubt.words, self.channel_features[index]])[:, doubt.chosen]
        own = dict(zip((name for names in self.names for name in names), columns.tolist(), strict=True))
        share, text = float(doubt.shares[doubt.chosen]), doubt.texts[doubt.chosen]
        return {
            "base": 1,
            "general": self.conditions["general"],
            "clean": self.conditions["clean"],
            "unspaced": self.conditions["unspaced"],
            "doubtful": math.sqrt(max(0, share * (1 - share))),
            "doubtful, log": math.log(1.002 - share),
            "channel": min(own["channel"], 30) / 10,
            "letters": own["letters, surprise"] / 10,
            "letters, mean": own["letters"] / (len(text) + 18),
            "words": len(text.split()),
            "marks": sum(not (c.isalnum() or c == " ") for c in text),
            "length": math.log1p(len(text)),
            "unknown": min(own["vocabulary, unknown"], 1),
            "rare": min(own["vocabulary, rare"], 5) / 5,
            "common": self.vocabulary.is_common(text),
        } | {name: own[name] for name in _SIGNS}


class Decoder:
    """What it learns from one page serves for the next."""

    def __init__(self, vocabularies: Vocabularies, usual: UsualConfusions, weights: LogLinear) -> None:
        self._vocabularies, self._usual, self._weights = vocabularies, usual, weights
        self._tally, self._words = Tally(), Counter[str]()
        self.errors = PlainErrors()

    def solve(self, page: Page, progress: Progress) -> Solution:
        solution, channel = self._doubted(page, stage(progress, 0, 0.6))
        doubts, tally = solution.doubts, self._tallied(page, ())
        for round_ in range(_ROUNDS if doubts else 0):
            self._read(solution, stage(progress, 1 - 0.4 / 3**round_, 1 - 0.4 / 3 ** (round_ + 1)))
            self._weigh(solution, channel)
            tally = self._tallied(page, _probabilities(doubts))
            channel = Channel(self._usual, tally)
        self._tally, self.errors = tally, self.errors.plus(page, doubts, solution.vocabulary)
        self._words.update(words_of(Reading(page, doubts).text))
        return solution

    def _doubted(self, page: Page, progress: Progress) -> tuple[Solution, Channel]:
        """The page's doubts, not yet weighed, and the channel that the search found."""
        mixture = self._mixture(page.plain)
        vocabulary = self._vocabularies.for_message(page.plain, mixture.weights["mostly general"] > 0.5)
        boundaries = (
            boundary_odds(page.plain, vocabulary) if page.unspaced else np.zeros(len(page.plain), np.float32)
        )
        first = Channel(self._usual, self._tally)
        paths, channel = self._search(
            Shortlister(page, mixture, boundaries), mixture, first, stage(progress, 0, 0.5)
        )
        if any(
            first.surprisal(*habit) - channel.surprisal(*habit) > _SEARCH_AGAIN for habit in channel.habits
        ):
            best = in_order(paths.best_and_detours(0, 0)[0])
            mixture = self._mixture(applied(page.plain, 0, len(page.plain), best))
            paths, channel = self._search(
                Shortlister(page, mixture, boundaries), mixture, channel, stage(progress, 0.5, 1)
            )
        edits, detours = paths.best_and_detours(_DETOUR_MARGIN, int(_DETOURS_A_CHARACTER * len(page.plain)))
        if not page.unspaced:
            detours += neighbour_detours(page, in_order(edits), channel, vocabulary, self._words)
            detours.sort(key=lambda detour: detour.regret)
        return Solution(page, doubts_of(page, edits, detours), mixture, vocabulary, boundaries), channel

    def _mixture(self, plain: str) -> ModelMixture:
        mixture = ModelMixture(self._vocabularies.models, plain)
        mixture.own_words.clear()  # No word may vouch for itself: the channel's features count the others.
        return mixture

    def _search(
        self, shortlister: Shortlister, mixture: ModelMixture, channel: Channel, progress: Progress
    ) -> tuple[Paths, Channel]:
        lattice = search(shortlister.options(channel), mixture, channel, progress)
        for _ in range(_LATTICE_ROUNDS):
            tally = self._tallied(lattice.options.page, lattice.weighed(channel).probabilities())
            channel = Channel(self._usual, tally)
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
        for start in range(0, len(stale), _BATCH):
            progress(start / len(stale))
            batch = stale[start : start + _BATCH]
            sites = [site for doubt in batch for site in doubt.sites()]
            found = [features(solution.mixture, sites) for features in (of_letters, of_words)]
            texts = (text for doubt in batch for text in doubt.whole_texts())
            found[1] |= zip(WORD_FEATURES, solution.vocabulary.features(texts).T, strict=True)
            solution.names[:2] = map(tuple, found)
            ends = np.cumsum([len(doubt.texts) for doubt in batch[:-1]], dtype=int)
            letters, words = (np.split(np.array([*part.values()]), ends, axis=1) for part in found)
            for doubt, *own in zip(batch, letters, words, strict=True):
                doubt.letters, doubt.words = own

    def _weigh(self, solution: Solution, channel: Channel) -> None:
        page, doubts, mixture = solution.page, solution.doubts, solution.mixture
        errors = self.errors.plus(page, doubts, solution.vocabulary)
        solution.conditions = conditions(page, mixture, errors)
        solution.channel_features = PageFeatures(
            page, mixture, solution.vocabulary, channel, errors, self._words
        ).of(doubts)
        # The models may offer features that were added after these weights were fitted.
        weights = self._weights.given(solution.conditions).weights
        vectors = [np.array([weights.get(name, 0) for name in names], np.float32) for names in solution.names]
        solution.scores = [
            np.array(list(map(np.dot, vectors, (doubt.letters, doubt.words, features))))
            for doubt, features in zip(doubts, solution.channel_features, strict=True)
        ]
        if page.unspaced:
            for doubt, scores in zip(doubts, solution.scores, strict=True):
                _blend(scores, doubt, solution.boundaries)
        paired = pairing(page.plain, doubts, [scores.sum(axis=0, dtype=float) for scores in solution.scores])
        for doubt, features, scores, own in zip(
            doubts, solution.channel_features, solution.scores, paired, strict=True
        ):
            features[-1] = own
            scores[1] += vectors[-1][-1] * own
            doubt.shares = softmax(scores.sum(axis=0, dtype=float))
            doubt.chosen = int(doubt.shares.argmax())


def _blend(scores: Floats, doubt: Doubt, boundaries: Floats) -> None:
    """Where spaces are in question, pool the scores with the log-odds of the model of segmentation."""
    spaces = [[edit.start for edit in edits if edit[1:] == (" ", "")] for edits in doubt.candidates]
    if any(spaces):
        scores *= _OWN_WEIGHT
        scores[1] += [_BOUNDARY_WEIGHT * boundaries[places].sum() for places in spaces]


def _probabilities(doubts: Iterable[Doubt]) -> Iterator[tuple[Edit, float]]:
    for doubt in doubts:
        for edits, share in zip(doubt.candidates, doubt.shares.tolist(), strict=True):
            if share > 0.05:
                yield from ((edit, share) for edit in edits)
