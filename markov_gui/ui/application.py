"""The application object, set up so that background work cannot stall or crash the window."""

import gc
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QFont, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from markov_gui import __version__
from markov_gui.core.bundle import BUNDLE
from markov_gui.ui import theme

NAME = "Markov Studio"
_READING_FAMILIES = ["Georgia", "Noto Serif", "DejaVu Serif", "Liberation Serif"]


class Application(QApplication):
    file_opened = Signal(list)
    """macOS sends the files of "Open with" as events, not as arguments."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit([Path(event.file())])
            return True
        return super().event(event)


def create_application() -> QApplication:
    """The one application, made on the first call."""
    if isinstance(existing := QApplication.instance(), QApplication):
        return existing
    app = Application(sys.argv[:1])
    app.setApplicationName(NAME)
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("markov-gui")
    app.setWindowIcon(QIcon(str(BUNDLE / "icon.svg")))
    app.setProperty("usual_points", app.font().pointSizeF())
    set_zoom(1.0)
    # Every call from Qt into Python waits this long for a busy worker, and a frame makes hundreds.
    sys.setswitchinterval(0.00005)
    # A collection in a worker could finalise a widget there, so only this thread collects.
    gc.disable()
    collector = QTimer(app, interval=2000)
    collector.timeout.connect(_collect_garbage)
    collector.start()
    return app


def set_zoom(zoom: float) -> None:
    """Scale all text. Editors get a larger, bookish font."""
    app = create_application()
    font = app.font()
    font.setPointSizeF((app.property("usual_points") or 10) * zoom)
    app.setFont(font)
    reading = QFont(_READING_FAMILIES)
    reading.setStyleHint(QFont.StyleHint.Serif)
    reading.setPointSizeF(font.pointSizeF() * 1.3)
    app.setFont(reading, "QPlainTextEdit")  # type: ignore[arg-type]  # The stub wants bytes; the call, a str.


def set_scheme(scheme: str) -> None:
    """Choose "light" or "dark" colours, or else follow the system."""
    chosen = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}.get(scheme, Qt.ColorScheme.Unknown)
    QApplication.setPalette(QPalette())
    QApplication.styleHints().setColorScheme(chosen)
    if chosen != Qt.ColorScheme.Unknown and QApplication.styleHints().colorScheme() != chosen:
        QApplication.setPalette(theme.palette(dark=scheme == "dark"))  # Many Linux desktops ignore the hint.


def _collect_garbage() -> None:
    """Collect the oldest generation that is due, by the interpreter's own thresholds."""
    due = [count > threshold for count, threshold in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    gc.collect(2 if due[2] else 1 if due[1] else 0)
