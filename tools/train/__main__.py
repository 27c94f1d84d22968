"""Fit every weight in `data` again, from the build requirements alone; or only the named models."""

import importlib
import sys

from tools.bundle.__main__ import fill_bundle

MODELS = ("repair", "unmarked", "spelling", "joins", "verses", "names")

if __name__ == "__main__":
    fill_bundle()
    for name in sys.argv[1:] or MODELS:
        importlib.import_module(f"tools.train.{name}").train()
    fill_bundle()
