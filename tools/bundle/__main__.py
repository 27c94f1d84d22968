"""Fill `markov_gui/bundle`. `python -m tools.bundle RECIPE…` rebuilds some of it."""

import importlib
import pkgutil
import shutil
import sys
from collections.abc import Sequence

from markov_gui.core.bundle import BUNDLE
from tools.bundle import recipes
from tools.bundle.sources import DATA

_FIRST = ("texts", "english")
"""Any other recipe may read what these make."""


def copy_weights() -> None:
    shutil.copytree(DATA / "weights", BUNDLE / "weights", dirs_exist_ok=True)


def fill_bundle(only: Sequence[str] = ()) -> None:
    if not only and BUNDLE.exists():
        shutil.rmtree(BUNDLE)
    shutil.copytree(DATA.parent / "resources", BUNDLE, dirs_exist_ok=True)
    shutil.copy(DATA / "catalogue.toml", BUNDLE)
    copy_weights()
    names = [module.name for module in pkgutil.iter_modules(recipes.__path__)]
    for name in only or dict.fromkeys([*_FIRST, *names]):
        importlib.import_module(f"tools.bundle.recipes.{name}").build(BUNDLE)


if __name__ == "__main__":
    fill_bundle(sys.argv[1:])
