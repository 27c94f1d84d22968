"""Fit the forecast that a new word passes for one of a list's own, to model-labelled words.

A rating is 0 for a word that would not pass, 1 for one that might, and 2 for one that would.
A list is a country's villages, one of faker's or a bundled text, and "alone" denies it the gazetteer.
"""

import csv
import random
from collections import defaultdict

import numpy as np

from markov_gui.core.generate.forms.names.judging import WEIGHTS, features
from markov_gui.core.generate.forms.names.lists import list_of
from markov_gui.core.generate.forms.names.morphology import Morphology
from markov_gui.core.language.gazetteer import gazetteer, similar_words
from markov_gui.core.library.samples import sample
from markov_gui.core.ngrams.loglinear import Features, LogLinear
from markov_gui.core.text.corpus import Text
from markov_gui.core.text.symbols import Ints
from tools.bundle.name_lists import people, villages
from tools.bundle.sources import DATA
from tools.train.loglinear import fit_logistic, save_weights

_LEARNT = 300
_RIDGE = 3.0


def train() -> None:
    save_weights(DATA / "weights" / WEIGHTS, {"passes": fitted(*examples())})


def fitted(found: Features, ratings: Ints) -> LogLinear:
    """An ordinal model: each word is a case at both steps of the scale, which differ by a constant."""
    twice = {name: np.tile(values, 2) for name, values in found.items()}
    twice["lower step"] = np.repeat([1, 0], len(ratings))
    weights = fit_logistic(twice, np.concatenate([ratings > 0, ratings > 1]), _RIDGE).weights
    return LogLinear({name: weights[name] for name in found})


def examples(kind: str = "") -> tuple[Features, Ints]:
    rated = defaultdict[str, dict[str, int]](dict)
    with (DATA / "names" / "ratings.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["list"].startswith(kind):
                rated[row["list"]][row["word"]] = int(row["rating"])
    parts = [features([*words], morphology_of(title)) for title, words in rated.items()]
    ratings = np.array([rating for words in rated.values() for rating in words.values()])
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}, ratings


def morphology_of(title: str) -> Morphology:
    """A list never borrows from the group that it was drawn from."""
    kind, source, *alone = title.split()
    content = {"villages": villages, "people": people}.get(kind, _bundled)(source)
    words = sorted(list_of(Text(title, content)).words)
    words = random.Random(0).sample(words, min(len(words), _LEARNT))
    groups = {name: group for name, group in gazetteer().items() if kind != "people" or name != source}
    return Morphology(words, [] if alone else similar_words(words, groups))


def _bundled(name: str) -> str:
    return sample(name).read().content
