"""Scoring a filling: a log-linear model of what each model makes of the letters and words around it.

`tools/train/repair` fits the weights so that the scores are log-likelihoods, whose shares are honest.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from markov_gui.core.bundle import BUNDLE
from markov_gui.core.language.tokens import tokens
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.ngrams.loglinear import LogLinear, load_weights
from markov_gui.core.repair.ends import MessageEnds
from markov_gui.core.repair.letter_features import LETTER_REACH, Columns, letter_features
from markov_gui.core.repair.mixture import ModelMixture
from markov_gui.core.repair.search import Site
from markov_gui.core.repair.typography import BREAK, in_rows
from markov_gui.core.repair.word_features import word_features
from markov_gui.core.text.characters import is_unspaced
from markov_gui.core.text.symbols import Ints

_WORD_REACH = 4

Weights = Mapping[str, LogLinear]
"""For each kind of gap, "letters" and "stretches", a model of the features and one of the temperature."""


def fitted_weights() -> Weights:
    return load_weights(BUNDLE / "weights" / "repair.json")


def features(
    mixture: ModelMixture, sites: Sequence[Site], ends: MessageEnds | None = None
) -> dict[str, Floats]:
    """Each feature's sum over each site."""
    return of_letters(mixture, sites) | of_words(mixture, sites, ends)


def of_letters(mixture: ModelMixture, sites: Sequence[Site]) -> dict[str, Floats]:
    codes, breaks = in_rows([b[-LETTER_REACH:] + core + a[:LETTER_REACH] for b, core, a in sites])
    lengths = np.array([len(site.core) for site in sites], np.float32)
    return _summed(letter_features(mixture, codes), breaks) | {
        "closes with a stop": np.array(
            [(core + after).endswith((".", "!", "?")) for _, core, after in sites], np.float32
        ),
        "length": lengths,
        "length, log": np.log(np.maximum(lengths, 1)),
    }


def of_words(
    mixture: ModelMixture, sites: Sequence[Site], ends: MessageEnds | None = None
) -> dict[str, Floats]:
    """Given `ends`, the message's first and last words may be parts of words."""
    sides = {(before, after): _within_reach(before, after) for before, after in {(b, a) for b, _, a in sites}}
    written = tokens(BREAK + BREAK.join(core.join(sides[before, after]) for before, core, after in sites))
    starts = np.flatnonzero(np.array(written, object) == BREAK)
    of_ends = ends.complete(sites, written, starts) if ends else {}
    return _summed(word_features(mixture, written, starts), starts) | of_ends


def _within_reach(before: str, after: str) -> tuple[str, str]:
    """Where each character is a word, as in Chinese, the word models see only the nearest few."""
    near = before[-_WORD_REACH:], after[:_WORD_REACH]
    return near if all(map(is_unspaced, "".join(near))) else (before, after)


def _summed(columns: Columns, starts: Ints) -> dict[str, Floats]:
    """The sums of the rows that begin, with a `BREAK` that does not count, at `starts`."""
    names, arrays = zip(*columns, strict=True)
    values = np.array(arrays, np.float32)
    values[:, starts] = 0
    return dict(zip(names, np.add.reduceat(values, starts, axis=1), strict=True))
