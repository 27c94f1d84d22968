"""Auto beside markovify: novelty, variety and speed, and a sheet on which to rate them blind."""

import argparse
import random
import re
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import mean, median

from benchmarks import inputs, sheets
from benchmarks.harness import MARKOV, Report, duration, process_seconds, seconds
from benchmarks.sentences import measures, sentences_of, usual
from markov_gui.cli.sources import read_path
from markov_gui.core.generate.passage import Passage, Request, next_seed
from markov_gui.core.generate.writer import write
from markov_gui.core.library.samples import sample
from markov_gui.core.text.corpus import Corpus, Text

_MEASURED, _RATED = 200, 120
_QUOTING = re.compile(r"[“”\"«»_]|^[-—\s]+")
_PEAK = """
import os, sys, time
from benchmarks.harness import peak_megabytes
from markov_gui.core.generate.passage import Request
from markov_gui.core.generate.writer import write
from markov_gui.core.text.corpus import Corpus
corpus, start = Corpus.of(sys.stdin.buffer.read().decode()), time.perf_counter()
write(Request(corpus, 1, auto=True))
print(time.perf_counter() - start, peak_megabytes(os.getpid()))
"""


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--novels", type=Path, nargs="+", metavar="FILE", help="English novels that Auto was not fitted on")
    add("--others", type=Path, nargs="+", metavar="FILE", help="plays, verse or books in other languages")


def run(options: argparse.Namespace, report: Report) -> None:
    novels, others = _books(options.novels, "jane-eyre", "mars"), _books(options.others, "hamlet", "dumas")
    _novelty([*novels, *others], report)
    if options.sheets:
        sheets.rate(options.sheets / "auto", lambda: [_section(novels, others)], sheets.SENSE, report)
    _by_size(options, report)


def _books(paths: Sequence[Path] | None, *names: str) -> list[Text]:
    return (
        [read_path(path, tidy=True) for path in paths] if paths else [sample(name).read() for name in names]
    )


def _passages(corpus: Corpus, sentences: int) -> list[Passage]:
    """As `markov write --count` gives them."""
    passages, seed = [], 1
    while sentences > 0:
        passages.append(write(Request(corpus, seed, auto=True)))
        seed, sentences = next_seed(seed), sentences - len(usual(sentences_of(passages[-1].text)))
    return passages


def _ours(corpus: Corpus, size: int) -> list[str]:
    return [sentence for passage in _passages(corpus, size) for sentence in sentences_of(passage.text)]


def _markovify(book: Text, size: int) -> list[str]:
    import markovify

    random.seed(1)
    model = markovify.Text(book.content, state_size=3)
    made = (model.make_sentence(tries=100) for _ in range(20 * size))
    return list(islice((sentence for sentence in made if sentence and usual([sentence])), size))


def _novelty(books: Sequence[Text], report: Report) -> None:
    headings = ("Nearest", "Over 0.85", "Hold a whole one", "Variety", "8–30 words", "Their mean")
    report.table(f"{_MEASURED} sentences", "Text", "Writer", *headings)
    for book in books:
        for writer, made in (
            ("Auto", _ours(Corpus((book,)), _MEASURED)),
            ("markovify", _markovify(book, _MEASURED)),
        ):
            found = measures(made, book.content)
            shares = (f"{share:.1%}" for share in (found.near_copies, found.whole))
            usual_share = f"{found.usual_share:.0%}" if writer == "Auto" else ""
            report.row(
                book.title,
                writer,
                f"{found.nearest:.2f}",
                *shares,
                f"{found.variety:.2f}",
                usual_share,
                f"{found.mean_length:.1f}",
            )
    report.table("Even mixes", "Texts", "Sentences with both voices")
    for corpus in _mixes(books[:2]):
        sentences = [sentence for passage in _passages(corpus, _RATED) for _, sentence in passage.sentences]
        both = mean(len({excerpt.voice for excerpt in sentence.excerpts}) > 1 for sentence in sentences)
        report.row(" + ".join(text.title for text in corpus.texts), f"{both:.0%}")


def _mixes(novels: Sequence[Text]) -> list[Corpus]:
    return [
        Corpus((novel, sample(name).read())) for novel, name in zip(novels, ("memos", "bible"), strict=False)
    ]


def _section(novels: Sequence[Text], others: Sequence[Text]) -> sheets.Section:
    """Quotation marks are left out, since they would give the writers away."""

    def drawn(sentences: Sequence[str], size: int) -> list[str]:
        return random.Random(1).sample(usual(sentences), min(size, len(usual(sentences))))

    groups: dict[str, list[str]] = {}
    for name, books in [("novels", novels), *((book.title, [book]) for book in others)]:
        size = _RATED // len(books) * (2 if name == "novels" else 1)
        groups[f"{name}: Auto"] = [own for book in books for own in drawn(_ours(Corpus((book,)), size), size)]
        groups[f"{name}: markovify"] = [
            own for book in books for own in _markovify(book, _RATED // len(books))
        ]
        real = _RATED // len(books) // (1 if name == "novels" else 3)
        groups[f"{name}: real"] = [own for book in books for own in drawn(sentences_of(book.content), real)]
    mixes = _mixes(novels)
    groups["mixes: Auto"] = [own for mix in mixes for own in drawn(_ours(mix, _RATED), _RATED // len(mixes))]
    bare = {name: [_QUOTING.sub("", own).strip() for own in some] for name, some in groups.items()}
    return f"Each item is a sentence. {sheets.SENSE_MARKS}", bare


def _by_size(options: argparse.Namespace, report: Report) -> None:
    report.table("A passage in Auto", "Text", "First", "Peak memory", "Next (median of 9)", "`markov write`")
    for name, text in inputs.by_size(options).items():
        data, corpus = text.encode(), Corpus.of(text)
        first, peak = map(float, subprocess.check_output([sys.executable, "-c", _PEAK], input=data).split())
        times = [seconds(partial(write, Request(corpus, seed, auto=True)), 1) for seed in range(10)]
        command = process_seconds([*MARKOV, "write"], data, 1)
        report.row(name, duration(first), f"{peak:.0f} MB", duration(median(times[1:])), duration(command))
