"""What a poem is about so far, and how well each line that it might have next would belong in it."""

from collections.abc import Sequence

import numpy as np

from markov_gui.core.generate.auto.places import stems_of
from markov_gui.core.generate.auto.syntax import Has
from markov_gui.core.generate.forms.poems.imagery import image_stems, mood_stems
from markov_gui.core.generate.forms.poems.metre import words_in
from markov_gui.core.generate.forms.poems.pool import Pool
from markov_gui.core.generate.passage import scene_of
from markov_gui.core.language.grammar import word_hashes
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.text.symbols import Ints, among

_LINES_A_COPY = {True: 4, False: 2}
"""With a grammar, and without one, when fewer joins read well."""
_GOOD = 600
"""Among so many of the best lines, the score counts for less."""
_AMPLE = 12_000
"""With fewer lines than this to choose from, or a poem shorter than a sonnet, the wheels count for less."""
_PRIME = 65_521
_TURNS = {"line": (1, 90.0), "rhyme": (12, 4.0)}
"""Each line and each rhyme has a place on a wheel that the seed turns, and costs more the further
it is from the top. Here are each wheel's speed and the cost at its bottom. Without them every poem would have
the few best lines; with luck in their place, a series of poems would repeat itself much sooner."""
_SCENE, _SCENE_WIDTH = 1.6, 0.06
_PERSONS = (Has.I, Has.YOU, Has.WE, Has.HE, Has.SHE, Has.THEY)
_OTHERS = Has.HE | Has.SHE | Has.THEY


def _apart(places: Floats, place: float) -> Floats:
    """How far each is from this one, round a circle of length 1."""
    distances: Floats = np.abs((places - place + 0.5) % 1 - 0.5)
    return distances


class Theme:
    """Its numbers are in nats, and are added to the lines' scores. `size` is how many lines are wanted.

    A poem that is `festive` is a greeting to someone. It keeps to glad words, and to you, me and us.
    """

    def __init__(
        self, shares: Sequence[float], size: int, seed: int, festive: bool, by_grammar: bool
    ) -> None:
        self._shares, self._size, self._seed = np.array(shares), size, seed
        self._festive, self._by_grammar = festive, by_grammar
        self._heard = np.zeros(len(shares))
        self._leanings: dict[Pool, Floats] = {}
        self._stems: list[int] = []
        self._endings: list[int] = []
        self._halves: list[int] = []
        self._openings: list[int] = []
        self._has: list[int] = []
        self._copies = 0

    def notice(self, written: str) -> None:
        """A line of the poem, new or kept."""
        words = words_in(written)
        self._stems += stems_of(words).tolist()
        self._endings += word_hashes(words[-1:]).tolist()

    def avoid(self, written: str) -> None:
        """No line is to begin or end as this one does."""
        sums = np.append(0, np.cumsum(word_hashes(words_in(written)), dtype=np.int64))
        starts = [sums[skipped + 2 :] - sums[skipped] for skipped in range(min(3, len(sums)))]
        self._halves += np.concatenate([*starts, sums[-1] - sums[:-1]]).tolist()

    def take(self, pool: Pool, number: int, copied: bool) -> None:
        lines = pool.lines
        self._has.append(int(lines.has[number]))
        self._openings.append(int(lines.opening[number]))
        np.add.at(self._heard, [lines.head_voice[number], lines.tail_voice[number]], 0.5)
        self._copies += copied

    @property
    def may_copy(self) -> bool:
        return self._copies < max(1, self._size // _LINES_A_COPY[self._by_grammar])

    def values(self, pool: Pool) -> Floats:
        lines = pool.lines
        values: Floats = self._leaning(pool) + self._company(lines.has)
        values -= 1.5 * among(pool.stems, self._stems).sum(axis=1) ** 2 / 2
        values -= 30 * among(lines.ending, self._endings)
        values -= 5.0 * among(lines.head, self._halves) + 5.0 * among(lines.tail, self._halves)
        values -= 0.7 * (lines.opening[:, None] == np.array(self._openings)).sum(axis=1)
        behind = self._shares * self._heard.sum() - self._heard
        values += 1.2 * (behind.take(lines.head_voice) + behind.take(lines.tail_voice))
        return values

    def _leaning(self, pool: Pool) -> Floats:
        """The score, the turn of the wheels, and the nearness of the line's halves to its scene."""
        if pool not in self._leanings:
            lines = pool.lines
            values = lines.score + np.minimum(pool.holds(image_stems()), 2) * (
                0.6 if pool.metre.rhymed else 1.2
            )
            good = np.sort(values)[-min(_GOOD, 1 + len(values) // 20) :][:1]
            values -= 0.6 * np.maximum(values - good, 0)
            keys = lines.head + lines.tail, lines.rhyme if pool.metre.rhymed else lines.head
            spread = np.clip(self._size / 14, 0.2, 1) * min(1, len(lines) / _AMPLE)
            spread = spread if self._size > 1 else 0.25  # One line is asked for again and again.
            spread *= 0.4 if self._festive else 1
            for key, (speed, cost) in zip(keys, _TURNS.values(), strict=True):
                values -= 2 * cost * spread * _apart(key % _PRIME / _PRIME, scene_of(self._seed * speed))
            if self._festive:
                glad, grim = map(pool.holds, mood_stems())
                values += 3.5 * np.minimum(glad, 2) - 9.0 * grim - 2.0 * (lines.has & Has.NEGATION > 0)
                values += 2.5 * (lines.has & (Has.YOU | Has.WE) > 0) - 5.0 * (lines.has & _OTHERS > 0)
            sizes = np.ones(len(self._shares))
            sizes[list(pool.voices)] = [len(clauses.patterns) for clauses in pool.voices.values()]
            for voices, tokens in ((lines.head_voice, lines.exit), (lines.tail_voice, lines.last)):
                distances = _apart(tokens / sizes.take(voices), scene_of(self._seed))
                values += _SCENE * np.exp(-distances / _SCENE_WIDTH)
            self._leanings[pool] = values
        return self._leanings[pool]

    def _company(self, has: Ints) -> Floats:
        """A poem keeps to one tense, and to few people."""
        values = np.zeros(len(has))
        if self._has:
            earlier = np.array(self._has)
            past = np.mean(earlier & Has.PAST > 0) - np.mean(earlier & Has.PRESENT > 0)
            values += 1.2 * past * (1.0 * (has & Has.PAST > 0) - (has & Has.PRESENT > 0))
            cast = [person for person in _PERSONS if (earlier & person).any()]
            values -= 0.5 * len(cast) * (has & int(sum(set(_PERSONS) - set(cast))) > 0)
        return values
