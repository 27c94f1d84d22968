"""Setting a page in an ordinary text edit: its spacing, a chat's bubbles, and speakers' names."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QSyntaxHighlighter, QTextBlock, QTextCharFormat, QTextDocument
from PySide6.QtWidgets import QPlainTextDocumentLayout, QPlainTextEdit

from markov_gui.ui import theme
from markov_gui.ui.widgets.document import utf16_length

PADDING = QPointF(13, 5)
_APART = 7
_WIDEST = 0.8
_BLANK = 0.55
"""The height of the empty line between paragraphs, in lines."""


def speaker_of(line: str, labels: Mapping[str, int]) -> str:
    """The label that this line of the page begins with, if any."""
    return max((label for label in labels if (line + "\n").startswith(label)), key=len, default="")


class PageLayout(QPlainTextDocumentLayout):
    """While there are `labels`, each line is narrow and below its speaker. The user's are on the right."""

    def __init__(self, editor: QPlainTextEdit) -> None:
        super().__init__(editor.document())
        self._editor = editor
        self.labels: Mapping[str, int] | None = None
        self.spacing = 0
        """Pixels below each line of a list."""

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        box = super().blockBoundingRect(block)
        if not block.isValid() or not block.layout().lineCount():
            return box
        if block.length() == 1 and block.next().isValid():
            return box.adjusted(0, 0, 0, -round(box.height() * (1 - _BLANK)))
        if self.labels is None:
            return box.adjusted(0, 0, 0, self.spacing)
        if block.layout().lineAt(0).y() == 0:  # As Qt has just laid it out.
            self._lay_out(block, speaker_of(block.text(), self.labels))
        return super().blockBoundingRect(block).adjusted(0, 0, 0, PADDING.y() + _APART)

    def _lay_out(self, block: QTextBlock, label: str) -> None:
        layout, margin = block.layout(), self.document().documentMargin()
        room = self._editor.viewport().width() - 2 * margin - 2 * PADDING.x()
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            if label and line.lineNumber() == 0:
                line.setNumColumns(utf16_length(label))
            else:
                line.setLineWidth(room * _WIDEST)
        layout.endLayout()
        lines = [layout.lineAt(number) for number in range(layout.lineCount())]
        spare = 0 if label else room - max(line.naturalTextWidth() for line in lines)
        top = PADDING.y() + 1
        for line in lines:
            line.setPosition(QPointF(margin + PADDING.x() + spare, top))
            top += line.height() - 3 * (bool(label) and line.lineNumber() == 0)
        block.setLineCount(len(lines))


def bubble(block: QTextBlock) -> QRectF:
    """From the block's corner."""
    layout, box = block.layout(), QRectF()
    for number in range(layout.lineCount()):
        box = box.united(layout.lineAt(number).naturalTextRect())
    return box.adjusted(-PADDING.x(), -PADDING.y(), PADDING.x(), PADDING.y())


class SpeakerHighlighter(QSyntaxHighlighter):
    def __init__(self, editor: QPlainTextEdit) -> None:
        super().__init__(editor)
        self._labels: Mapping[str, int] = {}

    def follow(self, document: QTextDocument, labels: Mapping[str, int]) -> None:
        self._labels = labels
        if bool(labels) != bool(self.document()):
            self.setDocument(document if labels else None)
        self.rehighlight()

    def highlightBlock(self, text: str) -> None:
        if label := speaker_of(text, self._labels):
            look = QTextCharFormat()
            look.setFont(theme.font("caption"))
            look.setForeground(theme.voice(self._labels[label]))
            self.setFormat(0, utf16_length(label), look)
            if label.endswith(": "):
                look.setForeground(Qt.GlobalColor.transparent)
                self.setFormat(utf16_length(label) - 2, 2, look)
