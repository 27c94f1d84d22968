"""Which language some writing is in, by naive Bayes over each language's commonest words."""

import json
import re
from collections import Counter
from functools import cache

from markov_gui.core.bundle import BUNDLE
from markov_gui.core.text.characters import IDEOGRAPH_CLASS

_WORD = re.compile(rf"[{IDEOGRAPH_CLASS}]|(?:[^\W\d_{IDEOGRAPH_CLASS}]|[\u0900-\u0963])+")
"""Devanagari's vowel signs are not letters to a regular expression."""
_LEAD = 7.0
"""How far a language must lead the next, in nats, and by a fifth."""
_LEAST = 0.6
"""The evidence that it must have for each word of the writing."""


@cache
def _evidence() -> dict[str, dict[str, float]]:
    """For each language, how much likelier each of its commonest words is than a word that is not listed."""
    evidence: dict[str, dict[str, float]] = json.loads((BUNDLE / "languages.json").read_text("utf-8"))
    return evidence


def commonest_words(language: str) -> list[str]:
    """A few hundred, or none if it is not known."""
    return list(_evidence().get(language, ()))


def language_of(writing: str) -> str:
    """Its name in English, or nothing if that is unclear."""
    words = Counter(_WORD.findall(writing.casefold()))
    whole = words.total()
    (best, name), (second, _), *_ = sorted(
        (
            (sum(listed.get(word, 0) * min(count, 3 + whole // 20) for word, count in words.items()), name)
            for name, listed in _evidence().items()
        ),
        reverse=True,
    )
    return name if best - second > max(_LEAD, best / 5) and best > _LEAST * whole else ""
