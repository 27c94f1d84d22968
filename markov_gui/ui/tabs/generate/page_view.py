"""The page as the user sees it and types in it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal, Slot
from PySide6.QtGui import (
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QMoveEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCharFormat,
)

from markov_gui.core.generate.forms import Form
from markov_gui.core.generate.patchwork import Stretch
from markov_gui.ui import theme
from markov_gui.ui.painting import fade
from markov_gui.ui.studio import Studio
from markov_gui.ui.tabs.generate.backdrop import Backdrop
from markov_gui.ui.tabs.generate.page import CHAT, NAMES, TEXTBOOK, Page
from markov_gui.ui.tabs.generate.page_layout import PageLayout, SpeakerHighlighter
from markov_gui.ui.tabs.generate.results import NAMES_IN_A_ROW
from markov_gui.ui.widgets.document import Edit, difference
from markov_gui.ui.widgets.editor import Editor
from markov_gui.ui.widgets.layout import scroll_kept
from markov_gui.ui.widgets.marks import Layer, Line, selected, tinted

_COLUMN = 65
_PATIENCE_MS = 350
_PART = 8000
"""A long passage is put in this much at a time, or the window would stall."""
_UNDERLINES = [Line.NoUnderline, Line.SingleUnderline, Line.DotLine, Line.DashUnderline, Line.WaveUnderline]
"""So that a patchwork's texts can be told apart without their colours."""
_Key = QKeySequence.StandardKey


def is_poem(page: Page) -> bool:
    return any(page.form == form for form in Form if form.is_poem)


