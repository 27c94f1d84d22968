"""A language's models, from its prose and from counts in larger sources."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from markov_gui.core.language.models import class_symbols, pair_keys
from markov_gui.core.language.tokens import casing, lowered, numbered, plain, tokens
from markov_gui.core.language.word_index import WordIndex
from markov_gui.core.ngrams.counting import GramTable, count_grams
from markov_gui.core.ngrams.kneser_ney import Floats, model_of, smooth
from markov_gui.core.ngrams.storage import save_arrays, save_keys, save_model
from markov_gui.core.text.symbols import Ints, code_points
from tools.bundle.language.associations import write_associations
from tools.bundle.language.large_model import BackoffModel, write_large_model
from tools.bundle.language.word_classes import classes_in_any_order, word_classes

# How often a gram of each length must occur to be kept. These set the size of the bundle.
_LEAST_LETTERS = (1, 1, 1, 1, 1, 2, 3, 4)
_LEAST_BACKWARDS = (1, 1, 1, 1, 2, 3, 4)
_LEAST_WORDS = (1, 1, 2)
_LEAST_CLASSES = {"coarse": (1, 1, 1, 2, 3), "medium": (1, 1, 2, 3), "fine": (1, 1, 2)}
_LARGE_MODEL_WORDS = 3e6
"""In sorting words into the medium classes, the large model counts for so many words of prose."""
_UNSEEN_USES = 0.2
"""Added to each word's count in the prose, for the listed words that it lacks."""
_UNKNOWN_SHARE = 1e-9


@dataclass(frozen=True)
class Lists:
    """What is known of a language's words from outside its prose."""

    words: Sequence[str]
    """In lower case. They are all words, however rare."""
    shares: Mapping[str, float]
    """Of today's writing."""
    pairs: Iterable[tuple[str, str, float]]
    """Common pairs, with their pointwise mutual information."""
    large_model: BackoffModel
    never_names: Collection[str] = ()
    """Words that a dictionary has only without a capital."""


def write_language(folder: Path, prose: Iterable[str], lists: Lists) -> None:
    texts = [plain(text) + " " for text in prose]
    running, capitals = lowered(list(chain.from_iterable(map(tokens, texts))))
    # A word that only the prose has, and only once, is more often a misprint or a name than a word.
    listed = set(lists.words)
    common = [word for word, count in Counter(running).most_common() if count > 1 or word in listed]
    words = list(dict.fromkeys(["", *common, *lists.words]))
    vocabulary = {word: number for number, word in enumerate(words)}
    numbers = numbered(vocabulary, running).astype(np.uint32)
    uses = np.bincount(numbers, minlength=len(words)) + _UNSEEN_USES

    surprisals = _surprisals(uses, np.array([lists.shares.get(word, 0) for word in words]))
    index = WordIndex.of(words)
    save_arrays(
        folder,
        surprisals=surprisals.astype(np.float16),
        casing=casing(words, numbers, capitals),
        never_names=np.array([word in lists.never_names for word in words]),
        alphabetical=index.alphabetical,
        by_ending=index.by_ending,
    )
    (folder / "words.txt").write_text("\n".join(words), "utf-8", newline="")
    _write_pairs(folder / "pairs", vocabulary, lists.pairs)
    write_large_model(folder / "large", vocabulary, lists.large_model)
    write_associations(folder / "associations", numbers, len(words))

    triples = count_grams([numbers], len(_LEAST_WORDS), circular=True)
    save_model(folder / "triples", smooth(triples, _LEAST_WORDS))
    for name, of_word in _classes(triples.shortened(2), vocabulary, lists.large_model).items():
        in_class = np.log(np.bincount(of_word, uses).take(of_word) / uses).astype(np.float16)
        save_arrays(folder / name, of_word=of_word, in_class=in_class)
        save_model(folder / name, model_of([class_symbols(of_word, numbers, capitals)], _LEAST_CLASSES[name]))
    save_model(folder / "letters", model_of(map(code_points, texts), _LEAST_LETTERS))
    save_model(folder / "backwards", model_of((code_points(text[::-1]) for text in texts), _LEAST_BACKWARDS))


def _classes(pairs: GramTable, vocabulary: Mapping[str, int], large: BackoffModel) -> dict[str, Ints]:
    """The medium classes learn from the large model too, and so can place the prose's rare words."""
    words, own = list(vocabulary), (pairs.symbols_at(0), pairs.symbols_at(1), pairs.counts)
    firsts, seconds = np.hstack([own[:2], large.numbers(vocabulary).take(large.pairs.words)])
    counts = np.concatenate([pairs.counts, _LARGE_MODEL_WORDS * large.pair_shares()], dtype=float)
    return {
        "coarse": word_classes(*own, words, 40),
        "medium": classes_in_any_order(firsts, seconds, counts, words, 100),
        "fine": word_classes(*own, words, 255),
    }


def _surprisals(uses: Floats, shares: Floats) -> Floats:
    """The prose speaks for punctuation, and for whatever else the lists leave out."""
    unseen = np.where(uses < 1, _UNKNOWN_SHARE, uses / uses.sum())
    shares = np.where(shares > 0, shares, unseen)
    shares[0] = _UNKNOWN_SHARE
    surprisals: Floats = -np.log(shares)
    return surprisals


def _write_pairs(
    folder: Path, vocabulary: Mapping[str, int], pairs: Iterable[tuple[str, str, float]]
) -> None:
    lefts, rights, pmi = zip(*pairs, strict=True)
    firsts, seconds = numbered(vocabulary, lefts), numbered(vocabulary, rights)
    known = firsts * seconds > 0
    keys, rows = np.unique(pair_keys(firsts, seconds)[known], return_index=True)
    save_keys(folder, keys)
    save_arrays(folder, pmi=np.array(pmi, np.float16)[known].take(rows))
