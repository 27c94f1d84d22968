"""Writing a passage, by whichever of the three writers the request names: Auto, the chain or the textbook."""

import math
import random
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from markov_gui.core.errors import UserError
from markov_gui.core.generate.chain_writer import TOO_SMALL, ChainWriter
from markov_gui.core.generate.excerpts import Excerpt, Sentence
from markov_gui.core.generate.passage import USUAL_ORDER, Passage, Request
from markov_gui.core.generate.preparation import prepared
from markov_gui.core.generate.schedule import heard_voices
from markov_gui.core.generate.textbook import raw_walk
from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.characters import is_unspaced
from markov_gui.core.text.corpus import Shape, Text, sample_of
from markov_gui.core.text.shapes import shape_of

if TYPE_CHECKING:
    from markov_gui.core.generate.auto.writer import AutoWriter

_PART = 100_000
_VOICES_PREPARED = 12
"""A passage has room for about this many. Any others are learnt when their turn comes."""
_SAMPLE = 20_000
_FEWEST_SPACES = 0.04


def write(request: Request, progress: Progress = unwatched) -> Passage:
    if request.textbook:
        return raw_walk(request, progress)
    request = prepared(request, progress)
    if _joins_sentences(request):
        with _auto(request, progress) as auto:
            return auto.finish()
    writer = ChainWriter(_for_chain(request), progress)
    writer.begin()
    return _noted(writer.finish(), request)


def regrow(passage: Passage, step: int, seed: int, progress: Progress = unwatched) -> Passage:
    """The passage as far as the word that holds this step, and a new one from there."""
    request = replace(passage.request, seed=seed)
    if request.textbook:
        return raw_walk(request, progress, passage.text[: max(step, request.order)])
    if request.auto:
        with _auto(replace(request, start=""), progress) as auto:
            auto.take_over(passage, step)
            return auto.finish()
        return write(replace(request, start=passage.text[: passage.starts[step]]), progress)
    writer = ChainWriter(request, progress)
    writer.take_over(passage, step)
    return writer.finish()


def rewrite(
    request: Request, text: str, spans: Sequence[tuple[int, int]], progress: Progress = unwatched
) -> list[Sentence]:
    """A new sentence for each span of the text. A span leaves out any quotation marks around its sentence."""
    request = prepared(request, progress)
    if _joins_sentences(request):
        with _auto(request, progress) as auto:
            return auto.replacements(text, spans)
    seeds, made = random.Random(request.seed), []
    for start, end in spans:
        own = replace(
            request, seed=seeds.getrandbits(60), length=max(30, end - start), start="", crossfade=False
        )
        passage = write(
            replace(own, required=request.required * (request.required in text[start:end])), progress
        )
        made.append(Sentence((Excerpt(passage.text, passage.authors[0]),)))
    return made


def write_in_parts(request: Request) -> Iterator[Passage]:
    """A passage of any length, as a series of whole ones, so that memory does not grow with it."""
    parts = 1 if request.textbook or request.crossfade else -(-request.length // _PART)
    seeds = random.Random(request.seed)
    request = replace(request, length=request.length // parts)
    for _ in range(parts):
        yield write(request)
        request = replace(request, seed=seeds.getrandbits(60), start="", required="")


def prepare(request: Request, progress: Progress) -> None:
    """Learn all that the request needs, so that it and its like are then answered at once."""
    request = prepared(request, progress)
    if request.textbook:
        raw_walk(replace(request, length=1), progress)
    elif _joins_sentences(request):
        with _auto(request, progress) as auto:
            auto.prepare(_VOICES_PREPARED)
    else:
        ChainWriter(replace(_for_chain(request), required=""), progress)


@contextmanager
def _auto(request: Request, progress: Progress) -> Iterator["AutoWriter"]:
    """The block is left early if the texts have too few sentences to join."""
    # Loading Auto takes as long as a chain does to learn a novel.
    from markov_gui.core.generate.auto.writer import AutoWriter, Exhausted

    with suppress(Exhausted):
        yield AutoWriter(request, progress)


def _heard(request: Request) -> list[Text]:
    texts = [request.corpus.texts[voice] for voice in heard_voices(request)]
    for text in texts:
        if text.content.isspace():
            raise UserError(f"{text.title} holds only blank space, so there is nothing to learn from.")
    return texts


def _joins_sentences(request: Request) -> bool:
    texts = _heard(request)
    return request.auto and all(map(has_words, texts))


def has_words(text: Text) -> bool:
    """Whether it has words with others beside them. DNA has none, and nor has a list of names."""
    sample = sample_of(text.content, 600)
    gaps = sum(len(line.split()[1:]) for line in sample.split("\n")) + sum(map(is_unspaced, sample))
    return gaps >= _FEWEST_SPACES * len(sample) and shape_of(text) != Shape.NAMES


def _for_chain(request: Request) -> Request:
    """Where Auto cannot join sentences, it takes the chain at an order that suits the texts."""
    if not request.auto:
        return request
    texts = _heard(request)
    if _joins_sentences(request) and not any(map(is_unspaced, texts[0].content[:20])):
        return replace(request, auto=False, by_words=True, order=1 + (request.corpus.size > _SAMPLE))
    return replace(request, auto=False, by_words=False, order=min(map(suitable_order, texts)))


def suitable_order(text: Text) -> int:
    """The most letters at which a state still has a choice.

    A text of n letters that each carry h bits has seen most runs of log(n) / h of them, and few longer ones.
    """

    def estimated() -> int:
        sample = sample_of(text.content, _SAMPLE).encode("utf-8", "replace")
        bits = min(5.0, max(1.0, 8 * len(zlib.compress(sample)) / len(sample)))
        return max(1, min(USUAL_ORDER, round(math.log2(len(text.content)) / bits)))

    return text.memo.get(suitable_order, estimated)


def _noted(passage: Passage, request: Request) -> Passage:
    """A text that has words, and yet no two sentences to join, is too small."""
    if _joins_sentences(request) and TOO_SMALL not in passage.note:
        return replace(passage, note=f"{TOO_SMALL} {passage.note}".strip())
    return passage
