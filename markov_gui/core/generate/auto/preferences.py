"""What is wanted of a sentence besides its reading well. Each is added to a join's score, in nats."""

import numpy as np

from markov_gui.core.generate.auto.features import Comparison
from markov_gui.core.generate.auto.joins import Joins
from markov_gui.core.generate.auto.places import MARK
from markov_gui.core.generate.auto.source import Source
from markov_gui.core.generate.auto.syntax import JOINTS
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.text.symbols import Ints, among

_BALANCED, _NEAREST = 0.55, 0.57
"""The share of a sentence that may come from one source at no cost."""


def length(joins: Joins, words: float) -> Floats:
    """Short sentences read best, so each word up to the number that is wanted earns a little."""
    lack = words - joins.lengths
    scores: Floats = -0.37 * np.maximum(lack, 0) - 0.2 * lack**2 / words
    return scores


def balance(joins: Joins) -> Floats:
    """About half from each source."""
    start = joins.first.places.words_before.take(joins.exits)
    longer = np.maximum(start, joins.lengths - start + joins.overlaps)
    scores: Floats = -5 * np.maximum(0, longer / joins.lengths - _BALANCED)
    return scores


def novelty(comparison: Comparison) -> Floats:
    """Not much like either source, as it would be if a half were replaced by one that says the same."""
    excess: Floats = np.maximum(0, comparison.nearest - _NEAREST)
    scores: Floats = -15 * excess * (1 + 8 * excess)
    return scores


def register(joins: Joins, speech: bool | None) -> Floats:
    """Quotation marks are to hold speech, and nothing else is."""
    if speech is None:
        return np.zeros(len(joins))
    start, end = joins.first.places.speech.take(joins.exits), joins.second.places.speech.take(joins.entries)
    scores: Floats = -12.0 * ((start > 0) != speech) * (not joins.typed) - 12.0 * ((end > 0) != speech)
    return scores


def metre(comparison: Comparison) -> Floats:
    """Verse keeps the length of its lines, and is not half prose."""
    a, b = comparison.a, comparison.b
    misfit: Floats = np.abs(a.column.astype(np.float32) - b.column) * (a.verse | b.verse)
    scores: Floats = -0.12 * misfit - 0.5 * (a.verse != b.verse)
    return scores


def within_a_clause(comparison: Comparison) -> Floats:
    """Two clauses with "and" between them are the safest of joins, and the dullest."""
    a = comparison.a
    if not comparison.joins.by_grammar:
        return np.where(a.kind == MARK, -0.2, 0)
    syntax = comparison.syntax[0]
    between = syntax.joint == list(JOINTS).index("before a clause")
    scores: Floats = -0.2 * between - 0.4 * (between & (a.kind == MARK))
    return scores


def usual_sequel(comparison: Comparison) -> Floats:
    """A typed start has no end of its own to go by, so it is to go on as such a start most often does."""
    joins = comparison.joins
    if joins.second.syntax is None or not joins.by_grammar:
        return np.zeros(len(joins))
    own, end = comparison.syntax
    syntax = joins.second.syntax
    counts = np.bincount(syntax.continuation[syntax.state == own.state[0]], minlength=1 << 16)
    scores: Floats = np.log(counts.take(end.continuation) / counts.max()) - 1.5 * end.lag
    return scores


def contrast(comparison: Comparison) -> Floats:
    """In a mix, each half has a word that the other text never uses, by which its voice can be heard."""
    joins = comparison.joins
    start, end = _own_words(joins.first, joins.second), _own_words(joins.second, joins.first)
    firsts = joins.first.sentences.bounds.take(comparison.a.sentence)
    lasts = joins.second.sentences.bounds.take(comparison.b.sentence + 1)
    heard = (start.take(joins.exits + 1) > start.take(firsts), end.take(lasts) > end.take(joins.entries + 1))
    scores: Floats = 1.3 * np.add(*heard, dtype=np.float32)
    return scores


def _own_words(source: Source, other: Source) -> Ints:
    """How many of the tokens before each are words that the other source lacks."""

    def count() -> Ints:
        words = source.sentences.words
        own = words.is_word & ~among(words.hashes, other.sentences.words.hashes)
        return np.append(0, np.cumsum(own.take(source.sentences.forms), dtype=np.int32))

    return source.memo.latest(_own_words, other.identity, count)
