"""A part of a message in the plain form that the models read, and the way back."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable

import numpy as np

from markov_gui.core.repair.typography import Typography, as_written, plain_text
from markov_gui.core.repair.unmarked.edits import Edit
from markov_gui.core.text.characters import INVISIBLE, UNSPACED_CLASS
from markov_gui.core.text.contacts import contact_spans

_UNIT = re.compile(rf"(\s+|.[\u0300-\u036f]*)([{INVISIBLE}]*(?:(?<=\w)-\r?\n(?=[^\W\dA-Z]))?)", re.DOTALL)
"""What the models read as one character, and then what they skip, such as a word's break at a line's end."""
_NEVER_CHANGED = re.compile(
    rf"(?<![^\W_])\d+(?:[.,:/-]?\d+)+(?:st|nd|rd|th|s)?(?![^\W_])|[^\W_]{{2,}}(?:_[^\W_]{{2,}})+|[{UNSPACED_CLASS}]+"
)
"""Numbers, names in code, and scripts with too many characters for any to be a likely misreading."""
_SIGNS = r"[?!]{2,}|([=*_#+~-])\1{2,}|(?<!\S)[#$£€§]\d+\b"
"""Rules, and signs with their numbers."""
_EMPHASIS = re.compile(r"(?<![\w*])([_*]{1,2})[^\W_][^_*]{0,80}?(?<=\S)(\1)(?![\w*])")
_EMOJI = "[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
_NOT_LATIN = re.compile(r"[^\W\0-\u036f\u1e00-\u1eff\ufb00-\ufb06]{2,}")
_VERSE = re.compile(r"(?<=[\w,;:])[^\S\n]*+\n\s*+")
"""Leads to a line whose capital may be there only because it starts a line."""
_UNSPACED = 12
"""With fewer spaces than one in so many characters, a page has lost them."""
_IN_CAPITALS = 16
"""So many capitals with no small letter among them are read in lower case."""


class Page:
    """`plain` begins and ends with a space of its own. For each of its characters, `locked` says that it
    must stay, and `caseless` that its case means nothing, as in a telegram. If it is `bare`,
    it has lost its apostrophes along with its case and its spaces."""

    def __init__(self, text: str, kept: Iterable[tuple[int, int]] = ()) -> None:
        self.text = text
        self._units = list(_UNIT.finditer(text))
        self._starts = [0, *(unit.start() for unit in self._units), len(text), len(text)]
        letters = [" ", *(_plain(unit[1]) for unit in self._units), " "]
        self._raised = np.zeros(len(letters), bool)
        for run in re.finditer(
            "[A.]+", "".join("A" if c.isupper() else "a" if c.islower() else "." for c in letters)
        ):
            self._raised[run.start() : run.end()] = run[0].count("A") >= _IN_CAPITALS or len(run[0]) == len(
                letters
            )
        for match in _VERSE.finditer(text):
            place = bisect_left(self._starts, match.end(), 1)
            self._raised[place] |= letters[place].isupper() and not letters[place + 1].isupper()
        self.plain = "".join(
            c.lower()[0] if up else c for c, up in zip(letters, self._raised.tolist(), strict=True)
        )
        small, capital = (len(re.findall(rf" {i}(?:'\w+)? [a-z]{{2}}", self.plain)) for i in "iI")
        informal = small > max(2, capital)
        self.caseless = self._raised | (informal or not any(map(str.isupper, self.plain)))
        self.unspaced = self.plain.count(" ") * _UNSPACED < len(self.plain) + 2 * _UNSPACED
        self.bare = bool(self.unspaced and self.caseless.all() and "'" not in self.plain)

        spans = [*kept, *contact_spans(text), *(match.span() for match in _NEVER_CHANGED.finditer(text))]
        spans += [match.span() for match in re.finditer(rf"\s\s+|[^\S ]|{_SIGNS}|{_EMOJI}", text)]
        spans += [match.span(side) for match in _EMPHASIS.finditer(text) for side in (1, 2)]
        foreign = [match.span() for match in _NOT_LATIN.finditer(text)]
        if 4 * sum(end - start for start, end in foreign) < len(
            text
        ):  # They are quoted, and known to no model.
            spans += foreign
        self.locked = np.zeros(len(letters), bool)
        for first, last in np.searchsorted(self._starts[1:], spans).reshape(-1, 2) + 1:
            self.locked[first:last] = True
        self.locked[[0, -1]] = True
        self.double = {
            n for n, unit in enumerate(self._units, 1) if letters[n] == "'" and unit[1] not in "'‘’"
        }
        """Where `plain` stands for a quotation mark that is not single."""
        self._typography = Typography([text])

    def is_free(self, edit: Edit) -> bool:
        """Whether an edit only gives the models a capital or an apostrophe that the page cannot show."""
        if not edit.written:
            return self.bare and edit.meant == "'"
        return edit.meant.lower() == edit.written and bool(self.caseless[edit.start])

    def shown(self, text: str, start: int) -> str:
        """What is left of a reading of the page at this place, without its free edits."""
        text = text.replace("'", "") if self.bare else text
        return text.lower() if self.caseless[start] else text

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where some of `plain` is in the text."""
        return self._starts[start], self._starts[end]

    def mended(self, start: int, end: int, edits: Iterable[Edit], typography: Typography) -> str:
        """A span after some edits, in the message's own case and marks, or else in those of `typography`."""
        parts = []
        for edit in (edit for edit in edits if not self.is_free(edit)):
            around = self.plain[edit.start - 1] + edit.meant + self.plain[edit.end]
            meant = "".join(
                as_written(before, character, after, self._typography, typography)
                for before, character, after in zip(around, edit.meant, around[2:], strict=False)
            )
            if self.caseless[edit.start]:
                meant = meant.upper() if self._raised[edit.start] else meant.lower()
            skipped = (unit[2] for unit in self._units[edit.start - 1 : edit.end - 1])
            parts += [self.text[slice(*self.span(start, edit.start))], meant, *skipped]
            start = edit.end
        return "".join(parts) + self.text[slice(*self.span(start, end))]


def _plain(unit: str) -> str:
    return " " if unit.isspace() else plain_text(unicodedata.normalize("NFC", unit))[0]
