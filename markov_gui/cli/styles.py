"""`markov phrases` and `markov typical`."""

import argparse
import sys
from collections.abc import Iterator

from markov_gui.cli import Run, phrase
from markov_gui.cli.concordance import add_file, corpus_of
from markov_gui.cli.sources import read_path
from markov_gui.core.concordance import keyness
from markov_gui.core.concordance.frequencies import LONGEST_PHRASE, frequencies_of
from markov_gui.core.concordance.matching import Matching
from markov_gui.core.concordance.vocabulary import vocabulary_of
from markov_gui.core.errors import UserError
from markov_gui.core.text.corpus import Corpus

_BATCH = 1 << 16


def phrases(parser: argparse.ArgumentParser) -> Run:
    add_file(parser)
    _add_listing(parser, size=3)

    def run(options: argparse.Namespace) -> None:
        counted = frequencies_of(vocabulary_of(corpus_of(options), Matching.LOOSE), options.size)
        listed = counted.commonest()[: options.top]
        for batch in _batches(len(listed)):
            rows = zip(counted.counts[listed[batch]].tolist(), counted.spellings(listed[batch]), strict=True)
            sys.stdout.write("".join([f"{count}\t{words}\n" for count, words in rows]))

    return run


def typical(parser: argparse.ArgumentParser) -> Run:
    add_file(parser)
    parser.add_argument(
        "other", nargs="?", metavar="OTHER", help="the text to compare it with (default: general English)"
    )
    parser.add_argument(
        "--other-speaker", dest="others", action="append", type=phrase, default=[], metavar="NAME",
        help="as --speaker is for FILE, for OTHER",
    )  # fmt: skip
    _add_listing(parser, size=1)

    def run(options: argparse.Namespace) -> None:
        if options.others and not options.other:
            raise UserError("--other-speaker needs OTHER, the file in which they speak.")
        others = (read_path(options.other, options.tidy, options.others),) if options.other else ()
        vocabulary = vocabulary_of(Corpus((*corpus_of(options).texts, *others)), Matching.LOOSE)
        found = keyness.typical(vocabulary, 0, options.size, against_english=not others)
        excess = found.excess
        for batch in _batches(len(excess.items[: options.top])):
            numbers = (row[batch].tolist() for row in (excess.here, excess.elsewhere, excess.log_likelihoods))
            rows = zip(found.frequencies.spellings(excess.items[batch]), *numbers, strict=True)
            sys.stdout.write(
                "".join([f"{words}\t{a}\t{b:.0f}\t{score:.3f}\n" for words, a, b, score in rows])
            )

    return run


def _add_listing(parser: argparse.ArgumentParser, size: int) -> None:
    parser.add_argument(
        "--size", type=_up_to_longest, default=size, metavar="N", help=f"words in a phrase (default: {size})"
    )
    parser.add_argument("--top", type=_positive, metavar="N", help="print only the first N lines")


def _positive(argument: str) -> int:
    if not argument.isdecimal() or not int(argument):
        raise argparse.ArgumentTypeError(f"{argument!r} is not a whole number above 0")
    return int(argument)


def _up_to_longest(argument: str) -> int:
    if _positive(argument) > LONGEST_PHRASE:
        raise argparse.ArgumentTypeError(f"a phrase may have up to {LONGEST_PHRASE} words")
    return int(argument)


def _batches(rows: int) -> Iterator[slice]:
    return (slice(start, min(start + _BATCH, rows)) for start in range(0, rows, _BATCH))
