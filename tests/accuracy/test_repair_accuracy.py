"""Floors for Best guess, on texts that neither general English nor the weights have seen."""

import random
import re
from functools import cache

import numpy as np
import pytest

from markov_gui.core.library.samples import sample
from markov_gui.core.progress import unwatched
from markov_gui.core.repair.corpus_models import models_of
from markov_gui.core.repair.damage import hide
from markov_gui.core.repair.methods import repair
from markov_gui.core.repair.mixture import ModelMixture
from markov_gui.core.repair.regrouping import Regrouping
from markov_gui.core.repair.scoring import of_words
from markov_gui.core.repair.search import Site
from markov_gui.core.text.corpus import Corpus
from markov_gui.core.textbook.message import Message

LENGTH = 120


@cache
def split(name, learnt):
    text = " ".join(sample(name).read().content.split())
    return Corpus.of(text[:learnt]), text[learnt:]


def scattered(truth, rng):
    return hide(truth, 0.1, rng)


def dense(truth, rng):
    return hide(truth[:60], 0.35, rng)


def very_dense(truth, rng):
    return hide(truth, 0.4, rng)


def one_run(truth, rng):
    return truth[:40] + "~" * 6 + truth[46:80]


def at_the_ends(truth, rng):
    return "~" + truth[1:-1] + "~"


def solved(name, learnt, damaged, passages):
    corpus, unseen = split(name, learnt)
    rng = random.Random(1)
    truths = [unseen[start : start + LENGTH] for start in rng.sample(range(len(unseen) - LENGTH), passages)]
    return [(truth, repair(corpus, Message(damaged(truth, rng)))) for truth in truths]


def guesses(*cases):
    """For each gap, the confidence, and whether the guess is right."""
    found = [
        (sure, filling == truth[offset])
        for truth, restored in solved(*cases)
        for sure, filling, offset in zip(
            restored.confidences, restored.fillings, restored.message.gaps, strict=True
        )
    ]
    return np.array(found).T


@pytest.mark.parametrize(
    ("name", "learnt", "most"), [("iliad", 200_000, 0.09), ("iliad", 3000, 0.12), ("dumas", 200_000, 0.145)]
)
def test_few_guesses_are_wrong_and_the_confidence_says_how_many(name, learnt, most):
    sure, right = guesses(name, learnt, scattered, 50)
    assert 1 - right.mean() < most
    assert sure.mean() == pytest.approx(right.mean(), abs=0.03)


def test_the_confidence_stays_honest_where_gaps_crowd_together():
    sure, right = guesses("iliad", 200_000, one_run, 60)
    assert right.mean() > 0.5
    assert -0.17 < sure.mean() - right.mean() < 0.03


def test_the_first_and_last_words_may_be_parts_of_words():
    _, right = guesses("iliad", 3000, at_the_ends, 150)
    assert right.mean() > 0.54


def test_trying_crowded_gaps_a_word_at_a_time_mends_more_of_them(monkeypatch):
    def wrong():
        return 1 - guesses("iliad", 3000, very_dense, 25)[1].mean()

    regrouped = wrong()
    monkeypatch.setattr(Regrouping, "groups", lambda _: [])
    assert regrouped < 0.95 * wrong()


def test_guesses_are_weighed_among_their_neighbours_as_those_end_up():
    settled = []
    for _, restored in solved("iliad", 200_000, dense, 10):
        for gap in range(0, len(restored.fillings), 3):
            (table,) = restored.explain(gap, unwatched)
            around = table.before + restored.fillings[gap] + table.after
            settled.append(re.sub(r"\W", "", around) in re.sub(r"\W", "", restored.text))
    assert np.mean(settled) > 0.93


@pytest.mark.parametrize(
    ("feature", "sign", "least"),
    [("pair listed", 1, 0.75), ("pair PMI", 1, 0.7), ("general words", -1, 0.75), ("text words", -1, 0.7)],
)
def test_pairs_of_words_are_preferred_in_their_own_order(feature, sign, least):
    corpus, unseen = split("iliad", 200_000)
    mixture = ModelMixture(models_of(corpus), "It was the best of times, it was the worst of times.")
    pairs = random.Random(1).sample(re.findall(r" ([a-z]+) ([a-z]+) ", unseen), 500)
    own, swapped = (
        of_words(mixture, [Site("", " ".join(pair[::step]), "") for pair in pairs])[feature]
        for step in (1, -1)
    )
    leads = sign * (own - swapped)
    assert (leads > 1e-3).sum() / (abs(leads) > 1e-3).sum() > least
