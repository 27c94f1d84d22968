"""Fitting a log-linear model, so that the true candidates are as likely as can be: a conditional logit."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.ngrams.loglinear import GIVEN, Features, LogLinear
from markov_gui.core.text.symbols import Ints

_MOST_STEPS = 50
_NEGLIGIBLE = 1e-4
"""A candidate less likely than this is left out of the curvature, which makes a step far quicker."""
_SETTLED = 0.05
"""Twice the gain in log-likelihood that is not worth another step."""


def fit(
    names: Sequence[str], rows: Floats, sizes: Ints, truths: Ints, ridge: float, start: Floats | None = None
) -> LogLinear:
    """Newton's method. A step that overshoots is halved.

    `rows` has a row for each candidate and a column for each name. The cases lie end to end: `sizes` is
    how many candidates each has, and `truths` which of them is right. The squares of the weights'
    distances from `start`, or from 0, are penalised by `ridge`.
    """
    firsts = sizes.cumsum() - sizes
    truths = firsts + truths
    centre = np.zeros(len(names)) if start is None else start.astype(float)

    def judged(weights: Floats) -> tuple[float, Floats]:
        """The penalised log-likelihood of the truths, and each candidate's probability."""
        scores = rows @ weights.astype(rows.dtype)
        scores -= np.maximum.reduceat(scores, firsts).repeat(sizes)
        scores -= np.log(np.add.reduceat(np.exp(scores), firsts)).repeat(sizes)
        penalty = ridge * np.square(weights - centre).sum() / 2
        return float(scores[truths].sum(dtype=float) - penalty), np.exp(scores)

    weights: Floats = centre
    for _ in range(_MOST_STEPS):
        likelihood, probabilities = judged(weights)
        slope = rows[truths].sum(axis=0, dtype=float) - probabilities @ rows - ridge * (weights - centre)
        live = probabilities > _NEGLIGIBLE
        counts = np.add.reduceat(live, firsts, dtype=int)
        spread, shares = rows[live], probabilities[live]
        spread -= np.add.reduceat(spread * shares[:, None], counts.cumsum() - counts).repeat(counts, axis=0)
        spread *= np.sqrt(shares)[:, None]
        step = np.linalg.solve(spread.T @ spread + ridge * np.eye(len(names)), slope)
        while slope @ step >= _SETTLED and judged(weights + step)[0] <= likelihood:
            step /= 2
        if slope @ step < _SETTLED:
            return LogLinear(dict(zip(names, weights.round(4).tolist(), strict=True)))
        weights = weights + step
    raise ArithmeticError("The fit did not converge.")


def fit_logistic(features: Features, labels: Ints, ridge: float, start: Floats | None = None) -> LogLinear:
    """A logistic model is a choice between a row of features and a row of zeros."""
    cases = np.array([*features.values()], np.float32).T
    rows = np.stack([np.zeros_like(cases), cases], axis=1).reshape(-1, len(features))
    return fit(list(features), rows, np.full(len(cases), 2), labels, ridge, start)


def save_weights(path: Path, models: Mapping[str, LogLinear]) -> None:
    """As `load_weights` reads them, with a line for each feature."""
    sections = []
    for title, model in models.items():
        features: dict[str, Any] = {}
        for name, weight in model.weights.items():
            feature, _, condition = name.partition(GIVEN)
            features[feature] = features.get(feature, {}) | {condition: weight} if condition else weight
        lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in features.items())
        sections.append(f" {json.dumps(title)}: {{\n{lines}\n }}")
    path.write_text("{\n" + ",\n".join(sections) + "\n}\n", "utf-8", newline="")
