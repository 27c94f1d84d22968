from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from markov_gui.core.language import english
from markov_gui.core.language.associations import pairings


@given(st.lists(st.tuples(st.sampled_from([0, 1, 2, 500, 501, 502]), st.integers(0, 9)), max_size=14))
def test_pairs_are_of_known_words_in_one_row(tokens):
    numbers = [number for number, _ in tokens]
    rows = np.cumsum([draw == 0 for _, draw in tokens], dtype=int)
    content = [place for place, number in enumerate(numbers) if number >= 500]
    known = [
        (a, b)
        for a, b in combinations(range(len(numbers)), 2)
        if numbers[a] and numbers[b] and rows[a] == rows[b]
    ]
    wanted = [sorted((numbers[a], numbers[b], b) for a, b in known if b - a == apart) for apart in (2, 3)]
    near = [(a, b) for a, b in known if {a, b} <= {*content} and content.index(b) - content.index(a) <= 5]
    wanted.append(sorted((*sorted([numbers[a], numbers[b]]), b) for a, b in near))
    assert [sorted(zip(*kind, strict=True)) for kind in pairings(np.array(numbers, int), rows)] == wanted


@pytest.mark.parametrize(
    ("kind", "usual", "odd"),
    [
        ("two apart", "neither fish nor", "neither fish for"),
        ("three apart", "either the cat or", "either the cat of"),
        ("nearby", "the oars of the boat", "the oars of the coat"),
        ("nearby", "the boat and its oars", "the boat and its ears"),
    ],
)
def test_english_knows_what_goes_together(kind, usual, odd):
    def pmi(phrase):
        numbers = english().find(phrase.split())
        return dict(english().associations.pmi(numbers, 0 * numbers))[kind][-1]

    assert pmi(usual) > pmi(odd) + 1
