"""Log-linear scoring: a candidate's score is a weighted sum of its named features."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from markov_gui.core.ngrams.kneser_ney import Floats

Features = Mapping[str, NDArray[Any]]
"""Arrays of one shape, with a value for each candidate."""

GIVEN = " | "
"""A weight named "feature | condition" counts as far as that condition holds."""


@dataclass(frozen=True)
class LogLinear:
    """A weight for each feature's name. A feature without one is an error."""

    weights: Mapping[str, float]

    def vector(self, names: Iterable[str]) -> Floats:
        return np.array([self.weights[name] for name in names], np.float32)

    def score(self, features: Features) -> Floats:
        return np.tensordot(self.vector(features), np.array([*features.values()], np.float32), 1)

    def given(self, conditions: Mapping[str, float]) -> "LogLinear":
        """One weight for each feature, from those that it has under each condition."""
        features, names, table = self._by_condition
        weights = table @ np.array([conditions[name] if name else 1 for name in names], float)
        return LogLinear(dict(zip(features, weights.tolist(), strict=True)))

    @cached_property
    def _by_condition(self) -> tuple[list[str], list[str], Floats]:
        """The features, the conditions, and the weights with a row for each feature."""
        split = {name.partition(GIVEN)[::2]: weight for name, weight in self.weights.items()}
        features, names = (list(dict.fromkeys(pair[side] for pair in split)) for side in (0, 1))
        table = [[split.get((feature, name), 0) for name in names] for feature in features]
        return features, names, np.array(table, float).reshape(len(features), len(names))


def softmax(scores: Floats) -> Floats:
    """Each candidate's probability, along the last axis."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    probabilities: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return probabilities


@cache
def load_weights(path: Path) -> Mapping[str, LogLinear]:
    """A JSON file of named models. Each gives a feature a weight, or one for each condition."""
    sections = json.loads(path.read_text("utf-8"))
    return {name: LogLinear(dict(_flattened(section))) for name, section in sections.items()}


def _flattened(section: Mapping[str, Any]) -> Iterable[tuple[str, float]]:
    for feature, weight in section.items():
        if isinstance(weight, dict):
            yield from ((feature + GIVEN + condition, part) for condition, part in weight.items())
        else:
            yield feature, weight
