import subprocess
import sys

import pytest


@pytest.fixture
def markov():
    """Run the command as a process: `markov("count", 2, stdin="abc")`."""

    def run(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        command = [sys.executable, "-m", "markov_gui.cli", *map(str, arguments)]
        result = subprocess.run(command, input=data, capture_output=True, timeout=120)
        out, err = (stream.decode().replace("\r\n", "\n") for stream in (result.stdout, result.stderr))
        return subprocess.CompletedProcess(command, result.returncode, out, err)

    return run
