"""`markov-gui --self-test`: each module here has a `check` that works one feature of the real window."""

import importlib
import os
import sys
import tempfile
import traceback
from pathlib import Path

CHECKS = ("generate", "table", "repair", "spelling", "concordance", "play", "reading")


def run() -> int:
    """Run every check with a store of its own, so the user's data is left alone. Returns the exit status."""
    from markov_gui.core.store import Store
    from markov_gui.selftest.driver import Driver
    from markov_gui.ui.window import MainWindow

    errors: list[BaseException] = []
    sys.excepthook = lambda kind, error, trace: errors.append(error)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["MARKOV_STUDIO_DATA"] = folder
        window = MainWindow(Store.open())
        window.start([])
        driver = Driver(window, Path(folder))
        for name in CHECKS:
            before = len(errors)
            try:
                driver.settle()
                importlib.import_module(f"{__name__}.{name}").check(driver)
            except Exception as error:
                errors.append(error)
            print(f"{name}: {'ok' if len(errors) == before else 'FAILED'}", flush=True)
        window.close()
        window.studio.jobs.close()
        window.studio.store.close()
    for failure in errors:
        print("".join(traceback.format_exception(failure)), file=sys.stderr)
    return int(bool(errors))
