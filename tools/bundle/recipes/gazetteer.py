"""The world's names in groups: the towns of each country, and the given names and surnames of each locale."""

import gzip
import pkgutil
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path

from markov_gui.core.language.gazetteer import FILE
from tools.bundle.name_lists import largest_first

_FEWEST, _MOST = 100, 8000
_KINDS = ("first_names_female", "first_names_male", "last_names")


def build(bundle: Path) -> None:
    """A line for each group: its title, and then its words in no order."""
    lines = []
    for title, names in [*_towns(), *_people()]:
        words = [*dict.fromkeys(word for name in names for word in name.split() if word.isalpha())][:_MOST]
        random.Random(0).shuffle(words)
        if len(words) >= _FEWEST:
            lines.append(" ".join([title, *words]))
    (bundle / FILE).write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


def _towns() -> Iterable[tuple[str, list[str]]]:
    """Villages of under 1,000 people are left out, to fit and measure by."""
    countries = defaultdict[str, list[str]](list)
    for town in largest_first(1000):
        countries[town["countrycode"]] += filter(str.istitle, town["name"].replace("-", " ").split())
    return countries.items()


def _people() -> Iterator[tuple[str, list[str]]]:
    people = import_module("faker.providers.person")
    for locale in pkgutil.iter_modules(people.__path__):
        provider = import_module(f"{people.__name__}.{locale.name}").Provider
        for kind in _KINDS:
            if isinstance(names := vars(provider).get(kind), list | tuple | dict):
                yield f"{locale.name}.{kind}", sorted(names)
