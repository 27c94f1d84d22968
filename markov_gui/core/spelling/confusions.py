"""Finding the real words of a text that stand in the place of a near neighbour."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.spelling.error_rate import ErrorRate, Rates
from markov_gui.core.spelling.lexicon import NOTHING, table, token
from markov_gui.core.spelling.mistakes import Kind, Mistake, Suggestion, distinct
from markov_gui.core.spelling.neighbours import Neighbours, RoughFilter, alternative_features, believed_odds
from markov_gui.core.spelling.ranking import ContextScorer
from markov_gui.core.spelling.weights import REAL_WORD, ROUGH_REAL_WORD, logistic, weights
from markov_gui.core.spelling.words import TextWords
from markov_gui.core.text.characters import APOSTROPHE, SPACE
from markov_gui.core.text.symbols import Ints

_TYPICAL = -1.2
"""A typical text has fewer real words wrong than those that the weights were fitted on."""
_CLEANEST, _SLOPPIEST = -3.0, 1.3
"""Bounds on the rate of errors. A text that has been through another checker still has this kind."""
_EVIDENT = 3.0
"""The odds at which a word counts as half an error towards the rate."""
_WORTH_A_LOOK = -4.5
"""The rough odds below which the full model is not asked."""
_WORTH_A_FLAG = (0.85, 0.42)
"""The probability that a flag needs in a clean text, where a false one annoys most, and in a typical one.
The errors of good spellers need only the second."""
_WORTH_OFFERING = 0.02
_DECISIVE = 5.0
"""Four neighbours seldom make a real word surely wrong. Below these odds it is left to the writer."""
_ONE_OWNER = 0.75


@cache
def _rough_filter() -> RoughFilter:
    written, meant = table("neighbours")
    return RoughFilter(Neighbours(written, meant, table("neighbour_features")), weights(ROUGH_REAL_WORD))


class Confusions:
    """The real-word errors of one piece of text.

    `plain` has the number of each word that is plain English, and `mended` that of each misspelling's
    likeliest correction. `own_rate` counts this kind of error, from the word `fresh` on.
    """

    def __init__(
        self,
        words: TextWords,
        plain: Ints,
        mended: Ints,
        scorer: ContextScorer,
        rates: Rates,
        own_rate: ErrorRate,
        fresh: int,
    ) -> None:
        self._words, self._lexicon, self._mended = words, scorer.lexicon, mended
        stream, hyphenated = scorer.stream, words.hyphenated
        beside = stream.tokens[stream.starts - 1] | stream.tokens[stream.ends]
        numbers = (plain + mended) * (~hyphenated & (beside != NOTHING))
        rate = np.maximum(rates.overall, rates.lately - 1.5).clip(_CLEANEST, _SLOPPIEST)
        alternatives = _rough_filter().doubtful(scorer, numbers, _WORTH_A_LOOK - _TYPICAL - rate)
        places, evidence = alternatives.places, np.zeros(len(words), np.float32)
        scores: Floats = np.zeros(0)
        believed: Floats = np.zeros(0)
        if len(places):
            features = alternative_features(scorer, numbers, alternatives)
            scores = weights(REAL_WORD).score(features)
            evidence[places[scores > 0]] = logistic(scores[scores > 0] - _EVIDENT)
            believed = believed_odds(features)
            # A misspelling's other neighbours were among its candidates already.
            scores = np.where((mended[places] == NOTHING) | (believed > 0), scores + believed, -np.inf)
        own = own_rate.read(words, evidence * (mended == NOTHING), fresh).overall
        rate = np.maximum(rate, own.clip(max=_SLOPPIEST))[places]
        self._scores = scores + _TYPICAL + rate
        self._bars = np.where(believed > 0, _WORTH_A_FLAG[1], np.interp(rate, (-2, -0.5), _WORTH_A_FLAG))
        odds = np.exp(self._scores.clip(max=30))
        self._places, self._meant = places, alternatives.meant
        self._shares = odds / (1 + np.bincount(places, odds))[places]

    def __iter__(self) -> Iterator[Mistake]:
        """Of two side by side, only the likelier is wrong."""
        rows, taken = np.flatnonzero(self._shares > self._bars), set[int]()
        for row in rows[np.argsort(-self._scores[rows], kind="stable")].tolist():
            n = int(self._places[row])
            if n not in taken and not self._mended[n] and self._is_ordinary(n):
                taken.add(n)
                taken.update(n + step for step in (-1, 1) if self._words.gaps[n + (step > 0)] == SPACE)
                word, start = self._words.span(n, n)
                trust = float(logistic(1.5 + max(self._scores[row] - _DECISIVE, 0)))
                suggestions = self._suggestions(n, trust)
                clipped = self._lexicon.words[self._meant[row]].replace("'", "") == word.lower()
                yield Mistake(word, start, Kind.APOSTROPHE if clipped else Kind.CONFUSED, tuple(suggestions))

    def reconsidered(self, misspelling: Mistake) -> Mistake:
        """The correction may itself be the wrong word, as "friends" is in "my freinds house"."""
        n = int(self._words.starts.searchsorted(misspelling.start))
        for text, probability in misspelling.suggestions[:1]:
            if text.lower() == self._lexicon.words[self._mended[n]] and (
                alternatives := self._suggestions(n, probability)
            ):
                merged = dict(misspelling.suggestions)
                for other, share in alternatives:
                    merged[text] -= share
                    merged[other] = merged.get(other, 0) + share
                ranked = sorted(map(Suggestion._make, merged.items()), key=lambda each: -each.probability)
                return replace(misspelling, suggestions=distinct(ranked, misspelling.word))
        return misspelling

    def _suggestions(self, n: int, trust: float) -> list[Suggestion]:
        """The alternatives of a word, best first, with `trust` times their shares."""
        (word, start), suggestions = self._words.span(n, n), []
        for row in range(*self._places.searchsorted([n, n + 1])):
            if self._shares[row] > _WORTH_OFFERING:
                text, share = self._lexicon.spelling(self._meant[row]), trust * float(self._shares[row])
                owner = self._lexicon.tokens[self._meant[row], 1] == token("'s")
                forms = {text: _ONE_OWNER, f"{text[:-2]}s'": 1 - _ONE_OWNER} if owner else {text: 1}
                suggestions += [
                    Suggestion(self._words.styled(start, word, form), share * part)
                    for form, part in forms.items()
                ]
        return sorted(suggestions, key=lambda each: -each.probability)

    def _is_ordinary(self, n: int) -> bool:
        """Neither a name, nor an acronym, nor a word clipped with an apostrophe, as "an'" and "dogs'" are."""
        words = self._words
        before = words.character_before(n)
        if words.closers[n] == APOSTROPHE or before == "’" or (before == "'" and not words.capitals[n]):
            return False
        if words.spellings[n].isupper():
            return words.following(n).isupper() and len(words.following(n)) > 1
        following = words.following(n) if words.gaps[n + 1] == SPACE else ""
        titled = following.istitle() and len(following) > 1 and not following.startswith(("I'", "I’"))
        return not words.capitals[n] or (words.opens_sentence(n) and not titled)
