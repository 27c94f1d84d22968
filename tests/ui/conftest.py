import pytest
from markov_gui.core.store import Store

from markov_gui.ui import files
from markov_gui.ui.studio import Studio


@pytest.fixture
def studio(qtbot, data_folder):
    """Shared state for one tab on its own. A thread that does not end fails the test."""
    studio = Studio(Store.open())
    yield studio
    assert studio.jobs.close()
    studio.store.close()


@pytest.fixture
def settle(qtbot, studio):
    """Wait until every background job has delivered its result."""
    return lambda: qtbot.waitUntil(lambda: studio.jobs.idle, timeout=60_000)


@pytest.fixture
def saved_file(tmp_path, monkeypatch):
    """The file that the user will pick in the next Save dialog."""
    path = tmp_path / "saved file"
    monkeypatch.setattr(files, "choose_path", lambda *_: path)
    return path
