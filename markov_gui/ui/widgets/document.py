"""The boundary between a Python string and the Qt document that shows it.

Qt lays a whole paragraph out again at every key, in a time that grows with its length, or with the square
of that if it has no spaces. So a long paragraph is shown as several, parted by soft breaks: paragraph
separators whose format says that they are no part of the text. Undo and Redo keep formats, and so keep them.

Qt's positions count a soft break, and count an emoji twice. Python's offsets do neither.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

import numpy as np
import regex
from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtGui import QTextBlock, QTextCharFormat, QTextCursor, QTextDocument, QTextFormat
from shiboken6 import isValid

from markov_gui.core.text.symbols import Ints

Edit = tuple[int, int, str]
"""The text that takes the place of what lies between two offsets."""

LONGEST_BLOCK = 4000
"""Positions. Few real paragraphs are longer, and this many are laid out in a few milliseconds."""

_SOFT = QTextFormat.Property.UserProperty
_SEPARATOR = "\u2029"
_LINE_END = re.compile("\r\n?")
_UTF16 = "utf-16-le", "surrogatepass"


class Document(QObject):
    """Follows a `QTextDocument`, so that its text and its offsets cost little however long it is."""

    changed = Signal(object)
    """The edits that were made, in order, by the offsets that held before any of them."""

    def __init__(self, shown: QTextDocument) -> None:
        super().__init__(shown)
        self.text = ""
        self._shown = shown
        self._extras = np.zeros(0, np.intp)
        """The positions that hold no character of their own, ascending: soft breaks and low surrogates."""
        self._followers = self._extras
        """The offset of the character after each."""
        self._ever_split = False
        self._edits: Sequence[Edit] | None = None
        shown.contentsChange.connect(self._follow)

    def offset(self, position: int) -> int:
        return position - int(self._extras.searchsorted(position))

    def position(self, offset: int) -> int:
        """Where the character at this offset is, so after any soft break."""
        offset = min(max(offset, 0), len(self.text))
        return offset + int(self._followers.searchsorted(offset, "right"))

    def cursor(self, start: int, end: int) -> QTextCursor:
        """A cursor that selects between two offsets."""
        first = self.position(start)
        return self._between(first, first if end == start else self.position(end))

    def is_soft_break(self, position: int) -> bool:
        block = self._shown.findBlock(position + 1)
        return block.position() == position + 1 and block.charFormat().hasProperty(_SOFT)

    def edit(self, edits: Sequence[Edit]) -> None:
        """Make edits that ascend and do not overlap, as one step for Undo."""
        edits = [(start, end, _LINE_END.sub("\n", text)) for start, end, text in edits]
        places = [(self.position(start), self.position(end), text) for start, end, text in edits]
        cursor = QTextCursor(self._shown)
        cursor.beginEditBlock()
        for start, end, text in reversed(places):
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(text, QTextCharFormat())
            self._split(start, cursor.position())
        self._edits = edits  # Qt reports one change, from the first edit to the last.
        cursor.endEditBlock()
        self._edits = None

    def split_if_long(self, block: QTextBlock) -> None:
        """Part a paragraph that has grown by typing, as part of that step for Undo."""
        if block.length() > LONGEST_BLOCK:
            cursor = QTextCursor(block)
            cursor.joinPreviousEditBlock()
            self._split(block.position(), block.position())
            cursor.endEditBlock()

    def _split(self, start: int, end: int) -> None:
        """Part the long paragraphs between two positions. Steps of the longest length land in each."""
        soft = QTextCharFormat()
        soft.setProperty(_SOFT, True)
        for position in (end, *reversed(range(start, end, LONGEST_BLOCK))):
            if (block := self._shown.findBlock(position)).length() > LONGEST_BLOCK:
                self._ever_split = True
                cursor, first = QTextCursor(block), block.position()
                for cut in reversed(list(_cuts(block.text()))):
                    cursor.setPosition(first + cut)
                    cursor.insertBlock(cursor.blockFormat(), soft)

    def _between(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self._shown)
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    @Slot(int, int, int)
    def _follow(self, start: int, removed: int, added: int) -> None:
        if not isValid(self._shown):  # At exit, a highlighter takes its formats off a document that is going.
            return
        # Qt's counts may take in the document's closing separator, so the lengths say what was removed.
        length = self._shown.characterCount() - 1
        growth = length - len(self.text) - len(self._extras)
        start, end = min(start, length), min(start + added, length)
        old_end = end - growth
        first, last = self.offset(start), self.offset(old_end)
        text, extras = self._read(start, end)
        before, after = self._extras[self._extras < start], self._extras[self._extras >= old_end]
        self._extras = np.concatenate([before, extras, after + growth])
        self._followers = self._extras - np.arange(len(self._extras))
        if text != self.text[first:last]:
            self.text = self.text[:first] + text + self.text[last:]
            self.changed.emit(self._edits or [(first, last, text)])

    def _read(self, start: int, end: int) -> tuple[str, Ints]:
        """The text between two positions, and the extras among them."""
        if start >= end:
            return "", np.zeros(0, np.intp)
        units = np.frombuffer(self._between(start, end).selectedText().encode(*_UTF16), np.uint16)
        soft = np.zeros(len(units), bool)
        if self._ever_split:
            for n in np.flatnonzero(units == ord(_SEPARATOR)).tolist():
                soft[n] = self.is_soft_break(start + n)
        low_surrogate = units >> 10 == 0xDC00 >> 10
        text = units[~soft].tobytes().decode(*_UTF16).replace(_SEPARATOR, "\n")
        return text, start + np.flatnonzero(soft | low_surrogate)


def difference(old: str, new: str) -> Edit:
    """The one edit that makes `new` of `old`."""
    most = min(len(old), len(new))
    start = bisect_left(range(most), True, key=lambda n: old[: n + 1] != new[: n + 1])
    shared = bisect_left(range(most - start), True, key=lambda n: old[-n - 1 :] != new[-n - 1 :])
    return start, len(old) - shared, new[start : len(new) - shared]


def _cuts(paragraph: str) -> Iterator[int]:
    """Positions that part a paragraph into halves of the longest length: after a space if one is near."""
    done = position = 0
    while utf16_length(rest := paragraph[done : done + LONGEST_BLOCK]) > LONGEST_BLOCK * 3 // 4:
        size = len(rest) // 2 if utf16_length(rest) == len(rest) else len(rest) // 4
        cut = rest.rfind(" ", size // 2, size) + 1 or _grapheme_start(rest, size)
        done, position = done + cut, position + utf16_length(rest[:cut])
        yield position


def _grapheme_start(text: str, offset: int) -> int:
    """The start of the grapheme at this offset, unless that is absurdly far back."""
    earliest = max(0, offset - 100)
    graphemes = regex.findall(r"\X", text[earliest : offset + 1])
    return offset + 1 - len(graphemes[-1]) if len(graphemes) > 1 else offset


def utf16_length(text: str) -> int:
    return len(text.encode(*_UTF16)) // 2
