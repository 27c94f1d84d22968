import functools
import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

from markov_gui.core.library.samples import sample
from markov_gui.core.text.corpus import Corpus

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # Off screen, Qt does not look for Windows' fonts.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%SystemRoot%\Fonts"))

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test, nor any process that it starts, touches the real user's store."""
    folder = tmp_path / "user data"
    monkeypatch.setenv("MARKOV_STUDIO_DATA", str(folder))
    return folder


@pytest.fixture(scope="session")
def books():
    """`books("hamlet", "bible")` is a corpus of bundled texts. Each is learnt once for all the tests."""
    read = functools.cache(lambda name: sample(name).read())
    return lambda *names: Corpus(tuple(map(read, names)))


@pytest.fixture
def textbook_table():
    """The rows of the 17-letter example at order 2, which the window and the command must both show."""
    return [
        "k-gram count a c g P(a) P(c) P(g)",
        "aa 2 1 0 1 1/2 0 1/2",
        "ag 5 3 0 2 3/5 0 2/5",
        "cg 1 1 0 0 1 0 0",
        "ga 5 1 0 4 1/5 0 4/5",
        "gc 1 0 0 1 0 0 1",
        "gg 3 1 1 1 1/3 1/3 1/3",
        "total 17 7 1 9",
    ]


@pytest.fixture(scope="session")
def qapp():
    """The app's own application object, which keeps garbage collection out of the workers."""
    from markov_gui.ui.application import create_application

    return create_application()


@pytest.fixture(autouse=True)
def collect_young_garbage():
    """The application object's collector runs on a timer, which short tests never reach."""
    yield
    gc.collect(1)
