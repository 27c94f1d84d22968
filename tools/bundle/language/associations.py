"""Counting the words that go together in the prose."""

from pathlib import Path

import numpy as np

from markov_gui.core.language.associations import KINDS, pairings
from markov_gui.core.ngrams.hashed import FingerprintTable, gram_keys
from markov_gui.core.ngrams.kneser_ney import in_steps
from markov_gui.core.ngrams.storage import save_arrays
from markov_gui.core.text.symbols import Ints

_MOST_SLOTS = 900_000
"""This sets the table's size, at three bytes a slot."""


def write_associations(folder: Path, numbers: Ints, size: int) -> None:
    """`numbers` is the prose, in a vocabulary of that size. Pairs that chance explains go first."""
    uses = np.bincount(numbers, minlength=size).clip(min=1)
    tables, rates = [], []
    for kind, (firsts, seconds, _) in enumerate(pairings(numbers, np.zeros(len(numbers), np.uint8))):
        keys, where, counts = np.unique(
            gram_keys(kind, firsts, seconds), return_index=True, return_counts=True
        )
        ways = 2 if KINDS[kind] == "nearby" else 1  # Collocates may come in either order.
        paired = uses[np.union1d(firsts, seconds)].sum()
        rates.append(ways * len(firsts) / max(1, paired) ** 2)
        expected = rates[-1] * uses.take(firsts.take(where)) * uses.take(seconds.take(where))
        worth = np.log(counts) * np.maximum(counts - expected, counts / 2)
        tables.append([column[counts > 1] for column in (keys, in_steps(np.log(counts)), worth)])
    keys, values, worth = map(np.concatenate, zip(*tables, strict=True))
    table = FingerprintTable.of(keys, values, worth, _MOST_SLOTS)
    save_arrays(folder, uses=in_steps(np.log(uses)), rates=np.array(rates, np.float32), **vars(table))
