"""Words as arrays of letters, and a rough key to how they sound."""

import re
from collections.abc import Sequence

import numpy as np

from markov_gui.core.text.symbols import Ints

LONGEST = 24
"""Longer words are neither suggested nor given suggestions."""
LETTERS = 32
SOUNDS = 64
SILENT = 1
"""Sound 0 and letter 0 lie beyond the ends of a word."""

ALPHABET = b"\0abcdefghijklmnopqrstuvwxyz' "
_CODES = np.full(256, len(ALPHABET), np.uint8)
_CODES[list(ALPHABET)] = range(len(ALPHABET))

_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"'", ""),
        (r"\n(?:[kgp]n)", "\nn"),
        (r"\nwr", "\nr"),
        (r"\nps", "\ns"),
        (r"mb\n", "m\n"),
        (r"(?<!\n)gh", ""),
        (r"ph|th|v", "f"),
        (r"sch", "sk"),
        (r"t?ch|sh|(?<!\n)(?:[tc]|ss?)i(?=[aou])|t(?=ure)", "C"),
        (r"c(?=[eiy])|z", "s"),
        (r"d?g(?=[eiy])|dg", "j"),
        (r"qu", "kw"),
        (r"[cq]", "k"),
        (r"x", "ks"),
        (r"(?<=[^aeiou\n])le\n", "al\n"),
        (r"(?<=[^\n]{2}[^aeiou\n])e(?=[sd]?\n)", ""),
        (r"(?<!\n)h", ""),
        (r"(?:[aeiou]|(?<!\n)y)(?:[aeiouy]|[wr](?![aeiouyr]))*", "a"),
    ]
]
_ALIKE = str.maketrans("bdgjCm", "ptkssn")
_DOUBLE = re.compile(r"(.)\1+")


def sound_keys(words: Sequence[str]) -> list[str]:
    """Keys that are equal or close for words that sound alike. Every run of vowels is "a", and b is p."""
    text = "\n" + "\n".join(words) + "\n"
    for pattern, replacement in _RULES:
        text = pattern.sub(replacement, text)
    return _DOUBLE.sub(r"\1", text.translate(_ALIKE)).split("\n")[1 : len(words) + 1]


def _packed(words: Sequence[str], width: int) -> Ints:
    lines = "\n".join(words).encode("ascii", "replace").split(b"\n")[: len(words)]
    return np.array(lines, f"S{width}").view(np.uint8).reshape(-1, width)


def initials_of(words: Sequence[str]) -> Ints:
    return _packed(words, 1)[:, 0]


def outlines_of(words: Sequence[str], keys: Sequence[str]) -> Ints:
    """For each word: its first character, its key's, its length and its key's."""
    lengths = (np.minimum([*map(len, column)], LONGEST) for column in (words, keys))
    return np.column_stack([initials_of(words), initials_of(keys), *lengths]).astype(np.uint8)


def letters_of(words: Sequence[str]) -> Ints:
    """One row of `LONGEST` letter codes for each folded word."""
    return _CODES.take(_packed(words, LONGEST))


def surroundings(letters: Ints) -> Ints:
    """Each letter with the one before it and the two after it, as one number."""
    padded = np.pad(letters, ((0, 0), (1, 2))).astype(np.intp)
    before, letter, after, next_but_one = padded[:, :-3], padded[:, 1:-2], padded[:, 2:-1], padded[:, 3:]
    return ((before * LETTERS + letter) * LETTERS + after) * LETTERS + next_but_one
