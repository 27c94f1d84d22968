from hypothesis import given
from hypothesis import strategies as st

from markov_gui.core.language.word_index import WordIndex

WORDS = st.text("abé😀", max_size=4)


@given(st.lists(WORDS.filter(bool), unique=True), WORDS)
def test_an_index_agrees_with_reading_the_list(words, part):
    words = ["", *words]
    index = WordIndex.of(words)
    longer = [(number, word) for number, word in enumerate(words) if word != part]
    assert sorted(index.beginning(part)) == [number for number, word in longer if word.startswith(part)]
    assert sorted(index.ending(part)) == [number for number, word in longer if word.endswith(part)]
    assert index.number(part) == (words.index(part) if part in words else 0)
