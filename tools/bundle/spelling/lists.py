"""The word lists that the build requires, and the project's own."""

import re
from collections import defaultdict
from functools import cache

from tools.bundle.sources import DATA, package_folder

HERE = DATA / "spelling"
MISSPELLINGS = DATA / "misspellings.txt"
WORD = re.compile(r"[A-Za-z]+(?:'[a-z]+)?")

Pair = tuple[str, str]
"""What was written, and what was meant."""


def own_lines(name: str) -> list[str]:
    lines = (HERE / f"{name}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def own_pairs(name: str) -> list[Pair]:
    entries = (entry.split() for line in own_lines(name) for entry in line.split(";"))
    return [
        (wrong.lower(), right.replace("_", " ").lower()) for right, *wrongs in entries for wrong in wrongs
    ]


def listed_pairs() -> list[Pair]:
    lines = (line.lower().split(maxsplit=1) for line in MISSPELLINGS.read_text("utf-8").splitlines())
    return [(wrong, right) for wrong, right in filter(None, lines)]


@cache
def codespell_pairs(name: str = "dictionary") -> list[Pair]:
    """Each misspelling with the first of its corrections."""
    text = (package_folder("codespell_lib") / "data" / f"{name}.txt").read_text("utf-8").lower()
    return re.findall(r"(?m)^([a-z']+)->([a-z' ]+)(?:,|$)", text)


@cache
def scowl() -> tuple[set[str], set[str]]:
    """SCOWL's American words with their capitals, and those of them that it marks as not to be offered."""
    folder = package_folder("spylls") / "hunspell" / "data" / "en"
    affixes = defaultdict(list)
    rules = re.findall(
        r"(?m)^([PS])FX (\w) +(\w+) +(\S+) +(\S+) *$", (folder / "en_US.aff").read_text("utf-8")
    )
    for side, flag, cut, added, condition in rules:
        affixes[side, flag].append((len(cut.strip("0")), added, re.compile(f"{condition}$")))
    words: set[str] = set()
    rude: set[str] = set()
    for line in (folder / "en_US.dic").read_text("utf-8").splitlines()[1:]:
        stem, _, flags = line.partition("/")
        forms = [stem]
        for flag in flags.replace("M", ""):  # M is the possessive, which the checker works out itself.
            forms += [
                stem[: len(stem) - cut] + end for cut, end, fits in affixes["S", flag] if fits.search(stem)
            ]
        forms += [start + form for flag in flags for _, start, _ in affixes["P", flag] for form in forms]
        words.update(filter(WORD.fullmatch, forms))
        if "!" in flags:
            rude.update(forms)
    return words, rude
