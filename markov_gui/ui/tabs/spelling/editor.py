"""The editor, which marks mistakes and changes, and keeps track of them while the text is edited."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QTextCharFormat

from markov_gui.core.spelling.mistakes import Kind, Mistake
from markov_gui.core.text.symbols import Ints, among
from markov_gui.ui import theme
from markov_gui.ui.studio import Studio
from markov_gui.ui.tabs.spelling.found import NOTHING, Found
from markov_gui.ui.widgets.document import Edit
from markov_gui.ui.widgets.editor import Editor
from markov_gui.ui.widgets.marks import Line, tinted

NO_MISTAKE = 0


class Change(NamedTuple):
    old: str
    new: str
    key: int
    """Of the mistake that it fixed, or `NO_MISTAKE`."""


class SpellingEditor(Editor):
    """A mistake's own offsets are in `found.text`. Its mark says where it is now."""

    def __init__(self, studio: Studio) -> None:
        super().__init__(studio, "Text to check", "Type or paste a text here, or open one.")
        self.found = NOTHING
        self.changes = self.add_layer(_changed)
        """The fixes that have not been edited or undone since."""
        self.mistakes = self.add_layer(_look)
        """Those of `found` that have not been edited since."""
        self._undone: set[int] = set()

    def show_found(self, found: Found) -> None:
        self.found = found
        self.mistakes.show(found.spans, found.mistakes)

    def key_at(self, row: int) -> int:
        return int(self.found.identities[self.mistakes.numbers[row]])

    def row_of(self, mistake: Mistake) -> int | None:
        """A menu may stay open while the text is checked again, so a mistake is looked for afresh."""
        rows = np.flatnonzero(self.found.spans[self.mistakes.numbers, 0] == mistake.start).tolist()
        return next((row for row in rows if self.mistakes[row].word == mistake.word), None)

    def sure_rows(self) -> Ints:
        """Fix all does not make again a change that the user has undone."""
        wanted = ~among(self.found.identities, list(self._undone))
        return np.flatnonzero((self.found.sure & wanted)[self.mistakes.numbers])

    def fixes_made(self) -> int:
        return sum(change.key != NO_MISTAKE for change in self.changes)

    def forget(self, key: int) -> None:
        self.mistakes.keep(self.found.identities[self.mistakes.numbers] != key)

    def current_row(self) -> int | None:
        return self.mistakes.at(self.selection()[0])

    def current_change(self) -> int | None:
        return self.changes.at(self.selection()[0])

    def step(self, forward: bool = True) -> None:
        """Go to the next mistake or the one before, round the end of the text if need be."""
        if len(starts := self.mistakes.spans[:, 0]):
            passed = np.searchsorted(starts, self.selection()[forward])
            self.select(*self.mistakes.spans[int(passed - (not forward)) % len(starts)].tolist())

    def fix(self, corrections: Iterable[tuple[int, str]]) -> None:
        """Put each text in the place of that row's mistake. Rows ascend."""
        rows, texts = zip(*corrections, strict=True)
        spans = self.mistakes.spans[list(rows)].tolist()
        edits = [(start, end, text) for (start, end), text in zip(spans, texts, strict=True)]
        self.change(edits, [*map(self.key_at, rows)])

    def change(self, edits: list[Edit], keys: list[int]) -> None:
        """Make edits that ascend, as one step for Undo, and mark them."""
        text, spans, growth = self.text(), [], 0
        made = [Change(text[start:end], new, key) for (start, end, new), key in zip(edits, keys, strict=True)]
        for start, end, new in edits:
            spans.append((start + growth, start + growth + len(new)))
            growth += len(new) - (end - start)
        self.replace_each(edits)
        every, changes = np.concatenate([self.changes.spans, spans]), [*self.changes, *made]
        order = np.argsort(every[:, 0], kind="stable")
        self.changes.show(every[order], [changes[n] for n in order.tolist()])

    def undo_change(self, row: int) -> None:
        change, (start, end) = self.changes[row], self.changes.spans[row].tolist()
        self._undone.add(change.key)
        self.replace(start, end, change.old)


def _look(mistake: Mistake) -> QTextCharFormat:
    """A wave under what is no word, and dashes under real words that seem to be wrong."""
    real_words = mistake.kind not in (Kind.UNKNOWN, Kind.LISTED)
    colour = theme.colour("accent" if real_words else "bad")
    return tinted(theme.wash(colour, 0.16), Line.DashUnderline if real_words else Line.WaveUnderline, colour)


def _changed(change: Change) -> QTextCharFormat:
    return tinted(theme.wash(theme.colour("good"), 0.18), Line.SingleUnderline, theme.colour("good"))
