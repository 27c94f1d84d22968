"""When two spellings count as the same word."""

import re
import unicodedata
from enum import Enum

APOSTROPHES = "'’‘ʼ‛＇`´"
HYPHENS = "-‐‑"
INVISIBLE = "\u00ad\u200c\u200d\u200e\u200f\u2060\ufeff" + "".join(map(chr, range(0xFE00, 0xFE10)))
"""Soft hyphens, joiners, direction marks and variation selectors: they shape a word but do not spell it."""

_INVISIBLE = re.compile(f"[{INVISIBLE}]")


class Matching(Enum):
    LOOSE = "loose"
    """Words are runs of letters and digits. Case, invisible characters and accents' encoding are ignored."""
    CASED = "cased"
    """As `LOOSE`, but capitals count."""
    EXACT = "exact"
    """The textbook's: a word is whatever lies between white space, and it must be the very same."""

    def key(self, word: str) -> str:
        """What all the spellings that count as this word have in common."""
        if self is Matching.EXACT:
            return word
        return folded(word) if self is Matching.LOOSE else plain(word)


def plain(word: str) -> str:
    """The word without invisible characters, and with its accents composed."""
    return word if word.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", word))


def folded(word: str) -> str:
    """The plain word without case: ß is ss, and İ is i, where Unicode would leave it a second dot."""
    if word.isascii():
        return word.lower()
    caseless = unicodedata.normalize("NFD", plain(word)).casefold()
    return unicodedata.normalize("NFC", caseless.replace("i\u0307", "i"))


def unaccented(word: str) -> str:
    if word.isascii():
        return word
    return "".join(part for part in unicodedata.normalize("NFD", word) if not unicodedata.combining(part))
