import subprocess
import sys
import threading

import pytest

from markov_gui.ui import crashes


@pytest.fixture
def shown(qtbot, monkeypatch):
    for owner in (sys, threading):
        monkeypatch.setattr(owner, "excepthook", owner.excepthook)
    monkeypatch.setattr(sys, "stderr", None)
    words = []
    crashes.install(lambda said: words.append((said, threading.current_thread())))
    return words


def test_an_error_in_any_thread_is_logged_and_shown_in_the_windows(qtbot, shown, data_folder):
    thread = threading.Thread(target=lambda: 1 / 0)
    thread.start()
    thread.join()
    qtbot.waitUntil(lambda: bool(shown))
    [(said, where)] = shown
    assert where is threading.main_thread()
    assert str(data_folder / "errors.log") in said
    assert "ZeroDivisionError" in (data_folder / "errors.log").read_text()


def test_an_error_is_shown_even_if_it_cannot_be_logged(qtbot, shown, data_folder):
    data_folder.write_text("a file is in the way")
    sys.excepthook(KeyError, KeyError("x"), None)
    qtbot.waitUntil(lambda: bool(shown))
    assert "could not be written" in shown[0][0]


def test_closing_on_a_chat_raises_nothing():
    program = """
from markov_gui.selftest.driver import scratch_window
from markov_gui.ui.application import create_application
create_application()
with scratch_window() as driver:
    driver.tick("group-chat")
    assert driver.window.pages.current.page.speakers
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert "Traceback" not in ended.stderr
