"""A text, or one part of a long one, made ready to be joined."""

from dataclasses import dataclass, field

import numpy as np

from markov_gui.core.generate.auto.parsing import Parse, is_in_language, parse
from markov_gui.core.generate.auto.places import Places, places_of
from markov_gui.core.generate.auto.sentences import Sentences, sentences_in
from markov_gui.core.generate.auto.syntax import Syntax, syntax_of
from markov_gui.core.language import Language, english
from markov_gui.core.progress import Progress, stage, unwatched
from markov_gui.core.text.corpus import Memo, Text
from markov_gui.core.text.shapes import shape_of
from markov_gui.core.text.symbols import Mask

PART = 800_000
"""Characters. A passage keeps to one part of a longer text, so it costs no more than one from a novel."""
_PARTS_KEPT = 8
_LEAST_PARSED = 0.3
_CLOSED_CLASSES = """A THE THESE ALL I HE THEY THOU THERE HIM SELF THIS THOSE OF TO PREP PARTICLE IF THAT WHO
WHOM WHAT HOW AND BUT THAN NOT VERY AM IS ARE WAS WERE ART BE BEEN HAS HAVE HAD HAST DOES DO DID WILL WOULD
SHALT"""


@dataclass(frozen=True, eq=False)
class Source:
    offset: int
    """Where this part begins in the whole text."""
    sentences: Sentences
    places: Places
    syntax: Syntax | None
    """None unless the text is in the language of the grammar."""
    parsed: Mask
    """For each sentence."""
    memo: Memo = field(default_factory=Memo, repr=False)
    identity: object = field(default_factory=object, repr=False)
    """Stands for this source in another's memo, which must not keep it alive."""


def parts_of(text: Text) -> int:
    return -(-len(text.content) // PART)


def part_at(text: Text, offset: int) -> int:
    return min(offset * parts_of(text) // len(text.content), parts_of(text) - 1)


def source_of(text: Text, part: int = 0, progress: Progress = unwatched) -> Source:
    def build() -> Source:
        parts = parts_of(text)
        start, end = (_cut(text.content, len(text.content) * n // parts) for n in (part, part + 1))
        # A text of its own, even if it is the whole: the source must not hold the text that holds it.
        own = Text(text.title, text.content[start:end], shape=shape_of(text))
        return prepared(own, english(), start, progress)

    return text.memo.latest(("auto", part % _PARTS_KEPT), part, build, progress)


def prepared(text: Text, language: Language, offset: int = 0, progress: Progress = unwatched) -> Source:
    progress(0)
    sentences, grammar = sentences_in(text), language.grammar
    if len(sentences) and is_in_language(sentences, grammar):
        parsed = parse(sentences, grammar, stage(progress, 0.3, 0.9))
        if parsed.paths.found.mean() >= _LEAST_PARSED:
            return parsed_source(sentences, parsed, language, offset)
    places = places_of(sentences, sentences.words.function)
    return Source(offset, sentences, places, None, np.zeros(len(sentences), bool))


def parsed_source(sentences: Sentences, parsed: Parse, language: Language, offset: int = 0) -> Source:
    """Its function words are those that the parse mostly puts in a closed class."""
    closed = language.grammar.tagged(_CLOSED_CLASSES).take(parsed.tags)
    votes = np.where(closed, 1, -1) * parsed.paths.found.repeat(np.diff(sentences.bounds))
    places = places_of(sentences, np.bincount(sentences.forms, votes, len(sentences.words.folded)) > 0)
    return Source(offset, sentences, places, syntax_of(sentences, parsed, language), parsed.paths.found)


def _cut(content: str, near: int) -> int:
    """The start of a paragraph, a line or a word near here."""
    if not 0 < near < len(content):
        return near
    found = (content.find(gap, near, near + 5000) for gap in ("\n\n", "\n", " "))
    return next((at for at in found if at >= 0), near)
