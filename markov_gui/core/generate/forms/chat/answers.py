"""Moves that answer a question: a yes or a no, or the kind of phrase that is asked for."""

from collections.abc import Iterator, Sequence

from markov_gui.core.generate.forms.chat.acts import Act
from markov_gui.core.generate.forms.chat.clauses import BE, Clause
from markov_gui.core.generate.forms.chat.cue import Cue
from markov_gui.core.generate.forms.chat.moves import Move, Stock, Way
from markov_gui.core.generate.forms.chat.phrasebook import AnswerType

_WANTED: dict[AnswerType, str] = {
    AnswerType.TIME: "what time, what day, when",
    AnswerType.DURATION: "how long, how far",
    AnswerType.NUMBER: "how many, how much, how old",
    AnswerType.DOING: "what are you doing, what are you up to, what you doing",
    AnswerType.FACT: "why, how come, wherefore, what happened, what is up, what is wrong, what is going",
    AnswerType.OPINION: "how is, how are, how was, how were, how does, how did it, what do you think",
    AnswerType.QUALITY: "which, what kind, what sort, what colour",
    AnswerType.THING: "what, how",
    AnswerType.PERSON: "who, whom",
    AnswerType.PLACE: "where, whither",
}
"""The kind of phrase that answers a question, by how it begins."""
_KINDS = {start: kind for kind, starts in _WANTED.items() for start in starts.split(", ")}
_LEADS = {"how": "with", **dict.fromkeys(("why", "how come", "wherefore"), "because")}
_KINDS_LEADS = {AnswerType.DOING: "just", AnswerType.FACT: "well,"}
"""The word that leads into an answer, by the question or else by the kind."""
_LONGEST_REPEAT = 4


def verdicts(stock: Stock, cue: Cue, clause: Clause | None) -> Iterator[Move | None]:
    """To a question that wants a yes or a no, or offers a choice. `clause` is its own, turned."""
    yes, no = stock.formula(Act.YES, cue.typed), stock.formula(Act.NO, cue.typed)
    if "or" in cue.words[1:-1]:
        place = cue.words.index("or")
        choices = cue.words[place + 1 :], cue.words[:place]
        yield from (stock.move(Way.ANSWER, 5.5, " ".join(words)) for words in choices if len(words) <= 3)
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
    words = cue.words[cue.words.index(cue.question) :] if cue.question in cue.words else []
    starts = (" ".join(words[:size]) for size in range(len(words), 0, -1))
    if not (start := next(filter(_KINDS.__contains__, starts), "")):
        return
    kind, lead = _KINDS[start], _LEADS.get(start) or _KINDS_LEADS.get(_KINDS[start], "")
    if start == "what" and len(words) <= 2:  # As in "What?" and "What ferry?"
        kind, lead = AnswerType.QUALITY if words[1:] else AnswerType.FACT, "i said"
    if kind is AnswerType.QUALITY:
        yield stock.move(Way.ANSWER, 3.5, "the", stock.phrase(AnswerType.QUALITY), "one")
        return
    if start == "who":
        yield from _persons(stock, clause, company)
    phrases = [stock.phrase(kind)]
    if clause and clause.asked == (cue.question,) and clause.person not in ("who", "what") and start != "who":
        copular = clause.auxiliary in BE and not clause.predicate
        if copular and kind in (AnswerType.OPINION, AnswerType.PLACE, AnswerType.TIME):
            yield stock.move(Way.ANSWER, 4.6, clause.short(), stock.phrase(kind))
        elif (
            clause.is_whole
            and len(clause.predicate) <= _LONGEST_REPEAT
            and kind in (AnswerType.PLACE, AnswerType.TIME, AnswerType.THING)
        ):
            phrases.append(stock.likeliest(kind, f"{clause.stated()} {lead}"))
            yield stock.move(Way.ANSWER, 4.2, clause.stated(), lead, phrases[-1])
    yield from (stock.move(Way.ANSWER, 3.6, lead, phrase) for phrase in phrases)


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
