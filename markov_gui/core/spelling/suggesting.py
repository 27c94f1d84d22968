"""The suggestions for each suspect, and the final decision, from its neighbours, on whether it is wrong."""

from collections.abc import Iterable, Iterator

import numpy as np

from markov_gui.core.ngrams.loglinear import softmax
from markov_gui.core.progress import Progress
from markov_gui.core.spelling.candidates import FEATURES, Shortlists
from markov_gui.core.spelling.lexicon import NOTHING, Lexicon
from markov_gui.core.spelling.mistakes import SUGGESTIONS, Kind, Mistake, Suggestion, distinct
from markov_gui.core.spelling.ranking import ContextScorer, has_context
from markov_gui.core.spelling.sounds import LONGEST
from markov_gui.core.spelling.suspects import CONTEXT_SWAY, Suspect
from markov_gui.core.spelling.weights import ALONE, IN_CONTEXT, logistic, weights
from markov_gui.core.spelling.words import TextWords, owner
from markov_gui.core.text.symbols import Mask

_BATCH = 250
_TEMPERATURE = 1.15
"""Real writers stray in more ways than those that the weights were fitted on."""
_LEAST_PROBABILITY = 1e-5
_NAME = FEATURES.index("name")
_LEAST_FOR_A_NAME = 0.2
"""The share that the best candidate needs, for a word with a capital to be flagged at all."""


def misspellings(
    words: TextWords, unknown: Mask, suspects: list[Suspect], scorer: ContextScorer, progress: Progress
) -> Iterator[Mistake]:
    """The suspects that are mistakes where they stand, with their suggestions."""
    alone, in_context = weights(ALONE), weights(IN_CONTEXT)
    for start in range(0, len(suspects), _BATCH):
        progress(0)
        batch = suspects[start : start + _BATCH]
        places, margins = np.array([s.place for s in batch]), np.array([s.margin for s in batch])
        numbers = np.array([suspect.candidates.numbers for suspect in batch])
        shortlists = Shortlists(
            numbers, np.array([suspect.candidates.features for suspect in batch], np.float32)
        )
        # A name is less likely than other words to be written small, and more likely to have a capital.
        capitals = [0 if words.opens_sentence(n) else -2 for n in places[words.capitals[places]].tolist()]
        shortlists.features[words.capitals[places], :, _NAME] *= np.array(capitals)[:, None]
        informed = has_context(words, unknown, places)
        bare = np.where(informed[:, None], shortlists.scores(in_context), shortlists.scores(alone))
        fits = np.zeros_like(bare)
        fits[numbers[..., 0] != NOTHING] = in_context.score(scorer.features(places, shortlists))
        fits *= informed[:, None]
        sway = (
            (bare + fits)[:, :-1].max(axis=1) - bare[:, :-1].max(axis=1) - scorer.name_fit(places) * informed
        )
        sway = np.clip(0.5 * sway, -CONTEXT_SWAY, CONTEXT_SWAY)
        margins += sway
        wrong = logistic(np.array([suspect.odds for suspect in batch]) + sway)
        shares = softmax((bare + fits) / _TEMPERATURE)[:, :-1]
        margins[words.capitals[places] & (shares.max(axis=1) < _LEAST_FOR_A_NAME)] = 0
        probabilities = shares * np.minimum(wrong, [suspect.ceiling for suspect in batch])[:, None]
        order = np.argsort(-probabilities, axis=1, kind="stable")[:, :SUGGESTIONS]
        # A rare word is flagged with all that is like it, however unlikely it is to be wrong.
        numbers *= np.pad(probabilities > _LEAST_PROBABILITY * wrong[:, None], ((0, 0), (0, 1)))[..., None]
        best = np.take_along_axis(numbers, order[..., None], axis=1).tolist()
        best_probabilities = np.take_along_axis(probabilities, order, axis=1).tolist()
        for row in np.flatnonzero(margins > 0).tolist():
            yield _mistake(
                words, batch[row].place, zip(best[row], best_probabilities[row], strict=True), scorer.lexicon
            )


def _mistake(
    words: TextWords, n: int, ranked: Iterable[tuple[list[int], float]], lexicon: Lexicon
) -> Mistake:
    word, start = words.span(n, n)
    stem = owner(word)
    suggestions: list[Suggestion] = []
    for numbers, probability in ranked:
        if numbers[0] and len(stem) <= LONGEST:
            text = " ".join(map(lexicon.spelling, filter(None, numbers)))
            ending = "" if "'" in text else word[len(stem) :]
            suggestions.append(Suggestion(words.styled(start, stem, text) + ending, probability))
    return Mistake(word, start, Kind.UNKNOWN, distinct(suggestions, word))
