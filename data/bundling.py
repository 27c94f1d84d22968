"""Fill `markov_gui/bundle`. `python -m data.bundling RECIPE…` rebuilds some of it."""

import importlib
import pkgutil
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from data import recipes
from markov_gui.core.bundle import BUNDLE

DATA = Path(__file__).parent


def fill_bundle(only: Sequence[str] = ()) -> None:
    if not only and BUNDLE.exists():
        shutil.rmtree(BUNDLE)
    shutil.copytree(DATA.parent / "resources", BUNDLE, dirs_exist_ok=True)
    shutil.copy(DATA / "catalogue.toml", BUNDLE)
    # Any recipe may read the bundled texts, so they come first.
    names = sorted((module.name for module in pkgutil.iter_modules(recipes.__path__)), key="texts".__ne__)
    for name in only or names:
        importlib.import_module(f"data.recipes.{name}").build(BUNDLE)


if __name__ == "__main__":
    fill_bundle(sys.argv[1:])
