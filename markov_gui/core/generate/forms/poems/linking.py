"""Making sentences of a poem's clauses: the word that opens each line, and the mark that ends it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from markov_gui.core.errors import UserError
from markov_gui.core.generate.auto.rendering import capitalised
from markov_gui.core.generate.auto.syntax import Has
from markov_gui.core.generate.excerpts import Excerpt, Sentence
from markov_gui.core.generate.forms.piece import Line
from markov_gui.core.generate.forms.poems.metre import Scheme, words_in
from markov_gui.core.language.pronunciations import ENGLISH, Measure, Phonology
from markov_gui.core.text.characters import is_unspaced

_Links = dict[int, dict[str, float]]
"""By their syllables, with the odds of each."""

_OPENING: _Links = {1: {"Now": 2, "Oh,": 1}, 2: {"At last": 1, "Perhaps": 2, "Of course": 1, "In truth": 1}}
_FRESH: _Links = {
    1: {"And": 3, "But": 2, "So": 0.5},
    2: {"And now": 2, "At last": 1, "Perhaps": 2, "Of course": 1, "In truth": 1, "And yet": 0.5},
}
_ONWARD: _Links = {1: {"And": 12, "But": 1}, 2: {"And now": 2, "And still": 1, "And so": 0.5, "And yet": 0.5}}
"""Each line stays a main clause. "Because" or "though" would claim a logic that two lines seldom have."""
_IN_THE_PAST = {"Now": "Then", "And now": "And then"}
_PLAIN: _Links = {1: {"And": 3, "But": 1, "So": 1}, 2: {"And then": 2, "And now": 1, "But first": 1}}
_FIRST_PLAIN: _Links = {1: {"Now": 1.0, "Oh,": 0.1}, 2: {"And now": 1.0, "Today": 1.0}}
_NEUTRAL = {1: ("Now", "Then", "Oh,"), 2: ("At last", "Today", "Alas,")}
"""For when the others are banned."""
_AGAIN = {1: 0.6, 2: 0.15}
"""What each use of a link leaves of its odds. A long one is noticed the second time."""
_CONJUNCTIONS = ("and", "but", "for", "yet", "so")


@dataclass(frozen=True)
class Verse:
    """A clause that is to be a line."""

    clause: Sentence
    lacking: int
    """Syllables, at its start."""
    has: int
    asks: bool
    is_clause: bool

    @property
    def states(self) -> bool:
        """Whether it is neither a question nor a command."""
        return not self.asks and not self.has & (Has.VERB_FIRST | Has.INVERSION)


def runs_on(line: Line | None) -> bool:
    return line is not None and line.text.endswith((",", "，"))


def linked(
    scheme: Scheme,
    kept: Mapping[int, Line],
    verses: Mapping[int, Verse],
    phonology: Phonology,
    allows: Callable[[str], bool],
    random: np.random.Generator,
) -> tuple[Line, ...]:
    """`allows` says whether a line may be written."""
    lines: list[Line] = []
    used = [" ".join(words_in(line.text)[:1]) for line in kept.values()]

    def drawn(verse: Verse, odds: Mapping[str, float]) -> str:
        odds = dict.fromkeys(_NEUTRAL[verse.lacking], 1e-06) | dict(odds)
        if not (links := [link for link in odds if allows(link + verse.clause.text)]):
            raise UserError("Too many short words are banned for the lines to keep their metre.")
        weights = np.array([odds[link] * _AGAIN[verse.lacking] ** used.count(link.lower()) for link in links])
        weights *= [0.02 if lines and lines[-1].text.startswith(link.split()[0]) else 1 for link in links]
        weights *= [1e-9 if words_in(link)[-1] in words_in(verse.clause.text)[:3] else 1 for link in links]
        link = links[random.choice(len(links), p=weights / weights.sum())]
        used.append(link.lower())
        return link

    for place in range(len(scheme.metres)):
        if place in kept:
            lines.append(replace(kept[place], stanza=place in scheme.stanzas))
            continue
        verse, following = verses[place], verses.get(place + 1)
        stops, onward = place in scheme.stops, bool(lines) and runs_on(lines[-1])
        if following:
            joins = following.lacking > 0
        else:
            joins = place + 1 in kept and "".join(words_in(kept[place + 1].text)[:1]) in _CONJUNCTIONS
        runs = joins or not verse.is_clause or phonology is not ENGLISH
        link, mark = "", "?" if verse.asks else "." if stops else "," if runs else ";"
        if size := verse.lacking:
            if not verse.states:
                odds = (_PLAIN if place else _FIRST_PLAIN)[size]
            else:
                odds = (_ONWARD if onward else _FRESH if place else _OPENING)[size]
                odds = {
                    _IN_THE_PAST.get(one, one) if verse.has & Has.PAST else one: odds[one] for one in odds
                }
            link = drawn(verse, odds)
        if is_unspaced(verse.clause.text[-1]):
            mark = "。" if stops else "、" if phonology.measure is Measure.MORAE else "，"
        lines.append(_line(verse.clause, link, mark, place in scheme.stanzas))
    return tuple(lines)


def _line(clause: Sentence, link: str, mark: str, stanza: bool) -> Line:
    first, *rest = [Excerpt(link)] * bool(link) + list(clause.excerpts)
    excerpts = [replace(first, text=capitalised(first.text.lstrip())), *rest]
    excerpts[-1] = replace(excerpts[-1], text=excerpts[-1].text + mark)
    joins = tuple(replace(join, excerpt=join.excerpt + bool(link)) for join in clause.joins)
    return Line(tuple(excerpts), joins=joins, stanza=stanza)
