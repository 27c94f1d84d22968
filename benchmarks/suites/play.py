"""Play: how often its guesses are right, and what its games cost."""

import argparse
import os
import random
import re
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from multiprocessing import get_context
from statistics import mean, median

from benchmarks import inputs
from benchmarks.harness import Report, duration, peak_megabytes, seconds
from markov_gui.core.library.samples import sample
from markov_gui.core.play.authorship import AuthorshipClassifier
from markov_gui.core.play.endings import ending
from markov_gui.core.play.game import ROUNDS, deal
from markov_gui.core.play.next_words import next_words
from markov_gui.core.text.corpus import Corpus, Text

_NOTE = 15_000


def run(options: argparse.Namespace, report: Report) -> None:
    books = inputs.books(options)
    authors(books, report)
    many_texts(report)
    hits(books, report)
    offers_by_size(options, report)
    sentences(books, report)


def _split(book: Text, tenth: int = 9) -> tuple[Text, str]:
    """Nine tenths to learn from, and one that is unseen."""
    start, end = (len(book.content) * n // 10 for n in (tenth, tenth + 1))
    return Text(book.title, book.content[:start] + book.content[end:]), book.content[start:end]


def authors(books: list[Text], report: Report) -> None:
    """A short book's tenth holds few separate passages, so the mean of all ten is the steadier figure."""
    headings = ("Text", "Learnt from", "Right in the last tenth", "In each tenth in turn")
    report.table("Who do I sound like, 200 unseen passages of 300 characters a tenth", *headings)
    tenths = [_shares_right([_split(book, tenth) for book in books]) for tenth in range(10)]
    for book, shares in zip(books, zip(*tenths, strict=True), strict=True):
        size = len(_split(book)[0].content)
        report.row(book.title, f"{size // 1000:,} KB", f"{shares[-1]:.1%}", f"{mean(shares):.1%}")


def _shares_right(parts: list[tuple[Text, str]]) -> list[float]:
    classifier, rng, shares = AuthorshipClassifier([seen for seen, _ in parts]), random.Random(1), []
    for seen, unseen in parts:
        starts = [rng.randrange(len(unseen) - 300) for _ in range(200)]
        shares.append(mean(classifier.rank(unseen[at : at + 300])[0].title == seen.title for at in starts))
    return shares


def many_texts(report: Report) -> None:
    headings = ("Texts", "Ready", "Longest wait for progress", "An answer", "Peak memory")
    report.table("Who do I sound like, among texts of 15 KB", *headings)
    for count in (10, 100, 1000):
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            report.row(f"{count:,}", *fresh.submit(_among, count).result())


def _among(count: int) -> tuple[str, ...]:
    """Run in a process of its own, so that the peak memory is this job's."""
    source = "".join(sample(name).read().content for name in ("bible", "iliad", "federalist", "dumas"))
    step = (len(source) - _NOTE) // count
    texts = [Text(str(n), source[n * step : n * step + _NOTE]) for n in range(count)]
    ticks = [time.perf_counter()]
    classifier = AuthorshipClassifier(texts, lambda _: ticks.append(time.perf_counter()))
    ticks.append(time.perf_counter())
    wait = max(later - earlier for earlier, later in pairwise(ticks))
    answer = seconds(partial(classifier.rank, sample("twain").read().content[5000:5300]))
    return *map(duration, (ticks[-1] - ticks[0], wait, answer)), f"{peak_megabytes(os.getpid()):.0f} MB"


def hits(books: list[Text], report: Report) -> None:
    headings = ("Writing", "Its own book: first", "Among nine", "The next book: first", "Among nine")
    report.table("Write along: the true next word, at 500 unseen places", *headings)
    parts = list(map(_split, books))
    for (seen, unseen), (other, _) in pairwise([*parts, parts[0]]):
        words = random.Random(1).sample(list(re.finditer(r"(?<=\s)[^\W\d_]+(?=[\s,.])", unseen)), 500)
        shares = []
        for corpus in (Corpus((seen,)), Corpus((other,))):
            found = [(word[0].lower(), next_words(corpus, (1,), unseen[: word.start()])) for word in words]
            shares += [
                sum(true in [offer.word.lower() for offer in offers[:top]] for true, offers in found) / 500
                for top in (1, 9)
            ]
        report.row(seen.title, *(f"{share:.1%}" for share in shares))


def offers_by_size(options: argparse.Namespace, report: Report) -> None:
    report.table("Write along, by size", "Text", "First offer", "Next offer")
    for name, text in inputs.by_size(options).items():
        ask = partial(next_words, Corpus.of(text), (1,))
        report.row(name, *(duration(seconds(partial(ask, before), 1)) for before in ("of the ", "and ")))


def sentences(books: list[Text], report: Report) -> None:
    report.table(
        "Real or machine, and Finish the sentence", "Text", "First round", "A later one", "An ending"
    )
    for book in books:
        corpus = Corpus.of(book.content)
        first, *later = (seconds(partial(deal, corpus, seed), 1) for seed in range(ROUNDS))
        endings = (seconds(partial(ending, corpus, (1,), "I woke up and", seed), 1) for seed in range(9))
        report.row(book.title, *map(duration, (first, median(later), median(endings))))
