"""How likely a reader is to find a line grammatical, and to find that it makes sense.

Auto's forecast knows only the join. A line is short enough to be read whole, so it is also parsed again, and
the words that meet in it are looked up.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from markov_gui.core.bundle import BUNDLE
from markov_gui.core.generate.auto.features import Comparison, Features
from markov_gui.core.generate.auto.joins import Joins
from markov_gui.core.generate.auto.places import CONTENT, MARK, NAME, QUESTION
from markov_gui.core.generate.auto.scoring import VERDICTS, forecast
from markov_gui.core.generate.auto.syntax import JOINTS, PERSONS, Has
from markov_gui.core.generate.forms.poems.clauses import Clauses, word_pairs
from markov_gui.core.language import english
from markov_gui.core.language.grammar import STOP
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.ngrams.loglinear import load_weights
from markov_gui.core.text.symbols import Ints, Mask

WEIGHTS = "verses.json"
_WIDTH = 14
_A_DOUBT = 0.07
_PEOPLE = PERSONS | Has.NAME
_VERBS = "VB VP VS VST VD VN VG"
_FINITE = Has.PAST | Has.PRESENT | Has.WOULD


@dataclass(frozen=True, eq=False)
class Drafts:
    """Each is a clause of `head` as far as token `exits[n]`, and then one of `tail` after `entries[n]`."""

    head: Clauses
    tail: Clauses
    exits: Ints
    entries: Ints

    def __len__(self) -> int:
        return len(self.exits)

    def only(self, picked: Ints | Mask) -> "Drafts":
        return Drafts(self.head, self.tail, self.exits[picked], self.entries[picked])

    @cached_property
    def joins(self) -> Joins:
        return Joins(self.head.source, self.tail.source, self.exits, self.entries)

    @cached_property
    def clauses(self) -> tuple[Ints, Ints]:
        return self.head.source.places.sentence[self.exits], self.tail.source.places.sentence[self.entries]

    @cached_property
    def _columns(self) -> tuple[Ints, Ints, Mask, Mask]:
        """A row a line: its tokens if they were all the head's or all the tail's, and which are whose."""
        firsts = self.head.source.sentences.bounds.take(self.clauses[0])[:, None]
        stops = self.tail.source.sentences.bounds.take(self.clauses[1] + 1)[:, None] - 1
        heads = firsts + np.arange(_WIDTH)
        tails = heads - self.exits[:, None] + self.entries[:, None]
        in_head = heads <= self.exits[:, None]
        return heads, tails, in_head, ~in_head & (tails < stops)

    @property
    def in_head(self) -> Mask:
        return self._columns[2]

    @property
    def in_tail(self) -> Mask:
        return self._columns[3]

    def rows(self, of_head: Ints, of_tail: Ints) -> Ints:
        """A row for each line, with a value for each of its tokens, and then zeros."""
        heads, tails, in_head, in_tail = self._columns
        return np.where(in_head, of_head.take(heads, mode="clip"), of_tail.take(tails, mode="clip") * in_tail)

    def places(self, column: str) -> Ints:
        return self.rows(getattr(self.head.source.places, column), getattr(self.tail.source.places, column))

    def syntax(self, column: str) -> Ints:
        return self.rows(getattr(self.head.syntax, column), getattr(self.tail.syntax, column))


def verdicts(drafts: Drafts) -> Floats:
    """The log-probability of each verdict: a row for each, with a column for each line."""
    if not drafts.joins.by_grammar:
        return _without_grammar(drafts)
    models, found = load_weights(BUNDLE / "weights" / WEIGHTS), features(drafts)
    logs: Floats = -np.logaddexp(0, -np.array([models[verdict].score(found) for verdict in VERDICTS]))
    return logs


def _without_grammar(drafts: Drafts) -> Floats:
    """Auto's forecast. It was fitted to whole sentences, so clauses that are built alike are trusted more."""
    comparison = Comparison(drafts.joins)
    a, b = comparison.a, comparison.b
    doubts = (
        (a.opener != b.opener) * 1.0 + (a.skeleton != b.skeleton) + (a.following_ending != b.following_ending)
    )
    doubts += (comparison.overlaps < 2) + 0.5 * (a.next_function != b.next_function)
    logs = forecast(comparison.features(), by_grammar=False) / 2 - _A_DOUBT * doubts
    return np.where((drafts.exits == drafts.entries) & (drafts.head is drafts.tail), -_A_DOUBT * 2, logs)


