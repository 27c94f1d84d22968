"""Which sound each letter of a word makes, found by aligning spellings with pronunciations."""

from collections.abc import Sequence

import numpy as np

from markov_gui.core.spelling.channel import ADD, CHANGE, DROP, EDITS, IMPOSSIBLE, SWAP
from markov_gui.core.spelling.sounds import (
    ALPHABET,
    LETTERS,
    LONGEST,
    SILENT,
    SOUNDS,
    letters_of,
    surroundings,
)
from markov_gui.core.text.symbols import Ints
from tools.bundle.frequencies import pronunciations
from tools.bundle.spelling.phones import PHONES, VOWELS
from tools.bundle.spelling.tracing import traced

_CODES = {name: code for code, name in enumerate(PHONES, SILENT + 1)}
_CODES |= {f"{vowel}2": _CODES[f"{vowel}1"] for vowel in VOWELS}
_UNWRITTEN = -6.0
"""The score of a sound with no letter of its own, such as the second of those of x."""
_ROUNDS = 5
_BATCH = 2000


def letter_sounds(words: Sequence[str]) -> tuple[Ints, Ints]:
    """The sound of each letter of each word, and the usual sound of a letter in each of its surroundings."""
    spoken = pronunciations()
    letters = letters_of(words)
    rows = np.array([n for n, word in enumerate(words) if 0 < len(spoken.get(word, ())) <= LONGEST])
    phones = np.zeros((len(words), LONGEST), np.uint8)
    for row in rows.tolist():
        phones[row, : len(spoken[words[row]])] = [_CODES[name] for name in spoken[words[row]]]
    rows = rows[np.argsort(np.count_nonzero(letters[rows], axis=1), kind="stable")]

    sounds, sample = phones.copy(), rows[::10]  # At first, the nth letter makes the nth sound.
    for turn in range(_ROUNDS):
        counts = _tally(letters[sample], sounds[sample], LETTERS) + 0.01
        counts[:, SILENT] += 0.02 * counts.sum(axis=1)
        odds = np.log(counts / counts.sum(axis=1, keepdims=True))
        chosen = rows if turn == _ROUNDS - 1 else sample
        for batch in np.array_split(chosen, len(chosen) // _BATCH + 1):
            sounds[batch] = _aligned(letters[batch], phones[batch], odds)
    hard = np.isin(sounds, [_CODES[name] for name in "KGS"])
    sounds[(letters == ALPHABET.index(b"x")) & hard] = _CODES["KS"]

    usual = _usual_sounds(surroundings(letters[rows]), sounds[rows])
    guessed = usual[surroundings(letters)]
    guessed[rows] = sounds[rows]
    return guessed, usual


def _tally(keys: Ints, sounds: Ints, size: int) -> Ints:
    cells = keys[sounds > 0].astype(np.intp) * SOUNDS + sounds[sounds > 0]
    return np.bincount(cells, minlength=size * SOUNDS).reshape(size, SOUNDS)


def _aligned(letters: Ints, phones: Ints, odds: np.ndarray) -> Ints:
    lengths = [np.count_nonzero(side, axis=1) for side in (letters, phones)]
    letter, phone = (
        np.pad(side.T[: length.max()], ((1, 0), (0, 0)))
        for side, length in zip((letters, phones), lengths, strict=True)
    )
    scores = np.empty((len(EDITS), len(letter), *phone.shape), np.float32)
    scores[CHANGE] = odds[letter[:, None], phone]
    # Of two letters that share a sound, the first has it.
    scores[DROP] = (odds[letter, SILENT] + 0.001 * np.arange(len(letter))[:, None])[:, None]
    scores[ADD], scores[SWAP] = _UNWRITTEN, IMPOSSIBLE
    _, steps = traced(scores, *lengths)
    _, i, j, pair = steps[:, steps[0] == CHANGE]
    sounds = np.where(letters > 0, SILENT, 0)
    sounds[pair, i - 1] = phone[j, pair]
    return sounds


def _usual_sounds(places: Ints, sounds: Ints) -> Ints:
    """Surroundings that no word has fall back on fewer of their letters."""
    everywhere = np.arange(LETTERS**4).reshape((LETTERS,) * 4)
    usual = np.zeros(everywhere.shape, np.uint8)
    letter, pair, triple = everywhere[:1, :, :1, :1], everywhere[:1, :, :, :1], everywhere[..., :1]
    for view in (letter, pair, triple, everywhere):
        keys = np.broadcast_to(view, usual.shape)
        seen, numbers = np.unique(keys.ravel()[places[sounds > 0]], return_inverse=True)
        commonest = np.zeros(usual.size, np.uint8)
        commonest[seen] = _tally(numbers, sounds[sounds > 0], len(seen)).argmax(axis=1)
        usual = np.where(commonest[keys] > 0, commonest[keys], usual)
    return usual.ravel()
