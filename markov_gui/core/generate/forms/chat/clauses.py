"""The clause that a reply turns on, with its persons changed round: "you are" is answered by "I am"."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache

import numpy as np
import regex

from markov_gui.core.generate.forms.chat.nouns import PEOPLE, field_of
from markov_gui.core.generate.forms.chat.utterances import (
    FILLERS,
    MARK,
    NOUNS,
    Token,
    Utterance,
    listed,
    telling,
)
from markov_gui.core.language import english
from markov_gui.core.language.grammar import word_hashes

ASKING = listed("who whom what when where why how which wherefore whence whither")
BE = listed("am is are was were")
ANYONE = listed("anyone anybody someone somebody everyone everybody who")
_THOU = {"art": "are", "wast": "were", "hast": "have", "dost": "do", "didst": "did", "wilt": "will"}
_THOU |= {"shalt": "shall", "canst": "can", "wouldst": "would", "shouldst": "should", "mayst": "may"}
_PERFECT, _DO = listed("have has hath had"), listed("do does doth did")
AUXILIARIES = BE | _PERFECT | _DO | listed("can could will would shall should must may might") | set(_THOU)
_PRONOUNS = listed("i you thou ye we he she it they there that this everything nothing nobody") | ANYONE
_TURNED = {"i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself", "you": "me"}
_TURNED |= {"your": "my", "yours": "mine", "yourself": "myself", "thee": "me", "thy": "my", "thine": "my"}
_TURNED |= {"thyself": "myself", "thou": "me", "ye": "me"}
_HEDGES = listed("think guess reckon hope suppose believe assume know fear swear bet pray warrant")
_ADVERBS = listed("just really also still always even already ever literally actually honestly all only")
_NOT_COMMANDS = listed("let thank love see pray hope need want still like mean miss feel")
_TRAILING = FILLERS - listed("now ok okay right well so yes no") | {"too"}
_STATES = listed("be have know think thinking want like love need feel feeling seem look mean hope no")
_WHEN = regex.compile(r"\w*(?:day|night|morrow)|morning|evening|week(?:end)?|month|year|now|soon|later|again")
_UNREPEATABLE = regex.compile(
    r"(?i)no|not|none|nothing|nobody|never|n?either|nor|wh(?:at|o|ere|y)|mine|thine|yourselves|[st]|\w+'t"
)
"""A clause with one of these goes wrong when turned. The last are "it" and "his", elided in a play."""
_NEGATED = {"some": "any", "something": "anything", "someone": "anyone", "somewhere": "anywhere"}
FINITE = ("VP", "VS", "VD", "VST")
_PARTICIPLES = ("VN", "BEEN", "VD")
"""The last as in "I have spoke"."""
_IN_A_SUBJECT = ("A", "THE", "THESE", "ADJ", "NUM", "POSS", "NAME", *NOUNS)
_LAST = (
    *NOUNS,
    "NAME",
    "ADJ",
    "ADV",
    "PARTICLE",
    "HIM",
    "SELF",
    "VN",
    "VG",
    "VB",
    "THIS",
    "TIME",
    "NUM",
    "THERE",
)
_LONGEST_PREDICATE, _LONGEST_SUBJECT = 8, 4
_VERBS_KNOWN = 20_000


class Mood(Enum):
    STATEMENT = auto()
    QUESTION = auto()
    COMMAND = auto()


@dataclass(frozen=True)
class Clause:
    """As a question has it, with an auxiliary: "I got a dog" is I, did, get a dog."""

    mood: Mood
    subject: tuple[Token, ...]
    auxiliary: str
    negative: bool
    predicate: tuple[Token, ...]
    asked: tuple[str, ...] = ()
    """Such as "where" or "how many"."""

    @property
    def person(self) -> str:
        return " ".join(token.word for token in self.subject)

    @property
    def is_whole(self) -> bool:
        """Whether the predicate is short and plain enough to be said again."""
        tags = [token.tag for token in self.predicate]
        nested = any(
            token.word in BE | listed("i we he she they thou what how who which that than as")
            for token in self.predicate[:-1]
        ) or any(_UNREPEATABLE.fullmatch(token.word) for token in (*self.subject, *self.predicate))
        return (
            0 < len(tags) <= _LONGEST_PREDICATE
            and tags[-1] in _LAST
            and not nested
            and not set(tags) & set(FINITE)
        )

    @property
    def tells(self) -> bool:
        """Whether it is whole, and says something in particular."""
        words = [token.word.lower() for token in (*self.subject, *self.predicate)]
        return self.is_whole and sum(telling(words)) > 0.4

    @property
    def is_event(self) -> bool:
        """Whether someone did it, or is to do it, at a time that it does not give."""
        tags = [token.tag for token in self.predicate]
        happens = self.auxiliary in ("did", "will", "shall") or (self.auxiliary in BE and tags[:1] == ["VG"])
        lasts = any(token.word in _STATES or _WHEN.fullmatch(token.word.lower()) for token in self.predicate)
        return happens and not lasts and "NUM" not in tags

    def turned(self, speaker: Collection[str]) -> "Clause":
        """As the one who answers, who has these names, would say it."""
        person = self.person.lower()
        predicate = tuple(
            replace(token, word="me" if token.word.lower() in speaker else turned_word(token.word))
            for token in self.predicate
        )
        subject = tuple(replace(token, word=turned_word(token.word)) for token in self.subject)
        turned = replace(self, subject=subject, predicate=predicate)
        if (
            person in ("you", "thou", "ye")
            or person in speaker
            or (person in ANYONE and self.mood is Mood.QUESTION)
        ):
            return turned.said_of("i")
        return turned.said_of("you") if person == "i" else turned

    def without_object(self) -> "Clause | None":
        """Up to its last phrase, if that is a plain noun phrase after the verb or a preposition."""
        tags = [token.tag for token in self.predicate]
        first = max((place for place, tag in enumerate(tags) if tag in ("A", "THE")), default=-1)
        plain = first >= 0 and set(tags[first + 1 :]) <= {"ADJ", *NOUNS} and tags[-1] in NOUNS
        governed = tags[first - 1] not in ("OF", "AND") if first > 0 else self.auxiliary in BE
        if plain and governed and self.is_whole:
            return replace(self, predicate=self.predicate[:first])
        return None

    def said_of(self, pronoun: str) -> "Clause":
        """With "i" or "you" for its subject."""
        agreeing = {"has": "have", "hath": "have", "does": "do", "doth": "do"}
        agreeing |= (
            {"is": "am", "are": "am", "were": "was"}
            if pronoun == "i"
            else {"is": "are", "am": "are", "was": "were", "shall": "will"}
        )
        own = ("me", "myself") if pronoun == "i" else ("you", "yourself")
        return replace(
            self,
            subject=(Token(pronoun, "I", 0, 0),),
            auxiliary=agreeing.get(self.auxiliary, self.auxiliary),
            predicate=tuple(
                replace(token, word=own[1]) if place == 1 and token.word == own[0] else token
                for place, token in enumerate(self.predicate)
            ),
        )

    @property
    def pronoun(self) -> str:
        """What stands for the subject the second time. A person keeps their name."""
        last = self.subject[-1]
        if last.word in ("that", "this") or (last.tag == "N" and field_of(last.word) not in PEOPLE):
            return "it"
        return "they" if last.tag == "NS" else self.person

    def stated(self, negative: bool = False) -> str:
        words = [_NEGATED.get(token.word, token.word) if negative else token.word for token in self.predicate]
        if (
            self.auxiliary in _DO
            and not negative
            and words
            and (verb := _inflected(words[0], self.auxiliary))
        ):
            return " ".join([self.person, verb, *words[1:]])
        return " ".join([self.person, self.auxiliary, *["not"] * negative, *words])

    def inverted(self) -> str:
        words = (token.word for token in self.predicate)
        return " ".join([self.auxiliary, self.person, *["not"] * self.negative, *words])

    def tag(self) -> str:
        """Such as "did you"."""
        return f"{self.auxiliary} {self.pronoun}" + " not" * self.negative

    def short(self, negative: bool = False) -> str:
        """Such as "I did not"."""
        return f"{self.pronoun} {self.auxiliary}" + " not" * negative


def turned_word(word: str) -> str:
    """As the one who is spoken to would say it."""
    return _TURNED.get(word, word)


def clause_of(utterance: Utterance, asks: bool) -> Clause | None:
    """The first question, if it `asks`, and otherwise the last clause, at best a whole one."""
    clauses = [
        clause for piece in _pieces(utterance.tokens) if (clause := _read(piece, utterance.parsed, asks))
    ]
    questions = [clause for clause in clauses if clause.mood is Mood.QUESTION]
    if questions or asks:
        return next(iter(questions), replace(clauses[-1], mood=Mood.QUESTION) if clauses else None)
    return max(reversed(clauses), key=lambda clause: clause.is_whole, default=None)


def _pieces(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """Cut at marks and conjunctions. What follows "if" or "when" is not asserted, and is left out."""
    start = 0
    for place, token in enumerate([*tokens, Token("", MARK, 0, 0)]):
        following = tokens[place + 1] if place + 1 < len(tokens) else token
        new_clause = following.word in _PRONOUNS | AUXILIARIES or following.tag in (*FINITE, "VB")
        joins = token.tag in ("IF", "BUT") or (token.tag == "AND" and new_clause)
        if token.tag == MARK or (joins and place > start):
            piece = list(tokens[start:place])
            while piece and piece[0].word in FILLERS | {"because", "for", "yet", "just"}:
                del piece[0]
            while piece and (piece[-1].word in _TRAILING):
                del piece[-1]
            if len(piece) > 3 and piece[0].word == "i" and piece[1].word in _HEDGES:
                piece = piece[2 + (piece[2].tag == "THAT") :]
            opening = [token.word for token in piece[:2]]
            relative = start and opening[:1] == ["that"] and opening[1:] not in (["is"], ["was"])
            aside = relative or opening == ["i", "pray"]
            if piece and not aside and (piece[0].tag != "IF" or piece[0].word in ASKING):
                yield piece
            start = place + (token.tag == MARK)


def _read(piece: Sequence[Token], parsed: bool, asks: bool) -> Clause | None:
    words = [token.word for token in piece]
    if words[0] in ASKING:
        return _open_question(piece)
    if words[:2] == ["let", "us"]:
        return Clause(Mood.QUESTION, (Token("we", "THEY", 0, 0),), "should", False, tuple(piece[2:]))
    if words[0] in AUXILIARIES and (asks or words[1:2] in (["you"], ["we"], ["anyone"], ["i"])):
        return _inverted(piece)
    forbids = words[:2] == ["do", "not"]
    bids = piece[0].tag == "VB" and parsed and len(words) > 1 and _verbs()[0].get(words[0]) == words[0]
    if forbids or (bids and words[0] not in _NOT_COMMANDS):
        negative = words[1] == "not"  # As in "do not go" and "go not".
        predicate = (*piece[: not forbids], *piece[1 + negative :])
        return Clause(Mood.COMMAND, (Token("you", "THEY", 0, 0),), "will", negative, predicate)
    size = _subject_size(piece) * (piece[0].tag not in (*NOUNS, "ADJ"))
    return _stated(tuple(piece[:size]), piece[size:]) if size else None


def _subject_size(tokens: Sequence[Token]) -> int:
    tags = [token.tag for token in tokens[: _LONGEST_SUBJECT + 1]] + [""]
    if tokens and tokens[0].word in _PRONOUNS and not (tags[0] == "A" and tags[1] in NOUNS):
        return 1
    size = next(place for place, tag in enumerate(tags) if tag not in _IN_A_SUBJECT)
    heads = [
        place + 1 for place in range(size) if tags[place] in (*NOUNS, "NAME") and tags[place + 1] not in NOUNS
    ]
    return heads[0] if heads else 0


def _bare(tokens: Sequence[Token]) -> tuple[bool, tuple[Token, ...]]:
    """Whether they open with a "not", and what follows that and any adverbs."""
    place = next(
        (n for n, token in enumerate(tokens) if token.word not in _ADVERBS | {"not", "never"}), len(tokens)
    )
    return any(token.word in ("not", "never") for token in tokens[:place]), tuple(tokens[place:])


def _stated(subject: tuple[Token, ...], rest: Sequence[Token]) -> Clause | None:
    never, rest = _bare(rest)
    if not rest:
        return None
    verb, (negative, predicate) = rest[0], _bare(rest[1:])
    word, participle = _THOU.get(verb.word, verb.word), bool(predicate) and predicate[0].tag in _PARTICIPLES
    if word == "is" and predicate and predicate[0].word in ("got", "been"):
        word = "has"
    lexical = (
        word in _PERFECT | _DO and predicate and not (participle or negative or predicate[0].tag == "VB")
    )
    if word in ("are", "were") and subject[-1].tag == "N":  # It is the last of several.
        return None
    if word in AUXILIARIES and not lexical:
        return Clause(Mood.STATEMENT, subject, word, never or negative, predicate)
    if (verb.tag in FINITE or lexical) and word != "ought" and (base := _verbs()[0].get(word)):
        past = verb.tag == "VD" or word in ("had", "did")
        auxiliary = "did" if past else "does" if verb.tag == "VS" or word in ("has", "hath", "does") else "do"
        return Clause(
            Mood.STATEMENT,
            subject,
            auxiliary,
            never or negative,
            (Token(base, "VB", verb.start, verb.end), *rest[1 + negative :]),
        )
    return None


def _inverted(tokens: Sequence[Token]) -> Clause | None:
    before, rest = _bare(tokens[1:])
    if not (size := _subject_size(rest)):
        return None
    after, predicate = _bare(rest[size:])
    return Clause(
        Mood.QUESTION, rest[:size], _THOU.get(tokens[0].word, tokens[0].word), before or after, predicate
    )


def _open_question(tokens: Sequence[Token]) -> Clause | None:
    words = [token.word for token in tokens]
    verb = next(
        (n for n, token in enumerate(tokens[:5]) if token.word in AUXILIARIES or token.tag in FINITE), 0
    )
    if not verb or words[1] in ("a", "an") or any(word in _PRONOUNS for word in words[1:verb]):
        return None
    clause = _inverted(tokens[verb:]) if words[verb] in AUXILIARIES else None
    if not clause and verb == 1 and words[0] in ("who", "what"):
        clause = _stated(tuple(tokens[:1]), tokens[1:])
    return clause and replace(clause, mood=Mood.QUESTION, asked=tuple(words[:verb]))


@cache
def _verbs() -> tuple[dict[str, str], dict[str, str]]:
    """The base of each form of the commoner verbs, and the past tense of each base."""
    grammar, words = english().grammar, english().words[1:_VERBS_KNOWN]
    hashes = word_hashes(words)
    entries, spelling = (
        grammar.hashes.searchsorted(hashes).clip(max=len(grammar.hashes) - 1),
        dict(zip(hashes.tolist(), words, strict=True)),
    )
    pasts = np.append(0, np.cumsum(grammar.tagged("VD").take(grammar.emissions.tags)))
    firsts = grammar.emissions.firsts.take(entries)
    is_past = pasts.take(firsts + grammar.emissions.counts.take(entries)) > pasts.take(firsts)
    bases, past = (
        {"has": "have", "hath": "have", "had": "have", "does": "do", "did": "do"},
        {"have": "had", "do": "did"},
    )
    lemmas = np.where(grammar.hashes.take(entries) == hashes, grammar.lemmas.take(entries), 0)
    for word, lemma, was in zip(words, lemmas.tolist(), is_past.tolist(), strict=True):
        if base := spelling.get(lemma):
            bases.setdefault(word, base)
            if was:
                past.setdefault(base, word)
    return bases, past


def _inflected(base: str, auxiliary: str) -> str:
    """The verb that says what "do", "does" or "did" and this one do, if it is known."""
    bases, past = _verbs()
    if auxiliary == "did":
        return past.get(base, "")
    forms = [base] if auxiliary == "do" else ["has", base + "s", base + "es", base[:-1] + "ies"]
    return next((form for form in forms if bases.get(form) == base), "")
