"""Who can speak in a conversation, what each has said, and what they said it in answer to."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

import numpy as np
import regex

from markov_gui.core.generate.forms.repertoire import MOST_MESSAGES, Post, Repertoire
from markov_gui.core.generate.freshness import plain_words
from markov_gui.core.generate.people import TITLES, is_common_word
from markov_gui.core.language.identification import commonest_words, language_of
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.text.corpus import Shape, Text
from markov_gui.core.text.folding import fold
from markov_gui.core.text.sentences import sentences_of
from markov_gui.core.text.shapes import shape_of
from markov_gui.core.text.symbols import Ints
from markov_gui.core.text.tokens import WORDS
from markov_gui.core.text.turns import turns_of

_QUOTED = regex.compile(r"(?<=“)[^“”]{2,400}(?=”)|(?<=(?<!\S)\")[^\"]{2,400}(?=\")|(?<=«)[^«»]{2,400}(?=»)")
_DETAILS = regex.compile(r"(?<=.)(?: \(.*\)|\.[a-z]{2,4})$")
"""Of a title: what follows it in brackets, or a file's ending."""
_ENOUGH_QUOTED = 40
_FUNCTION_WORDS = 80


@dataclass(frozen=True, eq=False)
class Character:
    """One speaker of a text, or a whole text that names none."""

    name: str
    content: str
    spans: Ints
    """The start and the end of each of their turns."""
    answered: list[str]
    """Whose turn each follows."""
    cue_spans: Ints
    """Those of the turn that each follows."""
    lined: bool = False
    """Whether line breaks are kept, as in verse."""
    casual: bool = True
    """Whether they chat, and are not on stage or in a story."""

    @property
    def called(self) -> str:
        return called(self.name)

    @cached_property
    def repertoire(self) -> Repertoire:
        return Repertoire(Post.at(self.content, start, end, self.lined) for start, end in self.spans.tolist())

    @cached_property
    def cues(self) -> list[str]:
        """The end of what each message answered."""
        return [self.content[max(start, end - 200) : end] for start, end in self.cue_spans.tolist()]

    @cached_property
    def by_word(self) -> dict[str, list[int]]:
        """The messages that have each stem."""
        return _index(message.words for message in self.repertoire.messages)

    @cached_property
    def by_cue(self) -> dict[str, list[int]]:
        """The messages whose cue has each stem."""
        return _index(map(plain_words, self.cues))

    @cached_property
    def cue_norms(self) -> Floats:
        """For each message, the sum of the squared inverse document frequencies of its cue's stems."""
        norms = np.full(len(self.cues), 1e-9)
        for uses in self.by_cue.values():
            norms[uses] += np.log((len(norms) + 1) / (len(uses) + 0.5)) ** 2
        return norms

    @cached_property
    def lengths(self) -> Ints:
        return np.array([len(message.words) for message in self.repertoire.messages])


def called(name: str) -> str:
    """The word that someone is called by, folded: their first name, or their surname if they have a title."""
    own = next((word for word in plain_words(name) if word.capitalize() not in TITLES), "")
    return own * (own not in ("the", "speaker", "first", "second", "all", "both", "you", "will", "may", "a"))


def stem(word: str) -> str:
    return word.removesuffix("s")[:6] if len(word) > 3 else word


def _index(messages: Iterable[list[str]]) -> dict[str, list[int]]:
    found = defaultdict(list)
    for number, words in enumerate(messages):
        for one in dict.fromkeys(map(stem, words)):
            found[one].append(number)
    return dict(found)


