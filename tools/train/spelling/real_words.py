"""Fitting the models of real words in the wrong place, on prose into which such errors have been put."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import numpy as np

from markov_gui.core.library.samples import sample
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.ngrams.loglinear import LogLinear
from markov_gui.core.spelling.context import stream_of
from markov_gui.core.spelling.lexicon import Lexicon
from markov_gui.core.spelling.neighbours import (
    CLASS_FEATURES,
    Alternatives,
    Neighbours,
    RoughFilter,
    alternative_features,
    class_fit,
)
from markov_gui.core.spelling.ranking import ContextScorer
from markov_gui.core.spelling.recognition import recognise
from markov_gui.core.spelling.weights import REAL_WORD, ROUGH_REAL_WORD
from markov_gui.core.spelling.words import find_words
from markov_gui.core.text.symbols import Ints
from tools.bundle import prose
from tools.bundle.spelling.lists import own_lines, own_pairs
from tools.bundle.spelling.neighbours import neighbours_of
from tools.train.loglinear import fit
from tools.train.spelling.inventing import Speller

# The chance that a word suffers each kind of error. A made-up slip counts only if it gives a real word.
_OFTEN, _SOMETIMES, _MADE_UP, _APOSTROPHE = 0.16, 0.05, 0.2, 0.25
_ROUGH_BAR = -5.0
_ROUGH_SHARE = 4
"""The rough model has few weights, so one text in this many is enough for it."""


@dataclass(frozen=True)
class _Spoilt:
    scorer: ContextScorer
    written: Ints
    meant: Ints


def real_word_models(
    lexicon: Lexicon, channel: Floats, speller: Speller, random: Random
) -> dict[str, LogLinear]:
    neighbours = neighbours_of(lexicon, channel)
    texts = list(_spoilt_texts(lexicon, neighbours, speller, random))
    cases = []
    for text in texts[::_ROUGH_SHARE]:
        alternatives = neighbours.alternatives(np.arange(len(text.written)), text.written)
        fits = (
            class_fit(text.scorer, alternatives.places, n)
            for n in (alternatives.meant, text.written[alternatives.places])
        )
        cases.append(
            (text, alternatives, alternatives.pair_features | dict(zip(CLASS_FEATURES, fits, strict=True)))
        )
    rough = _fitted(cases)
    rough_filter, cases = RoughFilter(neighbours, rough), []
    for text in texts:
        alternatives = rough_filter.doubtful(
            text.scorer, text.written, np.full(len(text.written), _ROUGH_BAR)
        )
        cases.append((text, alternatives, alternative_features(text.scorer, text.written, alternatives)))
    return {ROUGH_REAL_WORD: rough, REAL_WORD: _fitted(cases)}


def _texts() -> Iterator[str]:
    """None is in general English."""
    for _ in range(4):
        yield from ("\n".join(own_lines(name)) for name in ("stories", "compositions"))
    yield from prose.read("problemA/*", "problemB/*", "problemH/*", encoding="cp1252")
    yield from prose.read("russian_lit/Turgenev*")
    yield sample("bible").read().content[:50_000]


def _spoilt_texts(
    lexicon: Lexicon, neighbours: Neighbours, speller: Speller, random: Random
) -> Iterator[_Spoilt]:
    possible = set(zip(neighbours.written.tolist(), neighbours.meant.tolist(), strict=True))
    often, sometimes = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    for listed, name in ((often, "confusions"), (sometimes, "slips")):
        for wrong, right in own_pairs(name):
            listed[right].append(wrong)
    shares = np.exp(lexicon.surprisals[:, 1] / -10).tolist()

    def spoilt(number: int) -> int:
        word = lexicon.words[number]
        draw = random.random() * max(shares[number] / 1e-3, 1) ** 0.7  # The commonest words are best known.
        if (draw := draw - _OFTEN * (word in often)) < 0:
            wrong = random.choice(often[word])
        elif (draw := draw - _SOMETIMES * (word in sometimes)) < 0:
            wrong = random.choice(sometimes[word])
        elif "'" in word:
            wrong = word.replace("'", "") if draw < _APOSTROPHE else word
        elif draw < _MADE_UP and word:
            wrong = random.choice((speller.by_ear, speller.slip, speller.slip, speller.typo))(word)
        else:
            return number
        written = lexicon.numbers.get(wrong, number)
        return written if (written, number) in possible else number

    for text in _texts():
        found = recognise(words := find_words(text), lexicon)
        meant = found.numbers * ~found.unknown
        written = np.array([*map(spoilt, meant.tolist())])
        tokens = np.where((written != meant)[:, None], lexicon.tokens[written], found.tokens)
        yield _Spoilt(ContextScorer(lexicon, stream_of(words, tokens), written, None), written, meant)


def _fitted(cases: list[tuple[_Spoilt, Alternatives, dict[str, Floats]]]) -> LogLinear:
    """Each place chooses among its alternatives and, first, a row of zeros for the word as it was written."""
    rows, sizes, truths = [], [], []
    for text, alternatives, features in cases:
        _, firsts, owners, counts = np.unique(alternatives.places, True, True, True)
        right = np.flatnonzero(alternatives.meant == text.meant[alternatives.places])
        truth = np.zeros(len(firsts), int)
        truth[owners[right]] = right - firsts[owners[right]] + 1
        rows.append(np.insert(np.array([*features.values()], np.float32).T, firsts, 0, axis=0))
        sizes.append(counts + 1)
        truths.append(truth)
    names = list(cases[0][2])
    start = np.array([-4.0 * (name == "bias") for name in names])
    return fit(
        names, np.concatenate(rows), np.concatenate(sizes), np.concatenate(truths), ridge=3, start=start
    )
