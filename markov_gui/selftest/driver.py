"""Working the real window as a user would."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEvent, QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QTabBar, QWidget

from markov_gui.core.library.samples import FIRST, sample
from markov_gui.core.library.store import Store
from markov_gui.ui.tab import Tab
from markov_gui.ui.window import MainWindow

T = TypeVar("T", bound=Tab)


class WrongAnswer(Exception):
    """A check got the wrong answer."""


class Driver:
    """`folder` is scratch space, removed afterwards."""

    def __init__(self, window: MainWindow, folder: Path) -> None:
        self.window = window
        self.folder = folder

    def open(self, name: str, kind: type[T]) -> T:
        """Switch to a tab, and wait for it."""
        tab = self.window.pages.open(name)
        assert isinstance(tab, kind)
        self.settle()
        return tab

    def tick(self, *names: str) -> None:
        """Tick only these bundled texts."""
        self.window.texts.tick_only([sample(name).key for name in names])
        self.settle()

    def click(self, widget: QWidget, at: QPoint | None = None) -> None:
        if at is None and isinstance(widget, QAbstractButton):
            at = QPoint(8, widget.height() // 2)  # A check box may be wider than what can be clicked.
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at or widget.rect().center())
        self.settle()

    def choose(self, segments: QTabBar, index: int) -> None:
        self.click(segments, segments.tabRect(index).center())

    def type(self, widget: QWidget, text: str) -> None:
        """Replace what an editor or a field holds, by typing."""
        QTest.keyClick(widget, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        QTest.keyClick(widget, Qt.Key.Key_Backspace)
        for character in text:
            key = Qt.Key.Key_Return if character == "\n" else Qt.Key.Key_unknown
            QApplication.sendEvent(
                widget, QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, character)
            )
        self.settle()

    def settle(self) -> None:
        """Wait for the background jobs. A tab that starts one after a pause needs `wait_until`."""
        self.wait_until(lambda: self.window.studio.jobs.idle, "the work to finish")

    def wait_until(self, condition: Callable[[], object], what: str, seconds: float = 60) -> None:
        deadline = time.monotonic() + seconds
        loop = QEventLoop()
        while True:
            QTimer.singleShot(2, loop.quit)
            loop.exec()
            if condition():
                return
            self.expect(time.monotonic() < deadline, f"waited too long for {what}")

    def expect(self, condition: object, complaint: str) -> None:
        if not condition:
            raise WrongAnswer(complaint)

    def expect_equal(self, found: object, wanted: object) -> None:
        self.expect(found == wanted, f"got {found!r}, not {wanted!r}")


@contextmanager
def scratch_window() -> Iterator[Driver]:
    """A window with a store of its own, so the user's data is left alone."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["MARKOV_STUDIO_DATA"] = folder
        store = Store.open()
        store.put("texts.ticked", [sample(FIRST).key])
        window = MainWindow(store)
        window.start([])
        try:
            yield Driver(window, Path(folder))
        finally:
            window.close()
            window.studio.jobs.close()
            window.studio.store.close()
