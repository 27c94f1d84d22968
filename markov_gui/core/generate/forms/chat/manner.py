"""How a speaker writes, whatever they say: their capitals, contractions, shorthand, marks and emoji."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import regex

from markov_gui.core.generate.auto.rendering import capitalised
from markov_gui.core.generate.excerpts import Excerpt
from markov_gui.core.generate.forms.chat.cue import looks_like_question
from markov_gui.core.generate.forms.chat.utterances import CONTRACTIONS, SHORTHAND
from markov_gui.core.generate.forms.repertoire import Post
from markov_gui.core.generate.people import is_common_word
from markov_gui.core.text.tokens import WORDS

_LATEST = 600
_OWNED = r"(?!been|got|never|not|\w+e[dn]\b)"
_CONTRACTED = regex.compile(rf"\b(?:{'|'.join(full for full in CONTRACTIONS if full.endswith(' not'))})\b")
_CONTRACTED_BEFORE = regex.compile(rf"\b(?:{'|'.join(CONTRACTIONS)})(?= (?!not$))(?!(?<=have) {_OWNED})")
"""Nobody ends with "yes I'm", or asks "do you've a car"."""
_MARKS = regex.compile(r"(?r)[.!?。！？]*\Z")


class Manner:
    def __init__(self, messages: Sequence[Post]) -> None:
        self._messages = messages[-_LATEST:]
        self._written = WORDS.split(" ".join(message.body for message in self._messages))
        words = [word.lower().replace("’", "'") for word in self._written]
        self._counts = Counter(words) + Counter(map(" ".join, pairwise(words)))
        initials = [message.body[:1] for message in self._messages]
        self.capitals = sum(map(str.isupper, initials)) > sum(map(str.islower, initials))

    def has(self, word: str) -> bool:
        return word in self._counts

    @cached_property
    def _endings(self) -> dict[bool, list[tuple[str, str]]]:
        """The marks and the tail of each statement, and of each question."""
        endings: dict[bool, list[tuple[str, str]]] = {False: [], True: []}
        for message in self._messages:
            marks = "".join(_MARKS.findall(message.body))
            tail = message.tail * ("#" not in message.tail)
            if marks or message.body[-1:].isalnum():
                endings[looks_like_question(message.body)].append((marks, tail))
        return endings

    @property
    def asking(self) -> float:
        """The share of their messages that are questions."""
        return len(self._endings[True]) / max(1, len(self._messages))

    def ending(self, asks: bool, random: np.random.Generator) -> tuple[str, str]:
        endings = self._endings[asks] or [("?" * asks, "")]
        return endings[random.integers(len(endings))]

    @cached_property
    def _contracting(self) -> tuple[bool, str]:
        """Whether they mostly contract what can be, and with which apostrophe, if any."""
        full, short = (
            sum(self._counts[one] for one in forms) for forms in (CONTRACTIONS, CONTRACTIONS.values())
        )
        bare = sum(self._counts[word] for word in ("im", "dont", "cant", "thats", "ive", "didnt", "whats"))
        written = "".join(self._written)
        return short + bare > full, "" if bare > short else max("'’", key=written.count)

    def spelt(self, words: str) -> str:
        """Words that are spelt out in full, and in lower case but for names, as they would write them."""
        contracts, apostrophe = self._contracting
        for pattern in (_CONTRACTED, _CONTRACTED_BEFORE) if contracts else ():
            words = pattern.sub(lambda found: CONTRACTIONS[found[0]].replace("'", apostrophe), words)
        for full, short in SHORTHAND.items():
            if self._counts[short] > self._counts[full]:
                words = regex.sub(rf"\b{full}\b(?!['’])", short, words)
        words = words.replace("can not", "cannot").replace("'", apostrophe or "'")
        return (
            regex.sub(r"\bi(?=\b|m\b|ve\b)", "I", words)
            if self._capital_i
            else words
            if self.capitals
            else words.lower()
        )

    @cached_property
    def _capital_i(self) -> bool:
        return self._written.count("I") + self.capitals / 2 > self._written.count("i")

    def opening(self, excerpt: Excerpt) -> Excerpt:
        """At the start of a sentence."""
        return replace(excerpt, text=capitalised(excerpt.text)) if self.capitals else excerpt


def run_on(excerpt: Excerpt) -> Excerpt:
    """Without the capital that it had for beginning a sentence."""
    word = next(iter(WORDS.split(excerpt.text)), "")
    head = word.partition("'")[0].partition("’")[0]
    if head in ("I", "O") or not (head.istitle() and (head == "Tis" or is_common_word(head))):
        return excerpt
    return replace(excerpt, text=excerpt.text.replace(word, word.lower(), 1))
