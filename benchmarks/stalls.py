"""How long the window takes to answer, and the longest time for which it could not."""

import gc
import os
import time
from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from markov_gui.ui.application import create_application


def application() -> QApplication:
    """The real application object, off screen unless a platform was asked for."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")  # Off screen, Qt grumbles.
    app = create_application()
    gc.freeze()  # As the app does. A collection would otherwise walk all that the peers have imported.
    return app


def watch(action: Callable[[], object], finished: Callable[[], bool]) -> tuple[float, float]:
    """Seconds from `action` until `finished`, and the longest gap between ticks of a 1 ms timer."""
    loop = QEventLoop()
    ticks = [time.perf_counter()]

    def tick() -> None:
        ticks.append(time.perf_counter())
        if finished():
            loop.quit()

    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    action()
    timer.start()
    loop.exec()
    timer.stop()
    QApplication.processEvents()  # The paint that shows the result counts too.
    ticks.append(time.perf_counter())
    return ticks[-1] - ticks[0], max(after - before for before, after in pairwise(ticks))
