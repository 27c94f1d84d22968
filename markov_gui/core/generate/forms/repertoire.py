"""Some messages, speeches or one-liners, set out as whole sentences so that Auto can join them.

People leave out their full stops and end with an emoji. So each message is given a stop to be learnt with,
and what is written from it gets the message's own ending back.
"""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

import regex

from markov_gui.core.generate.excerpts import EVERY_TEXT, Excerpt, Join, Sentence
from markov_gui.core.generate.freshness import plain_words
from markov_gui.core.generate.people import is_common_word
from markov_gui.core.generate.quotes import mend, quote_pairs
from markov_gui.core.text.characters import CLOSERS, STOPS
from markov_gui.core.text.corpus import Text

MOST_MESSAGES = 4000
"""The latest so many are plenty for one voice, and are learnt in a moment."""
_LONGEST = 2000
_TAIL = regex.compile(
    r"(?r)(?:\s*[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\u200d\ufe0f]"
    r"|\s+(?:[:;=]['-]?[()DPpOo/3|*]+|<3+|[xX]+|[xX]D+|\^_*\^|#\w+|(?i:lo+l|lmf?ao+|a?(?:ha){2,}h?"
    r"|tbh|btw|ngl|imo|tho|pl[sz]|jk|(?<!\b(?:my|ur|your|his|her|a|the|best)\s)(?:bro|mate|dude))))++\s*\Z"
)
_WRAP = regex.compile(r"\n(?=\s*\p{Ll})")
_BROKEN = regex.compile(r"\b\w++(?:-++|—)\n\s*+\w")
_AFTER_COMMA = regex.compile(r"(?<=, )\p{Lu}\p{Ll}{2,}")
_GAP = "\n\n"


@dataclass(frozen=True)
class Post:
    start: int
    """Where it stands in its text."""
    body: str
    tail: str
    """The emoji, kisses, laughs, asides and hashtags at its end, with the spacing before them."""
    broken: tuple[str, ...] = ()
    """The words that a line break split at a hyphen or a dash, with a space in its place."""

    @classmethod
    def at(cls, content: str, start: int, end: int, lined: bool = False) -> "Post":
        """Its line breaks are taken for spaces, unless it is `lined` and a capital follows."""
        whole = content[start : min(end, start + _LONGEST)].rstrip()
        said = _WRAP.sub(" ", whole.lstrip()) if lined else whole.lstrip().replace("\n", " ")
        cut = tail.start() if (tail := _TAIL.search(said)) else len(said)
        broken = (" ".join(words.split()) for words in (_BROKEN.findall(whole) if "\n" in whole else ()))
        return cls(start + len(whole) - len(said), said[:cut], said[cut:], tuple(broken))

    @property
    def text(self) -> str:
        return self.body + self.tail

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.start + len(self.text)

    @property
    def stop(self) -> str:
        """What it lacks to be a sentence."""
        return "" if self.body.rstrip(CLOSERS + "]").endswith(tuple(STOPS)) else "."

    @cached_property
    def words(self) -> list[str]:
        return plain_words(self.body)


class Repertoire:
    """`text` is what Auto learns, in which message n begins at `starts[n]`."""

    def __init__(self, messages: Iterable[Post]) -> None:
        self.messages = list(messages)
        self.starts, parts, size = [], [], 0
        for message in self.messages:
            self.starts.append(size)
            parts.append(message.body + message.stop + _GAP)
            size += len(parts[-1])
        self.text = Text("", "".join(parts) or _GAP)

    @cached_property
    def vocabulary(self) -> set[str]:
        return {word for message in self.messages for word in message.words}

    @cached_property
    def _said(self) -> str:
        return "\n".join(f" {' '.join(message.words)} " for message in self.messages)

    def has_said(self, written: str) -> bool:
        """Whether its words are those of a message, or stand in a row inside one."""
        return f" {' '.join(plain_words(written))} " in self._said

    def message_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def _with_names(self, excerpt: Excerpt) -> str:
        """A name that one speaker only ever says after a comma looks to Auto like a stray capital."""
        written = excerpt.text
        for name in _AFTER_COMMA.findall(self.text.content, max(0, excerpt.span[0] - 2), excerpt.span[1]):
            if name not in written and not is_common_word(name):
                written = regex.sub(rf"\b{name.lower()}\b", name, written)
        return written

    def restored(self, excerpt: Excerpt, voice: int, is_last: bool) -> Excerpt:
        """An excerpt of `text` as one of the text that the messages are from, which is this voice."""
        number = self.message_at(excerpt.span[0])
        message, written = self.messages[number], self._with_names(excerpt)
        for words in message.broken:
            written = written.replace(words, words.replace(" ", ""))
        end, shift = self.starts[number] + len(message.body), message.start - self.starts[number]

        def moved(span: tuple[int, int]) -> tuple[int, int]:
            return min(span[0], end) + shift, (span[1] if span[1] < end else end + len(message.tail)) + shift

        if is_last and excerpt.span[1] >= end and written[-1:] in STOPS:
            written = written.removesuffix(message.stop) + message.tail
            return Excerpt(written, voice, moved(excerpt.span), moved(excerpt.context))
        if message.stop and written.endswith(".") and not written.endswith("..") and is_last:
            written = written[:-1]  # Whoever leaves out a message's last stop would leave out this one.
        return Excerpt(
            written, voice, (excerpt.span[0] + shift, excerpt.span[1] + shift), moved(excerpt.context)
        )


def is_resting(written: str, seed: int) -> bool:
    """For each seed, half of all openings are. Otherwise a small text's best few would come every time."""
    return Random(f"{seed} {' '.join(plain_words(written)[:3])}").random() < 0.5


def is_balanced(written: str) -> bool:
    """Whether it closes every quotation mark and bracket that it opens."""
    return not mend(written, quote_pairs(written))


def restored(sentence: Sentence, sources: dict[int, tuple[Repertoire, int]]) -> Sentence:
    """`sources` has, for each of the sentence's voices that is a repertoire, it and the voice behind it."""

    def one(excerpt: Excerpt, is_last: bool = True) -> Excerpt:
        if excerpt.voice == EVERY_TEXT or excerpt.voice not in sources:
            return excerpt
        repertoire, voice = sources[excerpt.voice]
        return repertoire.restored(excerpt, voice, is_last)

    def join(old: Join) -> Join:
        return replace(old, choices=tuple(replace(way, excerpt=one(way.excerpt)) for way in old.choices))

    excerpts = (*(one(excerpt, False) for excerpt in sentence.excerpts[:-1]), one(sentence.excerpts[-1]))
    return replace(sentence, excerpts=excerpts, joins=tuple(map(join, sentence.joins)))
