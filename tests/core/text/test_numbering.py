import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from markov_gui.core.text.numbering import SpanNumbering, number_spans

# Long shared beginnings, so that words differ only in the second half of a key, or beyond it.
words = st.builds(lambda n, end: "a" * n + end, st.integers(0, 18), st.text("ab\0é好😀", max_size=3))


def spans(words):
    ends = np.cumsum([len(word) for word in words])
    return "".join(words), np.append(0, ends[:-1]), ends


@given(st.lists(words, min_size=1))
def test_spans_have_the_same_number_if_they_read_the_same(words):
    numbered = number_spans(*spans(words))
    assert [numbered.forms[n] for n in numbered.ids] == words
    assert sorted(numbered.forms) == sorted({"", *words})


@given(st.lists(st.lists(words, min_size=1), min_size=1, max_size=4))
def test_a_crowded_cache_changes_no_number(pieces):
    numbering = SpanNumbering(2)
    numbers = [numbering(*spans(piece)) for piece in pieces]
    forms = numbering.lexicon.words()
    assert [[forms[n] for n in ids] for ids in numbers] == pieces
