"""Where a command's texts come from: files, samples or standard input."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from markov_gui.cli import phrase
from markov_gui.cli.standard_input import INPUT_NAME, input_pieces, is_terminal
from markov_gui.core.errors import UserError
from markov_gui.core.library.reading import files_in, limited, opened
from markov_gui.core.library.reading.formats import PLAIN
from markov_gui.core.library.reading.tidying import Cleaning
from markov_gui.core.text.corpus import Corpus, Text, check_size, pieces

Source = Path | str | None
"""A file, the name of a sample, or standard input."""


def add_source_options(parser: argparse.ArgumentParser) -> None:
    """`options.sources` lists a `Path` for each --text and a name for each --sample, in their order."""
    parser.add_argument(
        "--text", dest="sources", action="append", type=Path, default=[], metavar="FILE",
        help="a text file or document to learn from; repeatable (default: standard input)",
    )  # fmt: skip
    parser.add_argument(
        "--sample", dest="sources", action="append", metavar="NAME",
        help="a bundled text, such as hamlet; repeatable",
    )  # fmt: skip
    add_reading_options(parser)


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tidy", action="store_true", help="clean the text up as the window does")
    add_speaker_option(parser)
    parser.add_argument("--column", type=phrase, metavar="NAME", help="of a sheet (default: the wordiest)")
    parser.add_argument("--collapse", action="store_true", help="make each run of whitespace one space")
    parser.add_argument(
        "--encoding", type=_encoding, help="of plain text, such as cp1252 (default: detect it)"
    )


def add_speaker_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--speaker", dest="speakers", action="append", type=phrase, default=[], metavar="NAME",
        help="only this speaker's words, from a chat or a script; repeatable",
    )  # fmt: skip


@dataclass(frozen=True)
class ReadingOptions:
    """How texts are to be read."""

    tidy: bool = False
    collapse: bool = False
    encoding: str | None = None
    speakers: Sequence[str] = ()
    column: str = ""
    tidy_exports: bool = False
    """Whether an export is tidied even if other texts are not."""

    @classmethod
    def of(cls, options: argparse.Namespace) -> "ReadingOptions":
        """Speakers and columns are found by tidying, so to ask for one is to ask for that."""
        speakers, column = options.speakers, getattr(options, "column", None) or ""
        collapse, encoding = getattr(options, "collapse", False), getattr(options, "encoding", None)
        return cls(options.tidy or bool(speakers or column), collapse, encoding, speakers, column)


def read_corpus(options: argparse.Namespace, tidy_exports: bool = False) -> Corpus:
    """Each speaker that is asked for is a text of their own, so that they mix as voices."""
    reading = replace(ReadingOptions.of(options), tidy_exports=tidy_exports)
    texts: list[Text] = []
    for n, source in enumerate(_sources(options), 1):
        text = _read(source, reading)
        texts.append(replace(text, key=f"{text.key} {n}"))
        check_size(sum(len(text.content) for text in texts))
    if reading.speakers:
        from markov_gui.core.text.turns import spoken_by, turns_of

        chosen = zip(texts, speakers_in(texts, reading.speakers), strict=True)
        texts = [
            voice
            for text, names in chosen
            for voice in ([spoken_by(text, [name]) for name in names] if len(turns_of(text)) else [text])
        ]
    return Corpus(tuple(finished(text, reading) for text in texts))


def stream_texts(options: argparse.Namespace) -> Iterator[Iterator[str]]:
    """The pieces of each text, with no limit on its length unless it is an export that is to be tidied."""
    reading = ReadingOptions.of(options)
    if reading.speakers:
        yield from (pieces(text.content) for text in read_corpus(options).texts)
        return
    for source in _sources(options):
        if isinstance(source, str):
            yield pieces(finished(_read(source, reading), reading).content)
            continue
        with _opened(source, reading) as (name, ending, parts):
            found = _tidied(name, ending, parts, reading)
            parts = pieces(found.content) if isinstance(found, Text) else found
            yield Cleaning(collapse=reading.collapse).apply(parts, name)


def read_path(path: Path | str, tidy: bool = False, speakers: Sequence[str] = ()) -> Text:
    """One file as one text. The words of several `speakers` stay in the order in which they were said."""
    reading = ReadingOptions(tidy or bool(speakers), speakers=speakers)
    return finished(only_speakers([whole_text(Path(path), reading)], speakers)[0], reading)


def whole_text(path: Path, reading: ReadingOptions) -> Text:
    """With all its speakers, and not yet `finished`."""
    return replace(_read(path, reading), key=str(path))


def only_speakers(texts: Sequence[Text], names: Sequence[str]) -> list[Text]:
    """What those named say in each text in which they speak."""
    if not names:
        return list(texts)
    from markov_gui.core.text.turns import spoken_by

    chosen = zip(texts, speakers_in(texts, names), strict=True)
    return [spoken_by(text, speakers) for text, speakers in chosen if speakers]


def speakers_in(texts: Sequence[Text], names: Sequence[str]) -> list[list[str]]:
    """For each text, the speakers that were asked for. Each name must fit somebody, and only one a text."""
    from markov_gui.core.text.turns import named, unknown_speaker

    chosen: list[list[str]] = [[] for _ in texts]
    for name in names:
        fits = [named(text, name) for text in texts]
        if not any(fits):
            raise unknown_speaker(name, texts)
        for speakers, fit in zip(chosen, fits, strict=True):
            if len(fit) > 1:
                raise UserError(f"{name} could be {' or '.join(fit)}: give the whole name.")
            speakers += [speaker for speaker in fit if speaker not in speakers]
    return chosen


def finished(text: Text, reading: ReadingOptions) -> Text:
    if not reading.collapse:
        return text
    from markov_gui.core.library.reading.contents import collapsed

    return collapsed(text)


def _sources(options: argparse.Namespace) -> Iterator[Source]:
    for source in options.sources:
        yield from files_in(source) if isinstance(source, Path) else [source]
    if not options.sources:
        if is_terminal():
            raise UserError("Give a text with --text FILE or --sample NAME, or pipe one in.")
        yield None


@contextmanager
def _opened(path: Path | None, reading: ReadingOptions) -> Iterator[tuple[str, str, Iterator[str]]]:
    """The name, the ending and the untidied pieces of a file or of standard input."""
    if path is None:
        yield INPUT_NAME, "", input_pieces(reading.encoding)
        return
    with opened(path, encoding=reading.encoding, condense=reading.tidy) as (format, decoder, chunks):
        yield path.name, path.suffix.lower()[1:] if format == PLAIN else format, decoder.read(chunks)


def _read(source: Source, reading: ReadingOptions) -> Text:
    if isinstance(source, str):
        from markov_gui.core.library.samples import sample

        return sample(source).read()
    with _opened(source, reading) as (name, ending, parts):
        found = _tidied(name, ending, limited(parts, name), reading)
        return found if isinstance(found, Text) else Text(name, "".join(found))


def _tidied(name: str, ending: str, parts: Iterator[str], reading: ReadingOptions) -> Text | Iterator[str]:
    """As far as the options ask. An export is read whole, and anything else stays in pieces."""
    if not (reading.tidy or reading.tidy_exports):
        return parts
    from markov_gui.core.library.reading.contents import Origin, is_export, tidied, tidy_pieces
    from markov_gui.core.library.reading.exports import peeked, sheet_in

    opening, parts = peeked(parts)
    origin = Origin(name, "", ending, reading.column)
    if not is_export(opening, ending):
        return tidy_pieces(parts, origin) if reading.tidy else parts
    sheet = sheet_in(opening, ending) if reading.column else None
    if sheet and reading.column not in sheet.columns:
        raise UserError(f"{name} has no column {reading.column}. It has {', '.join(sheet.columns)}.")
    return tidied(limited(parts, name), origin)


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"there is no encoding called {name!r}") from None
    return name
