"""Fit the forecasts of how a line of a poem reads, to model-labelled lines made from the bundled texts.

A rating names the clause that gave the line its start and the one that gave its end, by offsets.
"""

import csv
from collections import defaultdict
from functools import cache

import numpy as np

from markov_gui.core.generate.auto.features import Features
from markov_gui.core.generate.auto.scoring import VERDICTS
from markov_gui.core.generate.forms.poems.clauses import Clauses, clauses_of
from markov_gui.core.generate.forms.poems.judging import WEIGHTS, Drafts, features
from markov_gui.core.library.samples import sample
from markov_gui.core.ngrams.loglinear import LogLinear
from markov_gui.core.text.symbols import Ints
from tools.bundle.sources import DATA
from tools.train.loglinear import fit_logistic, save_weights

_RIDGE = 3.0
_PRIORS = {
    "forecast that it is grammatical": (1.5, 0.5),
    "forecast that it is sensible": (0.2, 0.8),
    "no parse": (-3, -3),
    "no finite verb": (-0.7, -0.7),
    "doubtful opening": (-0.5, -0.5),
    "doubtful close": (-0.5, -0.5),
    "commas": (-0.4, -0.4),
    "tenses mix": (-0.7, -0.7),
    "inverted statement": (-1, -1),
    "any without a negation": (-1, -1),
    "opens with a conjunction": (-0.7, -0.7),
    "end speaks of the lost subject": (-0.4, -1),
    "gap": (-0.7, -0.7),
    "reflexive": (-0.5, -0.5),
}
"""The fit is drawn towards these, so that faults too rare to be learnt are still avoided."""


def train() -> None:
    save_weights(DATA / "weights" / WEIGHTS, fitted(*examples()))


def fitted(found: Features, labels: Ints) -> dict[str, LogLinear]:
    starts = np.array([_PRIORS.get(name, (0, 0)) for name in found])
    return {
        verdict: fit_logistic(found, labels[:, column], _RIDGE, starts[:, column])
        for column, verdict in enumerate(VERDICTS)
    }


def examples() -> tuple[Features, Ints]:
    """A line is left out if a later grammar cuts its clauses otherwise."""
    groups = defaultdict(list)
    with (DATA / "verses" / "ratings.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            exit = _token(row["head"], int(row["head start"]), int(row["exit"]), int(row["head end"]))
            entry = _token(row["tail"], int(row["tail start"]), int(row["entry"]), int(row["tail end"]))
            if exit is not None and entry is not None:
                groups[row["head"], row["tail"]].append([exit, entry, *(int(row[name]) for name in VERDICTS)])
    parts = [
        features(Drafts(_clauses(head), _clauses(tail), *np.array(rows).T[:2]))
        for (head, tail), rows in groups.items()
    ]
    labels = np.concatenate([np.array(rows)[:, 2:] for rows in groups.values()])
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}, labels


@cache
def _clauses(name: str) -> Clauses:
    clauses = clauses_of(sample(name).read())
    assert clauses
    return clauses


def _token(name: str, start: int, offset: int, end: int) -> int | None:
    """The one that ends at this offset, in the clause with this span."""
    sentences = _clauses(name).source.sentences
    firsts, stops = sentences.bounds[:-1], sentences.bounds[1:] - 1
    for clause in np.flatnonzero((sentences.starts[firsts] == start) & (sentences.ends[stops - 1] == end)):
        return int(firsts[clause] + sentences.ends[firsts[clause] : stops[clause]].searchsorted(offset))
    return None
