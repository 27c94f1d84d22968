"""Slips that a rule can find: a small "i", the wrong one of "a" and "an", and a lost space."""

import re
from collections.abc import Iterator

import numpy as np

from markov_gui.core.spelling.context import class_pmi, pair_pmi
from markov_gui.core.spelling.error_rate import Rates
from markov_gui.core.spelling.lexicon import AFTER_A, AFTER_AN, NOTHING, Lexicon, token
from markov_gui.core.spelling.mistakes import Kind, Mistake, Suggestion
from markov_gui.core.spelling.weights import logistic
from markov_gui.core.spelling.words import TextWords
from markov_gui.core.text.abbreviations import is_abbreviation
from markov_gui.core.text.characters import APOSTROPHE, BREAK, HYPHEN, OTHER, PAUSE, SPACE, STOP
from markov_gui.core.text.symbols import Ints

_PLAIN, _DOUBTFUL = 4.0, 1.0
"""The log odds that a rule is right in a typical text, with its neighbours' support and without."""
_CLEAN = -2.5
"""Below this rate of errors, "an hundred" and "an union" are the writer's own English."""
_LABELLED = re.compile(
    "a|an|the|letter|variable|index|part|section|chapter|appendix|vitamin|plan|type|row|column|item|element"
)
"""After these, a lone letter is a name for something."""
_OPENERS = 400
"""So many of the commonest words plainly begin a sentence, and are no part of a program's name."""


class Conventions:
    """The slips in one piece of text. `numbers` is `NOTHING` for each word that is not plain English."""

    def __init__(self, words: TextWords, numbers: Ints, lexicon: Lexicon, rates: Rates) -> None:
        self._words, self._numbers, self._lexicon, self._rates = words, numbers, lexicon, rates
        self._following = np.append(numbers[1:], NOTHING) * (words.gaps[1:] == SPACE)

    def __iter__(self) -> Iterator[Mistake]:
        yield from self._pronouns()
        yield from self._articles()
        yield from self._spaces()

    def _mistake(self, first: int, last: int, kind: Kind, correction: str, plain: bool) -> Mistake:
        odds = (_PLAIN if plain else _DOUBTFUL) + max(min(self._rates.overall[first], 0), -3)
        return Mistake(*self._words.span(first, last), kind, (Suggestion(correction, float(logistic(odds))),))

    def _stands_alone(self, n: int) -> bool:
        words = self._words
        before = words.character_before(n)
        labelled = n > 0 and words.gaps[n] == SPACE and _LABELLED.fullmatch(words.spellings[n - 1].lower())
        return not labelled and (before.isspace() or before in '"“(—')

    def _pronouns(self) -> Iterator[Mistake]:
        words = self._words
        places = np.flatnonzero((self._numbers == token("i")) & ~words.capitals)
        following = self._lexicon.tokens[self._following[places], 0]
        verbs = pair_pmi(self._numbers[places], following) + class_pmi(self._numbers[places], following)
        for n, fit in zip(places.tolist(), verbs.tolist(), strict=True):
            after = words.content[words.ends[n] : words.ends[n] + 2]
            numeral = after[:1] == ")" or (words.closers[n] & (STOP | BREAK) and words.opens_sentence(n))
            symbol = words.gaps[n + 1] & (OTHER | HYPHEN) or words.closers[n] == APOSTROPHE
            if self._stands_alone(n) and not (numeral or symbol or fit < -3):
                yield self._mistake(n, n, Kind.SMALL_I, "I", fit > 0.5)

    def _articles(self) -> Iterator[Mistake]:
        words, wanted = self._words, self._lexicon.flags[self._following] & (AFTER_A | AFTER_AN)
        for written, right, flag in (("a", "an", AFTER_AN), ("an", "a", AFTER_A)):
            places = np.flatnonzero((self._numbers == token(written)) & (wanted == flag))
            following = self._lexicon.tokens[self._following[places], 0]
            fits = np.maximum(*(class_pmi(np.array(token(word)), following) for word in ("a", "an")))
            for n, fit in zip(places.tolist(), fits.tolist(), strict=True):
                article, noun = words.spellings[n : n + 2]
                older = written == "an" and noun[0].lower() in "heou"
                letter = article == "A" and not words.opens_sentence(n) and not noun.isupper()
                if fit > -1 and self._stands_alone(n) and not (letter or (older and self._is_clean(n))):
                    correction = words.styled(0, article + noun * noun.isupper(), right)
                    yield self._mistake(n, n, Kind.ARTICLE, correction, fit > 0 and not older)

    def _is_clean(self, n: int) -> bool:
        return bool(self._rates.overall[n] < _CLEAN)

    def _spaces(self) -> Iterator[Mistake]:
        words = self._words
        tight = (words.starts[1:] - words.ends[:-1] == 1) & (words.gaps[1:-1] & (STOP | PAUSE) > 0)
        for n in np.flatnonzero(tight & (self._numbers[1:] > NOTHING) & (self._numbers[:-1] > 0)).tolist():
            first, second = words.spellings[n : n + 2]
            mark = words.content[words.ends[n]]
            sentence = (
                mark in ".!?" and second.istitle() and first[-1].islower() and not is_abbreviation(first)
            )
            # In a row of values, no comma has a space.
            clause = mark in ",;" and bool(words.gaps[n] & words.gaps[n + 2] & SPACE)
            call = words.content[words.ends[n + 1] : words.ends[n + 1] + 1] == "("
            if (sentence or clause) and len(first) > 1 and not call:
                plain = clause or self._lexicon.tokens[self._numbers[n + 1], 0] < _OPENERS
                yield self._mistake(n, n + 1, Kind.NO_SPACE, f"{first}{mark} {second}", plain)
