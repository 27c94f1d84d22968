import math

import numpy as np
import pytest

from markov_gui.core.repair.corpus_models import models_of
from markov_gui.core.repair.unmarked.segmentation import boundary_odds, step_weights, steps_of
from markov_gui.core.repair.unmarked.vocabulary import Vocabulary


@pytest.fixture(scope="module")
def vocabulary(novel):
    return Vocabulary(models_of(novel), "English")


def readings(steps, scores, span=0):
    """The starts of the words of each way from a span to the end, and its weight."""
    if span == len(steps.spans.starts) - 1:
        yield (), 1
    for step in np.flatnonzero(steps.firsts == span):
        second = steps.seconds[step]
        for starts, weight in readings(steps, scores, second):
            yield (steps.spans.starts[second], *starts), weight * math.exp(scores[step])


def split(letters, vocabulary):
    odds = boundary_odds(f" {letters} ", vocabulary)[1:-1]
    return "".join(" " * int(value > 0) + letter for letter, value in zip(letters, odds, strict=True))


@pytest.mark.parametrize("letters", ["nowhere", "oneachpage", "aplovix"])
def test_the_odds_are_those_of_every_way_to_split_the_letters(vocabulary, letters):
    steps = steps_of(f" {letters} ", vocabulary)
    ways = dict(readings(steps, step_weights(vocabulary).score(steps.features)))
    shares = [
        sum(p for starts, p in ways.items() if n in starts) / sum(ways.values())
        for n in range(2, len(letters) + 1)
    ]
    odds = boundary_odds(f" {letters} ", vocabulary)[2:-1]
    assert len(ways) > 1
    assert [1 / (1 + math.exp(-value)) for value in odds] == pytest.approx(shares, abs=1e-3)


@pytest.mark.parametrize(
    "text",
    [
        "they came together",
        "he went to get her book",
        "i dont know the captains name",
        "I couldn't see Rochester's face",
        "the unfeathered nestlings are yellowish",
    ],
)
def test_words_are_found_by_their_neighbours_and_their_forms(vocabulary, text):
    assert split(text.replace(" ", ""), vocabulary) == text


def test_a_name_that_comes_again_helps_to_find_its_first_use(vocabulary):
    text = "then orlavin came in and we saw orlavin sit down but orlavin would not eat"
    assert split("thenorlavincamein", vocabulary) != "then orlavin came in"
    assert split(text.replace(" ", ""), vocabulary).startswith("then orlavin came in")


@pytest.mark.parametrize("text", ["", "12+3", "a", "a" * 3000, "漢字" * 1500, "İx'ß's"], ids=range(6))
def test_any_page_has_odds_and_few_steps(vocabulary, text):
    odds = boundary_odds(f" {text} ", vocabulary)
    assert len(odds) == len(text) + 2
    assert np.isfinite(odds).all()
    assert len(steps_of(f" {text} ", vocabulary).firsts) <= 100 * (len(text) + 1)
