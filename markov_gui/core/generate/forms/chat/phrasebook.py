"""The parts of what a speaker has said that can be used again in a reply."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import regex

from markov_gui.core.generate.forms.chat.acts import Act, either, formulas_in, opening_act
from markov_gui.core.generate.forms.chat.cast import Character, Parlance
from markov_gui.core.generate.forms.chat.clauses import AUXILIARIES, BE, Mood, clause_of
from markov_gui.core.generate.forms.chat.cue import is_question
from markov_gui.core.generate.forms.chat.nouns import PEOPLE, PLACES, Field
from markov_gui.core.generate.forms.chat.utterances import (
    FILLERS,
    MARK,
    NounPhrase,
    Utterance,
    listed,
    telling,
    utterances_of,
)
from markov_gui.core.generate.freshness import plain_words

_READ = 16_000
"""So many characters of a speaker's messages are parsed, spread over all that they said."""
_LONGEST_TEMPLATE, _LONGEST_FACT = 14, 8
_WHERE = listed("in at on under behind outside inside near by")
_QUALITIES = listed("big small little old new cheap good nice blue red green black white brown")
_POINTING = listed("he she they him her them his their it that this those these there too also either one")
_CARRYING_ON = listed("yes no yeah because and but or thus for how rather")
_DETERMINERS = listed("the a an your my some no")
_BROKEN = regex.compile(r"[\n\"“”()\[\]]")


class AnswerType(Enum):
    """What a phrase can be the answer to."""

    THING = auto()
    PERSON = auto()
    PLACE = auto()
    TIME = auto()
    PAST = auto()
    DURATION = auto()
    NUMBER = auto()
    QUALITY = auto()
    OPINION = auto()
    DOING = auto()
    FACT = auto()


_NUMBER = r"(?:\d{1,3}|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|forty|a hundred)"
_DAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_PATTERNS = {
    kind: regex.compile(rf"(?i)\b{either(patterns)}\b(?![’'-])")
    for kind, patterns in {
        AnswerType.TIME: rf"""(?:on|next|this) {_DAY}, to-?morrow, to-?night, next (?:week|month|year), anon,
            (?:at|by|after|around) (?:half )?{_NUMBER}(?:[:.]\d\d)?(?: ?[ap]m|ish| o['’]clock|(?! ?\w))""",
        AnswerType.PAST: f"yesterday, yesternight, last (?:night|week|month|year|{_DAY}), this morning",
        AnswerType.DURATION: f"""{_NUMBER} (?:min(?:ute)?|hour|day|week|month|year)s, half an hour, ages,
            all day""",
        AnswerType.NUMBER: rf"(?<![\d:.,]){_NUMBER}(?![:.,]\d)",
        AnswerType.OPINION: "(?<!not |n['’]?t )(?:(?:so|very|really|pretty|quite|rather|most|literally) )*"
        + either(
            """good, great, fine, lovely, amazing, awful, terrible, nice, brilliant, excellent, wonderful,
            not bad, all right, alright, annoying, strange, weird"""
        ),
    }.items()
}
TITLE = regex.compile(
    r"(?i)(?<=, |^)(?:(?:my|good|dear|sweet|gentle|noble|honour[’']d) )*"
    r"(?:lord|lady|sir|madam|liege|mother|father|friends?)(?=[,.;?!])"
)


@dataclass(frozen=True)
class Snippet:
    """A span of one of the speaker's messages."""

    message: int
    start: int
    end: int


@dataclass(frozen=True, eq=False)
class Template:
    """A sentence with a place for another noun."""

    utterance: Utterance
    slot: NounPhrase
    soundness: float
    """In nats: how well it stands alone."""
    generality: float
    """How well it would do as a remark on whatever is put there."""
    asks: bool


