"""What a passage has been about so far, so that it keeps to a few people and one matter."""

from collections import Counter

import numpy as np

from markov_gui.core.generate.auto.features import Comparison
from markov_gui.core.generate.auto.joins import uses_of
from markov_gui.core.generate.auto.places import NAME, stems_of
from markov_gui.core.generate.auto.source import Source
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.text.folding import fold
from markov_gui.core.text.symbols import Ints, Mask, among
from markov_gui.core.text.tokens import WORDS

_NOVEL, _PLENTY = 2800, (0.3, 2.2)
"""The sentences of a short novel, and the least and the most that a text counts for beside one."""
_REACH = 5
"""In that novel: how many sentences lie on each side of the scene, for each that is to be written."""
_RELATED = 0.5
_IN_SCENE = 1.0
_CAST = 3
_MEMORY = 0.8
"""How much of a word's weight is left after each further sentence."""
_REUSE, _SAME_SENTENCE, _SAME_OPENER, _STRANGER, _MATTER = 9.0, 2.5, 0.7, 1.0, 0.5


class Topic:
    """The stems of the passage's words, with the latest weighing most, and how its sentences have opened."""

    def __init__(self) -> None:
        self.weights: dict[int, float] = {}
        self.openers: Counter[int] = Counter()

    def add(self, written: str) -> None:
        weights = {stem: weight * _MEMORY for stem, weight in self.weights.items() if weight > 0.1}
        self.weights = weights | dict.fromkeys(
            stems_of(map(fold, WORDS.split(written[-2000:]))).tolist(), 1.0
        )


class Focus:
    """Where in one voice's source a passage is being written from, and what it has used there."""

    def __init__(self, source: Source, voice: int, topic: Topic, wanted: int, length: int) -> None:
        """`wanted` is how many sentences will be asked for, and `length` that of the whole text."""
        self.source, self.voice, self._topic = source, voice, topic
        size = len(source.sentences)
        self.plenty = float(np.clip(size * length / len(source.sentences.text.content) / _NOVEL, *_PLENTY))
        """A larger text can be choosier before its best sentences begin to recur."""
        self._reach = _REACH * wanted * self.plenty
        self._starts, self._ends = np.zeros(size, np.float32), np.zeros(size, np.float32)
        self._names = np.flatnonzero(source.places.kind == NAME)
        self._seen: object = None
        self.centre = 0

    def _catch_up(self) -> None:
        source, weights, size = self.source, self._topic.weights, len(self.source.sentences)
        if weights is self._seen:
            return
        self._seen, stems = weights, np.array(list(weights), np.uint32)
        which, sentences = uses_of(source, stems)
        # Inverse document frequency: a word that few sentences have says most about the matter.
        idf = 1 - np.log1p(np.bincount(which, minlength=len(stems))) / np.log(size + 2)
        self._relevance = np.bincount(sentences, (idf * list(weights.values()))[which], size).clip(0, 2)
        names = source.places.stem.take(self._names)
        met = among(names, stems)
        self._strangers, self._room = self._names[~met], max(0, _CAST - len(set(names[met].tolist())))

    def openings(self, allowed: Mask, count: int, random: np.random.Generator) -> Ints:
        """A draw of sentences that are near the focus or about the matter, and not yet used."""
        self._catch_up()
        candidates = np.flatnonzero(allowed)
        if len(candidates) <= count:
            return candidates
        closeness = -(np.minimum(np.abs(candidates - self.centre) / self._reach, 2) ** 3)
        scores = closeness + 1.5 * self._relevance[candidates] - _REUSE * self._starts[candidates]
        return np.sort(candidates[np.argpartition(-scores - random.gumbel(size=len(scores)), count)[:count]])

    def move_to(self, offset: int) -> None:
        """To the sentence at this offset in the whole text."""
        sentences = self.source.sentences
        self.centre = int(
            sentences.starts.take(sentences.bounds[:-1]).searchsorted(offset - self.source.offset)
        )

    def move_to_topic(self, random: np.random.Generator) -> None:
        """To a sentence that has much of the topic, if there is one."""
        self._catch_up()
        if self._relevance.max(initial=0) > _RELATED:
            self.centre = int((6 * self._relevance + random.gumbel(size=len(self._relevance))).argmax())

    def use_start(self, exit: int) -> None:
        self._starts[self.source.places.sentence[exit]] += 1
        self._topic.openers[int(self.source.places.opener[exit])] += 1

    def use_end(self, entry: int) -> None:
        self._ends[self.source.places.sentence[entry]] += 1

    def of_starts(self, comparison: Comparison) -> Floats:
        sentences, exits = comparison.a.sentence, comparison.joins.exits
        openers = self._topic.openers
        repeats = sum(count * (comparison.a.opener == opener) for opener, count in openers.most_common(8))
        scores: Floats = self._of_halves(sentences, self.source.sentences.bounds.take(sentences), exits + 1)
        scores -= _REUSE * self._starts[sentences] + _SAME_SENTENCE * self._ends[sentences]
        scores -= _SAME_OPENER * np.minimum(repeats, 2)
        return scores

    def of_ends(self, comparison: Comparison) -> Floats:
        sentences, entries = comparison.b.sentence, comparison.joins.entries
        scores: Floats = self._of_halves(
            sentences, entries + 1, self.source.sentences.bounds.take(sentences + 1)
        )
        scores -= _REUSE * self._ends[sentences] + _SAME_SENTENCE * self._starts[sentences]
        scores += _IN_SCENE / self.plenty / (1 + (np.abs(sentences - self.centre) / (2 * self._reach)) ** 4)
        return scores

    def _of_halves(self, sentences: Ints, firsts: Ints, lasts: Ints) -> Floats:
        self._catch_up()
        strangers = self._strangers.searchsorted(lasts) - self._strangers.searchsorted(firsts)
        scores: Floats = _MATTER * self._relevance[sentences] - _STRANGER * np.maximum(
            0, strangers - self._room / 2
        )
        return scores
