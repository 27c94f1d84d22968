"""Looking words and phrases up in lists of misspellings."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from markov_gui.core.spelling.lexicon import FOLDER
from markov_gui.core.spelling.list_files import entries
from markov_gui.core.spelling.mistakes import Kind, Mistake, Suggestion, without_overlaps
from markov_gui.core.spelling.words import TextWords, find_words, headword, line_pieces, owner

_TRUST = 0.99


@dataclass(frozen=True)
class Misspellings:
    corrections: dict[str, list[str]]
    """By the folded word or phrase, in the order of the lines."""

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Misspellings":
        corrections: dict[str, list[str]] = {}
        for text in texts:
            for wrong, right in entries(text):
                if right not in corrections.setdefault(wrong, []):
                    corrections[wrong].append(right)
        return cls(corrections)

    @cached_property
    def openings(self) -> dict[str, int]:
        """The first word of each entry, and the most words of any entry that begins with it."""
        entries = sorted((re.split("[ -]", wrong) for wrong in self.corrections), key=len)
        return {words[0]: len(words) for words in entries}

    def find(self, words: TextWords, places: Iterable[int]) -> Iterator[Mistake]:
        """The entries that begin at these words, each as long as it can be."""
        for n in places:
            spelling = words.spellings[n]
            most = self.openings.get(headword(spelling)) or self.openings.get(headword(owner(spelling)), 0)
            for last in reversed(range(n, min(n + most, len(words)))):
                if mistake := self._entry(words, *words.span(n, last)):
                    yield mistake
                    break

    def _entry(self, words: TextWords, typed: str, start: int) -> Mistake | None:
        if typed.isupper() and len(typed) < 3:  # An acronym, such as IM.
            return None
        for stem in (typed, owner(typed)):
            rights = self.corrections.get(re.sub(r"[^\S\r\n]+", " ", headword(stem)), ())
            texts = [words.styled(start, stem, right) + typed[len(stem) :] for right in rights]
            if texts and typed not in texts:
                suggestions = tuple(Suggestion(text, _TRUST / len(texts)) for text in dict.fromkeys(texts))
                return Mistake(typed, start, Kind.LISTED, suggestions)
        return None

    def check(self, text: str, offset: int = 0) -> Iterator[Mistake]:
        """Only look words up, as `markov spell --list` does. `offset` is where the text starts."""
        for piece in line_pieces(text):
            words = find_words(piece)
            for mistake in without_overlaps(self.find(words, np.flatnonzero(~words.literal).tolist())):
                yield replace(mistake, start=mistake.start + offset)
            offset += len(piece)


@cache
def common_misspellings() -> Misspellings:
    """Its lines are all plain `wrong right`, so each launch is spared the general reader."""
    lines = (line.split(maxsplit=1) for line in (FOLDER / "misspellings.txt").read_text("utf-8").splitlines())
    return Misspellings({wrong.lower(): [right] for wrong, right in filter(None, lines)})
