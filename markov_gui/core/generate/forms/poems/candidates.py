"""Lines that keep a metre: the start of one clause, and the end of another from the same state on."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from markov_gui.core.generate.auto import preferences
from markov_gui.core.generate.auto.features import Comparison
from markov_gui.core.generate.auto.joins import Joins
from markov_gui.core.generate.auto.places import MARK, NAME, QUESTION
from markov_gui.core.generate.auto.scoring import forecast
from markov_gui.core.generate.auto.syntax import Has
from markov_gui.core.generate.forms.poems.clauses import AT_A_PAUSE, Clauses, distinct_pairs, tagged
from markov_gui.core.generate.forms.poems.fragments import Fragments, Rows
from markov_gui.core.generate.forms.poems.imagery import phrases_of
from markov_gui.core.generate.forms.poems.judging import Drafts, verdicts
from markov_gui.core.generate.forms.poems.metre import Metre
from markov_gui.core.language.grammar import word_hashes
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.progress import Progress
from markov_gui.core.text.symbols import Ints, Mask, ranges

_FIELDS = (17, 8, 14, 12, 12)
"""The bits of a place's key: its syllable and state, how it goes on, its word, its verb, the word before."""
_DRAWS = (1, 3, 4, 3, 2)
"""The shares of a tail's heads that agree with it in the first field, the first two, and so on."""
_MOST_HEADS = 150
_BATCH = 8000
_GRAMMAR_WEIGHT, _SENSE_WEIGHT = 12.0, 9.0
_SIFTED = 16
"""One in so many of the joins that are tried is read closely."""
_CROWDING = 2.0
_COPIED, _PHRASE = 2.0, 3.5
"""What a clause or a phrase gains by standing as it did: it is sure to make sense."""
_LINKED = 1.2
"""Lines that need no link are rarer, so they are sifted more kindly."""
_RECURRING = word_hashes(["the", "i", "he", "she", "you", "we", "they", "was"])
_SPEAKERS = word_hashes(["me", "us"])
_MIXED = 1.5
"""Two voices in one line are the point of a mix."""
_ARTICLES = word_hashes(["a", "an"])


@dataclass(frozen=True, eq=False)
class VerseLines(Rows):
    """Each is the tokens from `first` to `exit` of one voice, then those after `entry` up to `last`."""

    head_voice: Ints
    first: Ints
    exit: Ints
    tail_voice: Ints
    entry: Ints
    last: Ints
    start: Ints
    """How many of the line's syllables stand before its first token."""
    score: Floats
    rhyme: Ints
    onset: Ints
    has: Ints
    asks: Mask
    is_clause: Mask
    leans: Mask
    """Whether it may need a line before it, in a language that has no grammar to tell."""
    head: Ints
    """A hash of the words up to `exit`."""
    tail: Ints
    opening: Ints
    ending: Ints
    """The last word."""


@dataclass(frozen=True, eq=False)
class Side:
    voice: int
    clauses: Clauses
    fragments: Fragments


