import os

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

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
