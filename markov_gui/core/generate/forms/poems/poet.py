"""Choosing a poem's lines from the pools, a rhyme at a time."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from markov_gui.core.generate.auto.syntax import PERSONS, Has
from markov_gui.core.generate.excerpts import Choice, Sentence
from markov_gui.core.generate.forms.piece import Line
from markov_gui.core.generate.forms.poems.clauses import sound_hash
from markov_gui.core.generate.forms.poems.linking import Verse, runs_on
from markov_gui.core.generate.forms.poems.metre import Metre, Scheme, words_in
from markov_gui.core.generate.forms.poems.pool import Pool
from markov_gui.core.generate.forms.poems.theme import Theme
from markov_gui.core.language.pronunciations import Phonology
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.ngrams.loglinear import softmax
from markov_gui.core.text.symbols import Ints

Sound = tuple[int, int]
"""A rhyme and an onset."""

_TRIES = 400
_RHYMES_TRIED = 12
_RHYME_AGAIN, _LEANING, _ASSOCIATED = 8.0, 5.0, 1.5
_CHOICES = 8
_TEMPERATURE = 1.0
"""A line's end is drawn with odds of exp(value / this)."""


def sound_of(written: str, phonology: Phonology) -> Sound | None:
    """That of its last word, if that can be rhymed with."""
    said = phonology.pronounce("".join(words_in(written)[-1:]))
    return (sound_hash(said.rhyme), sound_hash(said.onset)) if said and said.rhyme else None


