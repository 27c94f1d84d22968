"""New sentences, one after another, each keeping to what has been written before it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from markov_gui.core.generate.auto.assembly import assembled
from markov_gui.core.generate.auto.focus import Focus, Topic
from markov_gui.core.generate.auto.nearest import nearest
from markov_gui.core.generate.auto.pairing import TEMPERATURE, Pairing, searches
from markov_gui.core.generate.auto.scoring import Ranking
from markov_gui.core.generate.auto.source import part_at, source_of
from markov_gui.core.generate.auto.wish import Wish
from markov_gui.core.generate.excerpts import Sentence
from markov_gui.core.generate.freshness import RUN, first_copy, originality_of, plain_words
from markov_gui.core.generate.passage import scene_of
from markov_gui.core.ngrams.loglinear import softmax
from markov_gui.core.progress import Progress, stage, unwatched
from markov_gui.core.text.corpus import Corpus

_ENDS = 3
_FOCUSES_KEPT = 12
_NEAR_COPY = {True: 0.8, False: 0.9}
"""The most of a sentence that one of the text's may hold, if it is to be balanced and if not."""


@dataclass(frozen=True)
class Proposal:
    sentence: Sentence
    score: float
    pairing: Pairing
    exit: int
    entry: int


class Composer:
    """Give it the text that stands around what it is to write, with `notice`, and then ask for sentences."""

    def __init__(
        self,
        corpus: Corpus,
        random: np.random.Generator,
        progress: Progress = unwatched,
        scene: float | None = None,
        sentences: int = 7,
    ) -> None:
        """`scene` is how far into the texts to write from, and it widens with the `sentences` wanted."""
        self._corpus, self._random, self._progress = corpus, random, progress
        self._scene, self._wanted = random.random() if scene is None else scene, sentences
        self._topic, self._follows_topic = Topic(), True
        self._focuses: dict[int, Focus] = {}
        self._earlier: dict[tuple[int, int], Focus] = {}
        self._recent: list[str] = []
        self._phrases: set[tuple[str, ...]] = set()

    def focus(self, voice: int, offset: int | None = None) -> Focus:
        """Learn a voice's text, or one part of a long one. With an `offset`, write from around there."""
        if voice not in self._focuses or offset is not None:
            text = self._corpus.texts[voice]
            scene = self._scene * (1 + 2 * voice) % 1  # So a mix does not always pair the same two places.
            place = int(scene * len(text.content)) if offset is None else offset
            part = part_at(text, place)
            if (voice, part) not in self._earlier:
                source = source_of(text, part, stage(self._progress, 0, 0.3))
                originality_of(text, stage(self._progress, 0.3, 1))
                self._earlier[voice, part] = Focus(
                    source, voice, self._topic, self._wanted, len(text.content)
                )
            focus = self._focuses[voice] = self._earlier[voice, part]
            focus.move_to(place)
            if offset is None and self._follows_topic:
                focus.move_to_topic(self._random)
        return self._focuses[voice]

    def next_scene(self) -> None:
        """Move on to another place in the texts."""
        self._scene, self._follows_topic = (self._scene + scene_of(1)) % 1, False
        self._focuses.clear()
        self._phrases.clear()
        self._earlier = dict(list(self._earlier.items())[-_FOCUSES_KEPT:])

    def notice(self, written: str) -> None:
        self._topic.add(written)
        words = plain_words(written)
        self._recent = (self._recent + words)[-20:]
        self._phrases |= _phrases(words)

    def sentence(self, wish: Wish) -> Sentence | None:
        """None if the texts allow no new sentence of that kind."""
        proposal = next(self.proposals(wish), None)
        return self.take(proposal) if proposal else None

    def proposals(self, wish: Wish) -> Iterator[Proposal]:
        """Sentences that would do, with different starts, in the order in which they are drawn."""
        first, second = map(self.focus, wish.voices)
        if len(first.source.sentences) and len(second.source.sentences):
            for effort in (1, 3):
                for pairing, ranking in searches(first, second, wish, self._random, effort):
                    for ends in pairing.draws(ranking):
                        if proposal := self._drawn(pairing, ends, strict=effort == 1):
                            yield proposal

    def take(self, proposal: Proposal) -> Sentence:
        """Count it as written."""
        if proposal.pairing.first:
            proposal.pairing.first.use_start(proposal.exit)
        proposal.pairing.second.use_end(proposal.entry)
        self.notice(proposal.sentence.text)
        return proposal.sentence

    def _drawn(self, pairing: Pairing, ends: Ranking, strict: bool) -> Proposal | None:
        """One of these ends, which all follow the same start. One that is turned down gives up its odds."""
        scores, joins = ends.scores.astype(float) / TEMPERATURE, ends.joins
        for _ in range(min(_ENDS, len(scores))):
            probabilities = softmax(scores)
            taken = int(self._random.choice(len(scores), p=probabilities))
            sentence = assembled(pairing, ends, taken, probabilities)
            if self._is_new(sentence.text, pairing.wish, strict) and pairing.wish.accept(sentence.text):
                exit, entry = int(joins.exits[taken]), int(joins.entries[taken])
                return Proposal(sentence, float(ends.scores[taken]), pairing, exit, entry)
            scores[taken] = -np.inf
        return None

    def _is_new(self, text: str, wish: Wish, strict: bool) -> bool:
        """To the texts, to the passage and to itself. Unless `strict`, a phrase may come again."""
        words = plain_words(text)
        typed = len(plain_words(wish.start))
        given = set(pairwise(plain_words(wish.anchors.instead if wish.anchors else "")))
        pairs = [pair for pair in pairwise(words[max(0, typed - 1) :]) if pair not in given]
        if any(one == other and one.isascii() for one, other in pairs):
            return False
        phrases = _phrases(words[typed:])
        if phrases & self._phrases if strict else phrases and phrases <= self._phrases:
            return False
        if strict and len(set(pairs)) < len(pairs) - 1:
            return False
        sources, most = {self._focuses[voice].source for voice in wish.voices}, _NEAR_COPY[wish.balanced]
        if strict and len(words) >= 8 and any(nearest(source, text, most) > most for source in sources):
            return False
        # What the user typed may be a quotation, but the writer is not to carry it on.
        own = words[max(0, typed - RUN + 3) :] if typed else self._recent[1 - RUN :] + words
        originals = [originality_of(self._corpus.texts[voice]) for voice in self._focuses]
        return len(given) >= RUN - 1 or first_copy(own, originals) is None


def _phrases(words: list[str]) -> set[tuple[str, ...]]:
    return set(zip(words, words[1:], words[2:], words[3:], strict=False))
