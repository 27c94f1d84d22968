from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from markov_gui.core.ngrams.counting import GramTable, count_grams, merge
from markov_gui.core.ngrams.counting.sorting import ranks

widths = st.one_of(st.integers(1, 6), st.integers(1, 41))
alphabets = st.sampled_from([[7], [0, 1], list(range(97, 101)), list(range(0, 0x10FFFF, 997))])
streams = alphabets.flatmap(lambda alphabet: st.lists(st.sampled_from(alphabet), min_size=1, max_size=200))


def plainly(symbols, width, circular):
    around = symbols * (width + 1) if circular else symbols
    starts = len(symbols) if circular else len(symbols) - width + 1
    return Counter(tuple(around[start : start + width]) for start in range(starts))


def counted(symbols, width, circular=True, chunk=1000, block=1000):
    chunks = (np.array(symbols[n : n + chunk], np.uint32) for n in range(0, len(symbols), chunk))
    return count_grams(chunks, width, circular=circular, block=block)


def rows(table):
    return [(tuple(table.gram(row)), count) for row, count in enumerate(table.counts.tolist())]


@given(streams, widths, st.booleans(), st.integers(1, 50), st.integers(8, 90))
def test_counts_equal_a_dictionary_however_the_stream_is_cut(symbols, width, circular, chunk, block):
    table = counted(symbols, width, circular, chunk, block)
    assert rows(table) == sorted(plainly(symbols, width, circular).items())


@given(st.lists(streams, min_size=2, max_size=4), widths, st.sampled_from([1, 64, 1000]))
def test_merged_tables_add_their_counts(texts, width, block):
    expected = sum((plainly(text, width, True) for text in texts), Counter())
    assert rows(merge([counted(text, width) for text in texts], block=block)) == sorted(expected.items())


@given(streams, widths, st.data())
def test_a_lower_order_is_derived_exactly(symbols, width, data):
    lower = data.draw(st.integers(1, width))
    assert rows(counted(symbols, width).shortened(lower)) == sorted(plainly(symbols, lower, True).items())


@given(streams, widths, st.data())
def test_any_prefix_gives_its_followers_and_draws_cover_them_in_proportion(symbols, width, data):
    order, start = data.draw(st.integers(0, width - 1)), data.draw(st.integers(0, len(symbols) - 1))
    context = (symbols * 42)[start : start + order]
    grams = plainly(symbols, order + 1, True)
    expected = {gram[-1]: count for gram, count in grams.items() if list(gram[:-1]) == context}
    table, total = counted(symbols, width), sum(expected.values())

    assert dict(table.followers(context)) == expected
    assert table.count(context) == total
    assert Counter(table.draw(context, (n + 0.5) / total) for n in range(total)) == expected
    barred = data.draw(st.sampled_from(sorted(expected)))
    total -= expected.pop(barred)
    assert Counter(table.draw_other(context, barred, (n + 0.5) / total) for n in range(total)) == expected


def test_a_huge_alphabet_with_long_grams_across_cache_blocks():
    random = np.random.default_rng(0)
    symbols = np.tile(random.integers(0, 0x10FFFF, 70_000), 2).tolist()
    table = counted(symbols, 9, chunk=50_000, block=60_000)
    assert len(table.alphabet) > 1 << 16
    assert len(table.columns) > 1
    assert rows(table.shortened(5)) == sorted(plainly(symbols, 5, True).items())


def test_what_the_text_lacks_counts_as_nothing():
    table = counted([1, 2, 3], 3)
    assert (table.count([9]), table.count([2, 1]), table.draw([2, 1], 0.5)) == (0, 0, None)


@given(st.lists(streams, min_size=2, max_size=4), widths, st.sampled_from([1, 64]))
def test_a_merge_spoils_its_tables_only_when_told_to_consume_them(texts, width, block):
    tables = [counted(text, width) for text in texts]
    before = list(map(rows, tables))
    expected = rows(merge(tables, block=block))
    assert list(map(rows, tables)) == before
    assert rows(merge(tables, block=block, consume=True)) == expected
    assert not tables


def test_a_table_takes_no_more_room_than_its_numbers_need():
    symbols = np.random.default_rng(1).integers(0, 80, 5000).tolist()
    table = counted(symbols, 13)
    assert [array.itemsize for array in (*table.columns, table.totals)] == [8, 4, 4]
    assert [column.itemsize for column in table.shortened(3).columns] == [4]


def test_counts_may_add_up_to_more_than_32_bits():
    one = counted([1, 2], 1)
    large = GramTable.from_counts(one.alphabet, 1, one.columns, np.array([2**31 - 2, 1]))
    assert merge([large, large, one]).counts.tolist() == [2**32 - 3, 3]


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from([0, 1, 2**63])), min_size=1))
def test_a_rank_is_a_place_among_the_distinct_rows(rows):
    assert ranks(list(np.array(rows, np.uint64).T), [2, 64]).tolist() == [
        sorted(set(rows)).index(r) for r in rows
    ]
