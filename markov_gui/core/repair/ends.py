"""A message may be torn from a longer text, so its first and last words may be parts of words.

The word models are given the likeliest whole word in place of each, and features say what that assumed.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from markov_gui.core.language.tokens import lowered
from markov_gui.core.language.word_index import WordIndex
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.repair.clusters import REACH
from markov_gui.core.repair.mixture import ModelMixture
from markov_gui.core.repair.search import Site
from markov_gui.core.repair.word_reading import WordReading
from markov_gui.core.text.characters import is_unspaced
from markov_gui.core.text.symbols import Ints

FIRST, LAST = 0, -1

_ENDS = {FIRST: "start", LAST: "end"}
_TRIED = 8
"""Of the words that a part may be of, in the texts and again in the language."""
_TORN, _UNSURE, _NEAT = 1, 3, 20
"""How much likelier a message is to stop at a word's edge than at any one place within the word."""
_STRAY = 12.5
"""A greater surprisal than this marks an end's word as a mere part of one."""
_FEATURES = ("neat", "neat, as the other is", "no letter", "no letter, untorn", "in a word", "other words")
_IF_COMPLETED = ("completed", "completed, torn", "completed, neat", "letters added")


class Completion(NamedTuple):
    """`others` is the logarithm of how far all the readings together outweigh this one."""

    word: str
    added: int
    has_capital: bool
    others: float


class MessageEnds:
    """How one end looks says whether the other is likely to be torn."""

    def __init__(self, mixture: ModelMixture) -> None:
        self._mixture, message = mixture, mixture.message
        self._wholeness = {FIRST: self._look(message, LAST), LAST: self._look(message, FIRST)}
        self._longer: dict[tuple[str, int], tuple[list[str], float]] = {}
        self._completions: dict[int, dict[tuple[str, ...], Completion]] = {FIRST: {}, LAST: {}}

    def complete(self, sites: Sequence[Site], written: list[str], starts: Ints) -> dict[str, Floats]:
        """Complete the words of `written`, which is as for `word_features`. Returns each site's features."""
        found: dict[str, Floats] = {}
        bounds = list(zip((starts + 1).tolist(), [*starts[1:].tolist(), len(written)], strict=True))
        for end, name in _ENDS.items():
            values = np.zeros((len(_FEATURES + _IF_COMPLETED), len(sites)), np.float32)
            wholeness, asking = self._wholeness[end], defaultdict(list)
            for row, (site, (first, stop)) in enumerate(zip(sites, bounds, strict=True)):
                if len(site[end]) >= REACH:
                    continue
                character = "".join(site)[end]
                neat, other = _is_neat(character, end), not character.isalpha()
                values[:4, row] = neat, neat and wholeness == _NEAT, other, other and wholeness > _TORN
                if not (neat or other or is_unspaced(character)) and stop - first >= 3:
                    near = tuple(written[first : first + 3] if end == FIRST else written[stop - 3 : stop])
                    asking[near].append((row, first if end == FIRST else stop - 1))
            self._choose([near for near in asking if near not in self._completions[end]], end)
            for near, places in asking.items():
                word, added, has_capital, others = self._completions[end][near]
                for row, place in places:
                    values[4:6, row] = 1, others
                    if added:
                        values[6:, row] = 1, wholeness == _TORN, wholeness == _NEAT, math.log(added)
                        written[place] = word.capitalize() if has_capital else word
            found |= {f"{name}, {of}": row for of, row in zip(_FEATURES + _IF_COMPLETED, values, strict=True)}
        return found

    def _look(self, message: str, end: int) -> int:
        if not message or _is_neat(message[end], end):
            return _NEAT
        if message[end] == " " or (end == FIRST and message[0] == ","):
            return _TORN
        word = re.split(r"[^\w\0\1]", message[:REACH] if end == FIRST else message[-REACH:])[end]
        if not word.isalpha():
            return _UNSURE
        stray = self._read(lowered([word])[0]).alone[0] > _STRAY or (len(word) == 1 and word not in "aAI")
        return _TORN if stray else _UNSURE

    def _choose(self, nears: list[tuple[str, ...]], end: int) -> None:
        """The likeliest word for the end of each of some runs of three tokens."""
        if not nears:
            return
        rows: list[str] = []
        priors: list[float] = []
        firsts = []
        for near in nears:
            run = lowered(near)[0]
            longer, rest = self._longer_than(run[end], end)
            firsts.append(len(priors))
            priors += [math.log(self._wholeness[end]), *[rest] * len(longer)]
            for word in (run[end], *longer):
                run[end] = word
                rows += ["\n", *run]
        reading = self._read(rows)
        surprisals, alone = reading.mixed.reshape(-1, 4), reading.alone.reshape(-1, 4)
        fits = -surprisals[:, -1] if end == LAST else -alone[:, 1] - surprisals[:, 2:].sum(axis=1)
        scores = fits + priors
        totals = np.logaddexp.reduceat(scores, firsts)
        lower, upper = reading.casing
        for near, first, stop, total in zip(nears, firsts, [*firsts[1:], len(priors)], totals, strict=True):
            best = first + int(scores[first:stop].argmax())
            place = 4 * best + (1 if end == FIRST else 3)
            has_capital = upper[place] > lower[place] if end == FIRST else near[end][0].isupper()
            added = len(rows[place]) - len(rows[place - 4 * (best - first)])
            self._completions[end][near] = Completion(rows[place], added, has_capital, total - fits[best])

    def _longer_than(self, part: str, end: int) -> tuple[list[str], float]:
        """The commonest words that a part may be of, and the logarithm of how far all such outweigh them."""
        if (part, end) not in self._longer:
            words: list[str] = []
            whole = tried = 1e-30
            for index, numbers, shares in self._holding(part, end):
                best = np.argpartition(-shares, _TRIED)[:_TRIED] if len(shares) > _TRIED else slice(None)
                words += map(index.words.__getitem__, numbers[best].tolist())
                whole, tried = whole + float(shares.sum()), tried + float(shares[best].sum())
            self._longer[part, end] = list(dict.fromkeys(words)), math.log(whole / tried)
        return self._longer[part, end]

    def _holding(self, part: str, end: int) -> Iterator[tuple[WordIndex, Ints, Floats]]:
        """In the texts and then the language, the numbers of the words that hold a part, and their shares."""
        models, find = self._mixture.models, WordIndex.ending if end == FIRST else WordIndex.beginning
        numbers = find(models.word_index, part)
        yield models.word_index, numbers, models.uses.take(numbers) / models.length
        if self._mixture.general_share:
            numbers = find(index := models.language.index, part)
            yield index, numbers, np.exp(-models.language.surprisals.take(numbers), dtype=np.float32)

    def _read(self, words: list[str]) -> WordReading:
        return WordReading(self._mixture, words)


def _is_neat(character: str, end: int) -> bool:
    return character.isupper() if end == FIRST else character in ".!?"
