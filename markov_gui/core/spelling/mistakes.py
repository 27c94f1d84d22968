"""What the checker finds."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

SUGGESTIONS = 8
SURE = 0.9
"""A first suggestion with this chance is applied by "Fix all sure ones"."""

_SENTENCE_END = re.compile(r"(?<=[.!?])\s|(?<=[.!?][”’\"'])\s|\n\n")
_SPACES = re.compile(r"\s+")


class Kind(Enum):
    UNKNOWN = "Not in the dictionary"
    LISTED = "A known misspelling"
    CONFUSED = "Another word fits better"
    DOUBLED = "The same word twice"
    SPLIT = "One word written as two"


class Suggestion(NamedTuple):
    text: str
    """Ready to take the mistake's place, with its capitals."""
    chance: float


@dataclass(frozen=True)
class Mistake:
    word: str
    start: int
    """In code points."""
    kind: Kind
    suggestions: tuple[Suggestion, ...]
    """Best first. There may be none."""

    @property
    def end(self) -> int:
        return self.start + len(self.word)

    @property
    def sure(self) -> bool:
        return bool(self.suggestions) and self.suggestions[0].chance >= SURE


def distinct(suggestions: Iterable[Suggestion], word: str) -> tuple[Suggestion, ...]:
    """The first few that differ from the word and from each other."""
    firsts: dict[str, Suggestion] = {}
    for suggestion in suggestions:
        firsts.setdefault(suggestion.text, suggestion)
    return tuple(suggestion for text, suggestion in firsts.items() if text != word)[:SUGGESTIONS]


def without_overlaps(mistakes: Iterable[Mistake]) -> list[Mistake]:
    """In the order of the text. Of two that overlap, the earlier stays, or else the one given first."""
    kept: list[Mistake] = []
    for mistake in sorted(mistakes, key=lambda mistake: mistake.start):
        if not kept or mistake.start >= kept[-1].end:
            kept.append(mistake)
    return kept


def sentence_around(text: str, mistake: Mistake, before: int = 60, after: int = 120) -> tuple[str, str]:
    """What comes before the mistake in its sentence and what comes after, up to so many characters."""
    left = _SENTENCE_END.split(text[max(mistake.start - before, 0) : mistake.start])
    right = _SENTENCE_END.split(text[mistake.end : mistake.end + after])
    lead = "…" + left[0].partition(" ")[2] if len(left) == 1 and mistake.start > before else left[-1]
    return _SPACES.sub(" ", lead).lstrip(), _SPACES.sub(" ", right[0]).rstrip()


def identity(text: str, mistake: Mistake) -> str:
    """What stays the same while the text is edited elsewhere. A real word is wrong only where it stands."""
    if mistake.kind is not Kind.CONFUSED:
        return mistake.word.lower()
    return text[max(mistake.start - 8, 0) : mistake.end + 8]
