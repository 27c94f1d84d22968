"""The one sentence splitter."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import regex

from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.abbreviations import abbreviations_in, is_abbreviation
from markov_gui.core.text.characters import CLOSERS, EXTENDER_CLASS, INVISIBLE, STOPS, WIDE_STOPS
from markov_gui.core.text.corpus import PIECE, Text, sample_of
from markov_gui.core.text.symbols import Ints

_ATTACHED = rf"[\p{{M}}{INVISIBLE}{EXTENDER_CLASS}]"
_CLOSING = f"[{regex.escape(CLOSERS)}]*+"
_END = regex.compile(
    rf"[{STOPS}](?:(?<=[{WIDE_STOPS}])[{WIDE_STOPS}]*+[”’）」』]*+{_ATTACHED}*+"
    rf"|{_ATTACHED}*+{_CLOSING}(?:[ \u00a0\u202f]»(?!\w))?(?!\S))"
)
_LAST_WORD = regex.compile(r"(?r)(?:[\p{L}\p{M}\d]|(?<=\w)[.'’](?=\w))*+")
_HEADING = regex.compile(r"(?rm)^[ \t]*\p{Lu}[\p{Lu}\d &,’'-]{0,30}")
"""Or the name of a speaker."""
_OPENING = regex.compile(
    rf"\s*+(?![,;:)\]}}{STOPS}]|{_ATTACHED})()[^\p{{L}}\p{{N}}\n]{{0,6}}+([\p{{L}}\p{{N}}])"
)
_PARAGRAPH = regex.compile(rf"\n[^\S\n]*+\n\s*+(*SKIP)(?!{_ATTACHED})")
_LINE = regex.compile(rf"\n\s*+(*SKIP)(?!{_ATTACHED})")
_GAP = regex.compile(r"\s*")
_REACH = 40
"""How far back from a full stop its word is looked for."""
_SAMPLE = 60_000


@dataclass(frozen=True)
class SentenceSplitter:
    """A sentence ends at a stop of any script, with its closing marks, unless that is an abbreviation's."""

    abbreviations: frozenset[str] = frozenset()
    """Besides those that are well known."""

    def is_abbreviation(self, word: str) -> bool:
        return word in self.abbreviations or is_abbreviation(word)

    def ends_sentence(self, content: str) -> bool:
        """Whether the content, but for any spacing, stops at the end of a sentence."""
        content = content.rstrip()
        last = len(content.removesuffix("»").rstrip().rstrip(CLOSERS + INVISIBLE)) - 1
        return last >= 0 and _END.match(content, last) is not None and self._is_stop(content, last)

    def sentence_ends(self, content: str, start: int = 0, stop: int | None = None) -> Iterator[int]:
        """The offset just after each sentence that ends from `start` to `stop`."""
        for end in _END.finditer(content, start, stop, concurrent=len(content) > PIECE):
            if self._is_stop(content, end.start()):
                yield end.end()

    def sentence_starts(self, content: str) -> list[int]:
        """Where a sentence begins after the end of another."""
        return list(self.each_start(content))

    def each_start(self, content: str) -> Iterator[int]:
        first = _OPENING.match(content)
        capitalised = not (first and first[2].islower())
        for end in self.sentence_ends(content):
            opening = _OPENING.match(content, end)
            if opening and not (opening[2].islower() and _carries_on(content, end, capitalised)):
                capitalised = not opening[2].islower()
                yield opening.start(1)

    def _is_stop(self, content: str, at: int) -> bool:
        if content[at] != ".":
            return True
        word = content[max(0, at - _REACH) : at].rpartition(" ")[2]
        if len(word) > 1 and word.isalpha() and word.islower():  # The usual case, without a pattern.
            return not self.is_abbreviation(word)
        before = _LAST_WORD.match(content, max(0, at - _REACH), at)
        word = before[0] if before else ""
        ordinal = word.isdecimal() and len(word) <= 3  # A numbered point, or 3. Mai.
        if ordinal or self.is_abbreviation(word):
            return False
        return not ((word.isupper() or word.isdecimal()) and _HEADING.match(content, max(0, at - _REACH), at))


def _carries_on(content: str, end: int, capitalised: bool) -> bool:
    """Whether a small letter after this stop continues the sentence: `“Who?” he asked`, `Alas! he fell`."""
    if content[end - 1] in CLOSERS:
        return content[max(0, end - 2)] != "." or capitalised
    plain_stop = content[end - 1] == "." and not content.endswith("..", 0, end)
    maybe_abbreviated = " " in content[max(0, end - 5) : end]  # Such as etc. or ft.
    return capitalised and (not plain_stop or maybe_abbreviated)


_ANY_TEXT = SentenceSplitter()
ends_sentence = _ANY_TEXT.ends_sentence
sentence_ends = _ANY_TEXT.sentence_ends
sentence_starts = _ANY_TEXT.sentence_starts


def splitter_of(text: Text) -> SentenceSplitter:
    """A splitter that also knows the text's own abbreviations."""
    return text.memo.get(
        SentenceSplitter, lambda: SentenceSplitter(abbreviations_in(sample_of(text.content, _SAMPLE)))
    )


def sentences_of(text: Text, lines: bool = False, progress: Progress = unwatched) -> Ints:
    """The offset of each sentence, in order. A paragraph starts one; with `lines`, so does a line."""

    def build() -> Ints:
        content = text.content
        starts = array("i", [after_spacing(content, 0)])
        for number, start in enumerate(splitter_of(text).each_start(content)):
            if not number % 1024:
                progress(start / len(content))
            starts.append(start)
        starts.extend(
            gap.end() for gap in (_LINE if lines else _PARAGRAPH).finditer(content, concurrent=True)
        )
        found = np.sort(np.frombuffer(starts, np.int32))
        found = found[np.diff(found, append=len(content)) > 0]
        found.flags.writeable = False
        return found

    return text.memo.get(("sentences", lines), build, progress)


def after_spacing(content: str, position: int) -> int:
    gap = _GAP.match(content, position)
    return gap.end() if gap else position
