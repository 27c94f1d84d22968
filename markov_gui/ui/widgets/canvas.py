"""The base of a drawing whose parts can be pointed at and clicked."""

from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from markov_gui.ui.handouts import offer_handouts

T = TypeVar("T")


class Canvas(QWidget, Generic[T]):
    """A subclass gives these four methods, `handout`, its painting and its keys."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        offer_handouts(self)

    def lay_out(self) -> None:
        """Place the parts, after a change of size or of type."""
        raise NotImplementedError

    def part_at(self, point: QPointF) -> T | None:
        raise NotImplementedError

    def mark(self, part: T | None) -> None:
        """Show which part a click would choose."""
        raise NotImplementedError

    def choose(self, part: T) -> None:
        raise NotImplementedError

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.lay_out()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.lay_out()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        part = self.part_at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if part else Qt.CursorShape.ArrowCursor)
        self.mark(part)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (part := self.part_at(event.position())):
            self.choose(part)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has changed the drawing, so the second would choose a part that was not meant."""
