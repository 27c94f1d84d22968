"""The checker's log-linear models, under their names in data/weights/spelling.json."""

import numpy as np

from markov_gui.core.bundle import BUNDLE
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.ngrams.loglinear import LogLinear, load_weights

ALONE = "a candidate with no neighbours"
IN_CONTEXT = "a candidate in running text"
ROUGH_REAL_WORD = "a near neighbour of a real word, roughly"
REAL_WORD = "a near neighbour of a real word"
NOT_A_RARE_WORD = "a misspelling rather than a rare word"
NOT_A_NAME = "a misspelling rather than a name"


def weights(model: str) -> LogLinear:
    return load_weights(BUNDLE / "weights" / "spelling.json")[model]


def logistic(log_odds: Floats | float) -> Floats:
    probability: Floats = (1 + np.tanh(np.divide(log_odds, 2))) / 2
    return probability
