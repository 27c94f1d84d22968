"""Fit every weight in `data` again, from the build requirements alone; or only the named models."""

import subprocess
import sys
from collections.abc import Sequence

from tools.bundle.__main__ import copy_weights, fill_bundle

MODELS = ("repair", "segmentation", "unmarked", "spelling", "joins", "verses", "names")


def main(names: Sequence[str]) -> None:
    if not set(names) <= set(MODELS):  # Before the bundle is emptied, which takes minutes to make good.
        sys.exit(f"Usage: python -m tools.train [MODEL…], where each is one of {', '.join(MODELS)}.")
    fill_bundle()
    for name in names or MODELS:
        # A model may build on those before it, so each has a new process that reads their new weights.
        subprocess.run([sys.executable, "-c", f"from tools.train.{name} import train; train()"], check=True)
        copy_weights()
    fill_bundle()


if __name__ == "__main__":
    main(sys.argv[1:])
