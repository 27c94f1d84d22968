"""The line that is to be answered: what it does, what it asks, and what it is about."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
import regex

from markov_gui.core.generate.forms.chat.acts import Act, act_of, opening_act
from markov_gui.core.generate.forms.chat.cast import Character, Parlance, stem
from markov_gui.core.generate.forms.chat.clauses import ASKING, AUXILIARIES, Clause, clause_of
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
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.text.folding import fold

WHETHER = "whether"
"""The kind of question that a yes or a no answers."""
_SUBJECTS = listed(
    "you u we i he she they it anyone anybody someone everyone there that this the want up for"
)
_ASKING = ASKING | listed("whats wheres whos hows whens")
_ASKING_ELSEWHERE = listed(
    """wer wen wem was wann wo wohin woher warum wieso wie welche qui que quoi quand où pourquoi comment
    combien quel quelle quién qué cuándo dónde cómo cuánto cuál chi che cosa quando dove perché come
    quanto quem onde wat wanneer waar waarom hoe кто что когда где почему как"""
)
_MARKED = regex.compile(r"[?？؟]")
_TOO_OFTEN = 0.08
"""A word in more than this share of someone's messages is a habit, and not a matter."""
_EARLIER = 0.35
APT = 0.45
"""A stem that tells so much is worth keeping in a reply."""
_BRIEF = 5
"""A message of so few words does no more than its first word does."""
_HEARD = 400
"""The characters at the end of a long speech that a reply goes by."""


def question_kind(words: Sequence[str], stop: str) -> str:
    """The word that asks, such as "where"; `WHETHER`; or "" if these words and marks are no question."""
    if len(words) == 3 and words[0] == "so" and not _MARKED.search(stop):  # As in "so was I".
        return ""
    words, marked = [word.lower() for word in words if word not in FILLERS], bool(_MARKED.search(stop))
    if words and (marked or not stop.startswith(("!", ".", ";", ":", "—"))):
        if (
            words[0] in _ASKING
            and words[1:2] not in (["a"], ["an"])
            and (marked or words[1:2] not in (["i"], ["we"], ["you"]))
        ):
            return words[0].removesuffix("s")
        if words[0] in AUXILIARIES | {"anyone", "anybody"} and _SUBJECTS.intersection(words[1:2]):
            return WHETHER
    return next((word for word in words if word in ASKING - {"which", "when"}), WHETHER) * marked


def _question_in(utterance: Utterance) -> str:
    """Of the whole, or else of what follows its last comma."""
    if not utterance.is_english:
        open_ = not _ASKING_ELSEWHERE.isdisjoint(utterance.words[:2])
        return ("?" if open_ else WHETHER) * bool(_MARKED.search(utterance.stop))
    words = [token.word for token in utterance.tokens if token.tag not in (MARK, "NAME")]
    comma = max((place for place, tag in enumerate(utterance.tags) if tag == MARK), default=0)
    return question_kind(words, utterance.stop) or question_kind(
        utterance.words[comma + 1 :] * bool(comma), utterance.stop
    )


def is_question(utterance: Utterance) -> bool:
    return bool(_question_in(utterance))


def looks_like_question(message: str) -> bool:
    """By its first words and its last marks alone."""
    return bool(question_kind(plain_words(message[:40]), message[len(message.rstrip(".!?？؟")) :]))


@dataclass(frozen=True)
class Cue:
    text: str = ""
    speaker: str = ""
    typed: bool = False
    """Whether it is the user's."""
    matter: tuple[tuple[str, float], ...] = ()
    """Its stems, and those of the lines around it, with how much each tells from 0 to 1."""
    words: Sequence[str] = ()
    """Those of the sentence that most calls for an answer."""
    act: Act | None = None
    question: str = ""
    clause: Clause | None = None
    things: tuple[NounPhrase, ...] = ()
    """The last first."""
    worn: bool = False
    """Whether its clause has been said twice already."""

    @classmethod
    def about(cls, line: str, parlance: Parlance) -> "Cue":
        """Its matter alone."""
        words = [
            word for word in plain_words(line)[-30:] if word not in parlance.names | parlance.function_words
        ]
        return cls(
            matter=tuple((stem(word), told) for word, told in zip(words, telling(words), strict=True) if told)
        )

    @classmethod
    def of(cls, before: Sequence[str], parlance: Parlance, after: Sequence[str] = ()) -> "Cue":
        """The last line counts most. So does a following one that is being kept."""
        matter: dict[str, float] = {}
        for weight, lines in ((_EARLIER, before[-2:-1]), (2 * _EARLIER, after[:1]), (1, before[-1:])):
            matter |= {one: weight * told for line in lines for one, told in cls.about(line, parlance).matter}
        text = before[-1] if before else ""
        if not (utterances := utterances_of([(0, text[-_HEARD:])], parlance)[-2:]):
            return cls(text, matter=tuple(matter.items()))
        last = max(reversed(utterances), key=lambda one: (is_question(one), len(one.words) > 2))
        question, acts = _question_in(last), (act_of(" ".join(one.words)) for one in reversed(utterances))
        return cls(
            text,
            matter=tuple(matter.items()),
            words=last.words,
            act=next(filter(None, acts), opening_act(text) if len(plain_words(text)) <= _BRIEF else None),
            question=question,
            clause=clause_of(last, bool(question)) if parlance.is_english else None,
            things=tuple(thing for one in utterances for thing in one.noun_phrases)[::-1],
        )

    def without(self, worn: Collection[str]) -> "Cue":
        """Without these stems, which have been talked out."""
        return replace(
            self,
            matter=tuple((one, weight) for one, weight in self.matter if one not in worn),
            things=tuple(thing for thing in self.things if stem(fold(thing.noun.split()[-1])) not in worn),
        )

    def echoes(self, line: str) -> bool:
        """Whether that line has most of what its clause tells."""
        words = [fold(token.word) for token in self.clause.predicate] if self.clause else []
        heard, told = set(map(stem, plain_words(line))), telling(words)
        return 2 * sum(one for word, one in zip(words, told, strict=True) if stem(word) in heard) > sum(told)

    def is_taken_up_by(self, written: str) -> bool:
        stems = set(map(stem, plain_words(written)))
        return any(one in stems and told >= _EARLIER for one, told in self.matter)

    def weights_for(self, character: Character) -> dict[str, float]:
        """How much each of its stems that the character has used tells in their mouth."""
        most = max(3, _TOO_OFTEN * len(character.lengths))
        return {one: told for one, told in self.matter if 0 < len(character.by_word.get(one, ())) <= most}

    def shared_with(self, character: Character) -> Floats:
        """For each of their messages, how much of the matter it has."""
        shared = np.zeros(len(character.lengths))
        for one, weight in self.weights_for(character).items():
            shared[character.by_word[one]] += weight
        return shared

    def likeness_to_cues(self, character: Character) -> Floats:
        """For each of their messages, the cosine of this line and the one that it answered, by tf-idf."""
        size = len(character.lengths)
        shared, length = np.zeros(size), 1e-9
        for one in set(map(stem, plain_words(self.text[-200:]))):
            uses = character.by_cue.get(one, [])
            shared[uses] += (weight := np.log((size + 1) / (len(uses) + 0.5)) ** 2)
            length += weight
        cosines: Floats = shared / np.sqrt(length * character.cue_norms)
        return cosines
