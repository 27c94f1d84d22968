from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from markov_gui.core.concordance import keyness
from markov_gui.core.concordance.association import log_likelihood
from markov_gui.core.concordance.matching import Matching
from markov_gui.core.concordance.vocabulary import vocabulary_of
from markov_gui.core.text.corpus import Corpus
from markov_gui.core.text.turns import chat_text
from tests.core.concordance.naive import commoner, figures, indexed, phrases, texts, words


@given(st.lists(texts, min_size=2, max_size=3), st.integers(1, 3), st.integers(0, 1))
def test_typical_phrases_are_those_commoner_than_in_the_other_texts(contents, size, text):
    tallies = [phrases(content, size) for content in contents]
    here = tallies.pop(text)
    found = keyness.typical(indexed(*contents)[1], text, size)
    expected = commoner(here, sum(tallies, Counter()), least=min(size, 2))
    assert figures(found.excess, found.frequencies.spellings(found.excess.items)) == expected


def test_the_log_likelihood_of_a_case_worked_in_full():
    """Each side expects 20: 2 (30 ln 1.5 + 10 ln 0.5)."""
    assert log_likelihood(np.array([30]), np.array([10]), 1000, 1000) == pytest.approx([10.465], abs=0.001)


@pytest.mark.parametrize(("size", "first"), [(1, "walrus"), (2, "tusked walrus")])
def test_against_english_the_rare_beats_the_common(size, first):
    vocabulary = indexed("It was the end of the day for a tusked walrus, and for a walrus. " * 9)[1]
    found = keyness.typical(vocabulary, 0, size, against_english=True)
    assert first in found.frequencies.spellings(found.excess.items[:3])
    assert keyness.is_english(vocabulary, 0) and not keyness.is_english(indexed("el perro de la casa")[1], 0)


@pytest.mark.parametrize("content", ["...", "one", "the dog's bone"])
@pytest.mark.parametrize("size", [1, 3])
def test_against_english_with_next_to_nothing(content, size):
    found = keyness.typical(indexed(content)[1], 0, size, against_english=True)
    assert len(found.excess) <= len(words(content))


def test_a_speaker_is_compared_with_the_other_speakers():
    chat = chat_text("Chat", [("Ana", "honestly yes"), ("Bo", "yes yes"), ("Cy", "no"), ("Ana", "honestly")])
    pair = keyness.speaker_and_others(vocabulary_of(Corpus((chat,)), Matching.LOOSE), 0, "Ana")
    found = keyness.typical(pair, 0)
    assert (found.title, found.against) == ("Ana (Chat)", "the other speakers")
    assert found.frequencies.spellings(found.excess.items) == ["honestly"]
