"""How well a word fits between its neighbours, by the models of general English and of the ticked texts.

Each feature is pointwise mutual information (PMI): the logarithm of how many times likelier a word is
beside its neighbours than with none. So 0 means that they say nothing, and candidates can be compared
however many words they have.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from markov_gui.core.language import english
from markov_gui.core.ngrams import kneser_ney
from markov_gui.core.ngrams.kneser_ney import Floats, KneserNey
from markov_gui.core.ngrams.mixture import mix
from markov_gui.core.spelling.lexicon import NAME, NOTHING, table, token
from markov_gui.core.spelling.words import FOREIGN, TextWords
from markov_gui.core.text.characters import BREAK, PAUSE, STOP
from markov_gui.core.text.symbols import Ints, Mask, among

_RAREST_PAIR = 15
"""About the surprisal of the rarest pair that general English lists."""
_TICKED_SHARE, _HALF_SHARE_WORDS = 0.4, 10_000
"""The mixture weight of long ticked texts, and the length at which they get half of it."""


@dataclass(frozen=True)
class Stream:
    """A text as tokens, with its punctuation. Word n is `tokens[starts[n] : ends[n]]`."""

    tokens: Ints
    starts: Ints
    ends: Ints

    def around(self, first: Ints, last: Ints) -> Ints:
        """The two tokens before word `first` and the two after word `last`, as four rows."""
        start, end = self.starts[first], self.ends[last]
        return self.tokens.take(np.stack([start - 2, start - 1, end, end + 1]))


def stream_of(words: TextWords, tokens: Ints) -> Stream:
    """`tokens` has two for each word. Nothing is seen across a line's end, so a line can be judged alone."""
    gaps = words.gaps[1:]
    broken = gaps & (BREAK | FOREIGN) > 0
    marks = np.where(broken, words.closers, gaps)
    signs = np.where(marks & STOP, token("."), np.where(marks & PAUSE, token(","), NOTHING))
    lengths = 1 + (tokens[:, 1] != NOTHING)
    steps = lengths + (signs != NOTHING) + 2 * broken
    starts = 2 + np.cumsum(steps) - steps
    stream = np.zeros(int(steps.sum()) + 4, np.uint32)
    stream[starts + lengths] = signs
    stream[starts + lengths - 1] = tokens[:, 1]
    stream[starts] = tokens[:, 0]
    return Stream(stream, starts, starts + lengths)


@dataclass(frozen=True)
class CorpusModel:
    """The tokens of the ticked texts: a model of their pairs, and how many they are."""

    pairs: KneserNey
    total: int


@dataclass(frozen=True)
class Windows:
    """Candidates among their neighbours. Candidate n lies in the middle of `around[:, places[n]]`."""

    around: Ints
    places: Ints
    tokens: Ints
    """Two for each candidate."""
    split: Mask
    """Whether those are two words, rather than one word or the halves of a contraction."""

    @property
    def rows(self) -> Ints:
        """Far left, left, first, second, right and far right, with a column for each candidate."""
        around = self.around[:, self.places]
        return np.concatenate([around[:2], self.tokens.T, around[2:]], dtype=np.intp)


