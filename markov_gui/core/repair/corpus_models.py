"""What Best guess learns from the ticked texts."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from markov_gui.core.language import Language, english
from markov_gui.core.language.tokens import casing, lowered, numbered, tokens
from markov_gui.core.language.word_index import WordIndex
from markov_gui.core.ngrams.counting import GramTable, count_grams
from markov_gui.core.ngrams.kneser_ney import KneserNey, model_of, smooth
from markov_gui.core.ngrams.mixture import fit_mixture
from markov_gui.core.progress import Progress, stage, unwatched
from markov_gui.core.repair.quick import QuickModel
from markov_gui.core.repair.typography import Typography, in_capitals, plain_text
from markov_gui.core.text.corpus import Corpus, whole_word_pieces
from markov_gui.core.text.numbering import SymbolTable
from markov_gui.core.text.symbols import Ints, code_points

_LONG_TEXT = 6_000_000
_WIDE_ALPHABET = 400
_USES_PER_GRAM = 100


@dataclass(frozen=True)
class CorpusModels:
    """Models of the ticked texts, beside those of a language in general."""

    letters: KneserNey
    backwards: KneserNey
    """Letters from right to left."""
    brief: KneserNey
    """Letters at an order so low that its counts are all large: the best model of DNA, say."""
    words: KneserNey
    vocabulary: dict[str, int]
    """Folded words, numbered from 1."""
    spellings: list[str]
    """How the word of each number is written, in lower case."""
    uses: Ints
    """How often the word of each number occurs."""
    casing: Ints
    """As `Language.casing`."""
    classes: KneserNey
    """The order of the language's coarse classes in the texts."""
    language: Language
    affinity: float
    """The share of the texts that the language predicts better than `brief` does."""
    typography: Typography
    capitals: bool
    """The texts are in capitals, and were learnt in lower case."""

    @cached_property
    def quick_alone(self) -> QuickModel:
        return QuickModel([self.letters])

    @cached_property
    def quick_with_language(self) -> QuickModel:
        return QuickModel([self.letters, self.language.letters])

    @cached_property
    def word_index(self) -> WordIndex:
        """Of `spellings`."""
        return WordIndex.of(self.spellings)

    @cached_property
    def length(self) -> int:
        """In words and marks."""
        return int(self.uses.sum())


def models_of(corpus: Corpus, progress: Progress = unwatched) -> CorpusModels:
    return corpus.memo.get("repair", lambda: learn(corpus, english(), progress), progress)


def learn(corpus: Corpus, language: Language, progress: Progress = unwatched) -> CorpusModels:
    excerpts = list(_excerpts(corpus))
    sample = plain_text("\n".join(excerpts))
    capitals = bool(in_capitals(sample))
    forms = SymbolTable()
    letters, written = [], []
    for piece in _plain_pieces(corpus, " " if " " in sample.strip() else "", stage(progress, 0, 0.2)):
        piece = piece.lower() if capitals else piece
        letters.append(code_points(piece))
        # A piece of nothing but white space has no words, and is given one that no message holds.
        written.append(forms.number(tokens(piece) or ["\t"]))
    folded, with_capital = lowered(forms.words())
    spellings = {"": ""} | dict(zip(folded, map(str.lower, forms.words()), strict=True))
    vocabulary = {word: number for number, word in enumerate(spellings) if number}
    of_form = numbered(vocabulary, folded).astype(np.uint32)

    width = 5 if len(set(sample)) > _WIDE_ALPHABET else 10
    table = count_grams(
        letters, width if corpus.size < _LONG_TEXT else width * 4 // 5, circular=True, progress=progress
    )
    forwards, brief = smooth(table, progress=stage(progress, 0.3, 0.6)), smooth(_well_counted(table))
    del table
    # The lesser models of a long text learn from an even sample of its pieces.
    stride = corpus.size // _LONG_TEXT + 1
    backwards = model_of(
        [piece[::-1] for piece in letters[::-stride]], [1] * (width * 4 // 5), stage(progress, 0.6, 0.8)
    )
    listed, some_forms = list(spellings), np.concatenate(written[::stride])
    some, some_raised = of_form.take(some_forms), with_capital.take(some_forms)
    classes = language.coarse.symbols(language.find(listed).take(some), some_raised)
    triples = count_grams(map(of_form.take, written), 3, circular=True, progress=progress)
    codes = code_points(sample.lower() if capitals else sample)
    surprisals = np.array([language.letters.read(codes).surprisals, brief.read(codes).surprisals])
    return CorpusModels(
        forwards,
        backwards,
        brief,
        smooth(triples, progress=stage(progress, 0.85, 0.95)),
        vocabulary,
        list(spellings.values()),
        np.concatenate([[0], triples.shortened(1).counts]),
        casing(listed, some, some_raised),
        model_of([classes], [1] * 4, stage(progress, 0.95, 1)),
        language,
        float(fit_mixture(surprisals, np.ones(2))[0]),
        Typography(excerpts),
        capitals,
    )


def _plain_pieces(corpus: Corpus, seam: str, progress: Progress) -> Iterator[str]:
    done = 0
    for text in corpus.texts:
        left = len(text.content)
        for piece in whole_word_pieces(text.content, size=1 << 15):
            progress((done := done + len(piece)) / corpus.size)
            left -= len(piece)
            yield plain_text(piece if left or piece[-1].isspace() else piece + seam)


def _excerpts(corpus: Corpus, count: int = 40, length: int = 500) -> Iterator[str]:
    """Passages spread evenly through the texts."""
    for text in corpus.texts:
        for start in range(0, len(text.content), max(length, corpus.size // count)):
            yield text.content[start : start + length]


def _well_counted(table: GramTable) -> GramTable:
    width = 1
    while width < min(5, table.width) and len(table.group_starts(width + 1)) * _USES_PER_GRAM < table.total:
        width += 1
    return table.shortened(width)
