"""The log-likelihood test of whether something is commoner here than elsewhere, and by how much."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from markov_gui.core.text.symbols import Ints

Numbers = NDArray[np.number[Any]]
Floats = NDArray[np.float64]

SIGNIFICANT = 6.63
"""The log-likelihood that chance alone exceeds once in a hundred times."""


@dataclass(frozen=True, eq=False)
class Excess:
    """The `items` that are commoner here than elsewhere, the surest first, each with its figures."""

    items: Ints
    here: Ints
    elsewhere: Numbers
    log_likelihoods: Floats
    ratios: Floats
    """How many times as common. What is never used elsewhere counts as used there half a time."""

    def __len__(self) -> int:
        return len(self.items)


def log_likelihood(here: Numbers, elsewhere: Numbers, size: float, other_size: float) -> Floats:
    """G² as Rayson and Garside state it: twice the sum, over both places, of count × ln(count / expected)."""
    rate = (here + elsewhere) / (size + other_size)
    terms = (
        counts * np.log(np.where(counts > 0, counts / (rate * total), 1))
        for counts, total in ((here, size), (elsewhere, other_size))
    )
    found: Floats = 2 * np.add(*terms)
    return found


def excess(items: Ints, here: Ints, elsewhere: Numbers, size: int, other_size: int) -> Excess:
    """Compare the items' counts among `size` words with those among `other_size`. Ties keep their order."""
    commoner = np.flatnonzero(here * float(other_size) > elsewhere * float(size))
    here, elsewhere = here.take(commoner), elsewhere.take(commoner)
    scores = log_likelihood(here, elsewhere, size, other_size)
    ratios = here / np.where(elsewhere > 0, elsewhere, 0.5) * (other_size / max(size, 1))
    order = np.argsort(-scores, kind="stable")
    return Excess(items[commoner[order]], here[order], elsewhere[order], scores[order], ratios[order])
