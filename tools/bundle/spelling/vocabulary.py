"""Which words the checker accepts.

SCOWL's American list is the core, and knows which words are names. British forms are added by rule.
The larger lists add rarer words, except those that are more often a slip for a common word.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from markov_gui.core.spelling.sounds import LONGEST, sound_keys
from markov_gui.core.spelling.words import find_words, headword
from tools.bundle.frequencies import book_counts, modern_frequencies, speech_counts
from tools.bundle.prose import english_prose
from tools.bundle.spelling import lists

_TO_AMERICAN = [
    (r"([iy])s(?=e|ing|a[tb])", r"\1z"),
    (r"(?<=[a-z]{2})our", "or"),
    (r"(?<=[tb])re(s?)$", r"er\1"),
    (r"(?<=[a-z]{2}[aeio])ll(?=ed|ing|er|or|ous|ist)", "l"),
    (r"[ao]e(?=[a-z]{3})", "e"),
]
_COARSE = re.compile(r"(ass|arse|bitch|condom|crap|dick|penis|piss|porn|slut|tit|turd|whore)(e?s|ed|ing|y)?")
_COMMON = 25_000
_POSSESSIVE = 2e-7
_USED = 4
"""A word that the prose has this often, in small letters, is no slip."""


def american(word: str) -> str:
    for pattern, replacement in _TO_AMERICAN:
        word = re.sub(pattern, replacement, word)
    return word


def spelling_words() -> list[str]:
    """Every word that the checker accepts, folded. The word list of general English must hold them all."""
    return sorted(accepted_words()[0])


@cache
def accepted_words() -> tuple[dict[str, str], set[str]]:
    """The spelling of each word by its folded form, and the words that are never to be offered."""
    speech, books = speech_counts(), book_counts()
    prose = Counter(find_words("\n".join(english_prose())).spellings)
    core, rude = lists.scowl()
    wrong = {wrong for wrong, _ in lists.listed_pairs()}
    doubtful = {wrong for wrong, _ in lists.codespell_pairs()}
    doubtful.update(wrong for name in ("children", "adults") for wrong, _ in lists.own_pairs(name))
    others = {word for word in (*speech, *books) if word.isascii() and word.isalpha()} - doubtful - core
    british = {word for word in others if word in books and len(word) > 4 and american(word) in core}
    british.update(word for word, _ in lists.codespell_pairs("dictionary_en-GB_to_en-US"))
    ize = re.compile(r"(?<=[a-z]{2}[^se])iz(?=(?:e[sd]?|ers?|ing|ations?|able)$)")
    british.update({ize.sub("is", word) for word in core if word.islower()} - doubtful)
    own = [word for line in lists.own_lines("words") for word in line.split()]

    # Later spellings win: McCoy over MCCOY, and a plain word over a name.
    ordered = sorted({*core, *british, *own}, key=lambda word: (word.islower(), not word.isupper(), word))
    spellings = {word.lower(): word for word in ordered}
    common = sorted(spellings, key=lambda word: -books.get(word, 0) - 300 * speech.get(word, 0))[:_COMMON]
    rare = sorted(word for word in others if word not in spellings and len(word) > 4)
    used = {word for word in others if prose[word] >= _USED and len(word) > 3}
    extras = used | _unlike(rare, common)
    spellings.update((word, word) for word in sorted(extras))
    kept = {
        headword(word): shown
        for word, shown in spellings.items()
        if word not in wrong and len(word) <= LONGEST
    }
    obscure = {word for word in extras if word not in books}
    abbreviations = {word for word, shown in kept.items() if shown.isupper()} - {"i", "ok", "tv"}
    symbols = {word for word, shown in kept.items() if len(word) == 2 and shown.istitle()}  # Such as Tm.
    abbreviations |= symbols - {"mr", "ms", "dr", "st"}
    letters = {word for word in kept if len(word) == 1} - {"a", "i"}
    rude.update(filter(_COARSE.fullmatch, kept))
    # A common possessive is an entry of its own, so that it can be offered.
    for word, count in speech.items():
        if word.endswith("'s") and count > 300 and kept.get(word[:-2], "").islower():
            kept.setdefault(word, word)
    return kept, {word.lower() for word in rude} | obscure | abbreviations | letters


@cache
def recent_words() -> dict[str, str]:
    """More words to accept, by their folded forms: today's, and common possessives. General English
    need not have them, so they can grow without changing its counts."""
    entries = [word for line in lists.own_lines("recent") for word in line.split()]
    spellings = [form for entry in entries for form in (entry.removesuffix("/s"), entry.replace("/", ""))]
    accepted = accepted_words()[0]
    spellings += [
        word
        for word in modern_frequencies("large_en", _POSSESSIVE)
        if word.endswith("'s") and len(word) > 4 and accepted.get(word[:-2], "").islower() and word[-3] != "s"
    ]
    return {word.lower(): word for word in spellings if accepted.get(word.lower()) != word.lower()}


def shortenings(word: str) -> Iterable[str]:
    return (word[:n] + word[n + 1 :] for n in range(len(word) + 1))


def _unlike(words: list[str], common: list[str]) -> set[str]:
    """The words that are not one edit from a common word and, if short, do not sound like one."""
    near = {short for word in common for short in shortenings(word)}
    heard = set(sound_keys(common))
    return {
        word
        for word, key in zip(words, sound_keys(words), strict=True)
        if near.isdisjoint(shortenings(word)) and (len(word) > 8 or key not in heard)
    }
