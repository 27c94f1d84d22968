"""The window's memory at order 12 on a text at the limit, and after unticking that text. Linux only."""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks import inputs
from benchmarks.harness import Report, duration

_SIZE = 49_000_000

# A program of its own, so that its peak is its own. It uses only what release 1.0 has too.
_SESSION = """
import os, sys, time
from pathlib import Path
from markov_gui.selftest.driver import scratch_window
from markov_gui.ui.application import create_application

def megabytes(field):
    return int(Path("/proc/self/status").read_text().partition(field)[2].split()[0]) * 1024 / 1e6

def rest():
    for seconds in 1, 3:
        end = time.monotonic() + seconds
        driver.wait_until(lambda: time.monotonic() > end and studio.jobs.idle, "the work", 1800)

create_application()
with scratch_window() as driver:
    studio = driver.window.studio
    driver.settle()
    driver.window.texts.open_paths([Path(sys.argv[1])])
    rest()
    assert sum(len(text.content) for text in studio.corpus.texts) > 40_000_000
    studio.set_order(5)
    rest()
    start = time.process_time()
    studio.set_order(12)
    rest()
    print(megabytes("VmHWM:"), megabytes("VmRSS:"), time.process_time() - start)
    driver.tick("hamlet")
    rest()
    print(megabytes("VmRSS:"))
"""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--earlier", type=Path, help="a clone of another release, with its bundle, to compare"
    )


def run(options: argparse.Namespace, report: Report) -> None:
    if sys.platform != "linux":
        return
    report.table(
        "Order 12 on 49 million characters", "Text", "Code", "Peak", "Kept", "CPU time", "After unticking"
    )
    clones = {"This": Path(__file__).parents[2], **({"Earlier": options.earlier} if options.earlier else {})}
    makers: dict[str, Callable[[int], str]] = {
        "English": inputs.huge,
        "Shuffled words": _shuffled,
        "Chinese": _chinese_prose,
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.txt")
        for name, make in makers.items():
            path.write_text(make(_SIZE), "utf-8")
            for code, clone in clones.items():
                report.row(name, code, *measure(path, clone))


def _shuffled(size: int) -> str:
    """The same words in no order, which makes many more distinct grams."""
    words = inputs.huge(size).split(" ")
    random.Random(1).shuffle(words)
    return " ".join(words)


def _chinese_prose(size: int) -> str:
    """In paragraphs, or else the window would take it for a list, and learn no letters."""
    return inputs.made_up_chinese(size).replace("\n", "、").replace("。。", "。\n")


def measure(path: Path, clone: Path) -> list[str]:
    settings = os.environ | {"PYTHONPATH": str(clone), "QT_QPA_PLATFORM": "offscreen"}
    output = subprocess.check_output([sys.executable, "-c", _SESSION, path], cwd=clone, env=settings)
    peak, kept, time, after = map(float, output.split())
    return [f"{peak:,.0f} MB", f"{kept:,.0f} MB", duration(time), f"{after:,.0f} MB"]
