"""Damaged passages, each with models of some text and a general English that lacks the passage's author."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markov_gui.core.language import Language
from markov_gui.core.repair.corpus_models import CorpusModels, learn
from markov_gui.core.repair.damage import hide
from markov_gui.core.text.corpus import Corpus
from markov_gui.core.textbook.message import Marks, Message
from tools.bundle import prose

FOLDS = (
    ("The Brontës", "Crane", "Mill", "Tolstoy"),
    ("Twain", "Chekhov", "Dostoevsky", "Webster"),
    ("Hawthorne", "Cooper", "Shakespeare"),
)
OTHER_LANGUAGES = ("problemI/Isample0[1-4].txt", "problemI/Itrain02-02.txt", "problemL/*", "problemM/*")
MARKS = Marks("\ue000", "\ue001")
PASSAGES = 400

_SENTENCE = re.compile(r"(?<=[.!?] )[A-Z].{25,160}?[.!?](?= )")


@dataclass(frozen=True)
class Case:
    models: CorpusModels
    message: Message
    lost: list[str]


def cases(languages: Sequence[Language]) -> Iterator[Case]:
    rng = random.Random(1)
    for authors, language in zip(FOLDS, languages, strict=True):
        books = {author: " ".join(prose.read(*prose.WORKS[author])) for author in authors}
        if authors == FOLDS[0]:
            books |= {
                name: " ".join(prose.read(name, encoding="latin-1"))[:700_000] for name in OTHER_LANGUAGES
            }
            books["DNA"] = _dna(rng)
        for n, (name, book) in enumerate(books.items()):
            # Every tenth stretch of 4,000 characters is held out.
            parts = [book[start : start + 4000] for start in range(0, len(book), 4000)]
            source, unseen = (
                "".join(p for n, p in enumerate(parts) if (n % 10 == 9) == held) for held in (0, 1)
            )
            other = list(books.values())[n - 1][:200_000]
            trials = [(source, unseen, 1.0), (source[:80_000], unseen, 0.5), (source[:6000], unseen, 0.15)]
            trials += [(source, source, 0.08), *[(other, unseen, 0.2)] * (name in authors)]
            for learnt, tested, share in trials:
                models = learn(Corpus.of(learnt), language)
                for _ in range(
                    int(PASSAGES * share / (4 if name == "DNA" else 1 if name in authors else 1.5))
                ):
                    yield Case(models, *_damaged(_passage(tested, rng), rng))


def _dna(rng: random.Random) -> str:
    """Letters that depend on the two before them."""
    odds: dict[str, list[float]] = defaultdict(lambda: [rng.random() ** 2 for _ in "acgt"])
    letters = ["a", "c"]
    for _ in range(200_000):
        letters += rng.choices("acgt", odds[letters[-2] + letters[-1]])
    return "".join(letters)


def _passage(text: str, rng: random.Random) -> str:
    """A sentence, a run of whole words, or characters cut at random; and now and then a page."""
    kind = rng.random()
    length = 1500 if kind < 0.015 else 120
    start = rng.randrange(len(text) - length)
    if kind > 0.7 and (sentence := _SENTENCE.search(text[start : start + 600])):
        return sentence[0]
    if 0.5 < kind < 0.7 and len(words := text[start : start + rng.randint(30, 140)].split()) > 5:
        return " ".join(words[1:-1])
    return text[start : start + length]


def _damaged(truth: str, rng: random.Random) -> tuple[Message, list[str]]:
    words = list(re.finditer(r"(?<= )[^\W\d]+(?=\W)", truth))
    if words and rng.random() < 0.17:
        start, end = rng.choice(words).span()
        if (kind := rng.random()) < 0.3:
            start, end = sorted(rng.sample(range(start, end + 1), 2))
        elif kind < 0.45:
            start = rng.randrange(start, end + 1)
            end = start + rng.randint(1, 4)
        return Message(truth[:start] + MARKS.stretch + truth[end:], MARKS), [truth[start:end]]
    damaged = hide(truth, rng.choice([0.1] * 4 + [0.15] * 5 + [0.3]), rng, MARKS.letter)
    if rng.random() < 0.1:
        run = rng.randint(2, 9)
        start = rng.randrange(len(truth) - run)
        damaged = truth[:start] + MARKS.letter * run + truth[start + run :]
    message = Message(damaged, MARKS)
    return message, [truth[offset] for offset in message.gaps]
