"""A text as a list of names, each of which is a frame around one word."""

import random
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from markov_gui.core.generate.forms.names.morphology import Morphology
from markov_gui.core.generate.people import is_common_word, people_in
from markov_gui.core.language.gazetteer import gazetteer, similar_words
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.text.corpus import Text
from markov_gui.core.text.folding import fold, unaccented
from markov_gui.core.text.symbols import Ints

FEWEST = 5
"""A shorter list has nothing to recombine."""

_LEARNT = 5000
"""More names than this teach no more."""
_LONGEST = 60
_BORROWED = 0.05
"""How much less often a frame is used for each word in it that belongs to one real name alone. An everyday
word counts half."""
_MARKER = re.compile(r"^(?:[-*•]|\d+[.)])\s+")
_BETWEEN_WORDS = re.compile(r"([-\s()/,]+)")


@dataclass(frozen=True)
class Frame:
    """A real name with a gap where its rarest word was: "Great …", "…-on-Sea", or nothing but the gap."""

    before: str
    word: str
    after: str

    @property
    def place(self) -> tuple[bool, bool]:
        return bool(self.before), bool(self.after)

    def around(self, word: str) -> str:
        return self.before + word + self.after


@dataclass(frozen=True, eq=False)
class NameList:
    names: list[str]
    """Those that are learnt, each once, in no order."""
    taken: frozenset[str]
    """The `key` of every name."""

    @cached_property
    def of_phrases(self) -> bool:
        """Whether most have several words, as full names and bands do. Their words are then kept whole."""
        return 2 * sum(" " in name for name in self.names) > len(self.names)

    @cached_property
    def frames(self) -> list[Frame]:
        split = [_BETWEEN_WORDS.split(name) for name in self.names]
        uses = Counter(word for parts in split if len(parts) > 1 for word in parts[::2])
        frames = []
        for parts in split:
            rare = [n for n in range(0, len(parts), 2) if parts[n]]
            if len(rare) > 1 and self.of_phrases:
                rare = [n for n in rare if uses[parts[n]] == min(uses[parts[other]] for other in rare)]
            elif len(rare) > 1:  # What follows a name's own word, such as a river, suits other names too.
                rare = [n for n in rare if uses[parts[n]] == 1 and not is_common_word(parts[n])][:1]
            frames += [Frame("".join(parts[:n]), parts[n], "".join(parts[n + 1 :])) for n in rare]
        return frames or [Frame("", name, "") for name in self.names]

    @cached_property
    def words(self) -> list[str]:
        return list(dict.fromkeys(frame.word for frame in self.frames))

    @cached_property
    def frame_lengths(self) -> Ints:
        return np.array([len(frame.around(frame.word)) for frame in self.frames])

    @cached_property
    def frame_odds(self) -> Floats:
        """With these, frames have the lengths that the names have."""
        lengths = self.frame_lengths.tolist()
        real, framed = Counter(map(len, self.names)), Counter(lengths)
        around = [_BETWEEN_WORDS.split(frame.before + frame.after)[::2] for frame in self.frames]
        uses = Counter(word for words in around for word in words)
        own = {word: 1 - is_common_word(word) / 2 for word in uses if word and uses[word] == 1}
        odds = np.array([_BORROWED ** sum(own.get(word, 0) for word in words) for words in around])
        totals = np.bincount(lengths, odds)
        odds *= [min(real[size], 3 * framed[size]) / max(totals[size], 0.5) for size in lengths]
        shares: Floats = odds / odds.sum()
        return shares

    @cached_property
    def morphology(self) -> Morphology:
        return Morphology(self.words, [*map(self.in_case, similar_words(self.words, gazetteer()))])

    @cached_property
    def in_case(self) -> Callable[[str], str]:
        """What gives a word the list's own case."""
        if 2 * sum(map(str.isupper, self.names)) > len(self.names):
            return str.upper
        if 2 * sum(map(str.islower, self.names)) > len(self.names):
            return str.lower
        return lambda word: word.capitalize() if word.isupper() else word[:1].upper() + word[1:]


def key(name: str) -> str:
    """The same for all spellings that a reader would take for one name."""
    return "".join(filter(str.isalnum, unaccented(fold(name))))


def list_of(text: Text) -> NameList:
    """A name a line, or names between commas. Any other text gives the names of its people."""

    def build() -> NameList:
        names = list({key(name): name for name in _entries(text) if key(name)}.items())
        random.Random(0).shuffle(names)
        return NameList([name for _, name in names[:_LEARNT]], frozenset(key for key, _ in names))

    return text.memo.get(NameList, build)


def _entries(text: Text) -> list[str]:
    for separators in (r"\n", r"[\n,;\t、，]"):
        opening = [entry for entry in re.split(separators, text.content[:20_000]) if entry.strip()]
        brief = sum(_is_entry(entry.strip()) for entry in opening)
        if len(opening) >= FEWEST and brief >= 0.85 * len(opening):
            entries = (" ".join(entry.split()) for entry in re.split(separators, text.content))
            return [_MARKER.sub("", entry).rstrip(",;") for entry in entries if _is_entry(entry)]
    return [person.name for person in people_in(text)]


def _is_entry(entry: str) -> bool:
    return len(entry) <= _LONGEST and entry.count(" ") <= 5 and entry.count(",") <= 1
