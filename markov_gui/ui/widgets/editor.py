"""The text edit that every tab uses."""

import re
from bisect import bisect_left

from PySide6.QtCore import Signal
from PySide6.QtGui import QContextMenuEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QTextEdit

from markov_gui.ui.studio import Studio

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class Offsets:
    """The boundary between Python's offsets and Qt's positions, in which an emoji counts twice."""

    def __init__(self, text: str) -> None:
        self._offsets = [] if text.isascii() else [match.start() for match in _ASTRAL.finditer(text)]
        self._positions = [offset + n for n, offset in enumerate(self._offsets)]

    def position(self, offset: int) -> int:
        return offset + bisect_left(self._offsets, offset)

    def offset(self, position: int) -> int:
        return position - bisect_left(self._positions, position)


class Editor(QPlainTextEdit):
    """Large readable text, with "Find in the texts" in its menu. Tab moves the focus."""

    menu_opening = Signal(QMenu, QTextCursor)
    """The context menu is about to open at this place: add to it."""

    def __init__(self, studio: Studio, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.studio = studio
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)  # A dropped file is for the window to open.
        self.document().setDocumentMargin(10)

    def text(self) -> str:
        """Exactly what it holds. `toPlainText` would change no-break spaces and line separators."""
        return self.document().toRawText().replace("\u2029", "\n")

    def selected_text(self) -> str:
        return self.textCursor().selectedText().replace("\u2029", "\n")

    def cursor_over(self, start: int, end: int) -> QTextCursor:
        """A cursor that selects between two of Qt's positions."""
        last = self.document().characterCount() - 1
        cursor = QTextCursor(self.document())
        cursor.setPosition(min(start, last))
        cursor.setPosition(min(end, last), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def mark(self, start: int, end: int, look: QTextCharFormat) -> QTextEdit.ExtraSelection:
        """A mark between two of Qt's positions, for `setExtraSelections`."""
        selection = QTextEdit.ExtraSelection()
        selection.cursor = self.cursor_over(start, end)
        selection.format = look
        return selection

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        place = self.cursorForPosition(event.pos()) if by_mouse else self.textCursor()
        word = QTextCursor(place)
        word.select(QTextCursor.SelectionType.WordUnderCursor)
        phrase = self.selected_text() or word.selectedText()
        menu = self.createStandardContextMenu()
        menu.addSeparator()
        find = menu.addAction("Find in the texts", lambda: self.studio.find_requested.emit(phrase))
        find.setEnabled(bool(phrase.strip()))
        self.menu_opening.emit(menu, place)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(event.globalPos())