def features(drafts: Drafts) -> Features:
    comparison = Comparison(drafts.joins)
    logs = forecast(comparison.features(), by_grammar=True)
    joined = (drafts.exits != drafts.entries) | (drafts.head.source is not drafts.tail.source)
    of_join = {
        **{
            f"forecast that it is {verdict}": own.clip(-4)
            for verdict, own in zip(VERDICTS, logs, strict=True)
        },
        **_join(drafts, comparison),
        **_meeting(drafts),
    }
    return {
        "constant": np.ones(len(drafts)),
        "copied": ~joined,
        **{name: values * joined for name, values in of_join.items()},
        **_shape(drafts, comparison),
        **_reread(drafts),
    }


def _join(drafts: Drafts, comparison: Comparison) -> Features:
    a, b = comparison.syntax
    same_word, same_verb = comparison.overlaps > 0, (a.verb == b.verb) & (a.verb != 0)
    alike = a.continuation == b.continuation
    return {
        **{name: a.joint == joint for joint, name in enumerate(JOINTS)},
        "same word": same_word,
        "same content word": same_word & (comparison.a.kind >= CONTENT),
        "other function word": ~same_word & (comparison.a.kind < CONTENT) & ~a.in_subject,
        "same verb": same_verb,
        "same class of verb": (a.verb_class == b.verb_class) & (a.verb != 0),
        "other verb before an object": ~same_verb & ~a.in_subject & (b.clauses_after == 0),
        "same subject": a.subject == b.subject,
        "same class of subject": a.subject_class == b.subject_class,
        "both subjects are people": (a.person & _PEOPLE > 0) & (b.person & _PEOPLE > 0),
        "just one subject is a person": (a.person & _PEOPLE > 0) != (b.person & _PEOPLE > 0),
        "other thing is the subject": (a.person == 0) & (a.subject != b.subject),
        "end speaks of the lost subject": b.person & b.after & ~a.before & (PERSONS | Has.IT) > 0,
        "end speaks of a lost name": (b.person & Has.NAME > 0)
        & (b.after & ~a.before & (Has.HE | Has.SHE) > 0),
        "thing takes another predicate": a.in_subject & (a.person == 0) & (a.subject != b.subject),
        "subject takes a thing's predicate": a.in_subject & (b.person == 0) & (a.subject != b.subject),
        "same class of next noun": (a.next_noun_class == b.next_noun_class) & (a.next_noun_class != 0),
        "start has no content word": comparison.a.last_content == 0,
        "end has its own verb": b.next_verb != 0,
        "nearness": drafts.joins.nearness,
        "goes on alike": alike,
        "same next tag": a.following_tag == b.following_tag,
        "same clause so far": a.shape_before == b.shape_before,
        "same clause to come": a.shape_after == b.shape_after,
        "as many clauses so far": a.clauses_before == b.clauses_before,
        "as many clauses to come": a.clauses_after == b.clauses_after,
        "end is one word": comparison.b.words_after == 1,
        "words lost from the start's clause": np.minimum(comparison.a.words_after, 10) / 5,
        "words lost from the end's clause": np.minimum(comparison.b.words_before, 10) / 5,
        "garden path": np.minimum(np.maximum(a.lag, b.lag), 6) / 3,
    }


def _meeting(drafts: Drafts) -> Features:
    """Whether the words on either side of the join have met before, in the texts or in general English."""
    head, tail, exits, entries = drafts.head, drafts.tail, drafts.exits, drafts.entries
    met = {}
    for name, (before, _) in word_pairs(head.source).items():
        keys = before.take(exits).astype(np.uint64) << 32 | word_pairs(tail.source)[name][1].take(entries)
        met[f"{name} have met"] = head.has_met(name, keys) | tail.has_met(name, keys)
    numbers, content, rows = drafts.syntax("number"), drafts.places("kind") >= CONTENT, np.arange(len(drafts))
    last = _WIDTH - 1 - (content & drafts.in_head)[:, ::-1].argmax(axis=1)
    first = (content & drafts.in_tail).argmax(axis=1)
    language, split = english(), drafts.in_head.sum(axis=1).clip(1, _WIDTH - 2)
    around = np.take_along_axis(numbers, (split[:, None] + np.arange(-2, 2)).clip(0), axis=1)
    gains = language.surprisals.take(around[:, 2:]) - language.word_model.read_rows(around)[:, 2:]
    return {
        **met,
        "common pair": language.pairs.lookup(around[:, 1], around[:, 2])[0],
        "common pair of content words": language.pairs.lookup(numbers[rows, last], numbers[rows, first])[0],
        "next word is expected": gains[:, 0].clip(-3, 5) / 3,
        "second word is expected": gains[:, 1].clip(-3, 5) / 3,
    }


