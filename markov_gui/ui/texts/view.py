"""The shelf itself: a title picks one text, a box adds or drops one, and a meter sets its share."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelectionModel, QPoint, Qt, Signal, Slot
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QListView

from markov_gui.core.library.entries import Entry
from markov_gui.ui import theme
from markov_gui.ui.painting import fade
from markov_gui.ui.texts.model import ShelfRow, TextsModel
from markov_gui.ui.texts.rows import Parts, RowPainter, parts_of
from markov_gui.ui.widgets.table_model import Index

_FADE = 14
_SHARE_STEP = 0.05
_SHARE_KEYS = {int(Qt.Key.Key_Left): -_SHARE_STEP, int(Qt.Key.Key_Right): _SHARE_STEP}


class TextsView(QListView):
    picked = Signal(str)
    """This text should be the only ticked one."""
    share_set = Signal(str, float)
    fold_requested = Signal(str)
    """Show or hide this text's speakers."""
    menu_requested = Signal(QPoint)
    """For the current text, at this place on the screen."""

    def __init__(self, model: TextsModel) -> None:
        super().__init__()
        self.texts = model
        self._pressed = ""
        self._dragging = False
        self._place = ("", 0)
        """The current key and the scroll bar's value, while the rows are made afresh."""
        self._revealed: Sequence[str] = ()
        """What stays in view through changes of size, until the user moves."""
        self.setModel(model)
        self.setItemDelegate(RowPainter(model, self))
        self.setAccessibleName("Texts")
        self.setAccessibleDescription(
            "Enter picks just this text. Space adds or drops it. Left and Right change its share of a mix."
            " The menu key has its speakers and its shape."
        )
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.verticalScrollBar().actionTriggered.connect(self._let_be)
        model.dataChanged.connect(self.scheduleDelayedItemsLayout)
        model.modelAboutToBeReset.connect(self._note_place)
        model.modelReset.connect(self._return_to_place)

    def current_row(self) -> ShelfRow | None:
        index = self.currentIndex()
        return self.texts.rows[index.row()] if index.isValid() else None

    def current(self) -> Entry | None:
        return row.entry if (row := self.current_row()) else None

    def parts(self, index: Index) -> Parts:
        return parts_of(self.texts.rows[index.row()], self.visualRect(index), self.fontMetrics())

    def go_to(self, *keys: str) -> None:
        self.setCurrentIndex(self.texts.index_of(keys[0]))
        self.reveal(*keys)

    def reveal(self, *keys: str) -> None:
        """Bring the first text into view, and as many of the others as fit."""
        self._revealed = keys
        self._reveal()

    def rename_current(self) -> None:
        if self.state() != QListView.State.EditingState:
            self.edit(self.currentIndex())

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.verticalScrollBar().setSingleStep(self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        """The rows fade at an edge beyond which there are more."""
        super().paintEvent(event)
        bar, area, shelf = self.verticalScrollBar(), self.viewport().rect(), theme.colour("shelf")
        edges = [(0, _FADE)] * (bar.value() > 0) + [(area.height(), -_FADE)] * (bar.value() < bar.maximum())
        with QPainter(self.viewport()) as painter:
            for edge, inward in edges:
                fade(painter, edge, inward, shelf)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.viewport().update()  # Or the fades would scroll too.

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.scheduleDelayedItemsLayout()  # Other titles now take two lines.
        if self._revealed and event.size() != event.oldSize():
            self.verticalScrollBar().setValue(0)
            self._reveal()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = event.position().toPoint()
        index = self.indexAt(place)
        self._let_be()
        self._pressed = ""
        if index.isValid() and event.button() == Qt.MouseButton.LeftButton:
            self._make_current(index)
            self._pressed = self.texts.rows[index.row()].entry.key
            meter = self.parts(index).meter
            self._dragging = meter.isValid() and meter.adjusted(-6, 0, 12, 2).contains(place)
            self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragging and (index := self.texts.index_of(self._pressed)).isValid():
            meter = self.parts(index).meter
            self._set_share(
                self.texts.rows[index.row()], (event.position().x() - meter.left()) / meter.width()
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        place, dragged, key = event.position().toPoint(), self._dragging, self._pressed
        index, self._dragging, self._pressed = self.indexAt(place), False, ""
        if dragged or not index.isValid() or self.texts.rows[index.row()].entry.key != key:
            return
        parts = self.parts(index)
        if parts.more.contains(place):
            self.menu_requested.emit(self.viewport().mapToGlobal(parts.more.bottomLeft()))
        elif parts.fold.isValid() and place.y() >= parts.fold.top():
            self.fold_requested.emit(key)
        elif parts.card.contains(place):
            toggles = (
                place.x() < parts.title.left() or event.modifiers() & Qt.KeyboardModifier.ControlModifier
            )
            (self.texts.toggle_requested if toggles else self.picked).emit(key)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        index = self.indexAt(event.pos()) if by_mouse else self.currentIndex()
        if index.isValid():
            self._make_current(index)
            under = self.viewport().mapToGlobal(self.parts(index).note.bottomLeft())
            self.menu_requested.emit(event.globalPos() if by_mouse else under)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, step = self.current_row(), _SHARE_KEYS.get(event.key())
        self._let_be()
        if not row or self.state() == QListView.State.EditingState:
            super().keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Space:
            self.texts.toggle_requested.emit(row.entry.key)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.picked.emit(row.entry.key)
        elif step and row.share is not None:
            self._set_share(row, row.share + step)
        elif step and row.speakers and row.unfolded == (step < 0):
            self.fold_requested.emit(row.entry.key)
        else:
            super().keyPressEvent(event)

    def _set_share(self, row: ShelfRow, share: float) -> None:
        share = min(max(round(share / _SHARE_STEP) * _SHARE_STEP, 0), 1)
        if row.share is not None and abs(share - row.share) > 0.004:
            self.share_set.emit(row.entry.key, share)

    def _make_current(self, index: Index) -> None:
        """Without scrolling, which would move the row from under the mouse."""
        self.setAutoScroll(False)
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.setAutoScroll(True)

    def _reveal(self) -> None:
        self.executeDelayedItemsLayout()
        for key in reversed(self._revealed[:8]):
            area, bar = self.visualRect(self.texts.index_of(key)), self.verticalScrollBar()
            below = max(0, area.bottom() + _FADE - self.viewport().height())
            bar.setValue(bar.value() + min(below, area.top() - _FADE))

    @Slot()
    def _let_be(self) -> None:
        self._revealed = ()

    @Slot()
    def _note_place(self) -> None:
        entry = self.current()
        self._place = entry.key if entry else "", self.verticalScrollBar().value()

    @Slot()
    def _return_to_place(self) -> None:
        key, scrolled = self._place
        self.executeDelayedItemsLayout()
        self._make_current(self.texts.index_of(key))
        self.verticalScrollBar().setValue(scrolled)
