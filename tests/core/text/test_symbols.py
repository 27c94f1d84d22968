import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from markov_gui.core.text.symbols import among, distinct

numbers = st.lists(st.integers(-20, 20), max_size=30)


@given(numbers)
def test_distinct_values_come_in_order(values):
    assert distinct(np.array(values, np.int64)).tolist() == sorted(set(values))


@given(numbers, numbers)
def test_values_are_found_among_few_members_or_many(values, members):
    assert among(np.array(values, np.int64), members).tolist() == [value in members for value in values]
