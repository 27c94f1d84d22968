from collections import Counter, defaultdict
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from markov_gui.core.ngrams.letters import textbook_table
from markov_gui.core.text.corpus import Corpus
from markov_gui.core.text.symbols import typed, visible
from markov_gui.core.textbook.kgrams import By, KGrams, Sorting, listing

texts = st.lists(st.text("ab \n好", min_size=4, max_size=60), min_size=1, max_size=3)


@given(texts, st.integers(0, 4), st.text("ab z", max_size=2), st.sampled_from(By), st.booleans())
def test_rows_equal_a_dictionary_filtered_and_sorted(contents, k, prefix, by, descending):
    table = defaultdict(Counter)
    for text in contents:
        for n in range(len(text)):
            table[(text * 2)[n : n + k]][(text * 2)[n + k]] += 1
    keys = {
        By.GRAM: lambda gram: gram,
        By.COUNT: lambda gram: table[gram].total(),
        By.CHOICES: lambda gram: len(table[gram]),
        By.LETTER: lambda gram: table[gram]["a"],
        By.PROBABILITY: lambda gram: Fraction(table[gram]["a"], table[gram].total()),
    }
    grams = sorted(sorted(g for g in table if g.startswith(prefix[:k])), key=keys[by], reverse=descending)

    kgrams = KGrams(textbook_table(Corpus.of(*contents), k))
    rows = listing(kgrams, prefix, Sorting(by, descending, "a"))

    found = [(row.gram, row.count, dict(row.followers)) for row in kgrams.read(rows.states)]
    assert found == [(gram, table[gram].total(), table[gram]) for gram in grams]
    assert dict(rows.total.followers) == sum((table[gram] for gram in grams), Counter())
    assert [rows.row_of(gram) for gram in grams] == list(range(len(grams)))
    assert all(rows.row_of(gram + text[:1] * 2) is None for gram in grams)


def test_each_usual_space_has_a_sign_that_can_be_typed_back():
    spaces = " \n\t\u3000"
    assert visible(spaces) == "␣↵⇥⬚"
    assert typed(visible(spaces)) == spaces
