"""The projector view: the whole screen, no shelf, and large type."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QObject, QSize, Qt, Slot
from PySide6.QtGui import QAction, QKeySequence

from markov_gui.ui.icons import icon
from markov_gui.ui.widgets.layout import icon_button

if TYPE_CHECKING:
    from markov_gui.ui.window import MainWindow

_LEAST = QSize(720, 540)
"""At the usual size of type, every tab fits in this much without the shelf."""


def zoom_for(screen: QSize) -> float:
    """The largest type, in tenths, at which every tab still fits."""
    return max(10, min(10 * screen.width() // _LEAST.width(), 10 * screen.height() // _LEAST.height())) / 10


class Projector(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.usual_zoom: float | None = None
        self.usual_geometry: QByteArray | None = None
        """What to go back to, and to store, while projecting."""
        self.action = QAction("&Projector view", window, checkable=True)
        self.action.setShortcuts([QKeySequence("F5"), QKeySequence("F11")])
        self.action.toggled.connect(self._project)
        self.button = icon_button("projector-screen", "Projector view", self.action.toggle)
        self._label(False)
        window.addAction(self.action)

    @Slot(bool)
    def _project(self, projecting: bool) -> None:
        window = self._window
        window.texts.setHidden(projecting)
        if not window.menuBar().isNativeMenuBar():
            window.menuBar().setHidden(projecting)
        if projecting:
            self.usual_zoom, self.usual_geometry = window.zoom, window.saveGeometry()
            window.setWindowState(window.windowState() | Qt.WindowState.WindowFullScreen)
            window.set_zoom(max(window.zoom, zoom_for(window.screen().size())))
        else:
            window.set_zoom(self.usual_zoom or 1)
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)
            self.usual_zoom = self.usual_geometry = None
        self._label(projecting)

    def _label(self, projecting: bool) -> None:
        self.button.setIcon(icon("corners-in" if projecting else "projector-screen"))
        self.button.setToolTip(
            "Leave the projector view (Esc)" if projecting else "Projector view: full screen, large type (F5)"
        )