def _shape(drafts: Drafts, comparison: Comparison) -> Features:
    (a, b), grammar, (head, tail) = comparison.syntax, english().grammar, drafts.clauses
    tags, kinds, inside = drafts.syntax("tag"), drafts.places("kind"), drafts.in_head | drafts.in_tail
    has, last = a.before | b.after, (np.arange(len(drafts)), inside.sum(axis=1) - 1)

    def tagged(names: str) -> Mask:
        found: Mask = grammar.tagged(names).take(tags) & inside
        return found

    return {
        "doubtful opening": drafts.head.opening_costs.take(head),
        "doubtful close": drafts.tail.closing_costs.take(tail),
        "opens with a pronoun": tagged("I HE THEY THERE")[:, 0],
        "opens with a determiner": tagged("THE A THESE")[:, 0],
        "opens with a verb": tagged(_VERBS)[:, 0],
        "opens with a conjunction": tagged("IF THAT WHAT HOW WHO")[:, 0],
        "opens with a noun": tagged("N NS ADJ")[:, 0],
        "ends with a verb": tagged("VB VP VS VD VG")[last],
        "ends with a participle": tagged("VN")[last],
        "ends with an adjective": tagged("ADJ")[last],
        "ends with an adverb": tagged("ADV PARTICLE")[last],
        "ends with a bare noun": (tagged("N") & ~np.roll(tagged("A THE ADJ POSS N"), 1, axis=1))[last],
        "nouns in a row": (tagged("N NAME") & np.roll(tagged("N NS"), -1, axis=1)).sum(axis=1),
        "commas": ((kinds == MARK) & inside).sum(axis=1),
        "names": (kinds == NAME).sum(axis=1),
        "content words": (kinds == CONTENT).sum(axis=1) / 3,
        "opens with an adverb or a phrase": tagged("ADV PREP")[:, 0],
        "subject is a thing": (a.person == 0) & (a.subject != 0),
        "rare words": (comparison.a.rare_before + comparison.b.rare_after) / 2,
        "conjunctions": tagged("AND BUT").sum(axis=1),
        "subordinate clauses": tagged("IF THAT WHAT HOW WHO WHOM THAN").sum(axis=1),
        "prepositions": tagged("PREP OF").sum(axis=1),
        "be": tagged("AM IS ARE WAS WERE BE BEEN").any(axis=1),
        "finite verbs beyond one": np.maximum(a.clauses_before.astype(int) + b.clauses_after - 1, 0),
        "no finite verb": has & _FINITE == 0,
        "tenses mix": (has & Has.PAST > 0) & (has & Has.PRESENT > 0),
        "question": comparison.b.mood == QUESTION,
        "inverted statement": (has & Has.INVERSION > 0) & (comparison.b.mood != QUESTION),
        "degree": has & Has.DEGREE > 0,
        "gap": has & Has.GAP > 0,
        "reflexive": has & Has.REFLEXIVE > 0,
        "any without a negation": (has & Has.ANY > 0) & (has & Has.NEGATION == 0),
        "verse": comparison.a.verse | comparison.b.verse,
    }


def _reread(drafts: Drafts) -> Features:
    """What the grammar makes of the line when it has seen neither source."""
    grammar, inside = english().grammar, drafts.in_head | drafts.in_tail
    sizes = inside.sum(axis=1).clip(max=_WIDTH - 1)
    entries = np.where(inside, drafts.rows(drafts.head.entries, drafts.tail.entries), grammar.entry(STOP))
    read, bounds = np.arange(_WIDTH) <= sizes[:, None], np.append(0, np.cumsum(sizes + 1))
    paths = grammar.model.decode(grammar.emissions, entries[read], bounds)
    changed = (grammar.model.tags_of(paths.arcs) != drafts.syntax("tag")[read]) & inside[read]

    def total(values: Floats | Mask) -> Floats:
        sums: Floats = np.add.reduceat(values.astype(float), bounds[:-1])
        return sums

    return {
        "no parse": ~paths.found,
        "parsed otherwise": total(changed) > 0,
        "strain": np.minimum(total(np.maximum(paths.surprisals - 1, 0)), 8) / 4,
        "surprisal": total(paths.surprisals).clip(-20, 10) / 8,
        "strain at the stop": paths.surprisals.take(bounds[1:] - 1).clip(-3, 4) / 2,
        "lag": np.minimum(total(paths.lags), 12) / 6,
    }
