"""All the moves by which a speaker could take up a line, and what each is worth before it is placed.

The worths are in nats. They were set by reading conversations, and by blind ratings of each kind of move.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from markov_gui.core.generate.forms.chat.acts import ANSWERS, Act, formulas_in
from markov_gui.core.generate.forms.chat.answers import answers, verdicts
from markov_gui.core.generate.forms.chat.clauses import ANYONE, Clause, Mood
from markov_gui.core.generate.forms.chat.cue import WHETHER, Cue, looks_like_question
from markov_gui.core.generate.forms.chat.moves import FORMULA, Move, Stock, Way
from markov_gui.core.generate.forms.chat.nouns import OUTINGS, TREATS, field_of
from markov_gui.core.generate.forms.chat.phrasebook import AnswerType, Snippet
from markov_gui.core.generate.forms.chat.remarks import echoes, opinions, remarks
from markov_gui.core.generate.forms.chat.utterances import listed, telling
from markov_gui.core.generate.freshness import plain_words
from markov_gui.core.text.characters import STOPS
from markov_gui.core.text.sentences import sentence_ends

_PRECEDENTS = 4
_LIKE = 0.6
"""The cosine above which a real cue is like this one."""
_VAGUE = listed("nothing nobody everything") | ANYONE
_YOU = listed("you thee your thy")


def replies(stock: Stock, cue: Cue, company: Sequence[str]) -> list[Move]:
    """`company` are the names of the others who are there."""
    clause = cue.clause and cue.clause.turned({stock.character.called})
    found = [*_formulas(stock, cue), *_precedents(stock, cue)]
    if cue.question == WHETHER:
        found += verdicts(stock, cue, clause)
    elif cue.question:
        found += answers(stock, cue, clause, company)
    elif clause and clause.mood is Mood.COMMAND:
        found += _compliances(stock, clause)
    elif cue.clause and clause and clause.tells and clause.person not in _VAGUE:
        found += () if cue.worn else _comments(stock, cue.clause, clause)
        found += () if cue.typed else _ellipses(stock, cue.clause, clause)
    if not (cue.question or cue.act) and len(cue.words) > 1:
        found += _acknowledgements(stock)
    for rank, thing in enumerate(cue.things[:2]):
        cost = 0.4 * rank + 2.5 * bool(cue.question) + 1.0 * (not thing.determiner)
        taken_up = (*remarks(stock, thing), *echoes(stock, thing), *opinions(stock, thing))
        found += [replace(move, worth=move.worth - cost) for move in taken_up if move]
    return [move for move in found if move]


def _formulas(stock: Stock, cue: Cue) -> Iterator[Move | None]:
    """The second part of an adjacency pair."""
    worth = 5.0 + 2.0 * cue.typed - 4.0 * (bool(cue.question) and cue.act is not Act.INVITATION)
    if cue.act in (Act.YES, Act.NO, Act.MAYBE, Act.ACCEPTANCE, Act.LAUGHTER):
        worth = 2.0
    if cue.act in (Act.YES, Act.NO) and stock.parlance.is_english:
        yield stock.move(
            Way.QUERY, worth - 1.2, "why not" if cue.act is Act.NO else "are you sure", asks=True
        )
    if cue.act is Act.UNSURE and stock.parlance.is_english:
        yield stock.move(Way.PARALLEL, 3.0, "me neither" if stock.character.casual else "nor do i")
    if cue.act and not (cue.act is Act.INVITATION and cue.question == "who"):
        for rank, act in enumerate(ANSWERS.get(cue.act, ())):
            yield stock.move(Way.FORMULA, worth - 0.7 * rank, opener=stock.formula(act, cue.typed))
    for act, start, end in formulas_in(cue.text) if cue.act in (Act.GREETING, Act.FAREWELL) else ():
        if act is cue.act:
            yield stock.move(Way.FORMULA, worth + 0.3, opener=cue.text[start:end].lower())


def _acknowledgements(stock: Stock) -> Iterator[Move | None]:
    for act in (Act.ASSENT, Act.LAUGHTER, Act.SURPRISE) if stock.character.casual else (Act.ASSENT,):
        move = stock.move(Way.ACKNOWLEDGEMENT, 0.6 * stock.character.casual, opener=stock.formula(act))
        if move and not looks_like_question(" ".join(move.words)):
            yield move


def _precedents(stock: Stock, cue: Cue) -> Iterator[Move]:
    """In any language. Only a short opening is taken, so no conversation is replayed."""
    character, heard = stock.character, set(plain_words(cue.text))
    likeness = cue.likeness_to_cues(character)
    best = np.argsort(-likeness - 0.03 * stock.random.gumbel(size=len(likeness)))[:_PRECEDENTS]
    for number in best[likeness[best] > _LIKE].tolist():
        body, real = character.repertoire.messages[number].body, character.cues[number]
        opening = body[: next(iter(sentence_ends(body)), len(body))]
        opening = opening if len(plain_words(opening)) <= FORMULA else opening.partition(",")[0]
        words = plain_words(opening)
        stranded = any(telling([*set(words).intersection(plain_words(real)) - heard]))
        alike = looks_like_question(real) == looks_like_question(cue.text)
        if (
            0 < len(words) <= FORMULA
            and alike
            and not stranded
            and character.answered[number] != character.name
        ):
            part = stock.excerpt(Snippet(number, 0, len(opening.rstrip(STOPS + " "))))
            worth = 1.5 + 8 * (likeness[number] - _LIKE)
            yield Move(Way.PRECEDENT, worth, body=(part,), asks=looks_like_question(opening))


def _compliances(stock: Stock, clause: Clause) -> Iterator[Move | None]:
    """To a command."""
    assent, refusal = stock.formula(Act.ASSENT), None if clause.negative else stock.formula(Act.NO)
    yield stock.move(Way.VERDICT, 2.4, clause.short(clause.negative), opener=assent)
    if clause.tells:
        yield stock.move(Way.DENIAL, 2.8, clause.stated(not clause.negative), opener=refusal)
        yield stock.move(Way.VERDICT, 2.6, clause.stated(clause.negative), opener=assent)
        yield stock.move(Way.QUERY, 2.2, "why", replace(clause, auxiliary="should").inverted(), asks=True)
    if not clause.negative:
        yield stock.parallel(3.0, clause)


def _ellipses(stock: Stock, heard: Clause, clause: Clause) -> Iterator[Move | None]:
    """People seldom say again what they have just heard."""
    yield stock.move(Way.QUERY, 1.4, clause.tag(), opener=stock.formula(Act.SURPRISE), asks=True)
    if clause.negative or clause.is_event:
        yield stock.move(Way.QUERY, 2.0, "why not" if clause.negative else "when", asks=True)
    if heard.person == "i" and _YOU.isdisjoint(token.word for token in heard.predicate):
        nor = next(filter(stock.manner.has, ("neither", "nor")), None)
        yield stock.move(Way.PARALLEL, 2.6, nor if heard.negative else "so", heard.auxiliary, "i")


def _comments(stock: Stock, heard: Clause, clause: Clause) -> Iterator[Move | None]:
    """On a statement. `clause` is the one that was `heard`, turned."""
    surprise, casual = stock.formula(Act.SURPRISE), stock.character.casual
    if clause.person not in ("it", "that", "this", "there"):
        yield stock.move(Way.QUERY, 1.2, "why", clause.inverted(), opener=surprise, asks=True)
    yield stock.move(Way.QUERY, 2.4 - 0.8 * casual, clause.inverted(), opener=surprise, asks=True)
    if clause.is_event and not clause.negative:
        yield stock.move(Way.QUERY, 2.6, "when", clause.inverted(), asks=True)
    pleasant = any(field_of(token.word) in TREATS | OUTINGS for token in clause.predicate)
    if casual and pleasant and not clause.negative:
        yield stock.move(Way.OPINION, 2.0, "that sounds", stock.phrase(AnswerType.OPINION))
    if heard.person != "i":
        agreement = stock.formula(Act.NO if clause.negative else Act.YES)
        yield stock.move(Way.VERDICT, 1.0, clause.short(clause.negative), opener=agreement)
    if heard.person != "i" or heard.auxiliary in ("will", "shall", "am", "can"):
        yield stock.move(Way.DENIAL, 1.6 + 1.2 * (clause.person == "i"), clause.stated(not clause.negative))
    if not clause.negative:
        yield stock.parallel(1.6 + 0.8 * casual, heard if heard.person == "i" else clause)
