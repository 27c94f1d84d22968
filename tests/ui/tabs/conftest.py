import shutil

import pytest
from PySide6.QtCore import QTimer

from markov_gui.ui.drafts import Keeper


@pytest.fixture
def relaunch(launch, qtbot, data_folder, monkeypatch):
    """Quit and launch again. If `killed`, launch instead on what was on disk without any closing."""

    def relaunch(driver, killed):
        if killed:
            timers = [keeper.findChild(QTimer) for keeper in driver.window.findChildren(Keeper)]
            qtbot.waitUntil(lambda: not any(timer.isActive() for timer in timers))
            left = shutil.copytree(
                data_folder, data_folder.with_name("left"), ignore=shutil.ignore_patterns("*-shm")
            )
            monkeypatch.setenv("MARKOV_STUDIO_DATA", str(left))
        driver.window.close()
        return launch()

    return relaunch


@pytest.fixture
def tab(open_tab):
    """For a module whose `open_tab` shows one tab on its own."""
    return open_tab()
