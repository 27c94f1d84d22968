"""Where a command's texts come from: files, samples or standard input."""

import argparse
import sys
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path
from typing import cast

from markov_gui.core.errors import UserError
from markov_gui.core.reading import file_pieces, limited
from markov_gui.core.reading.plain import Decoder, chunks_of, normalised
from markov_gui.core.text import Corpus, Text, joined, pieces

_INPUT = "Standard input"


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
    parser.add_argument("--tidy", action="store_true", help="clean the text up as the window does")


def read_corpus(options: argparse.Namespace) -> Corpus:
    return Corpus(
        tuple(
            Text(title, joined(limited(parts, title)), str(n))
            for n, (title, parts) in enumerate(_sources(options), 1)
        )
    )


def stream_texts(options: argparse.Namespace) -> Iterator[Iterator[str]]:
    """The pieces of each text, with no limit on its length."""
    return (parts for _, parts in _sources(options))


def read_path(path: Path | str, tidy: bool = False) -> Text:
    return read_corpus(argparse.Namespace(sources=[Path(path)], tidy=tidy)).texts[0]


def read_input() -> str:
    """All of standard input with its line ends and accents as they stand, so that offsets hold."""
    return "".join(input_lines(exact=True))


def input_lines(*, exact: bool = False) -> Iterator[str]:
    """Each line as it is typed, without its end; or if `exact`, with its end and its accents as they stand."""
    decoded = Decoder(_INPUT).decode(chunks_of(_input(), eager=True))
    started: list[str] = []
    for piece in decoded if exact else normalised(decoded):
        *ended, rest = piece.split("\n")
        for line in ended:
            yield "".join(started) + line + ("\n" if exact else "")
            started.clear()
        started.append(rest)
    if last := "".join(started):
        yield last


def _sources(options: argparse.Namespace) -> Iterator[tuple[str, Iterator[str]]]:
    for source in options.sources:
        if isinstance(source, Path):
            yield source.name, file_pieces(source)
        else:
            from markov_gui.core.samples import sample

            text = sample(source).read()
            yield text.title, pieces(text.content)
    if not options.sources:
        if _input().isatty():
            raise UserError("Give a text with --text FILE or --sample NAME, or pipe one in.")
        yield _INPUT, normalised(Decoder(_INPUT).decode(chunks_of(_input())))


def _input() -> BufferedIOBase:
    if sys.stdin is None:
        raise UserError("Standard input is closed.")
    return cast(BufferedIOBase, sys.stdin.buffer)
