import numpy as np

from markov_gui.core.ngrams.hashed import BUCKET, FingerprintTable, gram_keys

WORDS = np.random.default_rng(0).permutation(60**3)
KEYS = gram_keys(WORDS // 3600, WORDS // 60 % 60, WORDS % 60)
VALUES = (WORDS % 251).astype(np.uint8)


def test_a_table_gives_back_its_values_and_seldom_knows_another_key():
    table = FingerprintTable.of(KEYS[:10_000], VALUES[:10_000], np.ones(10_000), 32_000)
    known, values = table.lookup(KEYS)
    assert known[:10_000].all()
    assert (values[:10_000] == VALUES[:10_000]).mean() > 0.999
    assert known[10_000:].mean() < 1 / 4000


def test_a_full_table_keeps_the_keys_of_most_worth():
    known, _ = FingerprintTable.of(KEYS, VALUES, -np.arange(len(KEYS)), 100 * BUCKET).lookup(KEYS)
    assert known[: 20 * BUCKET].all()
    assert known.sum() < 110 * BUCKET
