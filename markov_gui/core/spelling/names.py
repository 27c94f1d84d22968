"""Which words outside the lexicon are mistakes, and which are names, acronyms or fair coinages."""

import re
from math import inf

from markov_gui.core.spelling.lexicon import CAPITAL, Lexicon
from markov_gui.core.spelling.words import TextWords, headword
from markov_gui.core.text.characters import APOSTROPHE, BREAK, HYPHEN, SPACE, STOP

NEVER = inf
_OPENING = 0.5
"""For a capital that the start of a sentence explains."""
_BEFORE_A_NAME = 1.5
_ACRONYM = 3.5
_ACCENTED = 6.0
MID_SENTENCE = 2.0
_AFTER_A_TITLE = 4.0
_STUTTER = 4
"""The most letters."""

_PREFIXES = (
    "anti|bi|co|de|demi|dis|eco|hyper|inter|intra|meta|micro|mid|mis|multi|neo|non|pre|pseudo|re|semi|tri|un"
)
_PREFIX = re.compile(_PREFIXES)
_PREFIXED = re.compile(
    rf"(?:{_PREFIXES}|over|under|out|sub|super|fore|post|pro|mega|mini|bio|geo|cyber|auto|up)(.{{4,}})"
)
_SUFFIXED = re.compile(
    r"(.{3,}?)(?:ness|less|like|ish|ly|ful|ship|hood|wise|wards?|m[ae]n|able|eth|est|(?<=.{5})(?:ers?|s))"
)


def odds_needed(words: TextWords, n: int, lexicon: Lexicon) -> float:
    """The log odds of being a mistake that this unknown word needs for its capitals and place."""
    spelling = words.spellings[n]
    word = headword(spelling)
    if _part_of_something(words, n, word, lexicon):
        return NEVER
    if word != spelling.lower().replace("’", "'"):  # An accent is not a slip of the finger.
        return _ACCENTED
    if spelling.islower():
        return 0
    following = words.following(n) if words.gaps[n + 1] == SPACE else ""
    preceding = words.spellings[n - 1] if n and words.gaps[n] == SPACE else ""
    if spelling.isupper():
        shouted = any(other.isupper() and len(other) > 1 for other in (preceding, following))
        if len(word) < (3 if shouted else 5):
            return NEVER
        return _OPENING + _ACRONYM * (len(word) < (4 if shouted else 7))
    if not spelling[1:].islower():
        return NEVER
    if not words.opens_sentence(n):
        titled = words.closers[n - 1] == STOP or preceding in ("Mr", "Mrs", "Ms", "Miss", "Dr", "Sir")
        return MID_SENTENCE + _AFTER_A_TITLE * titled
    return _OPENING + _BEFORE_A_NAME * (following.istitle() and len(following) > 1)


def _part_of_something(words: TextWords, n: int, word: str, lexicon: Lexicon) -> bool:
    """As in "goin’", "pre-war", "sh-shop", and a word divided at the end of a line."""
    if words.closers[n] == APOSTROPHE and any(word + lost in lexicon.numbers for lost in "gdtf"):
        return True
    if words.closers[n] == HYPHEN:
        following = words.following(n)
        if (
            words.gaps[n + 1] & BREAK
            or _PREFIX.fullmatch(word)
            or (len(word) <= _STUTTER and headword(following).startswith(word))
            or word + headword(following) in lexicon.numbers
        ):
            return True
    return (
        n > 0
        and words.closers[n - 1] == HYPHEN
        and headword(words.spellings[n - 1]) + word in lexicon.numbers
    )


def is_built(word: str, lexicon: Lexicon) -> bool:
    """Whether it is coined, or is two known words as "toolbelt" is."""
    halves = ((word[:n], word[n:]) for n in range(3, len(word) - 2))
    return is_coined(word, lexicon) or any(all(map(lexicon.numbers.get, pair)) for pair in halves)


def is_coined(word: str, lexicon: Lexicon) -> bool:
    """Whether it is a known word with a prefix or a suffix."""
    stems = [match[1] for pattern in (_PREFIXED, _SUFFIXED) if (match := pattern.fullmatch(word))]
    stems += [stem + "e" for stem in stems]
    return any(
        stem in lexicon.numbers and not lexicon.flags[lexicon.numbers[stem]] & CAPITAL for stem in stems
    )