class Poet:
    """`verses` has the clause that has been chosen for each place that is not kept."""

    def __init__(
        self,
        scheme: Scheme,
        pools: Mapping[Metre, Pool],
        kept: Mapping[int, Line],
        theme: Theme,
        passes: Callable[[str], bool],
        is_copy: Callable[[str], bool],
        random: np.random.Generator,
    ) -> None:
        self._scheme, self._pools, self._kept, self._theme = scheme, pools, kept, theme
        self._passes, self._is_copy, self._random = passes, is_copy, random
        self._associates: dict[int, Ints] = {}
        phonology = next(iter(pools[scheme.metres[0]].voices.values())).phonology
        self._sounds = {
            place: sound for place, line in kept.items() if (sound := sound_of(line.text, phonology))
        }
        self.verses: dict[int, Verse] = {}

    def is_free(self, place: int) -> bool:
        return place not in self._kept and place not in self.verses

    def fill(self, place: int, pools: Sequence[Pool] = ()) -> bool:
        """This place, from these pools or the usual one, and those that rhyme with it. All or none."""
        group = self._scheme.group_of(place)
        others = [other for other in group if other != place and self.is_free(other)]
        failed: set[int] = set()
        for _ in range(_RHYMES_TRIED):
            if not self._choose(place, pools, group, others, failed):
                return False
            if all(
                self._choose(other, (), group, others[at + 1 :], set()) for at, other in enumerate(others)
            ):
                return True
            failed.add(self._sounds[place][0])
            for undone in (place, *others):
                self.verses.pop(undone, None)
                self._sounds.pop(undone, None)
        return False

    def _choose(
        self, place: int, pools: Sequence[Pool], group: list[int], later: list[int], failed: set[int]
    ) -> bool:
        pools = pools or [self._pools[self._scheme.metres[place]]]
        values = [self._values(pool, place) + self._rhyming(pool, group, later, failed) for pool in pools]
        bounds, joint = np.cumsum([0, *map(len, values)]), np.concatenate(values)
        ranked = np.argsort(-joint, kind="stable")[:_TRIES]
        for choosy in (True, False):
            for rank in ranked[np.isfinite(joint.take(ranked))].tolist():
                which = int(bounds.searchsorted(rank, "right")) - 1
                if self._is_allowed(pools[which], rank - int(bounds[which]), choosy):
                    self._take(
                        place,
                        pools[which],
                        *self._drawn(pools[which], rank - int(bounds[which]), values[which]),
                    )
                    return True
        return False

    def _is_allowed(self, pool: Pool, number: int, choosy: bool) -> bool:
        written = pool.clause(number).text
        if not self._passes(written) or any(written == verse.clause.text for verse in self.verses.values()):
            return False
        return (
            not choosy
            or self._theme.may_copy
            or not (pool.lines.is_clause[number] and self._is_copy(written))
        )

    def _drawn(self, pool: Pool, best: int, values: Floats) -> tuple[int, Sentence]:
        """The best line gives the start. The end is drawn from all that could follow it here."""
        lines = pool.lines
        if not (clause := pool.clause(best)).joins:
            return best, clause
        alike = np.flatnonzero(
            (lines.head == lines.head[best])
            & (lines.start == lines.start[best])
            & (values <= values[best])
            & np.isfinite(values)
        )
        alike = alike[np.argsort(-values[alike], kind="stable")][:_CHOICES].tolist()
        ways = [
            best,
            *(n for n in alike if n != best and pool.clause(n).joins and self._is_allowed(pool, n, True)),
        ]
        odds = softmax(values[ways].astype(float) / _TEMPERATURE)
        taken = ways[self._random.choice(len(ways), p=odds)]
        choices = tuple(
            Choice(pool.ending(n), float(own), n == taken) for n, own in zip(ways, odds, strict=True)
        )
        clause = pool.clause(taken)
        return taken, replace(clause, joins=(replace(clause.joins[0], choices=choices),))

    def _take(self, place: int, pool: Pool, number: int, clause: Sentence) -> None:
        line = pool.lines.at(np.array([number]))
        self.verses[place] = Verse(
            clause, int(pool.links[number]), int(line.has[0]), bool(line.asks[0]), bool(line.is_clause[0])
        )
        self._sounds[place] = int(line.rhyme[0]), int(line.onset[0])
        self._associates[place] = np.concatenate(
            [own.associates(pool.stems[number]) for own in pool.voices.values()]
        )
        self._theme.take(pool, number, bool(line.is_clause[0]) and self._is_copy(clause.text))
        self._theme.notice(clause.text)
        self._theme.avoid(clause.text)

    def _values(self, pool: Pool, place: int) -> Floats:
        """A link is welcome where a sentence goes on, and is padding elsewhere."""
        before, opens = self._kept.get(place - 1), place == 0 or place - 1 in self._scheme.stops
        if runs_on(before):
            costs = (6.0 * pool.metre.stressed, 0.0, 1.0)
        elif not opens:
            costs = (0.0, 0.3, 2.6)
        else:
            costs = (0.0, 2.2, 3.8) if place else (0.0, 5.0, 5.0)
        asking = 20.0 if runs_on(before) else 0.0 if place in self._scheme.stops else 2.0
        values: Floats = self._theme.values(pool) - np.take(costs, pool.links) - asking * pool.lines.asks
        values -= _LEANING * opens * pool.lines.leans
        # The two lines of a sentence are to have one tense, and are the better for one person and one matter.
        other = place + 1 if opens else place - 1
        if mate := self.verses.get(other):
            has = pool.lines.has
            values += 1.5 * (has & mate.has & PERSONS > 0) - 3.5 * ((has ^ mate.has) & Has.PAST > 0)
            values += _ASSOCIATED * np.minimum(pool.holds(self._associates[other]), 2)
        return values

    def _rhyming(self, pool: Pool, group: list[int], later: list[int], failed: set[int]) -> Floats:
        """For each line, the worth of the best lines that could then rhyme with it in the `later` places."""
        if len(group) == 1:
            return np.zeros(len(pool.lines))
        given = [self._sounds[place] for place in group if place in self._sounds]
        elsewhere = {rhyme for place, (rhyme, _) in self._sounds.items() if place not in group}
        onsets = {onset for _, onset in given}
        partners = self._partners(later[0]) if later else {}

        def worth(rhyme: int, onset: int) -> float:
            if rhyme in failed or onset in onsets or (given and rhyme != given[0][0]):
                return -np.inf
            best = [value for value, own in partners.get(rhyme, ()) if own != onset and own not in onsets]
            if len(best) < len(later):
                return -np.inf
            return sum(best[: len(later)]) - _RHYME_AGAIN * (rhyme in elsewhere)

        sounds, which = pool.sounds
        return np.array([worth(*sound) for sound in sounds]).take(which)

    def _partners(self, place: int) -> dict[int, list[tuple[float, int]]]:
        """For each rhyme, the value of the best line with each onset, the best first."""
        pool = self._pools[self._scheme.metres[place]]
        sounds, which = pool.sounds
        best = np.full(len(sounds), -np.inf)
        np.maximum.at(best, which, self._values(pool, place))
        partners = defaultdict(list)
        for value, (rhyme, onset) in sorted(zip(best.tolist(), sounds, strict=True), reverse=True):
            partners[rhyme].append((value, onset))
        return partners
