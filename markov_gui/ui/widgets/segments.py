"""A segmented control: a few choices side by side, of which one is raised."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QTabBar

from markov_gui.ui import theme


class Segments(QTabBar):
    """If `titles` is a mapping, its values are their tooltips."""

    def __init__(self, titles: Iterable[str], name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setUsesScrollButtons(False)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        for title in titles:
            self.setTabToolTip(self.addTab(title), titles[title] if isinstance(titles, Mapping) else "")

    def setTabVisible(self, index: int, visible: bool) -> None:
        if visible != self.isTabVisible(index):  # Qt forgets a pending layout if told what it knows.
            super().setTabVisible(index, visible)
            self.updateGeometry()

    def tabSizeHint(self, index: int) -> QSize:
        return self.size_for(index, 1.5)

    def minimumTabSizeHint(self, index: int) -> QSize:
        return self.size_for(index, 0.9)

    def size_for(self, index: int, padding: float) -> QSize:
        """Room for the title in bold, so that nothing shifts when it is chosen. `padding` is in lines."""
        metrics = QFontMetrics(theme.bold(self.font()))
        width = metrics.horizontalAdvance(self.tabText(index)) + round(metrics.height() * padding)
        return QSize(width, metrics.height() + 16)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling past it must not change the choice.
