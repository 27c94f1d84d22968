"""Text divided into the wrong words: one word as two, and the same word twice."""

import re
from collections.abc import Iterator

import numpy as np

from markov_gui.core.spelling.error_rate import Rates
from markov_gui.core.spelling.lexicon import NOTHING, NUMBERS, UNSUGGESTED, looked_up
from markov_gui.core.spelling.mistakes import Kind, Mistake, Suggestion
from markov_gui.core.spelling.ranking import ContextScorer, single
from markov_gui.core.spelling.recognition import Recognised
from markov_gui.core.spelling.weights import logistic
from markov_gui.core.spelling.words import TextWords, headword
from markov_gui.core.text.characters import BREAK, SPACE
from markov_gui.core.text.symbols import Mask

_REPEATABLE = re.compile(
    "had|that|her|is|do|you|very|so|no|yes|now|there|far|many|long|really|much|well|oh|ah|ha|ho|hey|bye|blah"
    "|knock|tut|chop|hush|night|boo|yum|go|poor|dear|old|great|big|round|on|over|again|never|come|please"
)
_JOIN_ODDS = 4.0
"""How much better two words must score as one."""
_COMMON = 150
"""The greatest surprisal of a word that is put together from a word and a piece that is not one."""


class Divisions:
    """The doubled and the split words of one piece of text."""

    def __init__(self, words: TextWords, recognised: Recognised, scorer: ContextScorer, rates: Rates) -> None:
        self._rates = rates
        self._words = words
        self._unknown = recognised.unknown
        self._scorer = scorer
        self._stream = scorer.stream
        self._lexicon = scorer.lexicon
        plain = ~words.literal & ~recognised.unknown
        self._numbers = np.where(plain, recognised.numbers, NOTHING)
        self._hyphenated = words.hyphenated
        self._spaced: Mask = (words.gaps[1:-1] == SPACE) & ~words.literal[1:] & ~words.literal[:-1]
        """Whether each word but the last has only spaces between it and the next."""

    def __iter__(self) -> Iterator[Mistake]:
        yield from self._doubled()
        yield from self._broken()
        yield from self._split()

    def _mistake(self, first: int, last: int, kind: Kind, correction: str, probability: float) -> Mistake:
        word, start = self._words.span(first, last)
        return Mistake(
            word, start, kind, (Suggestion(self._words.styled(start, word, correction), probability),)
        )

    def _tempered(self, n: int, odds: float) -> float:
        """In a clean text, what looks like a slip is more often meant."""
        return float(logistic(odds + np.clip(self._rates.overall[n], -2, 0)))

    def _doubled(self) -> Iterator[Mistake]:
        words, numbers = self._words, self._numbers
        wrapped = (words.gaps[1:-1] | SPACE == SPACE | BREAK) & (words.gaps[:-2] == SPACE)
        again = (numbers[1:] == numbers[:-1]) & (numbers[1:] != NOTHING) & (self._spaced | wrapped)
        for n in np.flatnonzero(again & ~self._hyphenated[1:] & ~self._hyphenated[:-1]).tolist():
            first, second = words.spellings[n : n + 2]
            both = words.span(n, n + 1)[0]
            named = second.istitle() and second != "I"
            apart = not self._spaced[n] and (words.capitals[n + 1] or both.count("\n") != 1)
            letter = len(first) == 1 and first not in "aAI"
            if not (named or apart or letter or _REPEATABLE.fullmatch(headword(first))):
                plain = numbers[n] < 200 and headword(first) not in ("it", "in", "was", "to")
                probability = self._tempered(n, 3.5 if plain else 1.1)
                yield Mistake(both, int(words.starts[n]), Kind.DOUBLED, (Suggestion(first, probability),))

    def _broken(self) -> Iterator[Mistake]:
        """A word in two pieces, of which one is no word."""
        words, lexicon = self._words, self._lexicon
        for n in np.flatnonzero((self._unknown[1:] | self._unknown[:-1]) & self._spaced).tolist():
            first, second = words.spellings[n : n + 2]
            number = lexicon.numbers.get(headword(first + second), NOTHING)
            named = second.istitle() or (self._unknown[n] and first.istitle() and not self._unknown[n + 1])
            if (
                not (named or lexicon.flags[number] & UNSUGGESTED)
                and lexicon.surprisals[number].min() < _COMMON
            ):
                yield self._mistake(n, n + 1, Kind.SPLIT, lexicon.spelling(number), 0.85)

    def _split(self) -> Iterator[Mistake]:
        """A word in two pieces that are both words."""
        numbers, words = self._numbers, self._words
        joined = looked_up("joins", numbers[:-1] * NUMBERS + numbers[1:])
        plain = self._spaced & ~self._hyphenated[1:] & ~self._hyphenated[:-1]
        places = np.flatnonzero((joined != NOTHING) & plain & (words.capitals[1:] <= words.capitals[:-1]))
        around = self._stream.around(places, places + 1)
        halves = np.column_stack([numbers[places], numbers[places + 1]])
        odds = self._scorer.advantages(around, single(joined[places]), halves)
        for n, margin in zip(places.tolist(), (odds - _JOIN_ODDS).tolist(), strict=True):
            if margin > 0 and not words.spellings[n + 1].istitle():
                probability = self._tempered(n, margin / 3)
                yield self._mistake(n, n + 1, Kind.SPLIT, self._lexicon.spelling(joined[n]), probability)
