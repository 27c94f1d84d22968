"""The named features by which a join is judged.

At a join the first sentence's `start` gets the second's `end`. Each has lost its own other half, so most
features ask how like the lost halves are to those that take their places.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from markov_gui.core.generate.auto.joins import CONTEXT, LONGEST_COPY, Joins
from markov_gui.core.generate.auto.places import CONTENT, FUNCTION, MARK, NAME, QUESTION, Places
from markov_gui.core.generate.auto.running_text import SCRIPTED
from markov_gui.core.generate.auto.source import Source
from markov_gui.core.generate.auto.syntax import JOINTS, PERSONS, SUBJECT, Has, Syntax
from markov_gui.core.language import english
from markov_gui.core.language.grammar import word_hashes
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.text.symbols import Ints, Mask

Side = TypeVar("Side", Places, Syntax)
Features = dict[str, NDArray[Any]]

_LINKS = ("and", "but", "for", "as", "when", "that", "if", "so", "which", ",", ";", ":")
_CONNECTIVES = dict(zip(_LINKS, word_hashes(_LINKS).tolist(), strict=True))
_FILLERS = Has.RELATIVE | Has.GAP | Has.ANSWER
_WINDOW = LONGEST_COPY
_START, _LOST_END, _LOST_START, _END = range(4)


class Comparison:
    """The two sides of some joins: `a` is where each leaves a sentence, and `b` where it enters one."""

    def __init__(self, joins: Joins) -> None:
        self.joins = joins
        self.a, self.b = joins.first.places.at(joins.exits), joins.second.places.at(joins.entries)
        if joins.typed:
            self.a = _with_end_of(self.a, self.b, "following_kind following_ending speech")
        self.overlaps, self.lengths = joins.overlaps, joins.lengths

    @cached_property
    def syntax(self) -> tuple[Syntax, Syntax]:
        first, second = self.joins.first.syntax, self.joins.second.syntax
        assert first and second
        a, b = first.at(self.joins.exits), second.at(self.joins.entries)
        return (
            _with_end_of(a, b, "following_tag continuation after clause_after") if self.joins.typed else a
        ), b

    def quick_features(self) -> Features:
        """Those that are cheap enough for thousands of joins."""
        return self._surface() | (self._grammar() if self.joins.by_grammar else self._skeleton())

    def features(self) -> Features:
        return self.quick_features() | self._topic() | (self._fluency() if self.joins.by_grammar else {})

    def _surface(self) -> Features:
        a, b, joins = self.a, self.b, self.joins
        shared = self.overlaps > 0
        return {
            "constant": np.ones(len(joins)),
            **{f"{count} tokens shared": self.overlaps >= count for count in range(1, CONTEXT + 1)},
            "at a shared content word": shared & (a.kind >= CONTENT),
            "at a shared mark": shared & (a.kind == MARK),
            "start ended a phrase": a.following_kind == MARK,
            "end begins a phrase": b.following_kind == MARK,
            "only one side pauses": (a.following_kind == MARK) != (b.following_kind == MARK),
            "same last content word": (a.last_content == b.last_content) & (a.last_content != 0),
            "same next content word": (a.next_content == b.next_content) & (a.next_content != 0),
            "same opener": a.opener == b.opener,
            "same phrase opener": a.phrase_opener == b.phrase_opener,
            "same next ending": a.following_ending == b.following_ending,
            "mood differs": a.mood != b.mood,
            "question": b.mood == QUESTION,
            "speech differs": (a.speech > 0) != (b.speech > 0),
            "verse": a.verse | b.verse,
            "two texts": np.full(len(joins), joins.first is not joins.second and not joins.typed),
            "in a play": b.speech == SCRIPTED,
            "nearness": joins.nearness,
            "length": self.lengths / 10,
            "length of the start": a.words_before / 5,
            "length of the lost start": np.minimum(b.words_before, 20) / 10,
            "pauses": (a.pauses_before + b.pauses_after) / 2,
            "rare words": (a.rare_before + b.rare_after) / 2,
        }

    def _skeleton(self) -> Features:
        """Without a grammar, the function words and the marks stand in for it."""
        a, b = self.a, self.b
        return {
            "same skeleton": a.skeleton == b.skeleton,
            "same last function word": a.last_function == b.last_function,
            "same next function word": a.next_function == b.next_function,
            "same next phrase opener": a.next_phrase == b.next_phrase,
            "same kind of next word": a.following_kind == b.following_kind,
            "before function words": (a.following_kind == FUNCTION) & (b.following_kind == FUNCTION),
            "just one has paused": (a.pauses_before > 0) != (b.pauses_before > 0),
            "just one will pause": (a.pauses_after > 1) != (b.pauses_after > 1),
            "lost start is short": np.maximum(0, np.log((a.words_before + 1.0) / (b.words_before + 1.0))),
            "lost start is long": np.maximum(0, np.log((b.words_before + 1.0) / (a.words_before + 1.0))),
            "lost end is short": np.maximum(0, np.log((b.words_after + 1.0) / (a.words_after + 1.0))),
            "both ends are last phrases": (a.pauses_after <= 1) & (b.pauses_after <= 1),
            "as many pauses to come": a.pauses_after == b.pauses_after,
            "start began a sentence": self.joins.first.sentences.whole.take(a.sentence),
            "lost start began a sentence": self.joins.second.sentences.whole.take(b.sentence),
            "at a name": a.kind == NAME,
            "after a mark and a shared word": (self.overlaps > 1)
            & (a.phrase_opener == a.ending)
            & (a.kind != MARK),
        }

    def _grammar(self) -> Features:
        a, b = self.syntax

        def has(bits: Ints, flags: Has) -> Mask:
            found: Mask = np.not_equal(bits & int(flags), 0)
            return found

        def differs(flags: Has) -> Mask:
            return has(a.clause_before ^ b.clause_before, flags)

        joints = {name: a.joint == joint for joint, name in enumerate(JOINTS)}
        between = joints["before a clause"] | joints["before the main clause"]
        predicate = ~between & ~a.in_subject
        other_verb = predicate & (a.verb != b.verb)
        other_subject = ~between & (a.subject != b.subject)
        other_person = ~between & (a.person != b.person)
        other_noun = a.noun != b.noun
        open_phrase = joints["after a preposition"] | joints["before a noun"]
        tenses = Has.PAST | Has.PRESENT
        lost, brought = b.before & ~a.before, b.after & ~a.before
        return {
            **joints,
            **{f"{name}, by class alone": joints[name] & (self.overlaps == 0) for name in _BY_CLASS},
            **{f"after {word!r}": between & (self.a.word == code) for word, code in _CONNECTIVES.items()},
            **{
                f"in a clause after {word!r}": a.connective == code & 0xFFFF
                for word, code in _CONNECTIVES.items()
            },
            "goes on alike": a.continuation == b.continuation,
            "goes on alike for three words": a.outlook == b.outlook,
            "verb goes on otherwise": (a.continuation != b.continuation)
            & predicate
            & ~joints["after a noun"],
            "same clause so far": ~between & (a.shape_before == b.shape_before),
            "same clause to come": a.shape_after == b.shape_after,
            "comma after the subject": a.in_subject & (self.b.following_kind == MARK),
            "gap may be lost": has(b.clause_before & ~a.clause_before, Has.MAYBE_GAP | Has.GAP),
            "gap may be unfilled": has(a.clause_before & ~b.clause_before, Has.MAYBE_GAP | Has.GAP),
            "clause opens without its subject": between & (b.continuation != SUBJECT),
            "garden path": np.minimum(np.maximum(a.lag, b.lag), 6) / 3,
            "comma splice": has(a.before | b.after, Has.SPLICE),
            "comma splice lost": has(a.after | b.before, Has.SPLICE),
            "semicolon": has(a.before | b.after, Has.SEMICOLON),
            "verb first": has(a.before, Has.VERB_FIRST),
            "verb first differs": differs(Has.VERB_FIRST),
            "start is one open clause": a.clauses_before == 0,
            "one clause": a.clauses_before + b.clauses_after <= 1,
            "both have earlier clauses, or neither": (a.clauses_before > predicate)
            == (b.clauses_before > predicate),
            "same verb in the clause before": ~predicate & (a.last_verb == b.last_verb) & (a.last_verb != 0),
            "same subject in the clause before": between & (a.subject == b.subject) & (a.subject != 0),
            "same next subject": (a.next_person == b.next_person) & (a.next_person != 0),
            "subject carries on": has(a.person & b.next_person, PERSONS),
            "subject is I": has(a.person, Has.I),
            "subject is a thing": (a.person == 0) & (a.subject != 0),
            "next subject is a thing": between & (b.next_person == 0),
            "same next tag": a.following_tag == b.following_tag,
            "tag differs": a.tag != b.tag,
            "other verb": other_verb,
            "other class of verb": other_verb & (a.verb_class != b.verb_class),
            "other verb, phrase open": other_verb & open_phrase,
            "other verb, preposition follows": other_verb & has(b.clause_after, Has.PREPOSITION),
            "other verb, complement follows": other_verb & has(b.clause_after, Has.COMPLEMENT),
            "other verb, complement lost": other_verb & has(a.clause_after, Has.PREPOSITION | Has.COMPLEMENT),
            "other preposition": predicate & (a.preposition != b.preposition),
            "other noun, phrase open": predicate & other_noun & open_phrase,
            "other noun, relative follows": other_noun & has(b.clause_after, Has.RELATIVE) & predicate,
            "other noun, second noun follows": other_noun & has(b.clause_after, Has.SECOND_NOUN) & predicate,
            "same class of next noun": (a.next_noun_class == b.next_noun_class) & (a.next_noun_class != 0),
            "same next verb": (a.next_verb == b.next_verb) & (a.next_verb != 0) & ~predicate,
            "same class of next verb": (a.next_verb_class == b.next_verb_class) & (a.next_verb != 0),
            "other subject": other_subject,
            "other class of subject": other_subject & (a.subject_class != b.subject_class),
            "other person": other_person,
            "person for thing": ~between
            & (has(a.person, PERSONS | Has.NAME) != has(b.person, PERSONS | Has.NAME)),
            "other subject, reflexive follows": other_subject & has(b.clause_after, Has.REFLEXIVE),
            "other person, possessive follows": other_person & has(b.clause_after, Has.POSSESSIVE),
            "object is the subject": other_person & has(a.person & b.clause_after, Has.I | Has.WE | Has.YOU),
            "object may be the subject": other_person & has(a.person & b.clause_after, PERSONS),
            "verb left bare": has(b.clause_after, Has.BARE_VERB),
            "verb left bare, its object lost": has(b.clause_after, Has.BARE_VERB) & has(lost, _FILLERS),
            "relative clause open": has(a.clause_before, Has.RELATIVE) & (a.connective != b.connective),
            "relative clause lost": has(b.clause_before, Has.RELATIVE) & (a.connective != b.connective),
            "no verb in the end": b.clauses_after == 0,
            "main verb lost": (b.clauses_after == 0) & (a.clauses_before == 0),
            "no subject in the start": a.subject == 0,
            "no subject in the lost start": (b.subject == 0) & (a.subject != 0),
            "other subject, second verb follows": other_subject & self._second_verb,
            "other form, second verb follows": predicate & self._second_verb & (a.verb_form != b.verb_form),
            "other subject, participle follows": other_subject & has(b.clause_after, Has.PARTICIPLE),
            "other connective": a.connective != b.connective,
            "other tense": (a.tense != b.tense) & has(b.after, tenses | Has.WOULD),
            "tenses mix": has(a.before, tenses) & has(brought, tenses),
            "would comes alone": has(brought & lost, Has.WOULD)
            | has(a.before & a.after & ~b.after, Has.WOULD),
            "negation differs": differs(Has.NEGATION),
            "negation lost, any follows": differs(Has.NEGATION) & has(b.clause_after, Has.ANY),
            "degree unanswered": has(a.clause_before & ~b.clause_before, Has.DEGREE),
            "answer without degree": has(lost, Has.DEGREE) & has(b.clause_after, Has.ANSWER | Has.COMPLEMENT),
            "inversion differs": differs(Has.INVERSION),
            "passive differs": differs(Has.PASSIVE),
            "inside a gap": has(a.clause_before | b.clause_before, Has.GAP) & predicate,
            "antecedent lost": has(lost & b.after, PERSONS),
            "it lost": has(brought, Has.IT),
            "they lost": has(brought, Has.THEY),
            "new persons": np.bitwise_count(brought & PERSONS),
            "person carried over": has(a.before & b.after, PERSONS),
            "names on both sides": has(a.before & b.after, Has.NAME),
            "contrast": has(b.after | a.before, Has.CONTRAST),
            "cause": has(b.after | a.before, Has.CAUSE),
            "points back": has(b.after, Has.BACKWARD),
            "vocative": has(b.after | a.before, Has.VOCATIVE),
            "relative clause": has(b.after | a.before, Has.RELATIVE),
            "clauses": (a.clauses_before + b.clauses_after) / 2,
            "strain": np.minimum(a.strain_before + b.strain_after, 8) / 4,
            "strain of the lost halves": np.minimum(a.strain_after + b.strain_before, 8) / 4,
        }

    @property
    def _second_verb(self) -> Mask:
        a, b = self.syntax
        second: Mask = (b.clause_after & Has.SECOND_VERB != 0) | (
            a.joint == list(JOINTS).index("before a second verb")
        )
        return second

    @cached_property
    def _halves(self) -> tuple[Ints, Ints, Ints, Ints]:
        """The tokens of the start, the lost end, the lost start and the end, without the shared ones."""
        joins = self.joins
        return *_around(joins.first, joins.exits, self.overlaps), *_around(
            joins.second, joins.entries, self.overlaps
        )

    def _shared(self, column: str) -> Callable[[int, int], Ints]:
        """A function that counts the values of one half that another has too."""
        sources = [self.joins.first] * 2 + [self.joins.second] * 2
        values = [
            getattr(source.places, column).take(tokens)
            * (tokens >= 0)
            * (source.places.kind.take(tokens) != MARK)
            for source, tokens in zip(sources, (half.T.copy() for half in self._halves), strict=True)
        ]  # A column for each join, so that the passes run along the long axis.
        return lambda one, other: ((values[one] == values[other][:, None]).any(0) & (values[one] != 0)).sum(0)

    @property
    def nearest(self) -> Floats:
        """About how much of the sentence the likelier of its two sources has."""
        shared, start = self._shared("word"), self.a.words_before
        from_first = start + 0.8 * shared(_END, _LOST_END)
        from_second = self.lengths - start + self.overlaps + 0.8 * shared(_START, _LOST_START)
        nearest: Floats = np.maximum(from_first, from_second) / self.lengths
        return nearest

    def _topic(self) -> Features:
        """The content words that the halves share."""
        shared = self._shared("stem")
        return {
            "starts alike": np.minimum(shared(_START, _LOST_START), 2),
            "ends alike": np.minimum(shared(_END, _LOST_END), 2),
            "halves swapped": np.minimum(shared(_START, _END), 2),
            "lost halves alike": np.minimum(shared(_LOST_START, _LOST_END), 2),
            "content words in the start": shared(_START, _START) / 4,
            "content words in the end": shared(_END, _END) / 4,
        }

    def _fluency(self) -> Features:
        """What general English makes of the words around the join."""
        first, second, language = self.joins.first.syntax, self.joins.second.syntax, english()
        assert first and second
        exits, entries = self.joins.exits[:, None], self.joins.entries[:, None]
        before, own = (
            side.number.take(at + np.arange(-1, 1), mode="wrap")
            for side, at in ((first, exits), (second, entries))
        )
        after = second.number.take(entries + np.arange(1, 3), mode="wrap")
        joined, original = (
            language.word_model.read_rows(np.hstack([context, after]))[:, 2:] for context in (before, own)
        )
        alone = language.surprisals.take(after).astype(np.float32)
        listed, _ = language.pairs.lookup(before[:, 1], after[:, 0])
        return {
            "less fluent than the original": np.clip((joined - original).sum(axis=1), -2, 8) / 4,
            "fluent": np.clip((alone - joined).sum(axis=1), -4, 8) / 4,
            "common pair": listed,
        }


def _with_end_of(typed: Side, other: Side, names: str) -> Side:
    """A typed start has lost no end, so none can be unlike the one that it gets."""
    return replace(typed, **{name: getattr(other, name) for name in names.split()})


_BY_CLASS = ("before a clause", "before the main clause", "after the subject", "after a verb", "after a noun")


def _around(source: Source, places: Ints, overlaps: Ints) -> tuple[Ints, Ints]:
    """The tokens of its sentence before each place and its overlap, and those after it, padded with -1."""
    steps, sentences = np.arange(_WINDOW), source.places.sentence.take(places)
    firsts, lasts = (source.sentences.bounds.take(sentences + step)[:, None] for step in (0, 1))
    before, after = (places - overlaps)[:, None] - steps, places[:, None] + 1 + steps
    return np.where(before >= firsts, before, -1), np.where(after < lasts, after, -1)
