"""Fit the weights by which Auto judges a join, to model-labelled ratings of joined sentences.

`data/joins/ratings.tsv` holds no text: a row names two bundled texts, the offsets at which the first is left
and the second entered, and whether the result was rated grammatical and as making sense.
"""

import csv
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from markov_gui.core.generate.auto.features import Comparison, Features
from markov_gui.core.generate.auto.joins import Joins
from markov_gui.core.generate.auto.places import places_of
from markov_gui.core.generate.auto.scoring import VERDICTS, section
from markov_gui.core.generate.auto.source import Source, parts_of, source_of
from markov_gui.core.library.samples import sample
from markov_gui.core.text.symbols import Ints
from tools.bundle.sources import DATA
from tools.train.loglinear import fit_logistic, save_weights

_RIDGE = 12.0


def train() -> None:
    priors = tomllib.loads((DATA / "joins" / "priors.toml").read_text("utf-8"))
    models = {}
    for by_grammar in (True, False):
        features, labels = examples(by_grammar)
        tables = (priors["both"], priors["grammar" if by_grammar else "surface"])
        for column, verdict in enumerate(VERDICTS):
            start = np.array([sum(table.get(name, [0, 0])[column] for table in tables) for name in features])
            models[section(verdict, by_grammar)] = fit_logistic(features, labels[:, column], _RIDGE, start)
    save_weights(DATA / "weights" / "joins.json", models)


def examples(by_grammar: bool) -> tuple[Features, Ints]:
    """The features of the rated joins that were made with the grammar, or without it, and their ratings."""
    groups: defaultdict[tuple[Source, Source], list[list[int]]] = defaultdict(list)
    with (DATA / "joins" / "ratings.tsv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if int(row["grammar"]) == by_grammar]
    for row in rows:
        for first, exit in _located(row["first"], int(row["exit"]), by_grammar):
            for second, entry in _located(row["second"], int(row["entry"]), by_grammar):
                # A later grammar may have put the two places in different states, and so ruled the join out.
                if (
                    not (first.syntax and second.syntax)
                    or first.syntax.state[exit] == second.syntax.state[entry]
                ):
                    groups[first, second].append([exit, entry, *(int(row[name]) for name in VERDICTS)])
    tables = [np.array(rows) for rows in groups.values()]
    parts = [
        Comparison(Joins(*sources, table[:, 0], table[:, 1])).features()
        for sources, table in zip(groups, tables, strict=True)
    ]
    labels = np.vstack(tables)[:, 2:]
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}, labels


@cache
def sources_of(name: str, by_grammar: bool) -> list[Source]:
    """The parts of a bundled text. Without the grammar, English stands in for any other language."""
    text = sample(name).read()
    sources = [source_of(text, part) for part in range(parts_of(text))]
    if by_grammar:
        return sources
    return [
        replace(source, syntax=None, places=places_of(source.sentences, source.sentences.words.function))
        for source in sources
    ]


def _located(name: str, offset: int, by_grammar: bool) -> Iterator[tuple[Source, int]]:
    """The token that starts here, unless a change to the grammar has left its sentence out."""
    source = next(source for source in reversed(sources_of(name, by_grammar)) if source.offset <= offset)
    for token in np.flatnonzero(source.sentences.starts == offset - source.offset)[:1].tolist():
        if not by_grammar or source.parsed[source.places.sentence[token]]:
            yield source, token
