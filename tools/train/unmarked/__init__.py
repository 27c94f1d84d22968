"""Fit `data/weights/unmarked.json`.

Damaged passages are mended with a general English that lacks their authors. The weights are those under which
the candidates nearest the truth are likeliest. A short first pass starts from a few plain weights.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from rapidfuzz.distance import Levenshtein

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.ngrams.loglinear import GIVEN, LogLinear
from markov_gui.core.progress import unwatched
from markov_gui.core.repair.typography import plain_text
from markov_gui.core.repair.unmarked.decoder import Decoder, Solution
from markov_gui.core.repair.unmarked.doubts import Reading
from markov_gui.core.repair.unmarked.page import Page
from markov_gui.core.repair.unmarked.scoring import CONDITIONS
from tools.bundle import prose
from tools.bundle.recipes.english import write_english
from tools.bundle.sources import DATA
from tools.train.loglinear import fit, fit_logistic, save_weights
from tools.train.unmarked.cases import Case, cases
from tools.train.unmarked.scans import AUTHORS

WEIGHTS = DATA / "weights" / "unmarked.json"
RIDGE = 2.5
START = {
    "letters | always": -0.5, "vocabulary | always": -0.2, "channel | always": -0.7, "pairing | always": 0.6,
    "letters | unspaced": 0.2, "vocabulary | unspaced": -0.4,
}  # fmt: skip
_FIRST_PASS = 8
"""It solves one case in so many."""
_AROUND = 12


@dataclass
class Findings:
    """For each doubt: its features' names and values, the conditions, and the candidate nearest the truth.
    For each that is or might be changed: its warning signs, and whether no candidate is right."""

    choices: list[tuple[tuple[str, ...], Floats, list[float], int]] = field(default_factory=list)
    signs: list[dict[str, float]] = field(default_factory=list)
    hopeless: list[bool] = field(default_factory=list)

    def note(self, solution: Solution, truth: str) -> None:
        page, names = solution.page, tuple(chain(*solution.names))
        fold, reading = _folding(page), Reading(page, solution.doubts)
        truth = fold(f" {truth} ")
        mended = fold(reading.text)
        places = np.zeros(len(mended) + 1, int)
        for step in Levenshtein.opcodes(mended, truth):
            places[step.src_start : step.src_end + 1] = np.linspace(
                step.dest_start, step.dest_end, step.src_end - step.src_start + 1
            )
        for index, (doubt, span) in enumerate(zip(solution.doubts, reading.spans, strict=True)):
            start, end = (len(fold(reading.text[:at])) for at in span) if page.bare else span
            low, high = max(0, start - _AROUND), min(len(mended), end + _AROUND)
            window, texts = truth[places[low] : places[high]], list(map(fold, doubt.texts))
            distances = np.array(
                [Levenshtein.distance(mended[low:start] + t + mended[end:high], window) for t in texts]
            )
            right = np.array([not t.strip() or f" {t.strip()} " in f" {window} " for t in texts])
            right = right & (distances <= distances.min() + 1) | (distances == 0)
            nearest = int(
                (distances - 1.5 * right - 0.2 * doubt.shares - 0.3 * (np.arange(len(texts)) == 0)).argmin()
            )
            values = np.vstack([doubt.letters, doubt.words, solution.channel_features[index]]).T
            self.choices.append((names, values - values[0], [*solution.conditions.values()], nearest))
            if doubt.chosen:
                self.signs.append(solution.warning_signs(index))
                self.hopeless.append(not right[nearest])


def _folding(page: Page) -> Callable[[str], str]:
    """What takes the free edits out of a reading."""
    return partial(page.shown, start=int(page.caseless.argmax()))


def survey(weights: LogLinear, some: Iterable[Case]) -> Findings:
    findings, before, after, sizes = Findings(), Counter[str](), Counter[str](), Counter[str]()
    for case in some:
        decoder = Decoder(case.vocabularies, case.usual, weights)
        for truth, written in case.pages:
            solution = decoder.solve(Page(written), unwatched)
            findings.note(solution, plain_text(truth))
            fold = _folding(solution.page)
            meant, mended = fold(plain_text(truth)), Reading(solution.page, solution.doubts).text[1:-1]
            before[case.kind] += Levenshtein.distance(fold(solution.page.plain[1:-1]), meant)
            after[case.kind] += Levenshtein.distance(fold(mended), meant)
            sizes[case.kind] += len(truth)
    for kind in sorted(sizes):
        print(f"{kind}: {before[kind]} errors, then {after[kind]}, in {sizes[kind]} characters", flush=True)
    return findings


def fit_doubts(findings: Findings) -> LogLinear:
    """A weight for each feature under each condition. A feature that a case lacks is 0 there."""
    lists = dict.fromkeys(names for names, *_ in findings.choices)
    names = list(dict.fromkeys(chain.from_iterable(lists)))
    columns = {listed: [names.index(name) for name in listed] for listed in lists}
    sizes, truths = np.array([(len(values), truth) for _, values, _, truth in findings.choices]).T
    rows = np.zeros((sizes.sum(), len(names), len(CONDITIONS)), np.float32)
    for part, (listed, values, held, _) in zip(
        np.split(rows, sizes.cumsum()[:-1]), findings.choices, strict=True
    ):
        part[:, columns[listed]] = values[..., None] * np.array(held, np.float32)
    crossed = [name + GIVEN + condition for name in names for condition in CONDITIONS]
    start = np.array([START.get(name, 0) for name in crossed])
    # In units of each feature's usual size, the ridge is no harder on a yes-or-no feature than on the rest.
    always = rows[..., 0]
    units = np.sqrt((np.square(always).sum(axis=0) + 1) / (np.count_nonzero(always, axis=0) + 1))
    rows /= units[:, None].astype(np.float32)
    units = units.repeat(len(CONDITIONS))
    scaled = fit(crossed, rows.reshape(len(rows), -1), sizes, truths, RIDGE, start * units).vector(crossed)
    return LogLinear(dict(zip(crossed, (scaled / units).round(4).tolist(), strict=True)))


def fit_none(findings: Findings) -> LogLinear:
    signs = {name: np.array([found[name] for found in findings.signs]) for name in findings.signs[0]}
    return fit_logistic(signs, np.array(findings.hopeless, int), 1.0)


def train() -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        every = list(cases(write_english(Path(folder), prose.english_prose(without=AUTHORS))))
        findings = survey(fit_doubts(survey(LogLinear(START), every[::_FIRST_PASS])), every)
    save_weights(WEIGHTS, {"doubts": fit_doubts(findings), "none of them": fit_none(findings)})
