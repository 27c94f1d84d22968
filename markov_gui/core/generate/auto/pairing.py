"""One search for a sentence: a start from one source, an end from another, and the draw among their joins."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from markov_gui.core.generate.auto import preferences
from markov_gui.core.generate.auto.features import Comparison
from markov_gui.core.generate.auto.focus import Focus
from markov_gui.core.generate.auto.joins import CONTEXT, LONGEST_COPY, Joins, partners, possible
from markov_gui.core.generate.auto.places import FUNCTION
from markov_gui.core.generate.auto.scoring import Ranking, ranked
from markov_gui.core.generate.auto.source import Source
from markov_gui.core.generate.auto.typed import readings_of
from markov_gui.core.generate.auto.wish import Anchors, Wish
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.text.symbols import Ints, Mask, distinct, ranges

TEMPERATURE = 0.45
"""A join is drawn with odds of exp(score / TEMPERATURE). Lower reads better, and repeats itself sooner."""

_OPENINGS = 14
_STARTS = 8
_LAG_WEIGHT = 2.0
_TYPED_SAMPLE = 0.5
"""The share of the ends that a typed start is offered, or the same start would always get the same end."""
_MANY = 700
_CLOSER_LOOK = 3
"""How many times more ends are tried for the one start that has been drawn."""
_MIXED_SENSE = 0.4
"""Two voices are mixed for the surprise, so sense counts for less."""


@dataclass(frozen=True)
class Pairing:
    first: Focus | None
    """None if the start is the user's."""
    second: Focus
    wish: Wish
    random: np.random.Generator

    def ranked(self, joins: Joins) -> Ranking | None:
        mixed = self.first is not None and self.first is not self.second
        if len(joins) > _MANY:  # Most are of the wrong length or balance, which is quick to see.
            scores = (
                self._shape(joins)
                + 1.0 * np.minimum(joins.overlaps, CONTEXT)
                + 1.5 * joins.go_on_alike
                + 2.5 * joins.nearness
            )
            joins = joins.only(np.sort(np.argpartition(-scores, _MANY)[:_MANY]))
        return ranked(joins, self._preference, _MIXED_SENSE if mixed else 1) if len(joins) else None

    def _shape(self, joins: Joins) -> Floats:
        scores = preferences.length(joins, self.wish.words) + preferences.register(joins, self.wish.speech)
        return scores + preferences.balance(joins) if self.first and self.wish.balanced else scores

    def _preference(self, comparison: Comparison, closely: bool) -> Floats:
        scores = self.second.of_ends(comparison) + self._shape(comparison.joins)
        if self.first:
            scores += self.first.of_starts(comparison) + (
                preferences.novelty(comparison) if closely and self.wish.balanced else 0
            )
            mixed = self.first is not self.second
            scores += preferences.contrast(comparison) if mixed else preferences.metre(comparison)
            scores += preferences.within_a_clause(comparison) * (1 + mixed)
        else:
            scores += preferences.usual_sequel(comparison) + preferences.length(
                comparison.joins, self.wish.words
            )
        return scores

    def from_exits(self, exits: Ints, effort: int) -> Joins:
        assert self.first
        first, second = self.first.source, self.second.source
        return possible(
            Joins(first, second, *partners(first, exits, second, self.second.centre, self.random, effort))
        )

    def draws(self, ranking: Ranking) -> Iterator[Ranking]:
        """Starts, in the order in which they are drawn, each with all the ends that could follow it."""
        joins = ranking.joins
        exits = joins.exits[np.argsort(-ranking.scores / TEMPERATURE - self.random.gumbel(size=len(joins)))]
        for exit in list(dict.fromkeys(exits.tolist()))[:_STARTS]:
            own = joins.only(joins.exits == exit)
            if self.first and not self.wish.anchors:
                entries = distinct(
                    np.append(own.entries, self.from_exits(np.array([exit]), _CLOSER_LOOK).entries)
                )
                own = Joins(joins.first, joins.second, np.full(len(entries), exit), entries)
            if ends := self.ranked(own):
                yield ends


