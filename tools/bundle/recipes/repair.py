"""What finding damage reads: a scanner's confusions, and a long word list for each of a few languages."""

import lzma
import math
import re
import shutil
from collections import defaultdict
from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from markov_gui.core.repair.unmarked.vocabulary import SURPRISAL_STEP
from markov_gui.core.text.folding import unaccented
from tools.bundle.frequencies import modern_frequencies
from tools.bundle.language.word_list import english_lists
from tools.bundle.sources import DATA
from tools.bundle.spelling.lists import codespell_pairs

_LISTS = {
    "German": ("de", 110_000),
    "French": ("fr", 70_000),
    "Spanish": ("es", 70_000),
    "Italian": ("it", 60_000),
    "Portuguese": ("pt", 60_000),
    "Dutch": ("nl", 60_000),
}
"""wordfreq's name for each language, and how many words are kept. Those with more forms need more."""
_WORD = re.compile(r"[a-zß-öø-ÿœ]+(?:'(?:t|d|ll|re|ve|m))?")
_LEAST_SHARE = {1: 0, 2: 1e-5, 3: 2e-6, 4: 2e-7}
"""By length. Rarer short words are mostly abbreviations, and would pass for any misreading."""
_UNCOUNTED = 1e-8
"""The share of a dictionary's word that nobody counted."""
_CARELESS = 30
"""A word so many times rarer than its accented form is mostly that form, carelessly typed."""


def build(bundle: Path) -> None:
    folder = bundle / "repair"
    folder.mkdir(exist_ok=True)
    for name in ("scans.json", "look-alikes.txt"):
        shutil.copy(DATA / "repair" / name, folder)
    lists, wrong = english_lists(), {wrong for wrong, _ in codespell_pairs()}
    english = {word: share for word, share in _counted("en").items() if word not in wrong}
    english |= {
        word: max(lists.shares.get(word, 0), _UNCOUNTED) for word in lists.words if _WORD.fullmatch(word)
    }
    _write(folder / "English.txt.xz", english)
    for language, (code, size) in _LISTS.items():
        _write(folder / f"{language}.txt.xz", dict(islice(_with_their_accents(_counted(code)).items(), size)))


def _counted(code: str) -> dict[str, float]:
    return {
        word: share
        for word, share in modern_frequencies(f"large_{code}").items()
        if share >= _LEAST_SHARE.get(len(word), 0) and _WORD.fullmatch(word)
    }


def _with_their_accents(shares: Mapping[str, float]) -> dict[str, float]:
    """A word that may be a far commoner one, typed without its accents, is made rarer still."""
    careless = {
        bare
        for word, share in shares.items()
        if (bare := unaccented(word)) != word and share > _CARELESS * shares.get(bare, math.inf)
    }
    return {word: share / _CARELESS if word in careless else share for word, share in shares.items()}


def _write(path: Path, shares: Mapping[str, float]) -> None:
    """Line n has the words whose surprisal is n steps."""
    lines = defaultdict(list)
    for word in sorted(shares):
        lines[round(-math.log(shares[word]) / SURPRISAL_STEP)].append(word)
    path.write_bytes(lzma.compress("\n".join(" ".join(lines[n]) for n in range(max(lines) + 1)).encode()))