class PageView(Editor):
    """It shows the `Page` that it is given, and reports each edit. Its owner keeps the steps to undo."""

    edited = Signal(object, bool)
    """The page after the user's edit, and whether that only added to a word or took one letter away."""
    picked = Signal(int)
    """The offset of a character that was clicked, or reached by the keys."""
    chosen_changed = Signal()
    moved = Signal()
    """The sentences are no longer where they were on the screen."""
    undo_requested = Signal()
    redo_requested = Signal()

    def __init__(self, studio: Studio, is_starred: Callable[[Page, int], bool]) -> None:
        self.page = Page()
        self.supplying = False
        """Whether the text is being changed by the app, and not by the user."""
        self.chosen: list[int] = []
        """The numbers of the sentences that the user has pointed at."""
        self._hovered: int | None = None
        self._faint = False
        self._stretches: Sequence[Stretch] = ()
        super().__init__(studio, "Page", "Writing…")
        self._is_starred = is_starred
        self._layout, self._speakers = PageLayout(self), SpeakerHighlighter(self)
        self.document().setDocumentLayout(self._layout)
        self.document().setDocumentMargin(theme.WIDE)
        self.setUndoRedoEnabled(False)
        self.setMouseTracking(True)
        self.set_column(_COLUMN)
        self._patches: Layer[int] = self.add_layer(self._patch_look)
        self._context: Layer[int] = self.add_layer(lambda _: tinted(theme.wash(theme.colour("accent"))))
        self._step: Layer[int] = self.add_layer(lambda _: selected())
        self._feeder = QTimer(self, interval=0)
        self._feeder.timeout.connect(self._feed)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(lambda: self._set_faint(True))
        self._document.changed.connect(self._follow_user)
        self.verticalScrollBar().valueChanged.connect(self.moved)

    # Showing a page

    def show_page(self, page: Page, afresh: bool) -> None:
        """Unless `afresh`, only what differs is put in, so that the view stays where it is."""
        old, self.page, self._hovered = self.text(), page, None
        self._layout.labels = page.speakers if page.form == CHAT else None
        self._layout.spacing = theme.GAP + 2 if page.form == Form.LINES else 0
        if page.text != old:
            self.show_patchwork(())
            self.point_at((0, 0), (0, 0))
            self.supplying = True
            start, end, text = difference(old, page.text)
            if afresh or len(text) > _PART:
                self.setPlainText(page.text[:_PART])
            else:
                with scroll_kept(self):
                    self.replace_each([(start, end, text)])
                self.select(start + len(text))
            self.supplying = False
        self._speakers.follow(self.document(), page.speakers)
        self._set_tab_stops()
        if afresh:
            self._fit_column()
        self._feed()
        self.choose([] if afresh else [n for n in self.chosen if n in page.sentences])

    @Slot()
    def _feed(self) -> None:
        shown = len(self.text())
        if shown < len(self.page.text) and self._feeder.isActive():
            self.supplying = True
            self.append_text(self.page.text[shown : shown + _PART])
            self.supplying = False
        whole = len(self.text()) >= len(self.page.text)
        (self._feeder.stop if whole else self._feeder.start)()
        if (locked := not whole or self.page.form == TEXTBOOK) != self.isReadOnly():
            self.setReadOnly(locked)
        if whole and self._stretches:
            self.show_patchwork(self._stretches)

    def _fit_column(self) -> None:
        """A poem stands in the middle: its column is as narrow as its lines allow, with room above."""
        poem, lines = is_poem(self.page), self.page.text[:_PART].split("\n")
        self.set_column(min(_COLUMN, max(30, max(map(len, lines)) + 14)) if poem else _COLUMN)
        margins = self.viewportMargins()
        spare = self.height() - (len(lines) + 2) * self.fontMetrics().height()
        if (top := max(0, spare // 3) * poem) != margins.top():
            margins.setTop(top)
            self.setViewportMargins(margins)

    def show_waiting(self, waiting: bool) -> None:
        """A page that is about to be replaced grows faint, if the new one is slow to come."""
        if not waiting:
            self._patience.stop()
            if self._faint:
                self._set_faint(False)
        elif not self._patience.isActive() and not self._faint:
            self._patience.start()

    def _set_faint(self, faint: bool) -> None:
        self._faint = faint
        self.viewport().update()

    def _set_tab_stops(self) -> None:
        room = self.viewport().width() - 2 * self.document().documentMargin()
        names = (
            [self.page.parts[n].text for n in self.page.sentences[:200]] if self.page.form == NAMES else []
        )
        widest = max(map(self.fontMetrics().horizontalAdvance, names), default=0) + theme.WIDE
        self.setTabStopDistance(max(widest, room // NAMES_IN_A_ROW) if names else 40)

    def choose(self, numbers: list[int]) -> None:
        self.chosen = numbers
        self.viewport().update()
        self.chosen_changed.emit()

    def point_at(self, context: tuple[int, int], step: tuple[int, int]) -> None:
        """Mark one step of a walk and the context before it, and bring them into view."""
        if step[0] < step[1] and not self.hasFocus():
            self.select(step[0])
        self._context.show(context)
        self._step.show(step)

    def show_patchwork(self, stretches: Sequence[Stretch]) -> None:
        self._patches.clear()
        self._stretches = stretches
        if not self._feeder.isActive():  # Until then, each part that came would move the marks.
            self._patches.show([(stretch.start, stretch.end) for stretch in stretches])
        self.viewport().update()

    def _patch_look(self, number: int) -> QTextCharFormat:
        source = self._stretches[number].source
        colour = theme.wash(theme.voice(source), 0.28 if number % 2 else 0.12)
        return tinted(colour, _UNDERLINES[source % len(_UNDERLINES)])

    # The user

    @Slot(object)
    def _follow_user(self, edits: Sequence[Edit]) -> None:
        if self.supplying:
            return
        for start, end, text in reversed(edits):
            self.page = self.page.edited(start, end, text)
        self._hovered, self._stretches = None, self._stretches if len(self._patches) else ()
        self.choose([])
        self.edited.emit(self.page, end - start + len(text) == 1 and not text.isspace())

    def undo(self) -> None:
        self.undo_requested.emit()

    def redo(self) -> None:
        self.redo_requested.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.page, self.selection()
        if event.matches(_Key.Undo):
            self.undo()
        elif event.matches(_Key.Redo):
            self.redo()
        elif event.key() == Qt.Key.Key_Escape and self.chosen:
            self.choose([])
        else:
            super().keyPressEvent(event)
            if self.page is before[0] and self.selection() != before[1]:
                self.pick(self.selection()[0])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            if self.textCursor().hasSelection() or self._sentence_under(event.position()) is not None:
                self.pick(self.offset_at(event.position().toPoint()))
            else:
                self.choose([])

    def pick(self, offset: int) -> None:
        """Choose the sentence at this offset, or those that the selection reaches into."""
        page, (start, end) = self.page, self.selection()
        if start < end:
            self.choose([n for n in page.between(start, end) if not page.parts[n].gap])
        else:
            number = page.sentence_at(offset)
            self.choose([] if number is None else [number])
        if page.text and start == end:
            self.picked.emit(min(offset, len(page.text) - 1))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._hover(self._sentence_under(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._hover(None)

    def _hover(self, number: int | None) -> None:
        if number != self._hovered:
            self._hovered = number
            self.viewport().update()

    def _sentence_under(self, point: QPointF) -> int | None:
        number = self.page.sentence_at(self.offset_at(point.toPoint()))
        reach = self.fontMetrics().height() / 2
        boxes = self.boxes(*self.page.span(number)) if number is not None else ()
        near = any(box.adjusted(-reach, -reach, reach, reach).contains(point) for box in boxes)
        return number if near else None

    def moveEvent(self, event: QMoveEvent) -> None:
        super().moveEvent(event)
        self.moved.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._set_tab_stops()
        self._fit_column()
        self.moved.emit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self.page.speakers:
            self._speakers.rehighlight()

    # Painting

    def boxes(self, start: int, end: int) -> list[QRectF]:
        """The band behind each line in view of a stretch, in the viewport."""
        return Backdrop(self, self._document, self.page).boxes(start, end)

    def paintEvent(self, event: QPaintEvent) -> None:
        page, backdrop = self.page, Backdrop(self, self._document, self.page)
        numbers = [n for n in page.between(*self.in_view()) if not page.parts[n].gap]
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if page.form == CHAT:
                backdrop.paint_bubbles(painter, self.chosen, self._hovered)
            elif not self._stretches:
                backdrop.paint_tints(painter, numbers, self.chosen)
            for n in numbers:
                backdrop.paint_state(
                    painter, n, n in self.chosen, n == self._hovered, self._is_starred(page, n)
                )
        super().paintEvent(event)
        self._fade_out()
        if self._faint:
            with QPainter(self.viewport()) as painter:
                painter.fillRect(event.rect(), theme.wash(theme.colour("page"), 0.6))

    def _fade_out(self) -> None:
        """Where there is more below, the last line fades, and is not cut off."""
        if self.verticalScrollBar().value() < self.verticalScrollBar().maximum():
            with QPainter(self.viewport()) as painter:
                fade(painter, self.viewport().height(), -theme.WIDE, theme.colour("page"))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.viewport().update()  # Qt would move the faded edge with the text.
