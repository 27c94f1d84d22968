"""A reader for a text of any size. It holds only the stretch around what is in view."""

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Slot
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent, QTextCharFormat
from PySide6.QtWidgets import QAbstractSlider, QScrollBar

from markov_gui.core.text.corpus import Text
from markov_gui.ui import theme
from markov_gui.ui.studio import Studio
from markov_gui.ui.widgets import marks
from markov_gui.ui.widgets.editor import Editor

_Action = QAbstractSlider.SliderAction
_STEPS = (
    _Action.SliderSingleStepAdd,
    _Action.SliderSingleStepSub,
    _Action.SliderPageStepAdd,
    _Action.SliderPageStepSub,
)


class SourceView(Editor):
    """Shows a span of a text, highlighted in its surroundings. `bar` scrolls through the whole text."""

    def __init__(self, studio: Studio, name: str = "Source text", placeholder: str = "") -> None:
        super().__init__(studio, name, placeholder)
        self.source: Text | None = None
        self.span = (0, 0)
        self._start = self._end = 0
        """The stretch of the text that the document holds."""
        self._highlight = self.add_layer(_look)
        self._centred = False
        """Until the reader scrolls, the span stays in view through changes of size."""
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.bar = QScrollBar(Qt.Orientation.Vertical, self)
        self.bar.setAccessibleName("Place in the text")
        self.bar.setRange(0, 0)
        self.bar.actionTriggered.connect(self._step)
        self.bar.valueChanged.connect(self.go_to)
        self.setViewportMargins(0, 0, self.bar.sizeHint().width(), 0)
        # Qt is in the middle of its own layout when it scrolls, so the document changes a moment later.
        self._catching_up = QTimer(self, singleShot=True, interval=0)
        self._catching_up.timeout.connect(self._catch_up)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    def show_span(self, text: Text, start: int, end: int) -> None:
        """Show `text.content[start:end]`. An empty span at 0 simply opens the text at its beginning."""
        self.source, self.span = text, (start, end)
        self._hold(start)
        self.select(self._held(start))
        self._centre()

    def clear(self) -> None:
        self.source = None
        self._highlight.clear()
        super().clear()
        self.bar.setRange(0, 0)

    def source_in_view(self) -> tuple[int, int]:
        """As `in_view`, by offsets in the whole text."""
        first, last = self.in_view()
        return self._start + first, self._start + last

    @Slot(int)
    def go_to(self, offset: int) -> None:
        """Bring the line that holds this offset to the top, or as near to it as the text's end allows."""
        if self.source is None:
            return
        if 0 < self.bar.maximum() <= offset:
            offset = len(self.source.content)
        selection = [self._start + end for end in self.selection()]
        self._hold(offset)
        self.select(*map(self._held, selection))
        top = self.cursor_at(self._held(offset))
        block = top.block()
        self.blockBoundingRect(block)  # Its lines exist only once it has been laid out.
        line = block.layout().lineForTextPosition(top.positionInBlock()).lineNumber()
        self.verticalScrollBar().setValue(block.firstLineNumber() + line)
        self._centred = False
        self._place_bar()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.source and event.matches(QKeySequence.StandardKey.MoveToStartOfDocument):
            self.go_to(0)
        elif self.source and event.matches(QKeySequence.StandardKey.MoveToEndOfDocument):
            self.go_to(len(self.source.content))
        super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        centred = self._centred
        super().resizeEvent(event)
        inside = self.contentsRect()
        inside.setLeft(inside.right() + 1 - self.bar.sizeHint().width())
        self.bar.setGeometry(inside)
        if centred and self.source:
            self._centre()
        self._catching_up.start()

    def _screenful(self) -> int:
        """More characters than can be in view at once."""
        metrics, size = self.fontMetrics(), self.viewport().size()
        return max(600, size.width() * size.height() // (metrics.horizontalAdvance("r") * metrics.height()))

    def _hold(self, offset: int) -> None:
        """Fill the document with a few screenfuls around this offset, from a line's start if one is near."""
        assert self.source is not None
        content, screenful = self.source.content, self._screenful()
        start = max(0, offset - 2 * screenful)
        earliest = max(0, start - screenful)
        start = content.rfind("\n", earliest, start) + 1 or earliest
        self._start, self._end = start, min(len(content), offset + 3 * screenful)
        self.setPlainText(content[start : self._end])
        first, last = map(self._held, self.span)
        self._highlight.show([(first, last)] if first < last else [])

    def _centre(self) -> None:
        self.centerCursor()
        self._place_bar()
        self._centred = True

    def _held(self, offset: int) -> int:
        """The place in what is held that is nearest to an offset in the whole text."""
        return min(max(offset, self._start), self._end) - self._start

    @Slot()
    def _scrolled(self) -> None:
        self._centred = False
        self._catching_up.start()

    @Slot()
    def _catch_up(self) -> None:
        """Take in more of the text before the reader comes to the edge of what is held."""
        if self.source is None:
            return
        (first, last), near = self.source_in_view(), self._screenful()
        short_above = self._start > 0 and first - self._start < near
        short_below = self._end < len(self.source.content) and self._end - last < near
        if (short_above or short_below) and self._centred:
            self.show_span(self.source, *self.span)
        elif short_above or short_below:
            self.go_to(first)
        else:
            self._place_bar()
        self._catching_up.stop()  # A view under two lines high may stay short, and must not try for ever.

    def _place_bar(self) -> None:
        if self.source is None or self.bar.isSliderDown():
            return
        first, last = self.source_in_view()
        with QSignalBlocker(self.bar):
            self.bar.setRange(0, len(self.source.content) - (last - first))
            self.bar.setPageStep(last - first)
            self.bar.setSingleStep(max(1, (last - first) // 15))
            self.bar.setValue(first)

    @Slot(int)
    def _step(self, action: int) -> None:
        """The bar counts characters, but its arrows and pages move by lines."""
        if _Action(action) in _STEPS:
            self.bar.setSliderPosition(self.bar.value())
            self.verticalScrollBar().triggerAction(_Action(action))


def _look(_: int) -> QTextCharFormat:
    return marks.tinted(theme.wash(theme.colour("unsure"), 0.35))
