"""Measures of sentences, by plain rules that share nothing with the writer."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import mean

from rapidfuzz import process
from rapidfuzz.distance import LCSseq

_TITLE = r"(?<!\bMr\.)(?<!\bMrs\.)(?<!\bDr\.)(?<!\bSt\.)(?<!\bM\.)"
_END = re.compile(rf"(?:(?<=[.!?]){_TITLE}|(?<=[.!?][”\"’»]))\s+(?=[“\"‘«—-]*\s?[A-ZÀ-Ý])|\n\s*\n")
_SPEAKER = re.compile(r"(?m)^[A-Z][A-Z ]+\.\n")
_WORD = re.compile(r"\w+(?:['’]\w+)*")
USUAL = range(8, 31)
"""In words: the sentences that are rated."""


def sentences_of(content: str) -> list[str]:
    found = (" ".join(sentence.split()) for sentence in _END.split(_SPEAKER.sub("", content)))
    return [sentence for sentence in found if _WORD.search(sentence)]


def words_of(sentence: str) -> list[str]:
    return _WORD.findall(sentence.lower().replace("’", "'").replace("_", ""))


def usual(sentences: Iterable[str]) -> list[str]:
    return [sentence for sentence in sentences if len(words_of(sentence)) in USUAL]


@dataclass(frozen=True)
class Measures:
    nearest: float
    """The mean share of a sentence's words that lie, in order, in the one source sentence most like it."""
    near_copies: float
    """The share of sentences for which that is over 0.85."""
    whole: float
    """Of those of five words or more, the share that hold a whole source sentence of that length."""
    variety: float
    """The share of distinct runs of four words in 150 sentences."""
    usual_share: float
    mean_length: float


def measures(written: Sequence[str], source: str) -> Measures:
    codes: defaultdict[str, str] = defaultdict(
        lambda: chr(0x100 + len(codes) + 0x800 * (len(codes) > 0xD600))
    )

    def coded(sentence: str) -> str:
        return "".join(codes[word] for word in words_of(sentence))

    real, made = list(map(coded, sentences_of(source))), list(map(coded, written))
    rated = [sentence for sentence in made if len(sentence) in USUAL]
    shared = process.cdist(rated, real, scorer=LCSseq.similarity).max(axis=1)
    nearest = [words / len(sentence) for words, sentence in zip(shared.tolist(), rated, strict=True)]
    wholes, longer = set(real), [sentence for sentence in made if len(sentence) >= 5]
    holds = [
        any(own[start:end] in wholes for start in range(len(own)) for end in range(start + 5, len(own) + 1))
        for own in longer
    ]
    runs = [sentence[start : start + 4] for sentence in rated[:150] for start in range(len(sentence) - 3)]
    return Measures(
        mean(nearest),
        mean(share > 0.85 for share in nearest),
        mean(holds),
        len(set(runs)) / len(runs),
        len(rated) / len(made),
        mean(map(len, rated)),
    )
