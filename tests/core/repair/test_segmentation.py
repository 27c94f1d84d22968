import math
from itertools import product

import pytest

from markov_gui.core.repair.corpus_models import models_of
from markov_gui.core.repair.unmarked.segmentation import boundary_odds
from markov_gui.core.repair.unmarked.vocabulary import Vocabulary
from markov_gui.core.text.symbols import code_points


@pytest.fixture(scope="module")
def vocabulary(novel):
    return Vocabulary(models_of(novel), "English")


def probability(word, vocabulary):
    spelling = vocabulary.novelty + vocabulary.spelling.read(code_points(f" {word} ")).surprisals[1:].sum()
    return math.exp(-vocabulary.known.get(word, math.inf)) + math.exp(-spelling) * (len(word) > 3)


@pytest.mark.parametrize("letters", ["nowhere", "oneachpage", "aplovix"])
def test_the_odds_are_those_of_every_way_to_split_the_letters(vocabulary, letters):
    ways = {}
    for cuts in product(("", " "), repeat=len(letters) - 1):
        words = "".join(map(str.__add__, letters, [*cuts, ""])).split()
        ways[cuts] = math.prod(probability(word, vocabulary) for word in words)
    shares = [
        sum(p for cuts, p in ways.items() if cuts[n]) / sum(ways.values()) for n in range(len(letters) - 1)
    ]
    odds = boundary_odds(f" {letters} ", vocabulary)[2:-1]
    assert [1 / (1 + math.exp(-value)) for value in odds] == pytest.approx(shares, abs=1e-3)
