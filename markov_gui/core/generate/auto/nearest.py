"""How much of a new sentence one of a source's own sentences has."""

from itertools import pairwise

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import LCSseq

from markov_gui.core.generate.auto.places import MARK
from markov_gui.core.generate.auto.source import Source
from markov_gui.core.language.grammar import word_hashes
from markov_gui.core.text.folding import fold
from markov_gui.core.text.symbols import Ints, characters
from markov_gui.core.text.tokens import WORDS_AND_MARKS

_CODES = 0xD800
"""Each word is coded as one character. Two seldom share one, and that only makes a sentence seem nearer."""


def nearest(source: Source, written: str, least: float = 0) -> float:
    """The largest share of its words that lie in order in one sentence: their longest common subsequence.

    Sentences with less than the `least` share in any order are passed over, which is much quicker.
    """
    own = word_hashes(fold(word) for word in WORDS_AND_MARKS.split(written) if word[0].isalnum()) % _CODES
    sentences, starts, codes = source.memo.get(nearest, lambda: _coded(source))
    is_own = np.zeros(_CODES, bool)
    is_own[own] = True
    shared = np.diff(np.flatnonzero(is_own.take(codes)).searchsorted(starts))
    near = [sentences[n] for n in np.flatnonzero(shared >= least * len(own)).tolist()]
    best = process.extractOne(characters(own), near, scorer=LCSseq.similarity)
    return best[1] / max(1, len(own)) if best else 0


def _coded(source: Source) -> tuple[list[str], Ints, Ints]:
    """The whole sentences, where each starts among the words and the last ends, and the words."""
    sentences, words = source.sentences, source.places.kind != MARK
    starts = np.append(0, np.cumsum(words)).take(
        np.append(sentences.bounds[:-1][sentences.whole], len(words))
    )
    codes = (source.places.word[words] % _CODES).astype(np.intp)
    coded = characters(codes)
    return [coded[start:end] for start, end in pairwise(starts.tolist())], starts, codes
