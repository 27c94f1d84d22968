"""How much words are used outside the lexicon: in English as people write it, and in other languages."""

import math
import re
from collections import Counter
from functools import cache

import numpy as np

from markov_gui.core.spelling.lexicon import CAPITAL, Lexicon, fingerprints
from markov_gui.core.spelling.usage import IN_DICTIONARY, UNSEEN
from markov_gui.core.spelling.words import headword
from markov_gui.core.text.symbols import Ints
from tools.bundle import prose
from tools.bundle.frequencies import modern_frequencies
from tools.bundle.spelling.tables import keyed
from tools.bundle.spelling.wider_lists import larger_dictionary

_LANGUAGES = {
    **dict.fromkeys(("de", "es", "fr", "it", "nl", "pt"), 3e-6),
    **dict.fromkeys(("ca", "cs", "da", "fi", "fil", "hu", "id", "nb", "pl", "ro", "sv", "tr"), 3e-5),
}
"""With the share of the rarest word that is kept."""
_PLAIN = re.compile(r"[a-z']{2,}")


@cache
def _foreign_surprisals() -> dict[str, float]:
    latin = Counter(re.findall("[a-z]+", " ".join(prose.read("problemL/*", encoding="latin-1")).lower()))
    total = latin.total()
    shares = {word: count / total for word, count in latin.items()}
    for language, least in _LANGUAGES.items():
        for spelling, share in modern_frequencies(f"small_{language}", least).items():
            word = spelling if spelling.isascii() else headword(spelling)
            shares[word] = max(share, shares.get(word, 0))
    return {word: -math.log(share) for word, share in shares.items()}


def usage(lexicon: Lexicon) -> Ints:
    """As `usage.usage_of` reads it."""
    values = Counter(dict.fromkeys(larger_dictionary(), IN_DICTIONARY))
    values.update(
        {word: round(-10 * math.log(share)) for word, share in modern_frequencies("large_en").items()}
    )
    values.update({word: round(10 * surprisal) << 8 for word, surprisal in _foreign_surprisals().items()})
    # The lexicon has "DE" and "Tm", which say nothing of "de" and "tm".
    plain = {word for word, n in lexicon.numbers.items() if len(word) > 3 or not lexicon.flags[n] & CAPITAL}
    words = [word for word in values if word not in plain and _PLAIN.fullmatch(word)]
    return keyed(
        dict(zip(fingerprints(words).tolist(), map(values.__getitem__, words), strict=True)), np.uint32
    )


def foreignness(lexicon: Lexicon) -> Ints:
    """In tenths of a nat, the odds that each word is foreign rather than English. A last 0 is for others."""
    foreign = np.array([_foreign_surprisals().get(word, UNSEEN - 4) for word in lexicon.words])
    odds = lexicon.surprisals[:, 1].clip(max=140) - 10 * foreign - 5
    odds[0] = 0
    return np.append(odds.clip(-100, 100), 0).astype(np.int8)
