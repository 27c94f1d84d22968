"""Fit `data/weights/repair.json`.

The weights are those under which the true fillings are likeliest, each among the true fillings of its
neighbours (conditional logistic regression, by pseudo-likelihood). Then some cases are solved as the app
would solve them, to fit the temperatures.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from markov_gui.core.language import Language
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.ngrams.loglinear import GIVEN, LogLinear
from markov_gui.core.progress import unwatched
from markov_gui.core.repair.best_guess import SUREST, shares
from markov_gui.core.repair.clusters import CROWDING, ClusteredMessage
from markov_gui.core.repair.mixture import CONDITIONS, ModelMixture
from markov_gui.core.repair.scoring import Weights, features
from markov_gui.core.repair.solver import Solver
from markov_gui.core.repair.typography import GAP, plain_text
from markov_gui.core.textbook.message import interleaved
from tools.bundle import prose
from tools.bundle.recipes.english import write_english
from tools.bundle.sources import DATA
from tools.train.loglinear import fit, save_weights
from tools.train.repair.cases import FOLDS, MARKS, Case, cases

WEIGHTS = DATA / "weights" / "repair.json"
RIDGE = {"letters": 15.0, "stretches": 60.0}
_ROUGH_STEP = 9
"""A rough fit, to one choice in so many, finds the fillings that are too poor to teach anything."""
_HOPELESS = 8.0
_SOLVED_STEP = 6

Guess = tuple[Floats, tuple[int, ...], bool]
"""A gap's candidates' scores before temperature, its cluster's crowding, and whether the first is right."""


@dataclass(frozen=True)
class Choice:
    """The features of a cluster's fillings, a row for each. The first is true, and the rest are beside it."""

    kind: str
    names: tuple[str, ...]
    values: Floats
    conditions: Floats


def train() -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        languages = [
            write_english(Path(folder, str(n)), prose.english_prose(without=fold))
            for n, fold in enumerate(FOLDS)
        ]
        save_weights(WEIGHTS, fitted(languages))


def fitted(languages: Sequence[Language]) -> Weights:
    """`languages` lack the authors of each of the `FOLDS`."""
    choices = list(chain.from_iterable(map(choices_of, cases(languages))))
    weights = {kind: fit_features([c for c in choices if c.kind == kind], RIDGE[kind]) for kind in RIDGE}
    plain = LogLinear(dict(zip(CROWDING, (1, 0, 0), strict=True)))
    guesses = solved(
        weights | {f"temperature of {kind}": plain for kind in RIDGE},
        islice(cases(languages), 0, None, _SOLVED_STEP),
    )
    return weights | {f"temperature of {kind}": fit_temperature(guesses[kind]) for kind in RIDGE}


def _prepared(case: Case, weights: Weights) -> tuple[ClusteredMessage, Solver, list[str]]:
    """With what each gap lost, as the models would read it."""
    clustered = ClusteredMessage(case.message, case.models.capitals)
    lost = [plain_text(text.lower() if clustered.capitals else text) for text in case.lost]
    return clustered, Solver(ModelMixture(case.models, clustered.plain, MARKS.both), weights), lost


def choices_of(case: Case) -> Iterator[Choice]:
    """Of the clusters for which the search proposes the truth, and something else."""
    clustered, solver, lost = _prepared(case, {})
    for cluster in clustered.clusters:
        intact = ["", ""] if cluster.is_stretch else cluster.pattern.split(GAP)
        cluster.text = interleaved(intact, [lost[gap] for gap in cluster.gaps])
    sites = list(map(clustered.site, range(len(clustered.clusters))))
    if clustered.clusters[0].is_stretch:
        proposed = [solver.stretches.fillings(site.before, site.after) for site in sites]
    else:
        proposed = solver.search.fillings(sites)
    telling = []
    for cluster, site, fillings in zip(clustered.clusters, sites, proposed, strict=True):
        if cluster.text in fillings and len(fillings) > 1:
            fillings = list(dict.fromkeys([cluster.text, *fillings]))
            telling.append(replace(cluster, before=site.before, after=site.after, fillings=fillings))
    if telling:
        sites = [site for cluster in telling for site in cluster.sites()]
        found = features(solver.mixture, sites, solver.ends(telling[0]))
        values, names = np.array([*found.values()], np.float32).T, tuple(found)
        conditions = np.array([*solver.mixture.weights.values()], np.float32)
        for cluster in telling:
            own, values = np.split(values, [len(cluster.fillings)])
            yield Choice(cluster.kind, names, own - own[0], conditions)


