"""How well a new word would pass for one of a list's own: a logistic model, fitted to ratings."""

import re
from collections.abc import Iterator, Sequence
from math import log1p

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from markov_gui.core.bundle import BUNDLE
from markov_gui.core.generate.forms.names.morphology import END, START, Morphology, is_everyday, read
from markov_gui.core.language import english
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.ngrams.loglinear import Features, LogLinear, load_weights
from markov_gui.core.ngrams.mixture import mix
from markov_gui.core.text.folding import unaccented
from markov_gui.core.text.symbols import code_points

WEIGHTS = "names.json"

_FAULTS = {"everyday word": 4, "strange cluster": 4, "stutter": 2, "a letter from a real one": 1}
"""Further costs. Readers let some of these pass, but one of them spoils a list of new names."""
_MEANING = 8
"""The cost of a word that already means something, however rare it is: Angina is no name for a girl."""
_ODDEST = 8
"""A letter's surprisal counts up to this, so that one rare accent does not outweigh all else."""
_FREQUENT = 13
"""A surprisal: about two uses in a million words."""
_CLUSTER = re.compile(f"{START}?(?:[aeiouy]+|[b-df-hj-np-tv-xz]+){END}?")
_VOWELS = re.compile("[aeiouy]+")
_STUTTER = re.compile(r"(..)\1|(...).*\2|(.)\3\3")


def forecast() -> LogLinear:
    return load_weights(BUNDLE / "weights" / WEIGHTS)["passes"]


def log_odds(words: Sequence[str], morphology: Morphology) -> Floats:
    if not words:
        return np.zeros(0)
    found = features(words, morphology)
    faults = sum(weight * found[name] for name, weight in _FAULTS.items())
    meaningful = english().never_names.take(english().find([word.lower() for word in words]))
    odds: Floats = forecast().score(found) - faults - _MEANING * meaningful
    return odds


def features(words: Sequence[str], morphology: Morphology) -> Features:
    words = [word.lower() for word in words]
    rows = [dict(_parts(word, morphology)) for word in words]
    parts = {name: np.array([row[name] for row in rows], np.float32) for name in rows[0]}
    return {"bias": np.ones(len(words)), **dict(_letters(words, morphology)), **parts}


def _letters(words: Sequence[str], morphology: Morphology) -> Iterator[tuple[str, Floats]]:
    """Each model reads both ways, since a word must end as well as it begins."""
    sizes = np.array([len(word) + 1 for word in words])
    firsts, lasts = sizes.cumsum() - sizes, sizes.cumsum() - 1
    likeness = morphology.likeness
    usual = np.median([*map(len, morphology.own)]) + 1
    yield "likeness", np.full(len(words), likeness)
    yield "length", sizes / 10
    yield "longer than is usual", np.maximum(0, sizes - usual) / 4
    yield "shorter than is usual", np.maximum(0, usual - sizes) / 4
    latin = 2 * sum(map(str.isascii, morphology.own)) > len(morphology.own)
    yield "latin", np.full(len(words), latin)
    for way, step in (("forwards", 1), ("backwards", -1)):
        turned = [word[::step] for word in words]
        own, wide = (read(morphology.model(wide, step < 0), turned) for wide in (False, True))
        symbols = code_points("".join(f"{START} {word} " for word in turned))
        general = (english().letters if step > 0 else english().backwards).read(symbols).surprisals
        general = np.delete(general, (firsts + 2 * np.arange(len(words)))[:, None] + np.arange(2))
        general[firsts] = 0
        for name, surprisals in (
            ("the list", own),
            ("all known words", mix([own, wide], [1 - likeness, likeness])),
            ("English", general * latin),
        ):
            surprisals = np.minimum(surprisals, _ODDEST)
            yield f"{name}, {way}: mean", np.add.reduceat(surprisals, firsts) / sizes
            yield f"{name}, {way}: worst letter", np.maximum.reduceat(surprisals, firsts) / 2
            yield f"{name}, {way}: last letters", (surprisals[lasts] + surprisals[lasts - 1]) / 2
    language = english()
    numbers = language.find(words)
    lower, capital = language.casing[:, numbers]
    frequent = (capital == 0) & (language.surprisals[numbers] < _FREQUENT)
    yield "everyday word", (numbers > 0) & ((lower > capital) | frequent)
    yield "rare word", (numbers > 0) & (capital == 0)
    own_words = [word.lower() for word in morphology.own]
    nearest = cdist(words, own_words, scorer=Levenshtein.distance, score_cutoff=3, dtype=np.uint8).min(axis=1)
    yield "a letter from a real one", (nearest == 1) * np.minimum(sizes, 10) / 10
    yield "share of letters from a real one", nearest / sizes


