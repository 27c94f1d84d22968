"""Freeing memory, from the window's thread."""

import ctypes
import gc
import sys

from PySide6.QtCore import QObject, QTimer

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def start_housekeeping(parent: QObject) -> None:
    gc.disable()  # A collection in a worker could finalise a widget there, so only this thread collects.
    timer = QTimer(parent, interval=2000)
    timer.timeout.connect(_collect_garbage)
    if sys.platform == "linux" and hasattr(glibc := ctypes.CDLL(None), "malloc_trim"):
        # Left alone, glibc keeps freed blocks of up to 32 MB: a gigabyte in all, after a large text.
        glibc.mallopt(_M_MMAP_THRESHOLD, 4 << 20)
        glibc.mallopt(_M_TRIM_THRESHOLD, 16 << 20)
        timer.timeout.connect(lambda: glibc.malloc_trim(0))
    timer.start()


def _collect_garbage() -> None:
    """Collect the oldest generation that is due, by the interpreter's own thresholds."""
    due = [count > threshold for count, threshold in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    gc.collect(2 if due[2] else 1 if due[1] else 0)
