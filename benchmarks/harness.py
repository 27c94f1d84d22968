"""What the benchmarks share: inputs, timing and the report.

A suite is a module with `run(options, report)`. It may also have `add_options(parser)`.
"""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

MARKOV = [sys.executable, "-m", "markov_gui.cli"]


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The best of several runs: other load on the machine only ever adds time."""
    best = float("inf")
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        best = min(best, time.perf_counter() - start)
        del result
    return best


def process_seconds(command: Sequence[object], stdin: bytes = b"", repeats: int = 3) -> float:
    words = list(map(str, command))
    return seconds(lambda: subprocess.run(words, input=stdin, stdout=subprocess.DEVNULL, check=True), repeats)


class Report:
    """Prints Markdown tables, a row at a time."""

    def table(self, title: str, *headings: str) -> None:
        print(f"\n### {title}\n")
        self.row(*headings)
        self.row(*["---"] * len(headings))

    def row(self, *cells: object) -> None:
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)

    def race(self, job: str, ours: float, peer: str, theirs: float) -> None:
        """A row of a table with the headings `RACE`."""
        self.row(job, duration(ours), peer, duration(theirs), f"{theirs / ours:.1f}×")


RACE = ("Job", "Markov Studio", "Peer", "Peer's time", "Ratio")


def duration(time: float) -> str:
    if time >= 1:
        return f"{time:.2f} s"
    return f"{time * 1000:.0f} ms" if time >= 0.01 else f"{time * 1000:.2g} ms"


def peak_megabytes(process: int) -> float:
    """The most memory that a running process has held so far. Linux only."""
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