def searches(
    first: Focus, second: Focus, wish: Wish, random: np.random.Generator, effort: int
) -> list[tuple[Pairing, Ranking]]:
    """The ways in which the wish can be met, the most promising first."""
    if wish.start:
        found = _typed(Pairing(None, second, wish, random), effort)
    elif wish.anchors:
        found = _anchored(first, second, wish, wish.anchors, random, effort)
    else:
        pairing, source = Pairing(first, second, wish, random), first.source
        allowed = _usable(source, second.source)
        if (
            wish.speech is not None
            and (fitting := allowed & ((source.sentences.speech > 0) == wish.speech)).any()
        ):
            allowed = fitting
        openings, bounds = (
            first.openings(allowed, round(_OPENINGS * effort * first.plenty**0.5), random),
            source.sentences.bounds,
        )
        exits = ranges(bounds.take(openings), np.diff(bounds).take(openings))[1]
        before = source.places.words_before.take(exits)
        exits = exits[(before <= LONGEST_COPY) & (before >= (3 if effort == 1 and wish.words > 8 else 1))]
        found = [(pairing, pairing.ranked(pairing.from_exits(exits, effort)), 0.0)]
    usable = [(lag - ranking.scores[0], pairing, ranking) for pairing, ranking, lag in found if ranking]
    return [(pairing, ranking) for _, pairing, ranking in sorted(usable, key=lambda search: search[0])]


_Search = tuple[Pairing, Ranking | None, float]
"""With how far it is to be marked down."""


def _usable(source: Source, other: Source) -> Mask:
    return source.parsed if source.syntax and other.syntax else np.ones(len(source.sentences), bool)


def _anchored(
    first: Focus, second: Focus, wish: Wish, anchors: Anchors, random: np.random.Generator, effort: int
) -> list[_Search]:
    """The required words may be in the start of the sentence or in its end."""
    own, other = first.source, second.source
    firsts = anchors.firsts[_usable(own, other).take(own.places.sentence.take(anchors.firsts))]
    firsts = np.sort(random.permutation(firsts)[: _OPENINGS * effort])
    sentences, bounds = own.places.sentence.take(firsts), own.sentences.bounds
    lasts = firsts + anchors.size - 1
    exits = distinct(ranges(lasts, bounds.take(sentences + 1) - 1 - lasts)[1])
    entries = distinct(ranges(bounds.take(sentences), firsts - bounds.take(sentences))[1])
    forward, backward = Pairing(first, second, wish, random), Pairing(second, first, wish, random)
    entries, before = partners(own, entries, other, second.centre, random, 2 * effort)
    return [
        (forward, forward.ranked(forward.from_exits(exits, 2 * effort)), 0),
        (backward, backward.ranked(possible(Joins(other, own, before, entries))), 0),
    ]


def _typed(pairing: Pairing, effort: int) -> list[_Search]:
    found: list[_Search] = []
    source, random = pairing.second.source, pairing.random
    for reading, lag in readings_of(pairing.wish.start, source):
        if not reading.syntax and any(ranking for _, ranking, _ in found):
            break
        exit = np.array([len(reading.sentences.forms) - 2])
        _, entries = partners(reading, exit, source, pairing.second.centre, random, 40 * effort)
        if effort == 1:
            entries = random.permutation(entries)[: 1 + int(_TYPED_SAMPLE * len(entries))]
        elif not reading.syntax:  # Nothing in the text is like it, but a phrase can follow anything.
            phrases = np.flatnonzero(
                (source.places.following_kind <= FUNCTION) | (len(source.sentences) < 50)
            )
            entries = distinct(np.append(entries, random.permutation(phrases)[:_MANY]))
        joins = possible(Joins(reading, source, exit.repeat(len(entries)), entries, typed=True))
        found.append((pairing, pairing.ranked(joins), _LAG_WEIGHT * lag))
    return found
