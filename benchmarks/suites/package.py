"""The packaged app on Linux, as `scripts/package` left it: its size, its launch and its memory."""

import argparse
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.harness import Report, duration, peak_megabytes
from release.contents import APP, DIST, size

_WATCHED = 3.0


def run(options: argparse.Namespace, report: Report) -> None:
    if not (APP / "markov-gui").exists() or not shutil.which("Xvfb"):
        print("\nThe package: run scripts/package on Linux, and install Xvfb, to measure it.")
        return
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-fbdir", folder, "-noreset"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout is not None
            try:
                display = f":{server.stdout.readline().strip()}"
                launches = [_launch(display, Path(folder), str(n)) for n in range(5)]
            finally:
                server.terminate()
    largest = max(path.stat().st_size for path in DIST.iterdir() if path.is_file())
    report.table("The Linux package", "Unpacked", "Download", "Launch (median of 5)", "Peak memory")
    times, peaks = zip(*launches, strict=True)
    sizes = (f"{amount / 1e6:.0f} MB" for amount in (size(APP), largest))
    report.row(*sizes, duration(median(times)), f"{max(peaks):.0f} MB")


def _launch(display: str, folder: Path, user: str) -> tuple[float, float]:
    """Seconds until the screen last changed, by when the first passage and its gauge show; and memory."""
    screen = folder / "Xvfb_screen0"
    shown, start, changed = screen.read_bytes(), time.perf_counter(), float("nan")
    environment = {"DISPLAY": display, "MARKOV_STUDIO_DATA": str(folder / user)}
    with subprocess.Popen([APP / "markov-gui"], env=environment) as app:
        while (now := time.perf_counter() - start) < _WATCHED:
            if (frame := screen.read_bytes()) != shown:
                shown, changed = frame, now
            time.sleep(0.02)
        peak = peak_megabytes(app.pid)
        app.kill()
    return changed, peak
