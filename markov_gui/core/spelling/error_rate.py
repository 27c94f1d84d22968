"""How often the writer misspells, which is the prior for every doubtful word."""

from dataclasses import dataclass

import numpy as np

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.spelling.words import TextWords
from markov_gui.core.text.characters import BREAK

TYPICAL = 0.01
"""Evident misspellings a word, in a text of which nothing is known but that someone wants it checked."""
_PRIOR_WORDS = 80
_SHORT, _LONG = 400, 30_000
"""In words. A page of dialect in a novel fills the one, and is lost in the other."""
_AHEAD = 300


@dataclass(frozen=True)
class Rates:
    """For each word, the logarithm of how many times `TYPICAL` the rate is."""

    lately: Floats
    overall: Floats


class ErrorRate:
    """It counts what came before a word and the rest of its line, so it never waits for another line.

    `mended` is the share of the words that were wrong until the user fixed them. They count all the same.
    """

    def __init__(self, mended: float = 0) -> None:
        self._mended = mended
        self._evidence: Floats = np.empty(0, np.float32)

    def read(self, words: TextWords, evidence: Floats, fresh: int) -> Rates:
        """`evidence` is how surely each word is a misspelling. Those before `fresh` were counted before."""
        offset, places = len(self._evidence) - fresh, np.arange(len(words))
        evidence = np.append(self._evidence, evidence[fresh:] + self._mended)
        self._evidence = evidence[-_LONG:]
        line_ends = np.where(words.gaps[1:] & BREAK, places + 1, len(words))
        line_ends = np.minimum.accumulate(line_ends[::-1])[::-1]
        ends = (np.minimum(line_ends, places + _AHEAD) + offset).clip(min=0)
        totals = np.append(0, np.cumsum(evidence, dtype=float))

        def over(window: int) -> Floats:
            starts = np.maximum(ends - window, 0)
            counted = (totals[ends] - totals[starts]) / TYPICAL
            ratios: Floats = (counted + _PRIOR_WORDS) / (ends - starts + _PRIOR_WORDS)
            return np.log(ratios.astype(np.float32))

        return Rates(over(_SHORT), over(_LONG))
