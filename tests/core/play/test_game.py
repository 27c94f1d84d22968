import re

import pytest

from markov_gui.core.errors import UserError
from markov_gui.core.play.game import deal


@pytest.mark.parametrize("name", ["hamlet", "iliad", "chekhov"])
@pytest.mark.parametrize(("order", "by_words"), [(5, False), (8, False), (2, True)])
def test_one_sentence_is_in_the_text_and_the_other_is_not(books, name, order, by_words):
    source = " ".join(re.findall(r"\w+", books(name).texts[0].content))
    rounds = [deal(books(name), order, by_words, seed) for seed in range(10)]
    assert {dealt.real for dealt in rounds} == {0, 1}
    for dealt in rounds:
        found = [" ".join(re.findall(r"\w+", sentence)) in source for sentence in dealt.sentences]
        assert found == [dealt.real == 0, dealt.real == 1]


def test_a_text_without_sentences_says_so(books):
    with pytest.raises(UserError, match="longer text"):
        deal(books("textbook"), 8, False, 1)
