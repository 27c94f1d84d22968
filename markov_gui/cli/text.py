"""`markov text`: what the app reads from a file."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from markov_gui.cli import Run
from markov_gui.cli.sources import ReadingOptions, add_reading_options, finished, only_speakers, whole_text
from markov_gui.core.errors import UserError
from markov_gui.core.library.reading import files_in
from markov_gui.core.text.corpus import Text, pieces


def text(parser: argparse.ArgumentParser) -> Run:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a text, a document or a folder")
    add_reading_options(parser)
    parser.add_argument(
        "--speakers",
        dest="listing",
        action="store_true",
        help="list who spoke, with their messages and words",
    )
    return _print_texts


def _print_texts(options: argparse.Namespace) -> None:
    reading = ReadingOptions.of(options)
    problems: list[str] = []
    texts: Iterable[Text] = _texts(
        options.files, replace(reading, tidy=reading.tidy or options.listing), problems
    )
    if reading.speakers and (texts := list(texts)):
        texts = only_speakers(texts, reading.speakers)
    if options.listing:
        _print_speakers(texts)
    else:
        gap = ""
        for each in texts:
            content = finished(each, reading).content
            sys.stdout.write(gap)
            sys.stdout.writelines(pieces(content))
            gap = "" if content.endswith("\n") else "\n"
        if sys.stdout.isatty():  # A pipe gets exactly the text.
            sys.stdout.write(gap)
    if problems:
        raise UserError(" ".join(problems))


def _texts(paths: Iterable[Path], reading: ReadingOptions, problems: list[str]) -> Iterator[Text]:
    for given in paths:
        try:
            files = files_in(given)
        except UserError as error:
            files = []
            problems.append(str(error))
        for path in files:
            try:
                yield whole_text(path, reading)
            except UserError as error:
                problems.append(str(error))


def _print_speakers(texts: Iterable[Text]) -> None:
    from markov_gui.core.text.turns import turns_of

    turns, words = Counter[str](), Counter[str]()
    for each in texts:
        if not len(turns_of(each)):
            print(f"markov: No speakers are named in {each.title}.", file=sys.stderr)
        for speaker, start, end in turns_of(each):
            turns[speaker] += 1
            words[speaker] += len(each.content[start:end].split())
    sys.stdout.writelines(f"{name}\t{turns[name]}\t{count}\n" for name, count in words.most_common())
