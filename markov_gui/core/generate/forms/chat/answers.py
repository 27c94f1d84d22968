"""Moves that answer a question: a yes or a no, or the kind of phrase that is asked for."""

from collections.abc import Iterator, Sequence

import regex

from markov_gui.core.generate.excerpts import Excerpt
from markov_gui.core.generate.forms.chat.acts import Act
from markov_gui.core.generate.forms.chat.clauses import BE, Clause, turned_word
from markov_gui.core.generate.forms.chat.cue import Cue
from markov_gui.core.generate.forms.chat.moves import Move, Stock, Way
from markov_gui.core.generate.forms.chat.nouns import Field, field_of
from markov_gui.core.generate.forms.chat.phrasebook import AnswerType
from markov_gui.core.generate.forms.chat.utterances import listed

_WANTED: dict[AnswerType, str] = {
    AnswerType.TIME: "what time, what day, when",
    AnswerType.DURATION: "how long, how far",
    AnswerType.NUMBER: "how many, how much, how old",
    AnswerType.DOING: "what are you doing, what are you up to, what you doing",
    AnswerType.FACT: "why, how come, wherefore, what happened, what is up, what is wrong, what is going",
    AnswerType.OPINION: "how is, how are, how was, how were, how does, how did it, what do you think",
    AnswerType.QUALITY: "which, what kind, what sort, what colour",
    AnswerType.THING: "what",
    AnswerType.PERSON: "who, whom",
    AnswerType.PLACE: "where, whither",
}
"""The kind of phrase that answers a question, by how it begins."""
_KINDS = {start: kind for kind, starts in _WANTED.items() for start in starts.split(", ")}
_LEADS = dict.fromkeys(("why", "how come", "wherefore"), "because")
_KINDS_LEADS = {AnswerType.DOING: "just", AnswerType.FACT: "well,"}
"""The word that leads into an answer, by the question or else by the kind."""
_LONGEST_REPEAT = 4
_ECHO = regex.compile(r"(?:(?:\w+ ){1,2}, |omg |wait )??(the|an?|my|your) (\w+(?: \w+)?)(?: , .*)?")
"""A question such as "Wait, the ferry?" """
_SORT = regex.compile(r"(?:what|favou?rite|best) (?!is |was |are )(\w+)")
_CIRCUMSTANCES = (AnswerType.PLACE, AnswerType.TIME, AnswerType.PAST)
_FOOD = (Field.MEAL, Field.GROCERY, Field.DRINK)
_EATING = listed("eat eating cook cooking dinner lunch supper")


def verdicts(stock: Stock, cue: Cue, clause: Clause | None) -> Iterator[Move | None]:
    """To a question that wants a yes or a no, or offers a choice. `clause` is its own, turned."""
    yes, no = stock.formula(Act.YES, cue.typed), stock.formula(Act.NO, cue.typed)
    if "or" in cue.words[1:-1]:
        place = cue.words.index("or")
        choices = cue.words[place + 1 :], cue.words[:place]
        yield from (stock.move(Way.ANSWER, 5.5, " ".join(words)) for words in choices if len(words) <= 3)
    if not clause and (echo := _ECHO.fullmatch(" ".join(cue.words))):
        yield stock.move(Way.ANSWER, 4.0, turned_word(echo[1]), echo[2], opener=yes)
        yield stock.move(Way.VERDICT, 2.8, opener=yes)
        return
    if clause and not cue.typed and (cue.worn or not clause.predicate):  # It asks after what was just said.
        verdict = no if clause.negative else yes
        yield stock.move(Way.VERDICT, 3.3, clause.short(clause.negative), opener=verdict)
        return
    for verdict in (yes, no, stock.formula(Act.MAYBE)):
        yield stock.move(Way.VERDICT, 2.8, opener=verdict)
    if not clause:
        return
    repeatable = clause.is_whole and not any(token.word.startswith("any") for token in clause.predicate)
    for negative, verdict in ((False, yes), (True, no)):
        yield stock.move(Way.VERDICT, 2.8 + 0.5 * bool(verdict), clause.short(negative), opener=verdict)
        if repeatable:
            yield stock.move(Way.VERDICT, 3.3 + 0.5 * bool(verdict), clause.stated(negative), opener=verdict)
    yield stock.parallel(3.0 + 1.2 * bool(no), clause, no)


