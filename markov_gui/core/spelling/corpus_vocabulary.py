"""What the ticked texts teach the checker: more words, and which words go together."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from markov_gui.core.ngrams.counting import count_grams
from markov_gui.core.ngrams.kneser_ney import smooth
from markov_gui.core.progress import Progress, in_stages, unwatched
from markov_gui.core.spelling.context import CorpusModel, stream_of
from markov_gui.core.spelling.lexicon import NOTHING, english_lexicon, known_corrections
from markov_gui.core.spelling.lists import common_misspellings
from markov_gui.core.spelling.recognition import recognise
from markov_gui.core.spelling.words import TextWords, find_words, headword, owner
from markov_gui.core.text.characters import BREAK, PAUSE, STOP
from markov_gui.core.text.corpus import Corpus, whole_word_pieces
from markov_gui.core.text.symbols import Ints

_STRAY = 3
"""A known misspelling that the texts have no more often than this is a typo of theirs."""
_SLOPPY = 1 / 8000
"""Distinct known misspellings a character. A text with more, and over `_STRAY`, is no authority."""
_BOOK = 120_000
"""In characters. A longer text has had an editor."""
_OCCURRENCES = 15_000
"""The most that are kept of books. A book with more unknown words is in another language."""
_PIECE = 1 << 16

Occurrence = tuple[tuple[str, ...], str, str]
"""The two words before a word on its line, the word, and the next: "." for a mark, and "" for none."""


@dataclass(frozen=True)
class CorpusVocabulary:
    spellings: list[str]
    """Of the words that the English lexicon lacks, commonest first."""
    repeated: int
    """How many of them occur more than once."""
    model: CorpusModel | None
    occurrences: dict[Occurrence, bool]
    """Where those words stand, and whether in a book. The same word between the same neighbours does
    not vouch for itself: it shows that the text being checked is the one that is ticked."""


def occurrence_at(words: TextWords, n: int) -> Occurrence:
    before: tuple[str, ...] = ()
    while len(before) < min(n, 2) and not words.gaps[n - len(before)] & BREAK:
        before = (words.spellings[n - len(before) - 1], *before)
    gap = words.gaps[n + 1]
    after = "." if gap & (STOP | PAUSE) else "" if gap & BREAK else words.following(n)
    return before, words.spellings[n], after


def vocabulary_of(corpus: Corpus, progress: Progress = unwatched) -> CorpusVocabulary:
    return corpus.memo.get("spelling", lambda: _learn(corpus, progress), progress)


def _learn(corpus: Corpus, progress: Progress) -> CorpusVocabulary:
    uses: Counter[str] = Counter()
    occurrences: dict[Occurrence, bool] = {}

    def streams() -> Iterator[Ints]:
        for text, part in in_stages(corpus.texts, progress, [len(text.content) for text in corpus.texts]):
            own, book = Counter[str](), len(text.content) > _BOOK
            for piece in whole_word_pieces(text.content, part, _PIECE):
                words = find_words(piece)
                recognised = recognise(words, english_lexicon())
                for n in np.flatnonzero(recognised.unknown).tolist():
                    own[spelling := owner(words.spellings[n])] += 1
                    if not book or (
                        own[spelling] == 1 and spelling.islower() and len(occurrences) < _OCCURRENCES
                    ):
                        before, word, after = occurrence_at(words, n)
                        occurrences[before, word, ""] = book  # The lines may be wrapped anew.
                        occurrences.update({(before[cut:], word, after): book for cut in range(3)})
                yield stream_of(words, recognised.tokens).tokens
            uses.update(_vouched(own, len(text.content)))

    pairs = count_grams(streams(), 2, circular=True, progress=progress)
    total = int(pairs.counts[pairs.symbols_at(0) != NOTHING].sum())
    return CorpusVocabulary(
        *_trusted(uses), CorpusModel(smooth(pairs), total) if total else None, occurrences
    )


def _vouched(uses: Counter[str], length: int) -> dict[str, int]:
    """A text that is full of misspellings vouches only for the words that it uses again and again."""
    misspelt = np.count_nonzero(known_corrections([word for word in uses if word.islower()]))
    sloppy = misspelt > max(_STRAY, length * _SLOPPY)
    return {word: count for word, count in uses.items() if count > _STRAY or not sloppy}


def _trusted(uses: Counter[str]) -> tuple[list[str], int]:
    """A word that ever begins with a small letter is no name."""
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for spelling, count in uses.items():
        word = headword(spelling)
        counts[word] += count
        spellings[word] = max(
            spellings.get(word, ""), spelling.capitalize() if spelling.isupper() else spelling
        )
    listed = common_misspellings().corrections
    ranked = sorted(counts, key=counts.__getitem__, reverse=True)
    trusted = [
        word
        for word, correction in zip(ranked, known_corrections(ranked).tolist(), strict=True)
        if word not in listed and (correction == NOTHING or counts[word] > _STRAY)
    ]
    return [spellings[word] for word in trusted], sum(counts[word] > 1 for word in trusted)
