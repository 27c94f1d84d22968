"""Run every suite, or the named ones."""

import argparse
import importlib
import os
import pkgutil
from pathlib import Path

from benchmarks import suites
from benchmarks.harness import Report

# Installed programs, the peers among them, start from compiled modules.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
names = [module.name for module in pkgutil.iter_modules(suites.__path__)]
parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("suites", nargs="*", metavar="SUITE", help=", ".join(names))
parser.add_argument("--bible", type=Path, help="a text of about 4 MB (default: the bundled Bible)")
parser.add_argument("--novel", type=Path, help="a novel (default: a bundled one)")
parser.add_argument("--chinese", type=Path, help="a Chinese text (default: a synthetic one)")
parser.add_argument("--authors", type=Path, nargs="+", metavar="FILE", help="English books, one an author")
parser.add_argument("--sheets", type=Path, metavar="FOLDER", help="for a blind reader, and their marks")
modules = {name: importlib.import_module(f"benchmarks.suites.{name}") for name in names}
for module in modules.values():
    if hasattr(module, "add_options"):
        module.add_options(parser)
options = parser.parse_args()
if unknown := set(options.suites) - set(names):
    parser.error(f"no such suite: {', '.join(sorted(unknown))}")
for name in options.suites or names:
    modules[name].run(options, Report())