def answers(stock: Stock, cue: Cue, clause: Clause | None, company: Sequence[str]) -> Iterator[Move | None]:
    """To an open question. `company` are the names of the others who are there."""
    yield stock.move(Way.ANSWER, 2.3, opener=stock.formula(Act.UNSURE))
    if stock.parlance.is_english:
        yield stock.move(Way.ANSWER, 1.8, "i do not know")
    words = cue.words[cue.words.index(cue.question) :] if cue.question in cue.words else []
    starts = (" ".join(words[:size]) for size in range(len(words), 0, -1))
    if not (start := next(filter(_KINDS.__contains__, starts), "")):
        return
    kind, lead = _KINDS[start], _LEADS.get(start) or _KINDS_LEADS.get(_KINDS[start], "")
    if start == "what" and len(words) <= 2:  # As in "What?" and "What ferry?"
        kind, lead = AnswerType.QUALITY if words[1:] else AnswerType.FACT, "i said"
    if kind is AnswerType.QUALITY:
        yield from _choices(stock, cue, start)
        return
    if lead == "because":
        yield from _reasons(stock, clause)
    if start == "who":
        yield from _persons(stock, clause, company)
    if kind is AnswerType.TIME and clause and clause.auxiliary in ("did", "was", "were"):
        kind = AnswerType.PAST
    phrase = _thing(stock, cue) if kind is AnswerType.THING else stock.phrase(kind, cue)
    if clause and clause.asked == (cue.question,) and clause.person not in ("who", "what") and start != "who":
        short = clause.is_whole and len(clause.predicate) <= _LONGEST_REPEAT
        if clause.auxiliary in BE and not clause.predicate and kind in (AnswerType.OPINION, *_CIRCUMSTANCES):
            yield stock.move(Way.ANSWER, 4.6, clause.short(), phrase)
        elif short and kind in _CIRCUMSTANCES:
            yield stock.move(Way.ANSWER, 3.6, clause.stated(), phrase)
        elif short and kind is AnswerType.THING and len(clause.predicate) == 1:
            phrase = phrase or stock.object_for(clause.stated())
            yield stock.move(Way.ANSWER, 4.2, clause.stated(), phrase)
    # Any fact has the form of a reason, but few have the sense.
    yield stock.move(Way.ANSWER, 2.1 if kind is AnswerType.FACT else 3.6, lead, phrase)


def _thing(stock: Stock, cue: Cue) -> Excerpt | None:
    """Of the sort that the question names, as in "what is your favourite drink"."""
    if _EATING.intersection(cue.words):
        return stock.thing(Field.MEAL)
    sort = _SORT.search(" ".join(cue.words))
    return stock.thing(field_of(sort[1]), sort[1]) if sort else None


def _choices(stock: Stock, cue: Cue, start: str) -> Iterator[Move | None]:
    """To "which" or "what kind"."""
    quality, plural = stock.phrase(AnswerType.QUALITY, cue), cue.words[-1].endswith("s")
    one = "ones" if plural else "one"
    if start in ("what kind", "what sort") and field_of(cue.words[-1]) in _FOOD:
        yield stock.move(Way.ANSWER, 4.0, "the", quality, "kind")
    elif start in ("what kind", "what sort"):
        article = "an" if quality and quality.text[0] in "aeiou" else "a"
        yield stock.move(Way.ANSWER, 4.0, article * (not plural), quality, one)
    else:
        yield stock.move(Way.ANSWER, 4.0, "the", quality, one)
        yield stock.move(Way.ANSWER, 3.6, f"the {one}", stock.phrase(AnswerType.PLACE, cue))


def _reasons(stock: Stock, clause: Clause | None) -> Iterator[Move | None]:
    """Those that will do for anything."""
    if clause and clause.person == "i" and clause.is_event and not clause.negative:
        past = clause.auxiliary in ("did", "was")
        casual = "because i had to" if past else "because i want to"
        yield stock.move(Way.ANSWER, 3.6, casual if stock.character.casual or past else "because i must")
    yield stock.move(Way.ANSWER, 2.4, "why do you ask", asks=True)


def _persons(stock: Stock, clause: Clause | None, company: Sequence[str]) -> Iterator[Move | None]:
    if clause and clause.person == "i" and clause.auxiliary in BE and not clause.predicate:
        yield stock.move(Way.ANSWER, 6.0, "i am", stock.character.called.capitalize() or None)
        return
    if company:
        yield stock.move(Way.ANSWER, 3.3, company[int(stock.random.integers(len(company)))])
    if clause and clause.person == "i":
        yield stock.move(Way.ANSWER, 4.0, clause.short())
        yield stock.move(Way.ANSWER, 3.5, "not me")
        yield stock.move(Way.ANSWER, 4.5, clause.stated() if clause.is_whole else None)
