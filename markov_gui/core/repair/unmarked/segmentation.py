"""Where the words of a page without spaces probably begin, by the forward-backward algorithm over words."""

import math
import re

import numpy as np

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.repair.unmarked.vocabulary import SPELLING_WIDTH, Vocabulary
from markov_gui.core.text.symbols import code_points

_LONGEST = 22
_RUN = re.compile(r"[^\W\d_]{2,}")
_ENDINGS = {"s": 5.0, "t": 0.0, "d": 0.0, "m": 0.0, "ll": 0.0, "re": 0.0, "ve": 0.0}
"""Each may have lost the apostrophe before it. The list has no possessives, so that one has a surprisal."""


def boundary_odds(plain: str, vocabulary: Vocabulary) -> Floats:
    """For each character, the log-odds that a word begins there. It is 0 except after a letter."""
    odds = np.zeros(len(plain), np.float32)
    lower = "".join(c.lower()[0] for c in plain)
    unknown = _unknown_surprisals(lower, vocabulary)
    for run in _RUN.finditer(lower):
        letters, size = run[0], len(run[0])
        surprisals = unknown[run.start() : run.end()]
        for start in range(size):
            for length in range(1, min(_LONGEST, size - start) + 1):
                if (known := _known(letters[start : start + length], vocabulary)) < math.inf:
                    surprisals[start, length - 1] = -np.logaddexp(-known, -surprisals[start, length - 1])
        before, after = np.full((2, size + _LONGEST + 1), -np.inf)
        before[0] = after[size] = 0
        for start in range(size):
            ends = before[start + 1 : start + _LONGEST + 1]
            np.logaddexp(ends, before[start] - surprisals[start], out=ends)
        for start in reversed(range(size)):
            after[start] = np.logaddexp.reduce(after[start + 1 : start + _LONGEST + 1] - surprisals[start])
        shares = np.exp(before[1:size] + after[1:size] - after[0]).clip(1e-6, 1 - 1e-6)
        odds[run.start() + 1 : run.end()] = np.log(shares / (1 - shares))
    return odds


def _known(word: str, vocabulary: Vocabulary) -> float:
    surprisal = vocabulary.known.get(word, math.inf)
    for ending in (word[-1:], word[-2:]):
        if ending in _ENDINGS and len(word) > len(ending):
            stem = word[: -len(ending)]
            form = stem if ending == "s" else f"{stem}'{ending}"
            surprisal = min(surprisal, vocabulary.known.get(form, math.inf) + _ENDINGS[ending])
    return surprisal


def _unknown_surprisals(lower: str, vocabulary: Vocabulary) -> Floats:
    """Of the word that begins at each place, with a column for each length, if it is taken to be unknown.

    Only the first letters of a word, and its end, are read otherwise than they are in the run of the page.
    """
    model, reach, size = vocabulary.spelling, SPELLING_WIDTH - 1, len(lower)
    codes = code_points(lower + " " * (_LONGEST + reach))
    windows = np.lib.stride_tricks.sliding_window_view(codes, reach)
    spaces = np.full((len(windows), 1), ord(" "), codes.dtype)
    openings = model.read_rows(np.hstack([spaces, windows]))[:size, 1:].sum(axis=1)
    closings = model.read_rows(np.hstack([windows, spaces]))[:, -1]
    running = np.cumsum(np.append(0, model.read(codes).surprisals))
    starts = np.arange(size)[:, None]
    ends = starts + np.arange(reach, _LONGEST + 1)
    surprisals = np.full((size, _LONGEST), 50.0)  # No shorter word is unknown, unless nothing else fits.
    surprisals[:, reach - 1 :] = (
        vocabulary.novelty
        + openings[:, None]
        + running[ends]
        - running[starts + reach]
        + closings[ends - reach]
    )
    return surprisals