def _parts(word: str, morphology: Morphology) -> Iterator[tuple[str, float]]:
    """What it shares with real words at each end, and how well it parts into a stem and an ending."""
    size, heads, tails = len(word), morphology.heads, morphology.tails
    head = next((n for n in range(size, 0, -1) if word[:n] in heads), 0)
    tail = next((n for n in range(size, 0, -1) if word[-n:] in tails), 0)
    yield "real head", head / size
    yield "head and tail overlap", min(max(head + tail - size, -1), 4) / 2
    yield "words with its head", log1p(heads[word[:head]]) / 2
    yield "words with its tail", log1p(tails[word[size - tail :]]) / 2
    yield "head of one word alone", sum(heads[word[:n]] == 1 for n in range(4, head + 1)) / 2
    yield "tail of one word alone", sum(tails[word[-n:]] == 1 for n in range(4, tail + 1)) / 2
    yield "a real one cut short", head == size
    yield "a real one beheaded", tail == size
    yield "a real one drawn out", any(word[:n] in morphology.known for n in range(5, min(head + 1, size)))

    def merit(cut: int) -> float:
        stem, ending = word[:cut], word[cut:]
        real = stem in morphology.stems or is_everyday(stem)
        return log1p(morphology.endings[ending]) * min(size - cut, 4) * (1 + real)

    cut = max(range(2, size - 1), key=merit, default=size)
    stem, ending = word[:cut], word[cut:]
    old = morphology.stems.get(stem, ())
    uses = log1p(morphology.endings[ending])
    yield "uses of its ending", uses / 2
    yield "share of its ending", log1p(morphology.endings[ending] * 1000 / len(morphology.known)) / 2
    yield "letters before its ending", log1p(morphology.predecessors[ending]) / 2
    yield "length of its ending", min(len(ending), 5) / 2 * (uses > 0)
    yield "endings of its stem", log1p(len(old))
    yield "its stem had such an ending", any(one[0] == ending[0] for one in old if ending)
    yield "stems that take both endings", log1p(sum(morphology.alternations[one, ending] for one in old))
    yield "its ending after those two letters", log1p(tails[stem[-2:] + ending]) / 2
    yield "letters after its stem", log1p(morphology.successors[stem]) / 2
    yield "long stem", max(0, cut - 4) / 2
    yield "stem is a word", is_everyday(stem)
    yield "both are words", is_everyday(stem) and is_everyday(ending)
    yield "a letter twice at the join", stem[-1:] == ending[:1]
    yield "stutter", bool(_STUTTER.search(word))
    plain = unaccented(word)
    syllables = len(_VOWELS.findall(plain))
    yield "one syllable", syllables == 1
    yield "syllables", syllables / 2
    yield "strange cluster", not _real_clusters(morphology).issuperset(clusters(plain))


def clusters(word: str) -> list[str]:
    """Its runs of Latin consonants and of vowels. Those at its ends are marked so."""
    return _CLUSTER.findall(f"{START}{word}{END}")


def _real_clusters(morphology: Morphology) -> set[str]:
    return morphology.memo.get(
        "clusters", lambda: {one for word in morphology.known for one in clusters(unaccented(word))}
    )
