"""How words are counted and how they rhyme.

English has the CMU Pronouncing Dictionary, and Chinese a table of Mandarin. Others go by their spelling.
"""

import gzip
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, partial
from typing import NamedTuple

import regex

from markov_gui.core.bundle import BUNDLE
from markov_gui.core.language.identification import language_of
from markov_gui.core.language.orthography import ORTHOGRAPHIES, Orthography

FILE = "pronunciations.csv.gz"
"""A line a word, sorted: the word, then the fields of its `Pronunciation`."""
MANDARIN = "mandarin.csv.gz"
"""A line a syllable: its onset, its rhyme, and the characters that are most often read so."""

_VOWELS = re.compile(r"(?<=[^aeiou])y(?![aeiou])|i(?=[ao])|[aeiou]+|\d")
_SILENT_E = re.compile(r"(?<=[aeiouy][^aeiouy])e$|(?<=[^aeiouy][^aeiouylr])e$|(?<=ll)e$")


class Pronunciation(NamedTuple):
    stresses: str
    """A digit a syllable: 1 for the main stress, 2 for a lesser one and 0 for none."""
    varies: bool = False
    """It is also said with other stresses, as "record" is, or with more syllables, as "every" is."""
    onset: str = ""
    """The consonant before the rhyme. Words that share it too sound the same, and do not rhyme."""
    rhyme: str = ""
    """The sounds from its last vowel on. Empty unless that vowel has the main stress, beyond doubt."""


@cache
def _lines() -> list[str]:
    return gzip.decompress((BUNDLE / FILE).read_bytes()).decode().split("\n")


def pronunciation(word: str) -> Pronunciation | None:
    """That of a folded word, if the dictionary has it."""
    lines, key = _lines(), f"{word},"
    found = bisect_left(lines, key)
    if found == len(lines) or not lines[found].startswith(key) or "," in word:
        return None
    _, stresses, varies, onset, rhyme = lines[found].split(",")
    return Pronunciation(stresses, bool(varies), onset, rhyme)


def guessed(word: str) -> Pronunciation:
    """For a folded word that the dictionary lacks: a syllable for each group of vowels, and no rhyme.

    As in most names, the stress is on the last syllable but one, or on the first of three before a consonant.
    """
    letters = unicodedata.normalize("NFKD", _SILENT_E.sub("", word)).encode("ascii", "ignore").decode()
    count = len(_VOWELS.findall(letters)) if letters else (len(word) + 1) // 2
    if count < 2:
        return Pronunciation("1")
    return Pronunciation("100" if count == 3 and word[-1] not in "aio" else "0" * (count - 2) + "10")


class Measure(Enum):
    """What a line of verse can be measured in."""

    STRESSES = auto()
    SYLLABLES = auto()
    CHARACTERS = auto()
    MORAE = auto()


@dataclass(frozen=True)
class Phonology:
    """A source of pronunciations. Where stress is not known, every syllable is given as unstressed."""

    language: str
    """Empty if it is not known."""
    measure: Measure
    pronounce: Callable[[str], Pronunciation | None]
    """Takes a folded word."""

    @property
    def rhymes(self) -> bool:
        return self.measure is not Measure.MORAE


ENGLISH = Phonology("English", Measure.STRESSES, pronunciation)


def phonology_of(sample: str) -> Phonology | None:
    """Of writing that is not English. None if its script does not show its syllables, as Arabic does not."""

    def share(letters: str) -> float:
        return len(regex.findall(letters, sample)) / max(1, len(regex.findall(r"\p{L}", sample)))

    if share(r"[\p{Hiragana}\p{Katakana}]") > 0.15:
        return Phonology("Japanese", Measure.MORAE, _japanese)
    if share(r"\p{Han}") > 0.5:
        return Phonology("Chinese", Measure.CHARACTERS, _mandarin)
    if share(r"\p{Hangul}") > 0.5:
        return Phonology("Korean", Measure.SYLLABLES, _korean)
    if share(r"[\p{Latin}\p{Greek}\p{Cyrillic}]") > 0.5 and (language := language_of(sample)) != "English":
        return Phonology(
            language, Measure.SYLLABLES, partial(_spelt, ORTHOGRAPHIES.get(language, Orthography()))
        )
    return None


def _spelt(orthography: Orthography, word: str) -> Pronunciation | None:
    read = orthography.read(word)
    return read and Pronunciation("0" * read[0], False, *read[1:])


@cache
def _readings() -> dict[str, Pronunciation]:
    rows = (
        line.split(",") for line in gzip.decompress((BUNDLE / MANDARIN).read_bytes()).decode().split("\n")
    )
    return {
        one: Pronunciation("0", False, onset, rhyme)
        for onset, rhyme, characters in rows
        for one in characters
    }


def _mandarin(character: str) -> Pronunciation | None:
    return _readings().get(character)


def _japanese(character: str) -> Pronunciation | None:
    """A kana is one mora, unless it only colours the one before. A kanji is most often two."""
    if regex.fullmatch(r"\p{Han}", character):
        return Pronunciation("00")
    if regex.fullmatch(r"[\p{Hiragana}\p{Katakana}ー]", character):
        return Pronunciation("0" * (character not in "ぁぃぅぇぉゃゅょァィゥェォャュョ"))
    return None


def _korean(word: str) -> Pronunciation | None:
    """Each block is a syllable, and is made of its onset and its rhyme."""
    if not regex.fullmatch("[가-힣]+", word):
        return None
    letters = unicodedata.normalize("NFD", word[-1])
    return Pronunciation("0" * len(word), False, letters[0], letters[1:])
