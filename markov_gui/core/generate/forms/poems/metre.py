"""Metres, the poems that are made of them, and how well a word sits at each place of a line."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from markov_gui.core.generate.forms.piece import Form
from markov_gui.core.language.pronunciations import Measure, Phonology, Pronunciation, guessed
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.text.folding import fold
from markov_gui.core.text.tokens import WORDS

BEAT, OFFBEAT, FREE = "/", "x", "."
HEAVY, LIGHT, WEAK, CLITIC = "H", "L", "W", "C"
"""Words of one syllable: a noun or a verb; a pronoun or an auxiliary; a preposition; an article."""
UNSPEAKABLE = "!"

_CLITICS = frozenset(("a", "an", "the"))
_WEAK = frozenset("and as at but by for from in its nor of or than to with his her my your their thy".split())  # noqa: SIM905
SETTING, IMAGE = "setting", "image"
"""Kinds of phrase: "in the long wet grass", and "a cup of cold tea"."""

_CLASHES: dict[str, dict[str, tuple[float, float]]] = {
    BEAT: {"0": (0.7, 3.0), "2": (0, 1.0), LIGHT: (0.2, 1.2), WEAK: (0.9, 2.8), CLITIC: (9.0, 9.0)},
    OFFBEAT: {"1": (np.inf, np.inf), "2": (0.5, 0.6), HEAVY: (1.4, 1.3)},
    FREE: {},
}
"""What it costs to put each kind of syllable there, among iambs and among anapaests.

A reader falls into iambs unasked, but anapaests have to be plain to be heard.
"""


@dataclass(frozen=True)
class Metre:
    beats: str
    optional: int = 0
    """How many of the first syllables may be left out."""
    phrase: str = ""
    """The kind of phrase that is better there than a clause."""
    rhymed: bool = True

    def __len__(self) -> int:
        return len(self.beats)

    @property
    def stressed(self) -> bool:
        return BEAT in self.beats


@dataclass(frozen=True)
class Scheme:
    metres: tuple[Metre, ...]
    rhymes: str
    """Lines with the same letter rhyme. A line whose letter is its own has no rhyme."""
    stanzas: tuple[int, ...] = ()
    """The lines that have a blank one before them."""
    stops: tuple[int, ...] = ()
    """The lines that end a sentence. Each other line runs on into the next, if it can."""

    @property
    def groups(self) -> list[list[int]]:
        return [self.group_of(self.rhymes.index(letter)) for letter in dict.fromkeys(self.rhymes)]

    def group_of(self, place: int) -> list[int]:
        """This line and those that rhyme with it."""
        return [other for other, letter in enumerate(self.rhymes) if letter == self.rhymes[place]]


def _schemes(line: Metre, long: Metre, short: Metre, haiku: Sequence[Metre]) -> dict[Form, Scheme]:
    return {
        Form.COUPLETS: Scheme((line,) * 8, "aabbccdd", (2, 4, 6), (1, 3, 5, 7)),
        Form.SONNET: Scheme((line,) * 14, "ababcdcdefefgg", (4, 8, 12), (1, 3, 5, 7, 9, 11, 13)),
        Form.LIMERICK: Scheme((long, long, short, short, long), "aabba", (), (1, 3, 4)),
        Form.HAIKU: Scheme(tuple(haiku), "abc", (), (1, 2)),
    }


def _counted(line: int, long: int, short: int) -> dict[Form, Scheme]:
    haiku = [Metre(FREE * size, rhymed=False) for size in (5, 7, 5)]
    return _schemes(Metre(FREE * line), Metre(FREE * long), Metre(FREE * short), haiku)


_HAIKU = [Metre(FREE * size, 0, phrase, False) for size, phrase in ((5, SETTING), (7, ""), (5, IMAGE))]
SCHEMES = {
    Measure.STRESSES: _schemes(Metre("x/" * 5), Metre("xx/" * 3, 1), Metre("xx/" * 2, 1), _HAIKU),
    Measure.SYLLABLES: _counted(10, 9, 6),
    Measure.CHARACTERS: _counted(7, 7, 5),
    Measure.MORAE: {Form.HAIKU: _counted(7, 7, 5)[Form.HAIKU]},
}
"""The poems that can be written with each measure."""


def syllables_of(word: str, said: Pronunciation, is_content: bool) -> str:
    """A character for each syllable: its stress or, in a word of one, the kind of word."""
    if len(said.stresses) != 1:
        return said.stresses
    return CLITIC if word in _CLITICS else WEAK if word in _WEAK else HEAVY if is_content else LIGHT


def words_in(written: str) -> list[str]:
    """Folded, as the dictionary has them."""
    return [*map(fold, WORDS.split(written))]


def scansion(phrase: str, phonology: Phonology) -> str:
    """The syllables of the user's words, whether or not they are known."""
    words = words_in(phrase)
    return "".join(
        syllables_of(word, phonology.pronounce(word) or guessed(word), len(words) == 1) for word in words
    )


@lru_cache(4096)
def clashes(syllables: str, metre: Metre) -> Floats:
    """The cost of these syllables after each number of a line's own. Infinite where they cannot stand."""
    costs, triple = np.full(len(metre) + 1, np.inf), OFFBEAT * 2 in metre.beats
    for start in range((len(metre) + 1 - len(syllables)) * (syllables != UNSPEAKABLE)):
        costs[start] = 0
        for place, (syllable, beat) in enumerate(zip(syllables, metre.beats[start:], strict=False)):
            # An unstressed syllable can take a beat, as the last of "happily" does, but not beside a stress.
            beside = syllable == "0" and {"1", "2"} & set(syllables[max(0, place - 1) : place + 2])
            costs[start] += (
                np.inf if beside and beat == BEAT else _CLASHES[beat].get(syllable, (0, 0))[triple]
            )
    return costs
