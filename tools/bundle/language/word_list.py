"""The English words that are known apart from the prose."""

import math
import re
from functools import cache

from tools.bundle.frequencies import book_counts, book_pair_counts, modern_frequencies
from tools.bundle.language.models import Lists
from tools.bundle.language.sphinx import sphinx_model
from tools.bundle.spelling.lists import codespell_pairs, scowl
from tools.bundle.spelling.vocabulary import spelling_words

_MODERN_WORD = re.compile(r"[a-z]{4,}|[a-z]+'(?:t|d|ll|re|ve|m)")
"""Shorter ones that no dictionary has are mostly abbreviations."""
_LEAST_MODERN_SHARE = 3e-7
"""Below this, misspellings and other languages crowd in."""


@cache
def english_lists() -> Lists:
    counts, modern = book_counts(), modern_frequencies()
    total = sum(counts.values())
    printed = {word: count / total for word, count in counts.items()}
    wrong = {wrong for wrong, _ in codespell_pairs()}
    common = (word for word, share in modern.items() if share >= _LEAST_MODERN_SHARE and word not in wrong)
    words = [*printed, *filter(_MODERN_WORD.fullmatch, common), *spelling_words()]
    shares = modern | {word: (share + modern.get(word, 0)) / 2 for word, share in printed.items()}

    pairs = book_pair_counts()
    total = sum(count for *_, count in pairs)
    pmi = [
        (left, right, math.log(count / total / printed[left] / printed[right]))
        for left, right, count in pairs
        if left in printed and right in printed
    ]
    dictionary, _ = scowl()
    never_names = {word for word in dictionary if word.capitalize() not in dictionary}
    return Lists(words, shares, pmi, sphinx_model(), never_names)
