"""Lists of `wrong right` lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from markov_gui.core.errors import UserError
from markov_gui.core.spelling.lexicon import FOLDER
from markov_gui.core.spelling.mistakes import Kind, Mistake, Suggestion, without_overlaps
from markov_gui.core.spelling.words import Words, find_words, fold, line_pieces, owner

_TRUST = 0.99
_DIVIDED = re.compile(r"(.*?)\s*(?:-+>|=>|→|\t)(.*)|([^\s,;=]+)\s*[,;=](.*)")
_WORDS = re.compile(r"[^\W_]+(?:['\- ][^\W_]+)*")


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

    def find(self, words: Words, places: Iterable[int]) -> Iterator[Mistake]:
        """The entries that begin at these words, each as long as it can be."""
        for n in places:
            spelling = words.spellings[n]
            most = self.openings.get(fold(spelling)) or self.openings.get(fold(owner(spelling)), 0)
            for last in reversed(range(n, min(n + most, len(words)))):
                if mistake := self._entry(words, *words.span(n, last)):
                    yield mistake
                    break

    def _entry(self, words: Words, typed: str, start: int) -> Mistake | None:
        if typed.isupper() and len(typed) < 3:  # An acronym, such as IM.
            return None
        for stem in (typed, owner(typed)):
            rights = self.corrections.get(re.sub(r"[^\S\r\n]+", " ", fold(stem)), ())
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


def entries(text: str) -> Iterator[tuple[str, str]]:
    """Each misspelling, folded, with one correction. Other lines, such as # comments, are passed over."""
    for line in text.splitlines():
        wrong, rights = _sides(line.strip().replace('"', ""))
        wrong = " ".join(fold(wrong).split())
        if _WORDS.fullmatch(wrong):
            yield from (
                (wrong, " ".join(right.split())) for right in re.split("[,;\t]", rights) if right.strip()
            )


def _sides(line: str) -> tuple[str, str]:
    """A tab, arrow or comma divides a line. Or else its first word is the misspelling, unless that word
    comes again: then the line is two phrases, as in "could of could have"."""
    if divided := _DIVIDED.fullmatch(line):
        return divided[1] or divided[3] or "", divided[2] or divided[4] or ""
    words = line.split()
    folded = [word.lower() for word in words]
    if len(words) > 3 and folded[0] in folded[2:-1]:
        cut = folded.index(folded[0], 2)
    elif len(words) > 3 and folded[-1] in folded[1:-2]:  # As in "baited breath bated breath".
        cut = folded.index(folded[-1], 1) + 1
    else:
        cut = 1
    return " ".join(words[:cut]), " ".join(words[cut:])


def checked_list(text: str, title: str) -> str:
    """The text, if it is a list of misspellings: most of its lines have a few words on either side."""
    lines = [line for line in text.splitlines() if line.strip() and not line.lstrip().startswith("#")]
    good = sum(any(len(right.split()) <= 4 for _, right in entries(line)) for line in lines)
    if good * 2 <= len(lines):
        raise UserError(f"{title} is not a list of misspellings: each line should be like “teh the”.")
    return text


@cache
def common_misspellings() -> Misspellings:
    return Misspellings.of([(FOLDER / "misspellings.txt").read_text("utf-8")])