def joined(heads: Side, tails: Side, effort: int, progress: Progress) -> VerseLines:
    """The best lines among about `effort` that are tried. Each ending keeps a few, so rhymes are many."""
    inside = tails.fragments.at(np.flatnonzero(tails.clauses.source.places.word[tails.fragments.first - 1]))
    effort = min(effort, _MOST_HEADS * len(inside))
    head, tail = _pairs(heads, Side(tails.voice, tails.clauses, inside), effort)
    starts, ends = heads.fragments.at(head), inside.at(tail)
    drafts = Drafts(heads.clauses, tails.clauses, starts.last, ends.first - 1)
    kept = np.flatnonzero(
        _possible(drafts.joins) & ~(_misfits if drafts.joins.by_grammar else _unlike)(drafts)
    )
    scores = _batched(_sifted, drafts.only(kept), progress) - (
        starts.cost + ends.cost + _LINKED * starts.start
    ).take(kept)
    kept = kept.take(_best(scores, ends.last.take(kept), 1 + effort // _SIFTED))
    kept = kept[_batched(_repeats, drafts.only(kept), progress) == 0]
    return _judged(heads, starts.at(kept), tails, ends.at(kept), progress)


def copied(heads: Side, tails: Side, metre: Metre, progress: Progress) -> VerseLines:
    """The clauses that make a line as they stand. Each is taken as joined to itself before its last word."""
    whole = heads.fragments.at(np.flatnonzero(heads.fragments.end == len(metre)))
    single = tails.fragments.at(np.flatnonzero(tails.fragments.first == tails.fragments.last))
    head = np.flatnonzero(np.isin(whole.last, single.last) & (whole.last > whole.first))
    starts, ends = whole.at(head), single.at(single.last.searchsorted(whole.last.take(head)))
    starts = replace(starts, last=starts.last - 1, cost=starts.cost - _COPIED)
    return _judged(heads, starts, tails, ends, progress)


def phrases(tails: Side, kind: str) -> VerseLines:
    """Lines that are no clause, but a phrase of this kind as it stands."""
    found = phrases_of(tails.clauses, tails.fragments, kind)
    starts, ends = replace(found, last=found.last - 1), replace(found, first=found.last, cost=0 * found.cost)
    lines, none = (
        _candidates(tails, starts, tails, ends, np.full(len(found), _PHRASE)),
        np.zeros(len(found), bool),
    )
    return replace(lines, has=0 * lines.has, asks=none, is_clause=none)


def _keys(clauses: Clauses, places: Ints, syllables: Ints) -> Ints:
    """Without a grammar, the state is the word itself, and the clause is known by its function words."""
    syntax, own = clauses.source.syntax, clauses.source.places
    state, *others = (
        (syntax.state, syntax.continuation, own.word, syntax.verb)
        if syntax
        else (own.word, own.following_kind, own.opener, own.skeleton)
    )
    fields = (
        state.take(places).astype(np.int64) << 4 | syllables,
        *(field.take(places) for field in others),
        own.word.take(places - 1),
    )
    keys = np.zeros(len(places), np.int64)
    for field, bits in zip(fields, _FIELDS, strict=True):
        keys = keys << bits | field.astype(np.int64) & (1 << bits) - 1
    return keys


def _pairs(heads: Side, tails: Side, effort: int) -> tuple[Ints, Ints]:
    """A sample of the heads that stop at the syllable, and in the state, at which each tail begins."""
    random = np.random.default_rng(0)
    keys = _keys(heads.clauses, heads.fragments.last, heads.fragments.end)
    wanted = _keys(tails.clauses, tails.fragments.first - 1, tails.fragments.start)
    order = keys.argsort(kind="stable")
    keys, shift, pairs = keys.take(order), sum(_FIELDS), []
    for bits, draws in zip(_FIELDS, _DRAWS, strict=True):
        shift -= bits
        firsts = (keys >> shift).searchsorted(wanted >> shift)
        sizes = (keys >> shift).searchsorted(wanted >> shift, "right") - firsts
        counts = np.minimum(sizes, 1 + 2 * effort * draws // sum(_DRAWS) // max(1, len(wanted)))
        tail, steps = ranges(np.zeros(len(wanted), np.int64), counts)
        spread = (steps + random.random(len(tail))) * sizes.take(tail) / counts.take(tail)
        pairs.append((tail, order.take(firsts.take(tail) + spread.astype(np.int64))))
    tail, head = distinct_pairs(*np.concatenate(pairs, axis=1))
    return head, tail


def _possible(joins: Joins) -> Mask:
    """Whether each makes a new line, and parts no name, nor "a" or "an" from the word that chose it."""
    a, b, exits, entries = joins.first.places, joins.second.places, joins.exits, joins.entries
    kept: Mask = (a.following.take(exits) != b.following.take(entries)) & (a.following.take(exits) != 0)
    kept &= (a.kind.take(exits) != MARK) | (b.following_kind.take(entries) != MARK)
    kept &= (a.mood.take(exits) == QUESTION) == (b.mood.take(entries) == QUESTION)
    bound = np.isin(a.word.take(exits), _ARTICLES)
    bound |= (a.kind.take(exits) == NAME) & (
        (a.following_kind.take(exits) == NAME) | (b.following_kind.take(entries) == NAME)
    )
    kept &= ~bound | (a.word.take(exits) == b.word.take(entries))
    return kept & (joins.overlaps < a.words_before.take(exits))


def _misfits(drafts: Drafts) -> Mask:
    """What the grammar lets by: "drew up it", "married him the wall", "a very man" and "we will give me"."""
    a, b, exits, entries = drafts.head.syntax, drafts.tail.syntax, drafts.exits, drafts.entries

    def meets(before: str, after: str) -> Mask:
        return tagged(a, before).take(exits) & tagged(b, after).take(entries + 1)

    other_verb = a.verb.take(exits) != b.verb.take(entries)
    misfits: Mask = other_verb & (meets("PARTICLE", "HIM") | meets("HIM N NS NAME", "A THE THESE HIM"))
    misfits |= meets("VERY", "N NS") | meets("PREP OF", "ADJ") & tagged(b, "STOP").take(
        entries + 2, mode="clip"
    )
    speaker = (a.person.take(exits) & (Has.I | Has.WE) > 0) & (a.person.take(exits) != b.person.take(entries))
    is_object = np.isin(drafts.tail.source.places.word, _SPEAKERS)
    misfits |= speaker & (is_object.take(entries + 1) | is_object.take(entries + 2, mode="clip"))
    return misfits


def _unlike(drafts: Drafts) -> Mask:
    """With no grammar, only clauses that open alike cross, at a shared word that a like word follows."""
    a, b = drafts.head.source.places.at(drafts.exits), drafts.tail.source.places.at(drafts.entries)
    unlike: Mask = (a.word != b.word) | (a.following_kind != b.following_kind) | (a.opener != b.opener)
    return unlike


def _batched(judge: Callable[[Drafts], Floats], drafts: Drafts, progress: Progress) -> Floats:
    values = np.zeros(len(drafts))
    for start in range(0, len(drafts), _BATCH):
        progress(0)
        batch = np.arange(start, min(start + _BATCH, len(drafts)))
        values[batch] = judge(drafts.only(batch))
    return values


def _repeats(drafts: Drafts) -> Floats:
    """How often a word of the start comes again in the end. "The" and "I" may."""
    words = drafts.places("word")
    words[np.isin(words, _RECURRING)] = 0
    stems = np.where(drafts.places("stem") != 0, drafts.places("stem"), words)
    again = ((stems * drafts.in_head)[:, :, None] == (stems * drafts.in_tail)[:, None]).any(axis=2)
    counts: Floats = (again & drafts.in_head & (stems != 0)).sum(axis=1)
    return counts


def _sifted(drafts: Drafts) -> Floats:
    """A quick guess at the score."""
    grammatical, sensible = forecast(Comparison(drafts.joins).quick_features(), drafts.joins.by_grammar)
    scores: Floats = _GRAMMAR_WEIGHT * grammatical + _SENSE_WEIGHT * sensible - _doubts(drafts) / 2
    return scores


def _doubts(drafts: Drafts) -> Floats:
    """That each line can begin and end as it does."""
    head, tail = drafts.clauses
    doubts: Floats = drafts.head.opening_costs.take(head) + drafts.tail.closing_costs.take(tail)
    return doubts


def _scored(drafts: Drafts) -> Floats:
    grammatical, sensible = verdicts(drafts)
    scores: Floats = _GRAMMAR_WEIGHT * grammatical + _SENSE_WEIGHT * sensible
    scores += preferences.balance(drafts.joins) / 2
    if not drafts.joins.by_grammar:
        scores -= _doubts(drafts)
    if drafts.head.source is not drafts.tail.source:
        scores += _MIXED + preferences.contrast(Comparison(drafts.joins))
    return scores


def _best(scores: Floats, groups: Ints, most: int) -> Ints:
    """The places of the best scores, with each counted for less the more of its group there are above it."""
    order = np.lexsort((-scores, groups))
    ranks = np.arange(len(order)) - groups.take(order).searchsorted(groups.take(order))
    return order[np.argsort(_CROWDING * np.log1p(ranks) - scores.take(order), kind="stable")[:most]]


def _judged(heads: Side, starts: Fragments, tails: Side, ends: Fragments, progress: Progress) -> VerseLines:
    drafts = Drafts(heads.clauses, tails.clauses, starts.last, ends.first - 1)
    return _candidates(heads, starts, tails, ends, _batched(_scored, drafts, progress))


def _candidates(heads: Side, starts: Fragments, tails: Side, ends: Fragments, scores: Floats) -> VerseLines:
    first, second = heads.clauses, tails.clauses
    has, leans = np.zeros(len(scores), np.int64), np.zeros(len(scores), bool)
    if first.source.syntax:
        has = first.syntax.before.take(starts.last) | second.syntax.after.take(ends.first - 1)
    else:
        leans = first.opening_costs.take(first.source.places.sentence.take(starts.first)) >= AT_A_PAUSE
    return VerseLines(
        np.full(len(scores), heads.voice),
        starts.first,
        starts.last,
        np.full(len(scores), tails.voice),
        ends.first - 1,
        ends.last,
        starts.start,
        scores - starts.cost - ends.cost,
        second.rhymes.take(ends.last),
        second.onsets.take(ends.last),
        has,
        second.source.places.mood.take(ends.last) == QUESTION,
        np.ones(len(scores), bool),
        leans,
        _hashes(first, starts),
        _hashes(second, ends),
        first.source.places.word.take(starts.first),
        second.source.places.word.take(ends.last),
    )


def _hashes(clauses: Clauses, fragments: Fragments) -> Ints:
    sums = np.append(0, np.cumsum(clauses.source.places.word, dtype=np.int64))
    hashes: Ints = sums.take(fragments.last + 1) - sums.take(fragments.first)
    return hashes
