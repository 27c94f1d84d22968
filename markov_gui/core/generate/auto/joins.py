"""Finding places in two sentences that are in the same state, so that one can go on as the other does."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from markov_gui.core.generate.auto.places import MARK, NAME
from markov_gui.core.generate.auto.source import Source
from markov_gui.core.generate.freshness import RUN
from markov_gui.core.language.grammar import word_hashes
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.text.symbols import Ints, Mask, among, distinct, ranges

LONGEST_COPY = RUN - 1
"""Words in a row from one sentence."""
CONTEXT = 3
"""How many of the last words are compared."""

_FIELDS = (13, 17, 8, 13, 13)
"""The bits of a place's key: its state, its word, how it goes on, and the two words before."""
_DRAWS = (2, 1, 9, 11, 5)
"""How many places are drawn among those that agree in the first field, the first two, and so on."""
_SHIFTS = [64 - bits for bits in accumulate(_FIELDS)]
_RELATIVES, _NEIGHBOURS = 6, 10
_ARTICLES = word_hashes(["a", "an"])


@dataclass(frozen=True, eq=False)
class Joins:
    """Each takes a sentence of `first` through token `exits[n]`, then one of `second` after `entries[n]`."""

    first: Source
    second: Source
    exits: Ints
    entries: Ints
    typed: bool = False
    """The start is the user's, so it has no end of its own."""

    def __len__(self) -> int:
        return len(self.exits)

    def only(self, picked: Ints | Mask) -> "Joins":
        return Joins(self.first, self.second, self.exits[picked], self.entries[picked], self.typed)

    @property
    def by_grammar(self) -> bool:
        return self.first.syntax is not None and self.second.syntax is not None

    @property
    def go_on_alike(self) -> Mask:
        """Whether the same kind of phrase came next in both sentences."""
        first, second = (
            source.syntax.continuation if self.by_grammar and source.syntax else source.places.following_kind
            for source in (self.first, self.second)
        )
        alike: Mask = (first.take(self.exits) == second.take(self.entries)) | self.typed
        return alike

    @cached_property
    def nearness(self) -> Floats:
        """Almost 1 for neighbouring sentences, a half for those six apart, and 0 for those of two texts."""
        if self.first is not self.second:
            return np.zeros(len(self))
        sentences = self.first.places.sentence
        nearness: Floats = 6 / (6 + np.abs(sentences.take(self.exits) - sentences.take(self.entries)))
        return nearness

    @cached_property
    def lengths(self) -> Ints:
        """In words."""
        start, end = self.first.places.words_before, self.second.places.words_after
        return start.take(self.exits).astype(np.int64) + end.take(self.entries)

    @cached_property
    def overlaps(self) -> Ints:
        """How many tokens before the join the two sentences have in common."""
        same, overlaps = np.arange(len(self)), np.zeros(len(self), np.int64)
        one, other = self.first.places, self.second.places
        room = np.minimum(_tokens_before(self.first, self.exits), _tokens_before(self.second, self.entries))
        for back in range(2 * CONTEXT):
            exits, entries = self.exits.take(same) - back, self.entries.take(same) - back
            same = same[(one.word.take(exits) == other.word.take(entries)) & (room.take(same) >= back)]
            if not len(same):
                break
            overlaps[same] += 1
        return overlaps


def _tokens_before(source: Source, places: Ints) -> Ints:
    """In their own sentences."""
    before: Ints = places - source.sentences.bounds.take(source.places.sentence.take(places))
    return before


def possible(joins: Joins) -> Joins:
    """The joins that make a new sentence out of two parts that are each short enough to copy.

    A run of shared words is joined at its end only.
    """
    a, b, exits, entries = joins.first.places, joins.second.places, joins.exits, joins.entries
    kept = (b.words_after.take(entries) > 0) & (b.words_after.take(entries) <= LONGEST_COPY)
    if not joins.typed:
        kept &= (a.following.take(exits) != b.following.take(entries)) & (a.words_after.take(exits) > 0)
        kept &= a.words_before.take(exits) <= LONGEST_COPY
        if joins.first is joins.second:
            # Joined to its own next clause, a sentence would only be abridged.
            step = b.sentence.take(entries) - a.sentence.take(exits)
            kept &= (step != 0) & ((step != 1) | joins.first.sentences.whole.take(b.sentence.take(entries)))
    kept &= (a.kind.take(exits) != MARK) | (b.following_kind.take(entries) != MARK)
    # Which of "a" and "an" is right depends on the word after it, and half a name is none.
    bound = among(a.word.take(exits), _ARTICLES)
    named = (a.following_kind.take(exits) == NAME) | (b.following_kind.take(entries) == NAME)
    bound |= (a.kind.take(exits) == NAME) & named
    joins = joins.only(kept & (~bound | (a.word.take(exits) == b.word.take(entries))))
    if joins.typed:
        return joins
    overlaps, own = joins.overlaps, b.words_before.take(joins.entries)
    return joins.only((overlaps < own) & (overlaps + b.words_after.take(joins.entries) <= LONGEST_COPY))


@dataclass(frozen=True)
class _Index:
    """A source's usable places, sorted by their keys, and its content words, sorted by their stems."""

    usable: Mask
    keys: Ints
    places: Ints
    stems: Ints
    sentences: Ints


