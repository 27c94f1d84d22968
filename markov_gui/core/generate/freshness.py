"""Telling when a passage copies its sources, or strays from their words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import regex

from markov_gui.core.generate.units import unit_sequence, without_blank_runs
from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.characters import SOUTHEAST_ASIAN_CLASS
from markov_gui.core.text.corpus import Text
from markov_gui.core.text.folding import fold
from markov_gui.core.text.numbering import SymbolTable
from markov_gui.core.text.symbols import Ints
from markov_gui.core.text.tokens import WORD_PARTS

RUN = 15
"""A run of this many words from a source is refused: one short of the promised limit, for a margin."""

_INVENTED_SHARE = 0.02

_WEIGHTS = np.array([pow(0x9E3779B97F4A7C15, n + 1, 1 << 64) for n in range(RUN)], np.uint64).view(np.int64)

_LONE_MARK = r"(?<!\S)[\-–—;:!?«»*&.…]+(?=[\"'”’)]*+(?!\S))"
"""A closing quotation mark may come or go in mending, so it makes no difference."""
_PLAIN_WORD = regex.compile(
    f"[{SOUTHEAST_ASIAN_CLASS}]+|{WORD_PARTS.pattern.pattern}|{_LONE_MARK}", regex.VERSION1
)
_USUAL_MARKS = ",.;:!?\"'“”‘’()_"


def plain_words(content: str) -> list[str]:
    """The folded words, without punctuation, for comparing what was written with its source.

    Parts on either side of a hyphen or apostrophe count singly, and so does a dash or the like that stands
    alone. Thus no usual way of counting finds more words in a phrase than this does. A run of Thai letters
    is one word, since 15 of its letters would be no copy.
    """
    bare = content.rstrip().strip(_USUAL_MARKS)
    if bare.isascii() and bare.isalpha():
        return [bare.lower()]
    return (
        _PLAIN_WORD.findall(content.lower())
        if content.isascii()
        else [*map(_folded, _PLAIN_WORD.findall(content))]
    )


_folded = lru_cache(1 << 14)(fold)


@dataclass(frozen=True)
class Originality:
    """A text's plain words, and the sorted hashes of all its runs of `RUN` of them.

    A clash of hashes could only make the writer avoid a run that it might have kept.
    """

    lexicon: SymbolTable
    size: int
    runs: Ints


def originality_of(text: Text, progress: Progress = unwatched) -> Originality:
    def build() -> Originality:
        words = unit_sequence(without_blank_runs(text, progress), progress).resplit(plain_words, progress)
        hashes = _hashes(words.vocabulary).take(words.ids)
        blocks = [
            _runs(hashes[start : start + (1 << 16) + RUN - 1]) for start in range(0, len(hashes), 1 << 16)
        ]
        runs = np.concatenate([*blocks, _runs(hashes[:0])])
        runs.sort()
        return Originality(words.lexicon, len(hashes), runs)

    return text.memo.get("originality", build, progress)


class CopyCheck:
    """Judges a passage a sentence at a time. With `real_words`, it also keeps invented words rare."""

    def __init__(self, sources: Sequence[Originality], real_words: bool, wanted: Sequence[str]) -> None:
        self._sources, self._real_words, self._wanted = sources, real_words, wanted
        self._recent: list[str] = []
        self._judged: tuple[str, list[str]] = ("", [])
        self._allowance = 0.0
        """How many more words may be invented."""

    def fault(self, sentence: str, whole: bool) -> tuple[int, int] | None:
        """The offsets between which some word must change. Unless `whole`, the last word may be cut off."""
        words = plain_words(sentence)
        self._judged = (sentence, words)
        if not words:
            return None
        allowed = int(self._allowance + _INVENTED_SHARE * len(words))
        if (copy := first_copy(self._recent + words, self._sources)) is not None:
            low = copy - len(self._recent)
            high = low + RUN - 1
        elif len(strange := self._strange(words if whole else words[:-1])) > allowed:
            low, high = strange[allowed] - 1, strange[allowed]
        else:
            return None
        starts = [word.start() for word in _PLAIN_WORD.finditer(sentence)]
        low, high = (min(word, len(starts) - 1) for word in (low, high))
        return starts[low] if low > 0 else 0, starts[high]

    def accept(self, sentence: str) -> None:
        words = self._judged[1] if sentence == self._judged[0] else plain_words(sentence)
        self._recent = (self._recent + words)[1 - RUN :]
        self._allowance = max(0, self._allowance + _INVENTED_SHARE * len(words) - len(self._strange(words)))

    def _strange(self, words: Sequence[str]) -> list[int]:
        if not self._real_words:
            return []
        return [place for place in invented(words, self._sources) if words[place] not in self._wanted]


def first_copy(words: Sequence[str], sources: Sequence[Originality]) -> int | None:
    """Where in these plain words the first run of `RUN` begins that some source has too."""
    if len(words) < RUN:
        return None
    runs = _runs(_hashes(words))
    firsts = []
    for source in sources:
        if len(source.runs):
            copied = source.runs.take(source.runs.searchsorted(runs), mode="clip") == runs
            if copied[first := int(copied.argmax())]:
                firsts.append(first)
    return min(firsts, default=None)


def invented(words: Sequence[str], sources: Sequence[Originality]) -> list[int]:
    """The places of the plain words that no source has."""
    places = [place for place, word in enumerate(words) if word[0].isalpha()]
    for source in sources:
        places = [place for place in places if source.lexicon.find(words[place]) is None]
    return places


def _hashes(words: Sequence[str]) -> Ints:
    return np.fromiter(map(hash, words), np.int64, len(words))


def _runs(hashes: Ints) -> Ints:
    return np.correlate(hashes, _WEIGHTS) if len(hashes) >= RUN else hashes[:0]