def fit_features(choices: list[Choice], ridge: float) -> LogLinear:
    """A weight for each feature under each condition. A feature that a case lacks is 0 there."""
    lists = dict.fromkeys(choice.names for choice in choices)
    names = list(dict.fromkeys(chain.from_iterable(lists)))
    columns = {listed: np.array([names.index(name) for name in listed]) for listed in lists}
    crossed = [name + GIVEN + condition for name in names for condition in CONDITIONS]

    def fit_to(some: list[Choice]) -> LogLinear:
        sizes = np.array([len(choice.values) for choice in some])
        rows = np.zeros((sizes.sum(), len(names), len(CONDITIONS)), np.float32)
        for part, choice in zip(np.split(rows, sizes.cumsum()[:-1]), some, strict=True):
            part[:, columns[choice.names]] = choice.values[..., None] * choice.conditions
        return fit(crossed, rows.reshape(len(rows), -1), sizes, np.zeros_like(sizes), ridge)

    rough = fit_to(choices[::_ROUGH_STEP]).vector(crossed).reshape(len(names), -1)
    close = []
    for choice in choices:
        scores = choice.values @ (rough @ choice.conditions).take(columns[choice.names])
        kept = scores > scores.max() - _HOPELESS
        kept[0] = True
        if kept.sum() > 1:
            close.append(replace(choice, values=choice.values[kept]))
    return fit_to(close)


def solved(weights: Weights, some: Iterable[Case]) -> dict[str, list[Guess]]:
    """The guesses about each kind of cluster."""
    guesses: dict[str, list[Guess]] = {kind: [] for kind in RIDGE}
    for case in some:
        clustered, solver, lost = _prepared(case, weights)
        solver.solve(clustered, unwatched)
        for cluster in clustered.clusters:
            for gap in cluster.gaps:
                scores = cluster.scores.take([row for row, _ in shares(cluster, gap)])
                right = cluster.text[cluster.place(gap)] == lost[gap]
                guesses[cluster.kind].append((scores - scores[0], cluster.crowding, right))
    for kind, found in guesses.items():
        print(f"{kind}: {sum(not right for *_, right in found):,} of {len(found):,} wrong", flush=True)
    return guesses


def fit_temperature(guesses: list[Guess]) -> LogLinear:
    """What to divide scores by, for each term of the crowding, so that the first's share is honest."""
    parts, crowds, rights = zip(*guesses, strict=True)
    sizes, scores = np.array([len(part) for part in parts]), np.concatenate(parts)
    crowding, starts, right = np.repeat(crowds, sizes, axis=0), sizes.cumsum() - sizes, np.array(rights)

    def loss(temperature: Floats) -> float:
        odds = np.exp(scores / (crowding @ temperature))
        first = (1 / np.add.reduceat(odds, starts)).clip(max=SUREST)
        return float(-np.log(np.where(right, first, 1 - first)).sum())

    temperature = np.array([1.0, 0, 0])
    for step in (0.16, 0.08, 0.04, 0.02, 0.01):
        moves = step * np.array([np.zeros(3), *np.eye(3), *-np.eye(3)])
        while (better := min(np.maximum(temperature + moves, 0), key=loss)).tolist() != temperature.tolist():
            temperature = better
    return LogLinear(dict(zip(CROWDING, temperature.round(2).tolist(), strict=True)))
