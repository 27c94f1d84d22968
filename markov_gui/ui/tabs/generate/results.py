"""From what the writers give to the parts of a page, and back."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby

from markov_gui.core.generate.excerpts import EVERY_TEXT, Excerpt, Sentence
from markov_gui.core.generate.forms import USER, Form, FormRequest, Line, Piece
from markov_gui.core.generate.passage import JOINED, TYPED, Passage, Request
from markov_gui.core.text.corpus import Corpus
from markov_gui.ui.tabs.generate.page import PASSAGE, SCENE, Page, Part, Run, Voice, split

NAMES_IN_A_ROW = 3


@dataclass(frozen=True, eq=False)
class Joined:
    """The origin of a sentence or a line that was put together from excerpts of these texts."""

    sentence: Sentence
    corpus: Corpus


@dataclass(frozen=True, eq=False)
class Walked:
    """The origin of a sentence that the plain chain wrote, at this offset of its passage."""

    passage: Passage
    offset: int


def voices_of(corpus: Corpus) -> tuple[Voice, ...]:
    return tuple(Voice(text.key, text.title) for text in corpus.texts)


def _numbers_of(runs: Iterable[Run], corpus: Corpus) -> list[int]:
    """Each run's text in the corpus, or `EVERY_TEXT` if it is from none of them."""
    numbers: dict[Voice | None, int] = {voice: number for number, voice in enumerate(voices_of(corpus))}
    return [numbers.get(run.voice, EVERY_TEXT) for run in runs]


def part_of(sentence: Sentence, corpus: Corpus) -> Part:
    voices = voices_of(corpus)
    runs = (
        Run(e.text, None if e.voice == EVERY_TEXT else voices[e.voice]) for e in sentence.excerpts if e.text
    )
    return Part(tuple(runs), origin=Joined(sentence, corpus))


def parts_of(passage: Passage, since: int = 0) -> list[Part]:
    """The passage from an offset on. Words that it was given to start with have no voice."""
    text, corpus = passage.text, passage.request.corpus
    if not passage.sentences:
        parts = list(split(list(_runs(passage, since)), PASSAGE))
        starts = accumulate((len(part.text) for part in parts), initial=since)
        return [
            p if p.gap else replace(p, origin=Walked(passage, at))
            for p, at in zip(parts, starts, strict=False)
        ]
    given = len(passage.request.start.rstrip())
    parts, at = list(split([Run(text[since:given])], PASSAGE)), max(since, given)
    for offset, sentence in passage.sentences:
        if offset >= at:
            part = part_of(sentence, corpus)
            if offset == at and parts and not sentence.excerpts[0].text:  # It finishes the given words.
                part = replace(part, runs=parts.pop().runs + part.runs)
            parts += [Part.spacing(text[at:offset])] * (offset > at) + [part]
            at = offset + len(sentence.text)
    return [*parts, Part.spacing(text[at:])]


def _runs(passage: Passage, since: int) -> Iterator[Run]:
    voices, step = voices_of(passage.request.corpus), 0
    for author, steps in groupby(passage.authors):
        start, step = passage.starts[step] if step else 0, step + len(list(steps))
        end = passage.starts[step] if step < len(passage.starts) else len(passage.text)
        if text := passage.text[max(start, since) : end]:
            yield Run(text, None if author == EVERY_TEXT else voices[author])


def passage_of(page: Page, request: Request) -> Passage:
    """The page as it now stands, a run a unit, to be compared with the texts."""
    runs = [run for part in page.parts for run in part.runs]
    authors = _numbers_of(runs, request.corpus)
    units = [run.text for run in runs]
    starts = list(accumulate(map(len, units[:-1]), initial=0))
    depths = [TYPED if author == EVERY_TEXT else JOINED for author in authors]
    return Passage(request, page.text, units, starts, depths, authors)


# Forms


def _label_mark(scene: bool) -> str:
    return "\n" if scene else ": "


def line_part(line: Line, piece: Piece) -> Part:
    part = part_of(line.sentence, piece.corpus)
    label = [Run(line.speaker + _label_mark(piece.scene), label=True)] * bool(line.speaker)
    return replace(part, runs=(*label, *part.runs))


def laid_out(lines: Sequence[Part], piece: Piece) -> Iterator[Part]:
    """The lines of a piece, with the gaps between them."""
    for number, part in enumerate(lines):
        if number and piece.request.form is Form.NAMES:
            yield Part.spacing("\t" if number % NAMES_IN_A_ROW else "\n")
        elif number:
            stanza = number < len(piece.lines) and piece.lines[number].stanza
            yield Part.spacing("\n\n" if piece.scene or stanza else "\n")
        yield part


def piece_of(page: Page, request: FormRequest) -> Piece:
    scene, lines = page.form == SCENE, []
    for number in page.sentences:
        part = page.parts[number]
        runs = part.runs[bool(part.label) :]
        excerpts = tuple(map(Excerpt, (run.text for run in runs), _numbers_of(runs, request.base.corpus)))
        speaker = part.label.removesuffix(_label_mark(scene)) or USER * (request.form is Form.CHAT)
        stanza = not scene and number > 0 and page.parts[number - 1].text.count("\n") > 1
        lines.append(Line(excerpts or (Excerpt(""),), speaker, typed=part.typed, stanza=stanza))
    return Piece(request, tuple(lines), scene=scene)
