"""Floors for finding damage, on texts that neither general English nor the weights have seen."""

import random
import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein

from markov_gui.core.library.samples import sample
from markov_gui.core.repair.mending import Request, mend
from markov_gui.core.text.corpus import Corpus

WORN = {
    "m": "rn",
    "h": "li",
    "l": "1",
    "e": "c",
    "y": "j'",
    "u": "n",
    "n": "ii",
    " ": "",
    "é": "e",
    "t": "t.",
}


@cache
def split(name):
    text = " ".join(sample(name).read().content.split())
    return Corpus.of(text[:200_000]), text[200_000:204_000].split(" ", 1)[1].rsplit(" ", 1)[0]


@cache
def scanned(name):
    (corpus, truth), rng = split(name), random.Random(1)
    scan = "".join(WORN[c] if c in WORN and rng.random() < 0.06 else c for c in truth)
    return truth, scan, mend(corpus, Request(scan, unmarked=True))


@pytest.mark.parametrize(("name", "least"), [("iliad", 0.85), ("dumas", 0.7)])
def test_most_of_a_scans_errors_are_removed(name, least):
    truth, scan, restoration = scanned(name)
    assert 1 - Levenshtein.distance(truth, restoration.text) / Levenshtein.distance(truth, scan) > least


@pytest.mark.parametrize(("name", "least"), [("iliad", 0.55), ("dumas", 0.35)])
def test_much_of_what_tesseract_misread_is_put_right(name, least):
    corpus, truth = split(name)
    scan = " ".join((Path(__file__).parent / "scans" / f"{name}.txt").read_text("utf-8").split())
    mended = mend(corpus, Request(scan, unmarked=True)).text
    assert 1 - Levenshtein.distance(truth, mended) / Levenshtein.distance(truth, scan) > least


def test_the_confidence_says_how_many_changes_are_right():
    truth, _, restoration = scanned("iliad")
    right = [f" {filling.strip()} " in f" {truth} " for filling in restoration.fillings]
    assert np.mean(restoration.confidences) == pytest.approx(np.mean(right), abs=0.06)


@pytest.mark.parametrize(("ticked", "name"), [("iliad", "iliad"), ("dumas", "dumas"), ("hamlet", "iliad")])
def test_clean_text_is_left_alone(ticked, name):
    truth = split(name)[1]
    corpus = split(name)[0] if ticked == name else Corpus((sample(ticked).read(),))
    assert Levenshtein.distance(truth, mend(corpus, Request(truth, unmarked=True)).text) <= 1


def test_few_words_are_wrong_when_all_spaces_are_lost():
    corpus, truth = split("iliad")
    words = re.findall("[a-z]+", truth.lower().replace("'", ""))
    found = mend(corpus, Request("".join(words), unmarked=True)).text.split()
    assert Levenshtein.distance(words, found) < 0.02 * len(words)
