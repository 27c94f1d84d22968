"""A move is a way to take up a line. It is made of the speaker's own phrases, and of the line's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import chain

import numpy as np

from markov_gui.core.generate.excerpts import Excerpt
from markov_gui.core.generate.forms.chat.acts import PLAINEST, Act
from markov_gui.core.generate.forms.chat.cast import Character, Parlance, stem
from markov_gui.core.generate.forms.chat.clauses import Clause
from markov_gui.core.generate.forms.chat.cue import Cue
from markov_gui.core.generate.forms.chat.manner import Manner, run_on
from markov_gui.core.generate.forms.chat.nouns import PEOPLE, Field, field_of
from markov_gui.core.generate.forms.chat.phrasebook import AnswerType, Phrasebook, Snippet
from markov_gui.core.generate.freshness import plain_words
from markov_gui.core.language import english
from markov_gui.core.ngrams.kneser_ney import Floats

FORMULA = 3
"""A message of so few words, such as "lol" or "no way", cannot be new, and is nobody's secret."""
_TRIED = 40
_EXPECTED = 0.5
"""In nats: how much likelier a noun has to be after "eat the", say, than after "the"."""

Words = str | Excerpt | None
"""Words to be spelt as the speaker would, or some that they did write. None is a phrase that they lack."""


class Way(StrEnum):
    FORMULA = auto()
    """Thanks for a compliment, or a greeting for a greeting."""
    PRECEDENT = auto()
    """How they really began when they answered a like line."""
    VERDICT = auto()
    ANSWER = auto()
    """The kind of phrase that a question asks for."""
    REMARK = auto()
    """A sentence of theirs, about the line's noun."""
    ECHO = auto()
    """Such as "A ferry?" """
    QUERY = auto()
    ACKNOWLEDGEMENT = auto()
    """Such as "fair enough", which lets them go on to something else."""
    OPINION = auto()
    DENIAL = auto()
    PARALLEL = auto()
    """The line's verb, with an object of their own."""
    TOPICAL = auto()
    """A joined sentence that keeps a word of the line."""
    UNRELATED = auto()


@dataclass(frozen=True)
class Move:
    way: Way
    worth: float
    """In nats."""
    opener: tuple[Excerpt, ...] = ()
    """A set phrase, such as "yes"."""
    body: tuple[Excerpt, ...] = ()
    asks: bool = False

    @property
    def words(self) -> list[str]:
        return plain_words(" ".join(part.text for part in (*self.opener, *self.body)))


def expectedness(triples: Sequence[Sequence[str]]) -> Floats:
    """In nats: how much likelier English finds each third word after the other two than after the second."""
    read = english().large_model.after(*english().find([*chain(*triples)]).reshape(-1, 3).T)
    gains: Floats = read.by_pair - read.by_triple
    return gains


class Stock:
    """What one character has to make moves of. `voice` is their text's place in the corpus."""

    def __init__(
        self, character: Character, parlance: Parlance, voice: int, random: np.random.Generator
    ) -> None:
        self.character, self.parlance, self.voice, self.random = character, parlance, voice, random
        memo = character.repertoire.text.memo
        self.book = memo.get(Phrasebook, lambda: Phrasebook(character, parlance))
        self.manner = memo.get(Manner, lambda: Manner(character.repertoire.messages))

    def excerpt(self, phrase: Snippet) -> Excerpt:
        message = self.character.repertoire.messages[phrase.message]
        span = message.start + phrase.start, message.start + phrase.end
        return Excerpt(message.body[phrase.start : phrase.end], self.voice, span, message.span)

    def _any(self, phrases: Sequence[Snippet]) -> Excerpt | None:
        return self.excerpt(phrases[int(self.random.integers(len(phrases)))]) if phrases else None

    def formula(self, act: Act, owed: bool = False) -> Words:
        """One that is `owed` to the user is given even by someone who has never used any."""
        own = self._any(self.book.formulas.get(act, ()))
        return own or (PLAINEST.get(act) if owed and self.parlance.is_english else None)

    def phrase(self, kind: AnswerType, cue: Cue | None = None) -> Excerpt | None:
        """At best from a message on the cue's matter, or from one that answered a like line."""
        phrases = self.book.phrases.get(kind, [])
        if not (phrases and cue):
            return self._any(phrases)
        aptness = cue.shared_with(self.character) + 2 * cue.likeness_to_cues(self.character)
        worths = 4 * aptness[[one.message for one in phrases]] + self.random.gumbel(size=len(phrases))
        heard = set(plain_words(cue.text))
        ranked = (self.excerpt(phrases[n]) for n in np.argsort(-worths).tolist())
        return next((one for one in ranked if heard.isdisjoint(plain_words(one.text)[-1:])), None)

    def title(self, addressee: str) -> Excerpt | None:
        """Such as "my lord", about as often as they call the addressee so."""
        titles, answers = self.book.titles.get(addressee, []), self.character.answered.count(addressee)
        return self._any(titles) if self.random.random() * answers < len(titles) else None

    def object_for(self, lead: str) -> Excerpt | None:
        """Of a few of their things, the one that English most expects after these words, if any."""
        phrases = self.book.phrases.get(AnswerType.THING, [])
        if not (some := [self.excerpt(phrases[n]) for n in self.random.permutation(len(phrases))[:_TRIED]]):
            return None
        rows = [
            [plain_words(lead)[-1], words[0], words[-1]] for words in (plain_words(one.text) for one in some)
        ]
        gains = expectedness(rows)
        return some[gains.argmax()] if gains.max() > _EXPECTED else None

    def thing(self, field: Field | None, unlike: str = "") -> Excerpt | None:
        """One of their phrases from this field."""
        phrases = self.book.phrases.get(AnswerType.PERSON if field in PEOPLE else AnswerType.THING, [])
        named = ((one, self.excerpt(one).text.lower().split()[-1]) for one in phrases)
        return self._any(
            [one for one, noun in named if field_of(noun) is field and stem(noun) != stem(unlike)]
        )

    def parallel(self, worth: float, clause: Clause, opener: Words = None) -> Move | None:
        """The clause, with a like phrase of their own for its last."""
        if not (lead := clause.without_object()):
            return None
        own = self.thing(field_of(noun := clause.predicate[-1].word), noun)
        but = "but" * (bool(opener) and clause.auxiliary in ("can", "will", "have", "could"))
        return self.move(Way.PARALLEL, worth, but, lead.stated(), own, opener=opener)

    def move(
        self, way: Way, worth: float, *body: Words, opener: Words = None, asks: bool = False
    ) -> Move | None:
        """None if they lack a phrase of the body, or if there is nothing to say."""

        def written(words: str | Excerpt) -> Excerpt:
            return Excerpt(self.manner.spelt(words)) if isinstance(words, str) else words

        if None in body or not (body or opener):
            return None
        parts = [written(words) for words in body if words]
        parts[1:] = (replace(part, text=" " + run_on(part).text) for part in parts[1:])
        return Move(way, worth, (written(opener),) if opener else (), tuple(parts), asks)