@dataclass(frozen=True)
class Parlance:
    """What has to be known of a conversation's words to parse them. All are folded."""

    names: frozenset[str] = frozenset()
    """What the characters go by, but for everyday words such as "mark" and "king"."""
    function_words: frozenset[str] = frozenset()
    """The commonest, unless they are English."""

    @property
    def is_english(self) -> bool:
        return not self.function_words

    @classmethod
    def of(cls, speakers: Iterable[str], sample: str) -> "Parlance":
        names = frozenset(name for name in map(called, speakers) if name and not is_common_word(name))
        language = language_of(sample)
        if language == "English" or (not language and sum(map(str.isascii, sample)) > len(sample) / 2):
            return cls(names)
        counts = Counter(map(fold, WORDS.split(sample))).most_common(_FUNCTION_WORDS)
        own = (word for word, count in counts if count > _FUNCTION_WORDS // 8)
        return cls(names, frozenset((".", *commonest_words(language), *own)) - names)


@dataclass(frozen=True, eq=False)
class Cast:
    characters: list[Character]
    who: Ints
    """For each of the text's turns, its character."""
    parlance: Parlance

    @cached_property
    def followers(self) -> Counter[tuple[int, int]]:
        """How often each character speaks just after each."""
        recent = self.who[-20_000:].tolist()
        return Counter(pairwise(recent))


def is_play(text: Text) -> bool:
    """A log of "Maya: hello" lines is laid out as a script, and is still a chat."""
    if shape_of(text) is not Shape.SCRIPT:
        return bool(text.speaker) and shape_of(text) is Shape.PROSE
    turns = turns_of(text)
    label = text.content[turns.label_starts[0] : turns.label_ends[0]].strip() if len(turns) else ""
    return label.isupper() or not label.endswith(":")


def cast_of(text: Text) -> Cast:
    def build() -> Cast:
        turns, shape = turns_of(text), shape_of(text)
        if len(turns):
            names, who, spans = turns.speakers, turns.who, np.column_stack([turns.starts, turns.ends])
        else:
            spans = np.array(_unnamed_turns(text), np.int64).reshape(-1, 2)
            names, who = (text.speaker or _DETAILS.sub("", text.title),), np.zeros(len(spans), np.int32)
        said = spans[:, 1] > spans[:, 0]
        who, spans = who[said], spans[said]
        # One speaker's text has lost the others' turns.
        cues = np.roll(spans, 1, axis=0) * (not text.speaker)
        lined = shape is not Shape.CHAT and _is_verse(text.content, spans)
        casual = not is_play(text) and shape not in (Shape.PROSE, Shape.VERSE)
        order = who.argsort(kind="stable")
        groups = np.split(order, np.bincount(who, minlength=len(names)).cumsum()[:-1])
        latest = (group[-MOST_MESSAGES:] for group in groups)
        return Cast(
            [
                Character(
                    n,
                    text.content,
                    spans[own],
                    [names[m] for m in who[own - 1].tolist()],
                    cues[own],
                    lined,
                    casual,
                )
                for n, own in zip(names, latest, strict=True)
            ],
            who,
            Parlance.of(
                names, " ".join(text.content[start:end] for start, end in spans[-1000:].tolist())[-30_000:]
            ),
        )

    return text.memo.get(Cast, build)


def _is_verse(content: str, spans: Ints) -> bool:
    """Lines of verse begin with a capital, and wrapped ones seldom do."""
    rows = [row.strip() for start, end in spans[:300].tolist() for row in content[start:end].split("\n")[1:]]
    return 2 * sum(row[:1].isupper() for row in rows) > len(rows)


def _unnamed_turns(text: Text) -> list[tuple[int, int]]:
    """The text's lines if each stands alone, or a story's speeches, or else its sentences."""
    content = text.content
    if shape_of(text) in (Shape.LINES, Shape.CHAT):
        return [line.span() for line in islice(regex.finditer(r"\S.*", content), MOST_MESSAGES)]
    if len(quoted := list(islice(_QUOTED.finditer(content), MOST_MESSAGES))) >= _ENOUGH_QUOTED:
        return [speech.span() for speech in quoted]
    bounds = [*sentences_of(text)[: MOST_MESSAGES + 1].tolist(), len(content)][: MOST_MESSAGES + 1]
    return [(start, start + len(content[start:end].rstrip())) for start, end in pairwise(bounds)]
