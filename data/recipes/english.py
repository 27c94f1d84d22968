"""Repair's model of general English, its fitted weights, and sentences that the model has not seen."""

import re
import shutil
from collections import Counter
from itertools import chain
from pathlib import Path

import numpy as np

from data import prose
from data.spelling.lists import book_counts, book_pair_counts
from data.word_classes import word_classes
from markov_gui.core.counting import count_grams
from markov_gui.core.repair.english import English
from markov_gui.core.repair.folding import fold, tokens
from markov_gui.core.repair.smoothing import Floats, Smoothed, smooth
from markov_gui.core.symbols import Ints, code_points

WEIGHTS = Path(__file__).parent.parent / "repair_weights.json"

# How often a gram of each length must occur to be kept. These set the size of the bundle.
_LEAST_LETTERS = (1, 1, 1, 1, 1, 2, 2, 3)
_LEAST_WORDS = (1, 1, 2)
_LEAST_CLASSES = (1, 1, 1, 2)


def build(bundle: Path) -> None:
    folder = bundle / "english"
    english_of(prose.english_prose()).save(folder)
    shutil.copy(WEIGHTS, folder / "weights.json")
    unseen = " ".join(prose.read("russian_lit/Turgenev*ch0[2-6].txt"))
    sentences = re.findall(r"(?<=[a-z][.!?] )[A-Z][A-Za-z ,;]{50,150}\.(?= [A-Z])", unseen)
    (folder / "sentences.txt").write_text("\n".join(sentences), "utf-8")


def english_of(texts: list[str]) -> English:
    folded = [fold(text) + " " for text in texts]
    written = list(chain.from_iterable(map(tokens, folded)))
    forms = Counter(written)
    uses: Counter[str] = Counter()
    for form, count in forms.items():
        uses[form.lower()] += count
    singles = book_counts()
    # A word that only the books have, and only once, is more often a misprint or a name than a word.
    common = [word for word, count in uses.most_common() if count > 1 or word in singles]
    vocabulary = {word: number for number, word in enumerate(dict.fromkeys([*common, *singles]), 1)}
    number_of = {form: vocabulary.get(form.lower(), 0) for form in forms}
    numbers = np.fromiter(map(number_of.__getitem__, written), np.uint32)
    has_capital = {form: form != form.lower() for form in forms}
    capitals = np.fromiter(map(has_capital.__getitem__, written), bool)

    triples = count_grams([numbers], len(_LEAST_WORDS), circular=True)
    classes = word_classes(triples.shortened(2), ["", *vocabulary])
    counts = np.bincount(numbers, minlength=len(classes)) + 0.2
    rarities = _rarities(counts, np.array([0, *(singles.get(word, 0) for word in vocabulary)]))
    return English(
        _model([code_points(text) for text in folded], _LEAST_LETTERS),
        smooth(triples, _LEAST_WORDS),
        _model([classes.take(numbers) * 2 + capitals], _LEAST_CLASSES),
        vocabulary,
        classes,
        np.log(np.bincount(classes, counts).take(classes) / counts).astype(np.float16),
        rarities.astype(np.float16),
        *_pairs(vocabulary, rarities),
    )


def _model(chunks: list[Ints], least: tuple[int, ...]) -> Smoothed:
    return smooth(count_grams(chunks, len(least), circular=True), least)


def _rarities(in_books: Floats, at_large: Ints) -> Floats:
    """The books speak for punctuation and for whatever else the large source leaves out."""
    shares = np.where(at_large > 0, at_large / at_large.sum(), in_books / in_books.sum())
    shares[0] = 1e-9
    rarities: Floats = -np.log(shares)
    return rarities


def _pairs(vocabulary: dict[str, int], rarities: Floats) -> tuple[Ints, Floats]:
    rows = [(vocabulary.get(left, 0), vocabulary.get(right, 0), n) for left, right, n in book_pair_counts()]
    firsts, seconds, counts = np.array(rows).T
    affinities = np.log(counts / counts.sum()) + rarities.take(firsts) + rarities.take(seconds)
    keys = firsts << 32 | seconds
    order = np.array([row for row in keys.argsort() if firsts[row] and seconds[row]])
    return keys.take(order), affinities.take(order).astype(np.float16)
