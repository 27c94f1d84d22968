"""The starts and the ends of clauses that keep a metre."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from markov_gui.core.generate.auto.places import CONTENT, Columns
from markov_gui.core.generate.auto.syntax import Has
from markov_gui.core.generate.forms.poems.clauses import Clauses, tagged
from markov_gui.core.generate.forms.poems.metre import Metre, clashes
from markov_gui.core.language import english
from markov_gui.core.language.grammar import word_hashes
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.text.symbols import Ints

_ROUGHEST = 3.6
_LONGEST_LINK = 2
_LAST_WORDS = {"N NS": 0.0, "ADJ PARTICLE NAME": 0.3, "ADV VB VP VS VD VN VG": 0.5, "HIM SELF": 1.5}
"""The classes that a line may end with, and the cost of each."""
_DANGLING = "at be by for from her in just of on quite so such than that the to upon with yet"
"""These can end a sentence, but at the end of a line they seem to await another word."""


@dataclass(frozen=True, eq=False)
class Rows(Columns):
    def __len__(self) -> int:
        return len(getattr(self, fields(self)[0].name))

    @classmethod
    def of(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))


@dataclass(frozen=True, eq=False)
class Fragments(Rows):
    """Each is the tokens from `first` to `last`, and fills a line's syllables from `start` up to `end`."""

    first: Ints
    last: Ints
    start: Ints
    end: Ints
    cost: Floats


def heads_of(clauses: Clauses, metre: Metre, start: int | None = None) -> Fragments:
    """The starts of clauses, after `start` syllables of a line, or else after any number that may be missing.

    Those that the metre cannot spare are for a link, such as "And" or "Perhaps", to fill.
    """
    starts = range(1 + _LONGEST_LINK * metre.stressed) if start is None else range(start, start + 1)
    linked = starts[metre.optional + 1 :] if start is None else starts
    usable = np.flatnonzero(clauses.source.parsed)
    firsts = np.tile(clauses.source.sentences.bounds.take(usable), len(starts))
    before = np.repeat(starts, len(usable))
    costs = np.where(
        np.isin(before, linked), _link_costs(clauses, firsts) if clauses.source.syntax else 0, 0.0
    )
    return _grown(clauses, metre, Fragments(firsts, firsts - 1, before, before, costs), forwards=True)


def _link_costs(clauses: Clauses, firsts: Ints) -> Floats:
    """A link goes well before a subject or a command, and badly before "yesterday" or "no, sir"."""
    syntax, grammar = clauses.syntax, english().grammar
    roles = np.array([role for _, role, *_ in grammar.descriptions]).take(grammar.described)
    subject = tagged(syntax, "I HE THEY THOU THERE").take(firsts) | (roles == "subject").take(
        syntax.state[firsts]
    )
    plain = (subject | tagged(syntax, "VB").take(firsts)) & (
        syntax.before.take(firsts + 1) & Has.VOCATIVE == 0
    )
    return np.select([plain, tagged(syntax, "PREP").take(firsts)], [0, 1.5], np.inf)


def tails_of(clauses: Clauses, metre: Metre) -> Fragments:
    """The ends of clauses that can end a line."""
    lasts = clauses.source.sentences.bounds[1:] - 2
    places = clauses.source.places
    costs = 1.0 * (places.kind.take(lasts) < CONTENT)
    if clauses.source.syntax:
        endings = [tagged(clauses.syntax, names).take(lasts) for names in _LAST_WORDS]
        costs += np.select(endings, list(_LAST_WORDS.values()), np.inf)
        costs[np.isin(places.word.take(lasts), word_hashes(_DANGLING.split()))] = np.inf
    usable = (
        clauses.source.parsed & (costs < np.inf) & ((clauses.rhymes.take(lasts) != 0) | (not metre.rhymed))
    )
    lasts, end = lasts[usable], np.full(np.count_nonzero(usable), len(metre))
    return _grown(clauses, metre, Fragments(lasts + 1, lasts, end, end, costs[usable]), forwards=False)


def _grown(clauses: Clauses, metre: Metre, growing: Fragments, forwards: bool) -> Fragments:
    """All that come of adding one token after another, until the metre breaks or the clause ends."""
    table = np.array([clashes(syllables, metre) for syllables in clauses.syllables])
    sizes, places = np.array([*map(len, clauses.syllables)]), clauses.source.places
    found = [growing.at(np.zeros(0, np.int64))]
    while len(growing):
        token = growing.last + 1 if forwards else growing.first - 1
        pattern = clauses.patterns.take(token)
        place = growing.end if forwards else growing.start - sizes.take(pattern)
        cost = growing.cost + table[pattern, place.clip(0)] + clauses.costs.take(token)
        grown = (
            Fragments(growing.first, token, growing.start, place + sizes.take(pattern), cost)
            if forwards
            else Fragments(token, growing.last, place, growing.end, cost)
        )
        growing = grown.at(np.flatnonzero((cost < _ROUGHEST) & (place >= 0) & (places.word.take(token) != 0)))
        found.append(growing)
    return Fragments.of(found)
