"""Sentences as people say them: a few words each, tagged, with their contractions spelt out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise

import numpy as np
import regex

from markov_gui.core.generate.forms.chat.acts import opening_act
from markov_gui.core.generate.forms.chat.cast import Parlance
from markov_gui.core.generate.forms.chat.nouns import Field, field_of
from markov_gui.core.language import english
from markov_gui.core.language.grammar import STOP
from markov_gui.core.language.grammar import word_hashes as hashes_of
from markov_gui.core.text.folding import fold
from markov_gui.core.text.sentences import sentence_ends
from markov_gui.core.text.tokens import WORDS_AND_MARKS

NOUNS = ("N", "NS")
MARK = "MARK"
_LONGEST = 40
"""In tokens."""
_BREAK = regex.compile(r"[;—]|:(?=\s)|\s[-–]+\s|(?<=\w\s?)\p{Extended_Pictographic}[^\w]*(?=\w)")
_EVERYDAY, _TELLING = 7.0, 9.5
"""Surprisals in English. A word below the first says nothing of the matter, and one above the second all."""


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


FILLERS = listed(
    """ok okay so and but oh o ah omg wait hey lol lmao well also bro mate guys yes yeah no nay ay ngl tbh
    haha btw um erm right honestly literally actually please pls plz then now alas marry faith tho rn x xx
    indeed"""
)
_SAY_NOTHING = FILLERS | listed("god heaven heavens lord sir madam")
CONTRACTIONS = {
    "i am": "i'm",
    "can not": "can't",
    "will not": "won't",
    "shall not": "shan't",
    "let us": "let's",
    **{
        f"{one} not": f"{one}n't"
        for one in listed("is are was were do does did has have had would could should")
    },
    **{f"{one} is": f"{one}'s" for one in listed("it he she that there what who where when how")},
    **{f"{one} are": f"{one}'re" for one in listed("you we they")},
    **{f"{one} have": f"{one}'ve" for one in listed("i you we they")},
    **{f"{one} will": f"{one}'ll" for one in listed("i you we they he she it")},
    **{f"{one} would": f"{one}'d" for one in listed("i you we they he she")},
}
SHORTHAND = {"you": "u", "your": "ur", "are": "r", "because": "bc"}
_SUBJECTS = listed("ich du er sie es wir ihr je tu il elle on nous vous ils yo io ik we я ты он она мы вы ne")
"""In some other languages. A verb follows these."""
_ALSO_WORDS = listed("were well hell shell wed shed ill id")
_SPELT_OUT = {
    **{short.replace("'", ""): full for full, short in CONTRACTIONS.items()},
    **{word: word for word in _ALSO_WORDS},
    **{short: full for full, short in (CONTRACTIONS | SHORTHAND).items()},
    **{
        "cannot": "can not",
        "tis": "it is",
        "'tis": "it is",
        "twas": "it was",
        "'twas": "it was",
        "twere": "it were",
        "twixt": "between",
    },
    **{"gonna": "going to", "wanna": "want to", "ya": "you"},
}
_NOT_THINGS = regex.compile(
    """(?x)(?:morning|afternoon|evening|night|hour|minute|min|sec|second|day|week|month|year|weekend|time|moment
    |while|kind|sort|type|bit|lot|rest|one|other|thing|stuff|way|end|side|top|middle|front|back|half|couple|part
    |point|fact|case|reason|idea|matter|sake|course|record|world|last|first|same|best|worst|whole|least|like
    |lord|sir|madam|god|guy|people|hell|fuck|meantime|mean|chance|problem|clue|quarter|percent|load|[a-z]+day(?<!birthday|holiday))s?"""
)


@dataclass(frozen=True)
class Token:
    """The two words of a contraction have one span."""

    word: str
    """In lower case, unless it is a name."""
    tag: str
    start: int
    end: int


@dataclass(frozen=True)
class NounPhrase:
    """Tokens from `first` up to `end`, of which the nouns begin at `head`."""

    first: int
    head: int
    end: int
    determiner: str
    noun: str
    plural: bool

    @property
    def field(self) -> Field | None:
        return field_of(self.noun)


@dataclass(frozen=True, eq=False)
class Utterance:
    message: int
    """Which of those that were read it is from. Spans are in that message."""
    tokens: tuple[Token, ...]
    stop: str
    """The marks after its last word."""
    parsed: bool
    is_english: bool = True

    @cached_property
    def words(self) -> list[str]:
        return [token.word for token in self.tokens]

    @cached_property
    def tags(self) -> list[str]:
        return [token.tag for token in self.tokens]

    @cached_property
    def noun_phrases(self) -> list[NounPhrase]:
        """Those that name something in particular: "the hot tub", but not "a bit" or "this morning"."""
        words, tags, found = self.words, [*self.tags, ""], []
        for last, tag in enumerate(tags):
            if tag not in NOUNS or tags[last + 1] in (*NOUNS, "POSS", "TIME") or words[last] in FILLERS:
                continue
            head = last - (last > 0 and tags[last - 1] == "N" and words[last - 1] not in FILLERS)
            first = head
            while first and tags[first - 1] in ("ADJ", "VERY", "NUM", "N"):
                first -= 1
            determined = first > 0 and tags[first - 1] in ("A", "THE", "THESE")
            noun = " ".join(words[head : last + 1])
            named = (
                not (_NOT_THINGS.fullmatch(words[last]) or opening_act(noun) or "'" in noun) and len(noun) > 2
            )
            if named and tags[first - 1] != "POSS" and (self.parsed or determined):
                determiner = words[first - 1] * determined
                found.append(NounPhrase(first - determined, head, last + 1, determiner, noun, tag == "NS"))
        return found


def telling(words: Sequence[str]) -> list[float]:
    """How much each word says of the matter, from 0 to 1."""
    numbers = english().find(words)
    surprisals = np.where(numbers > 0, english().surprisals.take(numbers), _TELLING)
    weights = ((surprisals - _EVERYDAY) / (_TELLING - _EVERYDAY)).clip(0, 1)
    return [
        float(weight) * (len(word) > 2 or not word.isascii()) * (word not in _SAY_NOTHING)
        for word, weight in zip(words, weights, strict=True)
    ]


def utterances_of(messages: Iterable[tuple[int, str]], parlance: Parlance) -> list[Utterance]:
    """Those of some numbered messages."""
    cut = [
        (number, tokens, stop)
        for number, message in messages
        for tokens, stop in _sentences(message, parlance)
        if 0 < len(tokens) <= _LONGEST
    ]
    if not (cut and parlance.is_english):
        return [
            Utterance(number, _by_frequency(tokens, parlance), stop, False, False)
            for number, tokens, stop in cut
        ]
    grammar = english().grammar
    tokens = [token for _, own, _ in cut for token in (*own, Token(STOP, "", 0, 0))]
    words = [fold(token.word) for token in tokens]
    entries = grammar.entries(words, hashes_of(words), np.array([token.tag == "NAME" for token in tokens]))
    bounds = np.cumsum([0, *(len(own) + 1 for _, own, _ in cut)])
    paths = grammar.model.decode(grammar.emissions, entries, bounds)
    read, found = grammar.model.tags_of(paths.arcs).tolist(), []
    for (number, own, stop), first, parsed in zip(cut, bounds.tolist(), paths.found.tolist(), strict=False):
        places = range(first, first + len(own))
        tags = [grammar.tags[read[at]] if parsed else _likeliest(int(entries[at])) for at in places]
        tagged = (
            Token(
                token.word,
                MARK if token.tag == MARK else tag.split()[-1].partition("-")[0],
                token.start,
                token.end,
            )
            for token, tag in zip(own, tags, strict=True)
        )
        found.append(Utterance(number, tuple(tagged), stop, parsed))
    return found


def _by_frequency(tokens: Sequence[Token], parlance: Parlance) -> tuple[Token, ...]:
    """Without a grammar, a rarer word between a function word and a pause is taken for a noun."""
    common = [fold(token.word) in parlance.function_words for token in tokens]
    pauses = [*(token.tag == MARK or one for token, one in zip(tokens, common, strict=True)), True]

    def tag(place: int) -> str:
        if tokens[place].tag == MARK or fold(tokens[place].word) in parlance.names:
            return tokens[place].tag
        named = (
            place
            and common[place - 1]
            and tokens[place - 1].word.lower() not in _SUBJECTS
            and (pauses[place + 1] or tokens[place].tag == "NAME")
        )
        return "THE" if common[place] else "N" if named else "V"

    return tuple(replace(token, tag=tag(place)) for place, token in enumerate(tokens))


@cache
def _likeliest(entry: int) -> str:
    return english().grammar.likeliest_tag(entry)


def _sentences(message: str, parlance: Parlance) -> Iterator[tuple[list[Token], str]]:
    breaks = {*sentence_ends(message), *(found.end() for found in _BREAK.finditer(message))}
    for start, end in pairwise(sorted({0, *breaks, len(message)})):
        tokens: list[Token] = []
        for found in WORDS_AND_MARKS.pattern.finditer(message, start, end):
            written, word = found[0], found[0].lower().replace("’", "'")
            if word == "." and tokens and tokens[-1].tag == "NAME" and message[found.end() : end].strip():
                tokens[-1] = replace(tokens[-1], word=f"{tokens[-1].word}.", end=found.end())  # As in Mr.
            elif not word[0].isalnum():
                tokens += [Token(word, MARK, *found.span())] * bool(tokens and word != "'")
            elif word.removesuffix("'s") in parlance.names or (
                written.istitle() and _is_name(word, message, found.start())
            ):
                tokens.append(Token(written[0].upper() + word[1:], "NAME", *found.span()))
            else:
                tokens += [
                    Token(part, "", *found.span())
                    for part in (_SPELT_OUT.get(word, word) if parlance.is_english else word).split()
                ]
        while tokens and tokens[-1].tag == MARK:
            tokens.pop()
        yield tokens, message[tokens[-1].end : end].strip() if tokens else ""


def _is_name(word: str, message: str, start: int) -> bool:
    """Of a word with a capital. One that English lacks is no name if it only begins a line or a sentence."""
    if word.partition("'")[0] in ("i", "o"):
        return False
    number = english().find([word.removesuffix("'s")])[0]
    lower, capital = english().casing[:, number].tolist()
    inside = message[max(0, start - 2) : start].rstrip(" ")[-1:].isalpha()
    return inside or bool(number and capital > lower)
