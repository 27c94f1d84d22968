"""Fit `data/weights/segmentation.json`.

Passages lose their spaces. The weights are those under which each few words are likeliest among all the
ways to split the same letters, given the words on either side: a composite likelihood.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, islice, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from markov_gui.core.language import Language
from markov_gui.core.language.identification import language_of
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.repair.corpus_models import learn
from markov_gui.core.repair.typography import plain_text
from markov_gui.core.repair.unmarked.segmentation import Steps, model_name, steps_of
from markov_gui.core.repair.unmarked.vocabulary import Vocabulary
from markov_gui.core.text.corpus import Corpus
from tools.bundle import prose
from tools.bundle.recipes.english import write_english
from tools.bundle.sources import DATA
from tools.train.loglinear import fit, save_weights
from tools.train.unmarked.cases import with_notes
from tools.train.unmarked.scans import AUTHORS, NOT_ENGLISH, book

WEIGHTS = DATA / "weights" / "segmentation.json"
_ENGLISH = [name for name in AUTHORS if name != "Webster"]
"""That book has pages of Basque."""
_PASSAGES = 120
"""For each English book and each choice of ticked text. Other languages have a third as many."""
_WINDOW, _MOST_WAYS = 3, 300
_RIDGE = 3.0


def _passages(language: Language) -> Iterator[tuple[str, Vocabulary]]:
    rng = random.Random(1)
    for n, name in enumerate([*_ENGLISH, *NOT_ENGLISH]):
        text, is_english = book(name), name in _ENGLISH
        own = text[: min(len(text) // 2, 200_000)]
        for source in (own, book(_ENGLISH[(n + 3) % len(_ENGLISH)]) if is_english else own[:30_000]):
            vocabulary = Vocabulary(learn(Corpus.of(source), language), language_of(source[:5000]))
            for _ in range(_PASSAGES if is_english else _PASSAGES // 3):
                start = rng.randrange(len(own), len(text) - 2000)
                words = text[start : start + rng.choice((240, 240, 500, 1500))].split()[1:-1]
                truth = plain_text(
                    " ".join(with_notes(words, rng) if is_english and rng.random() < 0.15 else words)
                )
                if rng.random() < 0.7:
                    truth = " ".join(re.findall(r"[^\W_]+", truth.lower().replace("'", "")))
                yield truth, vocabulary


def _choices(steps: Steps, truth: str) -> Iterator[Floats]:
    """For each window of the truth, the features of each way through it. The first is the true one."""
    plain, spans = f" {truth.replace(' ', '')} ", steps.spans
    cuts = {at for piece in re.finditer(r"[^\W\d_]+", plain) for at in piece.span()} | {0, len(plain)}
    spaces = accumulate(map(len, truth.split()), initial=1)
    cuts |= {at for at in spaces if plain[at - 1 : at + 1].isalpha()}
    ends = spans.ends.tolist()
    numbers = {span: n for n, span in enumerate(zip(spans.starts.tolist(), ends, strict=True))}
    path = [numbers.get(span, -1) for span in pairwise(sorted(cuts))]
    onward = defaultdict[int, dict[int, int]](dict)
    for step, (first, second) in enumerate(zip(steps.firsts.tolist(), steps.seconds.tolist(), strict=True)):
        onward[first][second] = step
    rows = np.array([*steps.features.values()], np.float32).T

    def ways(first: int, last: int) -> Iterator[list[int]]:
        for second, step in onward[first].items():
            if second == last:
                yield [step]
            elif ends[second] <= spans.starts[last]:
                yield from ([step, *rest] for rest in ways(second, last))

    for start in range(len(path) - _WINDOW - 1):
        if min(window := path[start : start + _WINDOW + 2]) >= 0:
            true = [onward[first][second] for first, second in pairwise(window)]
            if others := [way for way in islice(ways(window[0], window[-1]), _MOST_WAYS) if way != true]:
                yield np.array([rows[way].sum(axis=0) for way in (true, *others)])


def fit_steps(language: Language) -> None:
    choices, names, models = defaultdict[str, list[Floats]](list), {}, {}
    for truth, vocabulary in _passages(language):
        steps = steps_of(f" {truth.replace(' ', '')} ", vocabulary)
        choices[model_name(vocabulary)] += _choices(steps, truth)
        names[model_name(vocabulary)] = list(steps.features)
    for model, own in choices.items():
        sizes, start = np.array(list(map(len, own))), -1.0 * (np.array(names[model]) == "surprisal")
        models[model] = fit(names[model], np.vstack(own), sizes, 0 * sizes, _RIDGE, start)
    save_weights(WEIGHTS, models)


def train() -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        fit_steps(write_english(Path(folder), prose.english_prose(without=AUTHORS)))