class Phrasebook:
    def __init__(self, character: Character, parlance: Parlance) -> None:
        """The character is not kept: they keep this, and a cycle would outlive their text."""
        self._parlance, self._casual = parlance, character.casual
        self._answered, self._cues = character.answered, character.cues
        self._messages = character.repertoire.messages

    @cached_property
    def formulas(self) -> dict[Act, list[Snippet]]:
        found = defaultdict(list)
        for number, message in enumerate(self._messages):
            for act, start, end in formulas_in(message.body):
                if self._casual or message.body[end : end + 1] != " ":  # Not "Cool it with blood".
                    found[act].append(Snippet(number, start, end))
        return dict(found)

    @cached_property
    def titles(self) -> dict[str, list[Snippet]]:
        """What they call each speaker when they answer them, such as "my lord"."""
        found = defaultdict(list)
        for number, answered in enumerate(self._answered):
            for title in TITLE.finditer(self._messages[number].body):
                found[answered].append(Snippet(number, *title.span()))
        return dict(found)

    @cached_property
    def _utterances(self) -> list[Utterance]:
        step = 1 + sum(len(message.body) for message in self._messages) // _READ
        return utterances_of([(n, one.body) for n, one in enumerate(self._messages)][::step], self._parlance)

    @cached_property
    def phrases(self) -> dict[AnswerType, list[Snippet]]:
        found = defaultdict(list)
        for utterance in self._utterances if self._parlance.is_english else ():
            body, tokens = self._messages[utterance.message].body, utterance.tokens
            spans = [
                (kind, tokens[first].start, tokens[end - 1].end) for kind, first, end in _phrases(utterance)
            ]
            for kind, pattern in _PATTERNS.items():
                spans += [
                    (kind, *one.span()) for one in pattern.finditer(body, tokens[0].start, tokens[-1].end)
                ]
            for kind, start, end in spans:
                if "\n" not in body[start:end]:
                    found[kind].append(Snippet(utterance.message, start, end))
        return dict(found)

    @cached_property
    def nouns(self) -> dict[Field | None, list[NounPhrase]]:
        """Those that they have used, by field."""
        found = defaultdict(list)
        for utterance in self._utterances:
            for thing in utterance.noun_phrases:
                found[thing.field].append(thing)
        return dict(found)

    @cached_property
    def templates(self) -> list[Template]:
        found: list[Template] = []
        for utterance in self._utterances:
            tokens, number = utterance.tokens, utterance.message
            said = self._messages[number].body[tokens[0].start : tokens[-1].end]
            if 2 < len(tokens) <= _LONGEST_TEMPLATE and utterance.noun_phrases and not _BROKEN.search(said):
                found += _templates(utterance, plain_words(self._cues[number]), self._casual)
        return found


def _templates(utterance: Utterance, cue: Collection[str], casual: bool) -> Iterator[Template]:
    """The most general are those that say little else, and that really took up a noun of their cue."""
    words, tags, asks = utterance.words, utterance.tags, is_question(utterance)
    told = [
        weight * (tag != "THE") for weight, tag in zip(telling([*map(str.lower, words)]), tags, strict=True)
    ]
    doubts = 0.7 * len(_POINTING.intersection(words)) + 1.5 * tags.count("NAME") + 0.7 * tags.count("NUM")
    doubts += 3.0 * (not (asks or any(tag[0] == "V" for tag in tags) or AUXILIARIES.intersection(words)))
    doubts += (
        1.0 * (words[0] in _CARRYING_ON) + 0.7 * (tags[0] == "VB") + 1.5 * (not (utterance.parsed or casual))
    )
    doubts += 3.0 * ("what" in words[2:])
    doubts += 3.0 * any(opening_act(" ".join(words[:size])) not in (None, Act.SURPRISE) for size in (1, 2))
    for slot in utterance.noun_phrases:
        noun, before = words[slot.end - 1], words[: slot.first][-2:]
        fits = slot.determiner in _DETERMINERS or before == ["kind", "of"]
        if (
            (fits and slot.field if utterance.is_english else slot.determiner)
            and words[slot.end :][:1] != ["of"]
            and words.count(noun) == 1
        ):
            generality = 0.8 * (noun.lower() in cue) + 0.4 * (slot.determiner == "the")
            generality -= 0.6 * (sum(told) - sum(told[slot.head : slot.end])) + 0.5 * (
                slot.head - slot.first > 1
            )
            yield Template(utterance, slot, -doubts, generality, asks)


def _phrases(utterance: Utterance) -> Iterator[tuple[AnswerType, int, int]]:
    """Each with its first token and the one after its last."""
    words, tags = [*utterance.words, ""], [*utterance.tags, MARK]
    for one in utterance.noun_phrases:
        if words[one.end] == "of" or (
            one.determiner not in ("a", "an", "the", "my", "some") and tags[one.first] != "NUM"
        ):
            continue
        if one.field in PEOPLE:
            yield AnswerType.PERSON, one.first, one.end
        elif one.field:
            yield AnswerType.THING, one.first, one.end
        if one.field in PLACES and words[one.first - 1] in _WHERE and one.determiner:
            yield AnswerType.PLACE, one.first - 1, one.end
        if words[one.head - 1] in _QUALITIES:
            yield AnswerType.QUALITY, one.head - 1, one.head
    first = next((place for place, word in enumerate(words) if word not in FILLERS), 0)
    end = next(place for place in range(first, len(tags)) if tags[place] in (MARK, "BUT", "IF"))
    clause = (
        clause_of(utterance, asks=False)
        if 3 < end - first <= _LONGEST_FACT and not is_question(utterance)
        else None
    )
    if not (clause and clause.mood is Mood.STATEMENT and clause.is_whole and utterance.parsed):
        return
    if clause.subject[0] is utterance.tokens[first] and _POINTING.isdisjoint(words[first:end]):
        yield AnswerType.FACT, first, end
        if clause.auxiliary in BE and clause.predicate[0].tag == "VG" and not clause.negative:
            yield AnswerType.DOING, tags.index("VG"), end
