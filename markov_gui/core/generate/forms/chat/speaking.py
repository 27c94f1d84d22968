"""One message: a move that takes up the line before, and then new sentences until it is long enough."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

import numpy as np

from markov_gui.core.generate.excerpts import Excerpt, Sentence
from markov_gui.core.generate.forms.chat.acts import Act, act_of, opening_act
from markov_gui.core.generate.forms.chat.cast import called
from markov_gui.core.generate.forms.chat.cue import APT, Cue, looks_like_question
from markov_gui.core.generate.forms.chat.floor import Floor
from markov_gui.core.generate.forms.chat.joining import Continuation, Joiner, TurnWish
from markov_gui.core.generate.forms.chat.moves import FORMULA, Move, Stock, Way
from markov_gui.core.generate.forms.chat.phrasebook import TITLE
from markov_gui.core.generate.forms.chat.punctuation import calls, ended, followed, readdressed, set_out
from markov_gui.core.generate.forms.chat.remarks import news, remarks
from markov_gui.core.generate.forms.chat.replies import replies
from markov_gui.core.generate.forms.chat.speeches import Orator
from markov_gui.core.generate.forms.chat.utterances import NounPhrase, listed, telling
from markov_gui.core.generate.forms.piece import FormRequest
from markov_gui.core.generate.forms.repertoire import is_balanced, is_resting
from markov_gui.core.generate.freshness import plain_words
from markov_gui.core.generate.screen import screen_of
from markov_gui.core.progress import Progress
from markov_gui.core.text.tokens import WORDS

_SHORTEST_SENTENCE, _LONGEST_SENTENCE, _LONGEST_SPEECH = 5, 14, 80
"""In words."""
_RETORT = 10
"""On stage, a line of so few words is not lengthened to make up for others."""
_POOR = {True: -4.0, False: -6.0}
"""In a chat and in a play, a sentence that scores lower is worse than a message that is too short."""
_APT_ENOUGH = -2.0
"""The same, for one that is to be the reply itself."""
_REMARKED = -5.0
"""Brings a move's worth to the scale of Auto's scores."""
_BORROWED, _INVENTED = 0.4, 1.2
"""The cost of a word that the speaker never used, if the cue has it and if not."""
_PAIRED = -3.0
"""The same, for two clauses that are joined in a speech."""
_NOISE = 0.7
_TRIES = 3
_VERDICTS = (Act.YES, Act.NO, Act.MAYBE)
_OPENERS = listed("omg ok okay wait hey lol guys update")
_STRANGERS = listed("he she they him her them his their")


class Mouthpiece:
    """Writes for one character."""

    def __init__(self, request: FormRequest, stock: Stock, floor: Floor, progress: Progress) -> None:
        self._request, self._stock, self._floor, self._screen = request, stock, floor, screen_of(request.base)
        self._character, self._repertoire = stock.character, stock.character.repertoire
        self._random = stock.random
        self._joiner = Joiner(request.base, stock.voice, stock.character, stock.random, progress)
        self._orator = Orator(stock) if request.base.auto and not stock.character.casual else None
        self._addressee = self._so_far = ""

    def length(self) -> int:
        """In words: that of one of their messages, making up for those that were too short or too long."""
        lengths = self._character.lengths
        wanted = self._random.choice(lengths)
        if self._character.casual or wanted > _RETORT:
            wanted -= self._floor.surplus[self._character.name]
        room = (self._request.longest or 1000) // 6
        return int(max(min(wanted, lengths.max(), _LONGEST_SPEECH, room), self._request.shortest / 4, 1))

    def moves(self, cue: Cue, company: Sequence[str], length: int) -> list[Move]:
        """Each with what it is worth here."""
        moves = replies(self._stock, cue, company) if self._request.base.auto and cue.text else []
        if max(cue.weights_for(self._character).values(), default=0) >= APT:
            fluent = self._character.casual or length > _LONGEST_SENTENCE
            moves.append(Move(Way.TOPICAL, 0.8 + 1.4 * fluent - 1.5 * bool(cue.question)))
        moves.append(Move(Way.UNRELATED, -1.5))
        heard = set(plain_words(cue.text))

        def worth(move: Move) -> float:
            words = move.words
            strange = (word for word in words if word not in self._repertoire.vocabulary)
            cost = sum(_BORROWED if word in heard else _INVENTED for word in strange) / (1 + 2 * cue.typed)
            cost += 0.15 * max(0, len(words) - length - 2) + self._floor.cost(move)
            cost += move.asks * (0.8 * (self._stock.manner.asking < 0.05) + 1.5 * bool(cue.question))
            alone = 0 < len(words) > length - _SHORTEST_SENTENCE
            dead_end = alone and not (move.asks or cue.typed or any(telling(words)))
            # A long speech has to begin on the matter.
            cost += 1.5 * (length > _LONGEST_SENTENCE and bool(words) and not any(telling(words)))
            return move.worth - cost - 0.8 * dead_end + _NOISE * self._random.gumbel()

        return [replace(move, worth=worth(move)) for move in moves]

    def say(self, move: Move, cue: Cue, length: int, start: str = "", required: str = "") -> Sentence | None:
        """The whole message, unless they cannot make the move."""
        self._addressee, self._so_far, tail = cue.speaker, "", ""
        if move.way in (Way.TOPICAL, Way.UNRELATED):
            if not (joined := self._joined(move, cue, length, start, required)):
                return None
            message = self._addressed(self._joiner.take(joined))
        else:
            marks, tail = self._stock.manner.ending(move.asks, self._random)
            if move.asks and not looks_like_question(" ".join(move.words) + marks):
                marks = "?"
            title = None if move.way is Way.REMARK else self._stock.title(cue.speaker)
            title = None if title and title.text.split()[-1].lower() in move.words else title
            message = self._addressed(set_out(self._stock, move, marks, title))
            returned = move.way is Way.FORMULA and plain_words(message.text) == plain_words(cue.text)
            if not (returned or self._is_fresh(message.text)):
                return None
        self._floor.note(message)
        closes = move.way is Way.ACKNOWLEDGEMENT or (move.way is Way.FORMULA and cue.act in _VERDICTS)
        if closes:  # The matter is done with, so they bring up another.
            length = max(length, len(move.words) + _SHORTEST_SENTENCE)
        whole = self._lengthened(message, cue, length, cue.typed and move.way is not Way.ACKNOWLEDGEMENT)
        whole = ended(whole, tail * (whole is message))
        if not self._character.casual and whole.text[-1].isascii() and whole.text[-1].isalnum():
            whole = ended(whole, ".")
        if not (self._request.fits(whole.text) and self._screen.allows(whole.text)):
            return None
        self._floor.note(whole)
        self._floor.ways.append(move.way)
        usual = round(self._character.lengths.mean())
        self._floor.surplus[self._character.name] += len(plain_words(whole.text)) - usual
        return whole

    def reaction(self) -> Sentence | None:
        """One of their shortest messages, for when they have nothing else to say."""
        short = np.flatnonzero(self._character.lengths < FORMULA)
        for number in self._random.permutation(short)[:40].tolist():
            message = self._repertoire.messages[number]
            if self._is_fresh(message.text) and self._request.fits(message.text):
                sentence = Sentence((Excerpt(message.text, self._stock.voice, message.span, message.span),))
                self._floor.note(sentence)
                return sentence
        return None

    def _wish(self, words: float, start: str = "") -> TurnWish:
        words = words / np.ceil(words / _LONGEST_SENTENCE)
        words = max(words, _SHORTEST_SENTENCE, self._request.shortest / 4.5) + len(start.split())
        return TurnWish(
            words=words,
            start=start,
            verse=self._character.lined,
            swaps=False,
            accept=self._passes,
            welcome=self._welcome,
        )

    def _joined(self, move: Move, cue: Cue, length: int, start: str, required: str) -> Continuation | None:
        wish = self._wish(length, start)
        if required:
            return self._joiner.holding(wish, required)
        if move.way is Way.TOPICAL:
            paired = (one for one in self._paired(cue, (), length) if cue.is_taken_up_by(one.sentence.text))
            joined = _best([self._joiner.about(wish, cue), *paired])
            return joined if joined and joined.score > _APT_ENOUGH else None
        others = () if start else (*self._remarks((), cue, length), *self._paired(cue, (), length))
        return _best([self._joiner.following(wish, cue), *others])

    def _lengthened(self, message: Sentence, cue: Cue, length: int, strict: bool) -> Sentence:
        """With more sentences, on its matter or the cue's: only those, if `strict`.

        In a chat, a question ends the message.
        """
        failures, first, last = 0, message, message.text
        while (room := length - len(words := plain_words(message.text))) >= _SHORTEST_SENTENCE - 1:
            own = Cue.of([cue.text, message.text], self._stock.parlance)
            if own.question and self._character.casual:
                break
            self._so_far = message.text
            things = [
                thing
                for thing in own.things + cue.things
                if words.count(noun := thing.noun.split()[-1].lower()) + (noun in cue.text.lower()) < 2
            ]
            more = _best(self._paired(own, message.excerpts, room))
            if not more and (self._character.casual or message is first):
                joined = self._joiner.following(self._wish(room), own)
                more = _best([more, joined, *self._remarks(things, cue, room)])
            if (
                more
                and more.score > _POOR[self._character.casual]
                and len(plain_words(more.sentence.text)) <= 2 * room + 2
                and (not strict or own.is_taken_up_by(more.sentence.text))
            ):
                mark = "?" if looks_like_question(last) else "." if self._stock.manner.capitals else ","
                longer = followed(message, self._addressed(more.sentence), mark)
                if self._could_grow(longer.text):
                    self._floor.note(self._joiner.take(more))
                    message, last = longer, more.sentence.text
                    continue
            if (failures := failures + 1) == _TRIES:
                break
        return message

    def _paired(self, cue: Cue, so_far: Sequence[Excerpt], room: int) -> Iterator[Continuation]:
        if not self._orator:
            return
        for sentence, worth in self._orator.sentences(cue, self._addressee, so_far, room):
            if self._passes(sentence.text) and not self._floor.repeats(sentence.excerpts):
                worth -= is_resting(sentence.text, self._request.base.seed)
                yield Continuation(sentence, _PAIRED + worth + self._welcome(sentence))

    def _remarks(self, things: Sequence[NounPhrase], cue: Cue, room: int) -> Iterator[Continuation]:
        """Few messages have few good joins, so a sentence may have its noun changed instead."""
        if not (self._request.base.auto and self._character.casual):
            return
        apt = [move for thing in things[:2] for move in remarks(self._stock, thing)]
        for move in apt or news(self._stock, [thing.field for thing in cue.things]):
            sentence = set_out(self._stock, move, "".join(self._stock.manner.ending(move.asks, self._random)))
            if self._passes(sentence.text) and not self._restarts(sentence.text):
                score = _REMARKED + move.worth - abs(len(move.words) - room) / 5
                score -= 0 if apt else 1.0 + 2.0 * is_resting(sentence.text, self._request.base.seed)
                yield Continuation(
                    sentence, score - self._floor.reuse(move.body) + _NOISE * self._random.gumbel()
                )

    @property
    def _name(self) -> str:
        """What the one who is being answered can be called, if anything."""
        name = called(self._addressee)
        fit = (
            name in self._stock.parlance.names
            and name != self._character.called
            and self._screen.allows(name)
        )
        return name * fit

    def _addressed(self, sentence: Sentence) -> Sentence:
        return readdressed(sentence, self._stock.parlance.names, self._name) if self._name else sentence

    def _welcome(self, sentence: Sentence) -> float:
        """It is not to greet or agree out of turn, call anyone wrongly or twice, or bring in a "he"."""
        written, words = sentence.text, plain_words(sentence.text)
        faults = (
            opening_act(written) not in (None, Act.SURPRISE, Act.ASSENT),
            act_of(written) in (Act.GREETING, Act.FAREWELL),
            bool(TITLE.search(written)) and self._addressee not in self._stock.book.titles,
            calls(written, self._stock.parlance.names) and not self._name,
            1.5 * (self._addresses(written) and self._addresses(self._so_far)),
            self._restarts(written),
        )
        score = 4 * (sentence.plausibility - 0.45) - 3.0 * sum(faults) + 0.8 * any(telling(words[-3:]))
        score -= self._floor.reuse(sentence.excerpts) * (1 if self._character.casual else 0.4)
        return score - 2.0 * (not _STRANGERS.isdisjoint(words[:1])) - 1.2 * (not _STRANGERS.isdisjoint(words))

    def _restarts(self, written: str) -> bool:
        """Whether it opens as only a message's first sentence would."""
        first = plain_words(written)[:1]
        return bool(self._so_far and (opening_act(written) or _OPENERS.intersection(first)))

    def _addresses(self, written: str) -> bool:
        return bool(TITLE.search(written)) or calls(written, self._stock.parlance.names)

    def _could_grow(self, written: str) -> bool:
        return len(written) <= (self._request.longest or len(written)) and self._screen.allows(written)

    def _passes(self, written: str) -> bool:
        return (
            len(WORDS.split(written)) >= FORMULA
            and self._could_grow(written)
            and is_balanced(written)
            and self._is_fresh(written)
            and not self._repertoire.has_said(written)
        )

    def _is_fresh(self, written: str) -> bool:
        replayed = len(plain_words(written)) > FORMULA and self._repertoire.has_said(written)
        return not (self._floor.has_heard(written) or replayed) and self._screen.allows(written)


def _best(sentences: Iterable[Continuation | None]) -> Continuation | None:
    return max(filter(None, sentences), key=attrgetter("score"), default=None)
