"""New sentences for one character: the start of one of theirs, joined to the end of another."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from markov_gui.core.generate.auto.composer import Composer, Proposal
from markov_gui.core.generate.auto.slots import slots_for
from markov_gui.core.generate.auto.source import Source
from markov_gui.core.generate.auto.wish import Anchors, Wish
from markov_gui.core.generate.excerpts import Excerpt, Sentence
from markov_gui.core.generate.forms.chat.cast import Character, stem
from markov_gui.core.generate.forms.chat.cue import APT, Cue
from markov_gui.core.generate.forms.repertoire import is_resting, restored
from markov_gui.core.generate.forms.walks import walked
from markov_gui.core.generate.passage import Request
from markov_gui.core.progress import Progress
from markov_gui.core.text.corpus import Corpus
from markov_gui.core.text.symbols import Ints

_MODELS = 6
"""How many of the aptest real messages a sentence may be grown from."""
_PROPOSALS = 2
_SHARES_MATTER = 3.0
"""What keeping a word of the cue is worth beside reading well, in nats."""
_GOOD = -3.0
"""A score of Auto's that a further search would seldom beat."""
_PLENTY, _LAST_RESORT = 500, 4.0
"""With fewer messages than the first, a search of all their openings costs the second."""
_NOISE, _RESTING = 0.6, 4.0
"""Always taking the best would give a speaker with few messages the same few lines in every chat."""

_Search = tuple[Anchors | None, float]
"""With its worth."""


@dataclass(frozen=True, kw_only=True)
class TurnWish(Wish):
    """For one sentence of a message."""

    welcome: Callable[[Sentence], float]
    """What a sentence is worth there, in nats."""


@dataclass(frozen=True)
class Continuation:
    sentence: Sentence
    score: float
    proposal: Proposal | None = None


class Joiner:
    def __init__(
        self,
        base: Request,
        voice: int,
        character: Character,
        random: np.random.Generator,
        progress: Progress,
    ) -> None:
        self._base, self._voice, self._character = base, voice, character
        self._random, self._progress, self._repertoire = random, progress, character.repertoire
        self._corpus = Corpus((self._repertoire.text,))
        self._composer = Composer(self._corpus, random, progress, sentences=30)

    def about(self, wish: TurnWish, cue: Cue) -> Continuation | None:
        """One that keeps a word of the cue."""
        return self._best(wish, [*self._sharing(cue)])

    def following(self, wish: TurnWish, cue: Cue) -> Continuation | None:
        """Any, but at best one that keeps a word of the cue."""
        return self._best(wish, [(None, 0)] if wish.start else [*self._sharing(cue), *self._any()])

    def holding(self, wish: TurnWish, phrase: str) -> Continuation | None:
        """With the phrase in the place of a word, or else at its start."""
        if self._base.auto and not wish.start and len(self._source.sentences):
            slots = slots_for(self._source, phrase)
            if len(slots) and (joined := self._best(wish, [(Anchors(slots, instead=phrase), 0)])):
                return joined
        return self._best(
            replace(wish, start=f"{wish.start} {phrase}" if wish.start else f"{phrase},"), [(None, 0)]
        )

    def take(self, joined: Continuation) -> Sentence:
        if joined.proposal:
            self._composer.take(joined.proposal)
        elif self._base.auto:
            self._composer.notice(joined.sentence.text)
        return joined.sentence

    def _best(self, wish: TurnWish, searches: Sequence[_Search]) -> Continuation | None:
        """Of a few proposals from each search, the one that reads best once its worth is added."""
        if not self._base.auto:
            return self._walked(wish)
        best, few = None, len(self._character.lengths) < _PLENTY
        for anchors, worth in searches:
            if best and best.score > _GOOD + worth:
                continue
            for proposal in islice(self._composer.proposals(replace(wish, anchors=anchors)), _PROPOSALS):
                sentence = restored(proposal.sentence, {0: (self._repertoire, self._voice)})
                score = proposal.score + worth + wish.welcome(sentence) + _NOISE * self._random.gumbel()
                score -= _RESTING * (few and is_resting(sentence.text, self._base.seed))
                if not (best and best.score >= score):
                    best = Continuation(sentence, score, proposal)
        return best

    def _walked(self, wish: TurnWish) -> Continuation | None:
        base = replace(self._base, required="")
        if not (sentence := walked(base, self._corpus, wish, self._random, self._progress)):
            return None
        model = self._repertoire.messages[self._random.integers(len(self._repertoire.messages))]
        return Continuation(
            Sentence((Excerpt(sentence.text.removesuffix(model.stop) + model.tail, self._voice),)), 0
        )

    @property
    def _source(self) -> Source:
        return self._composer.focus(0).source

    def _sharing(self, cue: Cue) -> Iterator[_Search]:
        stems = [one for one, weight in cue.weights_for(self._character).items() if weight >= APT]
        noise = 0.15 * self._random.gumbel(size=len(self._character.lengths))
        best = np.argsort(-cue.shared_with(self._character) - noise)[:_MODELS].tolist()
        if stems and len(shared := self._tokens(best, stems)):
            yield Anchors(shared), _SHARES_MATTER

    def _any(self) -> Iterator[_Search]:
        """Some of their openings. Among all of them, the few that join best would win every time."""
        size = len(self._character.lengths)
        some = self._random.permutation(size)[: 6 + size // 5].tolist()
        if size < _PLENTY and len(openings := self._tokens(some)):
            yield Anchors(openings), 0
            yield None, -_LAST_RESORT
        else:
            yield None, 0

    def _tokens(self, messages: Sequence[int], stems: Sequence[str] | None = None) -> Ints:
        """Those of these messages that have one of the stems, or else the first of each."""
        source, found = self._source, list[int]()
        sentences = source.sentences
        for number in messages:
            start = self._repertoire.starts[number] - source.offset
            end = start + len(self._repertoire.messages[number].body)
            tokens = range(*sentences.starts.searchsorted([start, end]).tolist())
            words = (sentences.words.folded[sentences.forms[token]].partition("'")[0] for token in tokens)
            found += (
                tokens[:1]
                if stems is None
                else [t for t, w in zip(tokens, words, strict=True) if stem(w) in stems]
            )
        return np.array(sorted(found), np.int64)