def context_features(windows: Windows, corpus: CorpusModel | None) -> Iterator[tuple[str, Floats]]:
    language, rows = english(), windows.rows
    absent = rows == NOTHING
    # Each of first, second, right and far right is judged only if it and the tokens before it are there.
    judged = np.stack(
        [
            ~absent[1] & ~absent[2],
            windows.split,
            ~absent[2] & ~absent[4],
            ~(absent[2] | absent[4] | absent[5]),
        ]
    )
    numbers = rows % NAME  # To general English, a name is an unknown word with a capital.
    capitals = _capitalised().take(numbers)
    after_stop = rows == token(".")
    capitals[1:3] |= after_stop[:2]
    capitals[5] |= after_stop[4]

    last = np.where(absent[3], numbers[2], numbers[3])
    pairs = pair_pmi(np.stack([numbers[1], numbers[2] * windows.split, last]), numbers[2:5])

    def surprisals(model: KneserNey, symbols: Ints) -> Floats:
        return _surprisals(model, np.where(absent, kneser_ney.BREAK, symbols), windows.places)

    def pmi(name: str, surprisals: Floats, alone: Floats) -> Iterator[tuple[str, Floats]]:
        first, second, right, far = parts = np.where(judged, alone - surprisals, 0)
        yield f"{name}: rarer than chance, and not listed", (parts[:3].clip(max=0) * (pairs <= 0)).sum(axis=0)
        yield f"{name}: rarer than chance, but listed", (parts[:3].clip(max=0) * (pairs > 0)).sum(axis=0)
        yield f"{name}: after the words before", first + second
        yield f"{name}: before the next word", right
        yield f"{name}: before the next but one", far

    by_words, alone = surprisals(language.word_model, numbers), _word_surprisals().take(numbers[2:])
    yield from pmi("words", by_words, alone)
    for name, classes in (("fine classes", language.fine), ("coarse classes", language.coarse)):
        by_classes = surprisals(classes.model, classes.symbols(numbers, capitals))
        yield from pmi(name, by_classes, alone - classes.surprisals.take(numbers[2:]))

    yield "listed pairs: after the word before", pairs[:2].clip(min=0).sum(axis=0)
    yield "listed pairs: before the next word", pairs[2].clip(min=0)
    yield "listed pairs: rarer than chance", pairs.clip(max=0).sum(axis=0)

    if corpus:
        share = _TICKED_SHARE * corpus.total / (corpus.total + _HALF_SHARE_WORDS)
        mixed = mix([by_words, surprisals(corpus.pairs, rows)], [1 - share, share])
        yield "pairs of the ticked texts", np.where(judged, by_words - mixed, 0)[:3].sum(axis=0)


def _surprisals(model: KneserNey, rows: Ints, places: Ints) -> Floats:
    """Of first, second, right and far right. The candidates of a place share what comes before it."""
    _, shared, copies = np.unique(places, return_index=True, return_inverse=True)
    states = model.start(len(shared))
    for symbols in rows[:2, shared]:
        states, _ = model.step(states, symbols)
    surprisals = np.zeros((4, len(places)), np.float32)
    states, surprisals[0] = model.step(states[:, copies], rows[2])
    double = np.flatnonzero(rows[3] != kneser_ney.BREAK)
    states[:, double], surprisals[1, double] = model.step(states[:, double], rows[3, double])
    states, surprisals[2] = model.step(states, rows[4])
    _, surprisals[3] = model.step(states, rows[5])
    return surprisals


def pair_pmi(lefts: Ints, rights: Ints) -> Floats:
    """By the list of common pairs. A pair that it lacks is rarer than all that it has."""
    language = english()
    listed, pmi = language.pairs.lookup(lefts, rights)
    expected = np.exp(_RAREST_PAIR - language.surprisals[np.stack([lefts, rights])].sum(0, np.float32))
    seen = expected * np.where(listed, np.exp(pmi), 1 / (1 + 3 * expected))
    signs = [NOTHING, token("."), token(","), token("'s")]
    words = ~among(lefts, signs) & ~among(rights, signs)
    return np.where(words, np.log((seen + 0.01) / (expected + 0.01)), 0)  # A prior tempers the rarest pairs.


def class_pmi(lefts: Ints, rights: Ints) -> Floats:
    """By the fine classes of two tokens alone: rough, but far quicker than the rest."""
    classes, pmi = _classes(), table("class_pmi")
    return pmi.take(classes.take(lefts) * len(pmi) + classes.take(rights))


@cache
def _classes() -> Ints:
    """Of each token. `NOTHING` has a class of its own, the last, which says nothing."""
    of_word = english().fine.of_word
    classes = np.full(NAME + 1, of_word[0], np.int32)
    classes[: len(of_word)] = of_word
    classes[NOTHING] = len(table("class_pmi")) - 1
    return classes


@cache
def _capitalised() -> Mask:
    small, capital = english().casing
    capitalised: Mask = capital > small
    capitalised[0] = True
    return capitalised


@cache
def _word_surprisals() -> Floats:
    """With no context, in the prose that the models were counted from."""
    uses = english().casing.sum(axis=0, dtype=np.float32) + 0.2
    surprisals: Floats = np.log(uses.sum() / uses)
    return surprisals
