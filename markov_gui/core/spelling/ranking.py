"""Weighing the candidates for each misspelling of a text, alone and then between its neighbours."""

from dataclasses import dataclass

import numpy as np

from markov_gui.core.spelling.candidates import Shortlists
from markov_gui.core.spelling.context import LIFTS, Pairs, lifts
from markov_gui.core.spelling.lexicon import NOTHING, Floats, Lexicon, table
from markov_gui.core.spelling.recognition import Recognised
from markov_gui.core.spelling.sounds import LETTERS, letters_of, surroundings
from markov_gui.core.spelling.words import BREAK, Words
from markov_gui.core.symbols import Ints
from markov_gui.core.tokens import Mask

SETTING = (*LIFTS, "used before", "in the ticked texts")
"""The features of a candidate that depend on the text. Their weights follow those of `FEATURES`."""


@dataclass(frozen=True)
class Weights:
    """What data/spelling/train.py learns."""

    channel: Floats
    alone: Floats
    """For a word with no neighbours, as in a list."""
    running: Floats
    mistaken: Floats
    """For the odds that an unknown word is a mistake rather than a name."""

    @staticmethod
    def learnt() -> "Weights":
        return Weights(*(table(f"{name}_weights") for name in ("channel", "alone", "running", "mistaken")))


def shares_of(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return shares


def chance_of(odds: Floats | float) -> Floats:
    """From the logarithm of the odds."""
    chance: Floats = (1 + np.tanh(np.divide(odds, 2))) / 2
    return chance


def strangeness(typed: list[str], alone: Floats) -> Floats:
    """The features for `Weights.mistaken`: how good the best candidate is, and how the word is built."""
    letters = np.pad(letters_of(typed), ((0, 0), (1, 0)))
    lengths = np.count_nonzero(letters, axis=1)
    within = np.arange(letters.shape[1]) <= lengths[:, None]
    odds = (table("letter_odds")[surroundings(letters) // LETTERS] * within).sum(axis=1, dtype=np.float32)
    return np.stack([alone[:, :-1].max(axis=1), odds, lengths, np.ones(len(typed))], axis=1)


def symbols_of(lexicon: Lexicon, numbers: Ints) -> Ints:
    """The two symbols of each candidate."""
    symbols = lexicon.symbols[numbers[..., 0]]
    split = numbers[..., 1] != NOTHING
    symbols[split, 1] = lexicon.symbols[numbers[split, 1], 0]
    return symbols


def in_company(words: Words, unknown: Mask, places: Ints) -> Mask:
    """Whether each of these words has a known word beside it on its line."""
    known = np.pad(~unknown, 1)
    joined = words.gaps & BREAK == 0
    beside: Mask = (known[places] & joined[places]) | (known[places + 2] & joined[places + 1])
    return beside


def setting_features(
    lexicon: Lexicon, around: Ints, numbers: Ints, used: Mask, ticked: Pairs | None
) -> Floats:
    symbols = symbols_of(lexicon, numbers)
    features = np.zeros((*used.shape, len(SETTING)), np.float32)
    features[..., : len(LIFTS)] = lifts(around[..., None], symbols, ticked)
    features[..., -2] = used & (numbers[..., 1] == NOTHING)
    if ticked:
        expected = ticked.singles[NOTHING] * np.exp(lexicon.rarity[numbers[..., 0], 2] / -10)
        single = (symbols[..., 0] == numbers[..., 0]) & (numbers[..., 1] == NOTHING)
        features[..., -1] = np.log(np.maximum(ticked.singles[symbols[..., 0]] / (expected + 1), 1)) * single
    features[:, -1] = 0
    return features


def guessed_symbols(
    lexicon: Lexicon, recognised: Recognised, places: Ints, shortlists: Shortlists, alone: Floats
) -> Ints:
    """The text's symbols, with each misspelling read as its likeliest word."""
    symbols = recognised.symbols.copy()
    best = shortlists.numbers[np.arange(len(places)), alone.argmax(axis=1)]
    symbols[places] = symbols_of(lexicon, best)
    return symbols