def uses_of(source: Source, stems: Ints) -> tuple[Ints, Ints]:
    """Each use of one of these stems: which it is, and the sentence that has it."""
    index = _index(source, source.syntax is not None)
    firsts = index.stems.searchsorted(stems)
    which, uses = ranges(firsts, index.stems.searchsorted(stems, "right") - firsts)
    return which, index.sentences.take(uses)


def _states(source: Source, by_grammar: bool) -> Ints:
    """Without a grammar, all that is known of a place's state is how its word ends."""
    return source.syntax.state if by_grammar and source.syntax else source.places.ending >> 3


def _keys(source: Source, places: Ints, by_grammar: bool) -> Ints:
    words = [source.places.word.take(places - back, mode="wrap") for back in range(CONTEXT)]
    onward = source.syntax.continuation if by_grammar and source.syntax else source.places.following_kind
    fields = (_states(source, by_grammar).take(places), words[0], onward.take(places), *words[1:])
    keys = np.zeros(len(places), np.uint64)
    for field, bits, shift in zip(fields, _FIELDS, _SHIFTS, strict=True):
        keys |= (field.astype(np.uint64) & (1 << bits) - 1) << shift
    return keys


def _index(source: Source, by_grammar: bool) -> _Index:
    def build() -> _Index:
        places = source.places
        usable = source.parsed.take(places.sentence) if by_grammar else np.ones(len(places.word), bool)
        inside = np.flatnonzero(usable & (places.words_after > 0)).astype(np.int32)
        keys = _keys(source, inside, by_grammar)
        order = keys.argsort(kind="stable")
        content = np.flatnonzero(usable & (places.stem != 0))
        uses = np.sort(
            places.stem.take(content).astype(np.uint64) << 32
            | places.sentence.take(content).astype(np.uint64)
        )
        return _Index(
            usable,
            keys.take(order),
            inside.take(order),
            (uses >> 32).astype(np.uint32),
            uses.astype(np.uint32),
        )

    return source.memo.get((_Index, by_grammar), build)


def partners(
    own: Source, anchors: Ints, other: Source, near: int, random: np.random.Generator, effort: int = 1
) -> tuple[Ints, Ints]:
    """Pairs of one of these places and a place of `other` in the same state.

    Some are drawn from those that follow the same words, and the rest are in sentences about the same things
    or beside sentence `near`. Both are samples, so the time does not grow with the text.
    """
    by_grammar = own.syntax is not None and other.syntax is not None
    index, keys = _index(other, by_grammar), _keys(own, anchors, by_grammar)
    mine, theirs = [], []
    for shift, draws in zip(_SHIFTS, _DRAWS, strict=True):
        lows = keys >> shift << shift
        which, ranks = _sampled(index.keys, lows, lows | np.uint64((1 << shift) - 1), draws * effort, random)
        mine.append(anchors.take(which))
        theirs.append(index.places.take(ranks))

    owners = own.places.sentence.take(anchors)
    openings, counts = np.unique(owners, return_counts=True)
    bounds = own.sentences.bounds
    of_token, tokens = ranges(bounds.take(openings), np.diff(bounds).take(openings))
    stems = own.places.stem.take(tokens)
    which, ranks = _sampled(index.stems, stems, stems, _RELATIVES * effort, random)
    of_relative, relatives = of_token.take(which), index.sentences.take(ranks).astype(np.int64)
    centres = openings if own is other else near + random.integers(-40, 40, len(openings))
    reach = _NEIGHBOURS * min(effort, 4)
    beside, neighbours = ranges(centres - reach, np.full(len(openings), 2 * reach + 1))
    of_relative = np.append(of_relative, beside)
    relatives = np.append(relatives, neighbours % len(other.sentences))
    bounds = other.sentences.bounds
    which, places = ranges(bounds.take(relatives), np.diff(bounds).take(relatives))
    # Each of those places is paired with the anchors of its opening that share its state.
    cells = np.repeat(np.arange(len(openings)), counts) << _FIELDS[0] | _states(own, by_grammar).take(anchors)
    order = cells.argsort(kind="stable")
    wanted = (of_relative << _FIELDS[0]).take(which) | _states(other, by_grammar).take(places)
    filled = np.zeros(len(openings) << _FIELDS[0], bool)
    filled[cells] = True
    met = np.flatnonzero(filled.take(wanted))
    wanted, places = wanted.take(met), places.take(met)
    which, ranks = _sampled(cells.take(order), wanted, wanted, 2, random)
    usable = index.usable.take(places.take(which))
    mine.append(anchors.take(order.take(ranks))[usable])
    theirs.append(places.take(which)[usable])
    pairs = distinct(np.concatenate(mine).astype(np.int64) << 32 | np.concatenate(theirs))
    return pairs >> 32, pairs & 0xFFFFFFFF


def _sampled(
    keys: Ints, lows: Ints, highs: Ints, most: int, random: np.random.Generator
) -> tuple[Ints, Ints]:
    """Up to `most` ranks, evenly spread, among the sorted keys from each low to its high."""
    firsts = keys.searchsorted(lows)
    sizes = keys.searchsorted(highs, "right") - firsts
    counts = np.minimum(sizes, most)
    which, steps = ranges(np.zeros(len(lows), np.int64), counts)
    spread = (steps + random.random(len(which))) * sizes.take(which) / counts.take(which)
    return which, firsts.take(which) + spread.astype(np.int64)
