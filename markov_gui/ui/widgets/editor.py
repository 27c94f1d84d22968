"""The text edit that every tab uses."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, QTimer, Signal, Slot
from PySide6.QtGui import (
    QContextMenuEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QPaintEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QTextEdit

from markov_gui.ui.studio import Studio
from markov_gui.ui.widgets import crowded_marks
from markov_gui.ui.widgets.document import Document, Edit
from markov_gui.ui.widgets.layout import scroll_kept
from markov_gui.ui.widgets.marks import Layer, Mark
from markov_gui.ui.widgets.notice import restyle

T = TypeVar("T")
_Key = QKeySequence.StandardKey
_BACKWARD = _Key.MoveToPreviousChar, _Key.SelectPreviousChar, _Key.DeleteStartOfWord, _Key.Backspace
_FORWARD = _Key.MoveToNextChar, _Key.SelectNextChar, _Key.DeleteEndOfWord, _Key.Delete

_PROSE = "The width of a character is taken from some ordinary words, with their spaces. "
_BEYOND = 400
"""Characters that are marked on each side of the view, so that a short scroll finds them ready."""


class Editor(QPlainTextEdit):
    """Large readable text with marks, and "Find in the texts" in its menu. Tab moves the focus.

    Every place is an offset into `text()`. Change the text through the methods here, and not through a
    cursor: they keep a key quick in a paragraph of any length (see `document.py`).
    """

    menu_opening = Signal(QMenu, QTextCursor)
    """The context menu is about to open at this place: add to it."""

    def __init__(self, studio: Studio, name: str, placeholder: str = "") -> None:
        self._layers: list[Layer[Any]] = []
        self._crowded = False
        self._editing = False
        self._column = 0
        super().__init__()
        self.studio = studio
        self._document = Document(self.document())
        self._marking = QTimer(self, singleShot=True, interval=0)
        self.setAccessibleName(name)
        self.set_role("reading")
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)  # A dropped file is for the window to open.
        self.document().setDocumentMargin(10)
        self.document().clearUndoRedoStacks()
        self._document.changed.connect(self._move_marks)
        self.textChanged.connect(self._edited)
        self.verticalScrollBar().valueChanged.connect(self._mark_soon)
        self._marking.timeout.connect(self._mark)

    def set_role(self, role: str) -> None:
        """Choose its type from `theme.TYPE`, or "fixed". With no role, `setFont` decides."""
        self.setProperty("role", role)
        restyle(self)

    def setReadOnly(self, read_only: bool) -> None:
        """Qt's own would leave the keys no way to select."""
        super().setReadOnly(read_only)
        self.setTextInteractionFlags(
            self.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )

    def set_column(self, characters: int) -> None:
        """Keep the lines to about this many characters, in the middle of the editor."""
        self._column = characters
        self._centre_column()

    def _centre_column(self) -> None:
        if self._column:
            width = self.fontMetrics().horizontalAdvance(_PROSE) * self._column // len(_PROSE)
            side = max(0, (self.width() - width) // 2 - int(self.document().documentMargin()))
            margins = self.viewportMargins()
            if side != margins.left():  # On the right, the scroll bar has its room out of the margin.
                right = max(0, side - self.verticalScrollBar().sizeHint().width())
                self.setViewportMargins(side, margins.top(), right, margins.bottom())

    # The text

    def text(self) -> str:
        """Exactly what it holds. `toPlainText` would change no-break spaces, and add the soft breaks."""
        return self._document.text

    def setPlainText(self, text: str) -> None:
        """Start afresh with this text, so that there is nothing to undo."""
        undoable = self.isUndoRedoEnabled()
        self.setUndoRedoEnabled(False)
        self.replace_text(text)
        self.setUndoRedoEnabled(undoable)

    def replace_text(self, text: str) -> None:
        """Unlike `setPlainText`, this can be undone."""
        self.replace_each([(0, len(self.text()), text)])
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def append_text(self, text: str) -> None:
        """Add to the end, and leave the cursor and the view where they are."""
        selection, end = self.selection(), len(self.text())
        self.replace_each([(end, end, text)])
        if self.selection() != selection:
            with scroll_kept(self):
                self.select(*selection)

    def replace(self, start: int, end: int, text: str) -> None:
        """Put `text` in the place of a stretch, and the cursor after it."""
        following = len(self.text()) - end
        self.replace_each([(start, end, text)])
        self.select(len(self.text()) - following)

    def insertPlainText(self, text: str) -> None:
        self.replace(*self.selection(), text)

    def replace_each(self, edits: Sequence[Edit]) -> None:
        """Make edits that ascend and do not overlap, as one step for Undo."""
        if self.isReadOnly():  # Qt makes one character of CR LF, which would shift the caller's offsets.
            edits = [(start, end, text.replace("\r", " ")) for start, end, text in edits]
        self._document.edit(edits)

    # Places

    def selection(self) -> tuple[int, int]:
        """Its start and end, which are the cursor's place if nothing is selected."""
        cursor = self.textCursor()
        return self._document.offset(cursor.selectionStart()), self._document.offset(cursor.selectionEnd())

    def selected_text(self) -> str:
        return self.text()[slice(*self.selection())]

    def select(self, start: int, end: int | None = None) -> None:
        """Select a stretch, or else put the cursor at `start`, and bring it into view."""
        self.setTextCursor(self.cursor_at(start, end))
        self._mark()

    def cursor_at(self, start: int, end: int | None = None) -> QTextCursor:
        return self._document.cursor(start, start if end is None else end)

    def offset_of(self, cursor: QTextCursor) -> int:
        return self._document.offset(cursor.position())

    def offset_at(self, point: QPoint) -> int:
        """The character under a point of the viewport, or else the nearest."""
        cursor = self.cursorForPosition(point)  # It lands on the nearer side of the character.
        after = self.cursorRect(cursor).left() > point.x() and not cursor.atBlockStart()
        return max(0, min(self.offset_of(cursor) - after, len(self.text()) - 1))

    def in_view(self) -> tuple[int, int]:
        """The start and the end of the lines that show."""
        corners = QPoint(0, int(self.document().documentMargin())), self.viewport().rect().bottomRight()
        first, last = map(self.cursorForPosition, corners)
        first.movePosition(QTextCursor.MoveOperation.StartOfLine)  # In Hebrew a line starts on the right.
        last.movePosition(QTextCursor.MoveOperation.EndOfLine)
        return self.offset_of(first), self.offset_of(last)

    # Marks

    def add_layer(self, look: Callable[[T], QTextCharFormat]) -> Layer[T]:
        """A layer of marks, above the earlier ones. `look` is asked only about the items in view."""
        layer = Layer(look, self)
        layer.changed.connect(self._mark)
        self._layers.append(layer)
        return layer

    @Slot(object)
    def _move_marks(self, edits: Sequence[Edit]) -> None:
        self._editing = True  # Qt has yet to lay the change out, so it cannot say what is in view.
        for layer in self._layers:
            layer.follow(edits)

    @Slot()
    def _edited(self) -> None:
        self._editing = False
        self._mark()

    @Slot()
    def _mark_soon(self) -> None:
        """Qt may scroll while it is going through the marks, and crashes if they change under it."""
        if self._layers:
            self._marking.start()

    @Slot()
    def _mark(self) -> None:
        if self._editing or not self._layers:
            return
        start, end = self.in_view()
        marks = self._marks(max(0, start - _BEYOND), end + _BEYOND)
        was_crowded, self._crowded = self._crowded, len(marks) > crowded_marks.CROWD
        selections = []
        for first, last, look in marks:
            if not (self._crowded and crowded_marks.is_simple(look)):
                selection = QTextEdit.ExtraSelection()
                selection.cursor, selection.format = self.cursor_at(first, last), look
                selections.append(selection)
        self.setExtraSelections(selections)
        if was_crowded or self._crowded:
            self.viewport().update()

    def _marks(self, start: int, end: int) -> list[Mark]:
        return [mark for layer in self._layers for mark in layer.between(start, end)]

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._crowded:
            crowded_marks.paint(self, self._document, self._marks, event.rect())
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._centre_column()
        super().resizeEvent(event)
        self._mark_soon()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._centre_column()
            self._mark_soon()

    # Keys and the clipboard, to which a soft break is not there

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(_Key.InsertParagraphSeparator) and not self.isReadOnly():
            self.insertPlainText("\n")  # Qt's own would copy the format of a soft break.
            return
        if event.key() == Qt.Key.Key_Backspace or any(map(event.matches, _BACKWARD)):
            self._pass_soft_breaks(-1)
        elif any(map(event.matches, _FORWARD)):
            self._pass_soft_breaks(1)
        super().keyPressEvent(event)
        self._split_if_long()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        super().inputMethodEvent(event)
        self._split_if_long()

    def _pass_soft_breaks(self, step: int) -> None:
        cursor, offset = self.textCursor(), self._document.offset
        position, end = cursor.position(), self.document().characterCount()
        while 0 <= position + step < end and self._document.is_soft_break(min(position, position + step)):
            position += step
        if position != cursor.position() and offset(cursor.anchor()) == offset(position):
            cursor.setPosition(position)
            self.setTextCursor(cursor)

    def _split_if_long(self) -> None:
        if not self.isReadOnly() and not self.document().isRedoAvailable():
            self._document.split_if_long(self.textCursor().block())

    def createMimeDataFromSelection(self) -> QMimeData:
        # One that Qt made: PySide crashes at exit if the clipboard holds a `QMimeData` of Python's.
        data = QPlainTextEdit().createMimeDataFromSelection()
        data.setText(self.selected_text())
        return data

    def insertFromMimeData(self, source: QMimeData) -> None:
        if source.hasText() and not self.isReadOnly():
            self.insertPlainText(source.text())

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
