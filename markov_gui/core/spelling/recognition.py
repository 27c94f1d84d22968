"""Telling the words that a lexicon knows, in any of their forms, from those that it does not."""

import re
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from markov_gui.core.spelling.lexicon import CAPITAL, NAME, NOTHING, Lexicon, token
from markov_gui.core.spelling.words import TextWords, headword
from markov_gui.core.text.symbols import Ints, Mask

CLITICS = {"s": "is", "ll": "will", "d": "would", "ve": "have", "re": "are", "m": "am"}
NUMBER = "two"
"""The word that stands in for any numeral, to its neighbours."""

_DIGIT = re.compile(r"\d")
_ROMAN = re.compile(r"(?=.)(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})")
_LAUGH_OR_LETTER = re.compile(r"(?:ha|he|ho){2,}h?|([a-z])\1*(?:'s)?|[aeo]+h+|h?m+|s+h+|o'[a-z]{1,2}|")
_DRAWL = re.compile(r"([a-z])\1{3,}|([aeiouy])\2\2$")
"""As in "sooo". Three of a letter inside a word are more often a slip."""
_ELISION = re.compile(r"'(?=(?:d|st|n|r|t)$|ring$|ry$|ning$|nly$)")


@dataclass(frozen=True)
class Recognised:
    """One row for each word of a text."""

    numbers: Ints
    """In the lexicon, or `NOTHING`."""
    tokens: Ints
    unknown: Mask


def recognise(words: TextWords, lexicon: Lexicon) -> Recognised:
    lookups = map(lexicon.numbers.get, map(str.lower, words.spellings), repeat(NOTHING))
    numbers = np.fromiter(lookups, np.intp, len(words))
    tokens = lexicon.tokens[numbers]
    unknown = (lexicon.flags[numbers] & CAPITAL > 0) & ~words.capitals
    recognised = Recognised(numbers, tokens, unknown & ~words.literal)
    recognise_more(recognised, words, np.flatnonzero(numbers == NOTHING), lexicon)
    return recognised


def recognise_more(recognised: Recognised, words: TextWords, places: Ints, lexicon: Lexicon) -> None:
    """Look the words at these places up again, in all their forms or in a larger lexicon."""
    spellings = [words.spellings[n] for n in places.tolist()]
    forms = {spelling: _form(spelling, lexicon) for spelling in set(spellings)}
    if forms:
        found = np.array([forms[spelling] for spelling in spellings])
        recognised.numbers[places], recognised.tokens[places] = found[:, 0], found[:, 1:3]
        recognised.unknown[places] = found[:, 3] & ~words.literal[places]


def _form(spelling: str, lexicon: Lexicon) -> tuple[int, int, int, bool]:
    """The number, the two tokens and whether it is unknown, for a spelling that is not in the lexicon."""
    word, capital = headword(spelling), spelling[0].isupper()

    def number_of(word: str) -> int:
        number = lexicon.numbers.get(word, NOTHING)
        return number if capital or not lexicon.flags[number] & CAPITAL else NOTHING

    if number := number_of(word):
        first, second = lexicon.tokens[number]
        return number, first, second, False
    if _DIGIT.search(word) or _ROMAN.fullmatch(word):
        return NOTHING, token(NUMBER), NOTHING, False
    stem, _, clitic = word.rpartition("'")
    if clitic in CLITICS and clitic != "m" and (number := number_of(stem)):
        second = token("'s") if clitic == "s" else lexicon.numbers[CLITICS[clitic]]
        return NOTHING, lexicon.tokens[number, 0], second, False
    if stem and (number := number_of(_ELISION.sub("e", word).replace("'", ""))) and _ELISION.search(word):
        return NOTHING, lexicon.tokens[number, 0], NOTHING, False
    if _DRAWL.search(word) and (number := number_of(_DRAWL.sub(r"\1\2", word))):
        return NOTHING, lexicon.tokens[number, 0], NOTHING, False
    possessive = token("'s") * bool(stem and clitic == "s")
    return NOTHING, NAME * capital, possessive, not _LAUGH_OR_LETTER.fullmatch(word)
