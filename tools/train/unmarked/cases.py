"""What the weights are fitted to: Tesseract's scans, and passages with simulated damage or none."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from rapidfuzz.distance import Levenshtein

from markov_gui.core.language import Language
from markov_gui.core.repair.corpus_models import learn
from markov_gui.core.repair.unmarked.channel import UsualConfusions, confusions_from
from markov_gui.core.repair.unmarked.vocabulary import Vocabularies, word_list
from markov_gui.core.text.corpus import Corpus
from tools.train.unmarked.errors import damaged
from tools.train.unmarked.scans import AUTHORS, NOT_ENGLISH, book, count_confusions, load_scans, unlearnt

_SIMULATED = 30
"""Passages for each book and each choice of ticked text."""
_NOTES = (
    "{Latin} {latin}", "({Latin} {latin}, {Rare}.)", "{C}. {latin}", "{latin}", "{rare}", "{rare}",
    "{Rare}", "{Rare}", "{Rare} and {Rare},", "Mr. {C}. {C}. {Rare}", "({Rare}, vol. ii., p. {n})", "{n} in.",
    "{d}", "({word})",
    "{word}-{word}", "{word}-{rare}", '"{Rare},"', "{word} ;", "{word}:—", "{word}, etc.,", "{RARE}.",
)  # fmt: skip
"""What a learned book has that a novel lacks."""


@dataclass(frozen=True)
class Case:
    """A message, in pages of the truth and what is written. `usual` knows nothing of its book's scans."""

    kind: str
    vocabularies: Vocabularies
    usual: UsualConfusions
    pages: list[tuple[str, str]]


def cases(language: Language) -> Iterator[Case]:
    rng, scans = random.Random(1), load_scans()
    for n, name in enumerate([*AUTHORS, *NOT_ENGLISH]):
        usual = confusions_from(count_confusions([scan for scan in scans if scan[0].book != name]))
        own = [(passage.text, scan) for passage, scan in scans if passage.book == name]
        learnt = book(name)[: unlearnt(name)]
        ticked = [learnt, learnt[:100_000]]
        ticked += [book(AUTHORS[(n + 3) % len(AUTHORS)])[:150_000]] * (name in AUTHORS)
        suffix = " (not English)" * (name not in AUTHORS)
        for trial, text in enumerate(ticked):
            vocabularies = Vocabularies(learn(Corpus.of(text), language))
            for page in own[trial :: len(ticked)]:
                for piece in _pieces(*page) if rng.random() < 0.12 else [page]:
                    yield Case("scan" + suffix, vocabularies, usual, [piece])
            for _ in range(_SIMULATED):
                kind, pages = _simulated(name, rng)
                yield Case(kind + suffix, vocabularies, usual, pages)


def _pieces(truth: str, scan: str) -> Iterator[tuple[str, str]]:
    """A page as several short messages, cut at spaces that the scan has too."""
    start = scan_start = 0
    for block in Levenshtein.editops(truth, scan).as_matching_blocks():
        space = truth.find(" ", block.a, block.a + block.size)
        if space > start + 200:
            scan_space = space - block.a + block.b
            yield truth[start:space], scan[scan_start:scan_space]
            start, scan_start = space + 1, scan_space + 1


def _simulated(name: str, rng: random.Random) -> tuple[str, list[tuple[str, str]]]:
    kind = rng.choices(
        ("clean", "worn type", "typed", "no spaces"), (28, 20, 6, 46 if name in AUTHORS else 12)
    )[0]
    lengths = (70, 240, 500) if kind == "no spaces" else (70, 240, 600, 1800)
    length = rng.choices(lengths, (3, 4, 2.5, 1.5)[: len(lengths)])[0]
    is_learned, truths = name in AUTHORS and rng.random() < 0.6, []
    for _ in range(2 if length > 1000 and kind == "clean" else 1):
        start = rng.randrange(unlearnt(name), len(book(name)) - length)
        words = book(name)[start : start + length].split()[1:-1]
        truths.append(" ".join(with_notes(words, rng) if is_learned else words))
    return kind, [damaged(truth, kind, rng) for truth in truths]


def with_notes(words: list[str], rng: random.Random) -> Iterator[str]:
    """With rare words, Latin names and references in place of some of the nouns, or what may be nouns."""
    rate = rng.uniform(0.1, 0.5)
    for before, word in zip(["", *words], words, strict=False):
        if before not in ("the", "a", "of", "in", "by", "and") or not word.isalpha() or rng.random() > rate:
            yield word
            continue
        latin, rare = (rng.choices(some, k=2) for some in _strange_words())
        yield rng.choice(_NOTES).format(
            Latin=latin[0].title(), latin=latin[1], Rare=rare[0].title(), rare=rare[1], RARE=rare[0].upper(),
            C=rng.choice("ABCEHJLMPTW"), n=rng.randint(10, 400), d=rng.randint(1, 9), word=word,
        )  # fmt: skip


@cache
def _strange_words() -> tuple[list[str], list[str]]:
    """Latin words, and English ones of every degree of rarity, with some that no list has."""
    latin = sorted(set(re.findall("[a-z]{6,}", book("Latin"))))
    listed = [word for word in word_list("English") if len(word) > 4 and word.isalpha()]
    unlisted = [word + ending for word in listed[8000:40_000:8] for ending in ("ish", "like", "s")]
    return latin, listed[15_000:60_000] + listed[60_000::8] + unlisted
