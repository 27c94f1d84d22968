"""Finding the mistakes of a text, whole or as it arrives."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.spelling.candidate_cache import CandidateCache
from markov_gui.core.spelling.code import CodeFinder
from markov_gui.core.spelling.confusions import Confusions
from markov_gui.core.spelling.context import stream_of
from markov_gui.core.spelling.conventions import Conventions
from markov_gui.core.spelling.corpus_vocabulary import CorpusVocabulary, occurrence_at
from markov_gui.core.spelling.divisions import Divisions
from markov_gui.core.spelling.error_rate import ErrorRate
from markov_gui.core.spelling.finding import QUICK, THOROUGH
from markov_gui.core.spelling.foreign import foreign_phrases
from markov_gui.core.spelling.lexicon import NOTHING, english_lexicon
from markov_gui.core.spelling.lists import Misspellings, common_misspellings
from markov_gui.core.spelling.mistakes import Mistake, Suggestion, distinct, without_overlaps
from markov_gui.core.spelling.ranking import HISTORY, ContextScorer, tokens_of
from markov_gui.core.spelling.recognition import Recognised, recognise, recognise_more
from markov_gui.core.spelling.suggesting import misspellings
from markov_gui.core.spelling.suspects import Detector
from markov_gui.core.spelling.words import PIECE, TextWords, find_words, headword, line_pieces, owner
from markov_gui.core.text.symbols import Ints, Mask

_OFFERED_WORDS = 4000
"""How many words of the ticked texts and of the user's dictionary may be suggested."""
_THEIR_SURPRISAL = 115
"""In tenths of a nat: they count as one word in 100,000."""
_DOUBT = 0.15
"""Another candidate with this probability casts doubt on the built-in list."""
_OVERLAP = 200
"""The most characters of one piece that are read again before the next."""


class Checker:
    """Knows English, the ticked texts, and the user's dictionary and lists. For one thread at a time."""

    def __init__(
        self,
        ticked: CorpusVocabulary | None = None,
        dictionary: Sequence[str] = (),
        lists: Misspellings | None = None,
    ) -> None:
        self.lexicon = english_lexicon()
        if extra := [*dictionary, *(ticked.spellings if ticked else ())]:
            offered = min(len(dictionary) + (ticked.repeated if ticked else 0), _OFFERED_WORDS)
            self.lexicon = self.lexicon.extended(extra, offered, _THEIR_SURPRISAL)
        self.corpus = ticked.model if ticked else None
        self.occurrences = ticked.occurrences if ticked else {}
        self.dictionary = frozenset(map(headword, dictionary))
        self.lists = Misspellings(common_misspellings().corrections | (lists.corrections if lists else {}))
        self.own_entries = frozenset(lists.corrections if lists else ())
        self.candidates = CandidateCache(self.lexicon, THOROUGH), CandidateCache(self.lexicon, QUICK)

    def check(self, text: str, progress: Progress = unwatched) -> list[Mistake]:
        return list(IncrementalCheck(self).read(text, progress))


class IncrementalCheck:
    """One pass through a text. A line is judged by itself and by what came before it, never by what
    follows, so the answers are the same whether lines come one at a time or all at once.

    Larger pieces are quicker, but hold the GIL for longer. With `any_language`, foreign phrases are
    checked as if they were English. For `mended`, see `ErrorRate`.
    """

    def __init__(
        self, checker: Checker, piece: int = PIECE, any_language: bool = False, mended: float = 0
    ) -> None:
        self._any_language = any_language
        self._code = CodeFinder()
        self._checker = checker
        self._lexicon = checker.lexicon
        self._piece = piece
        self._offset = 0
        self._tail = ""
        """The last two words, which are read again before the next piece."""
        self._curly = False
        self._detector = Detector(*checker.candidates, mended)
        self._confusion_rate = ErrorRate()
        self._history: Ints = np.empty(0, np.intp)
        self._listed = np.zeros(len(self._lexicon.words), bool)
        self._listed[[self._lexicon.numbers.get(word, NOTHING) for word in checker.lists.openings]] = True

    def read(self, lines: str, progress: Progress = unwatched) -> Iterator[Mistake]:
        """The mistakes of the next whole lines, with offsets from the start of the text."""
        for piece in line_pieces(lines, progress, self._piece):
            content, seen = self._tail + piece, len(self._tail)
            words = find_words(content, self._curly)
            words.literal[self._code.within_code(words, seen)] = True
            for mistake in self._mistakes(words, int(np.searchsorted(words.starts, seen)), progress):
                if mistake.end > seen and headword(mistake.word) not in self._checker.dictionary:
                    start = mistake.start - seen + self._offset
                    yield Mistake(mistake.word, start, mistake.kind, mistake.suggestions)
            self._offset += len(piece)
            self._curly = self._curly or "’" in piece
            self._tail = content[words.ends[-3] if len(words) > 2 else 0 :][-_OVERLAP:]

    def _mistakes(self, words: TextWords, fresh: int, progress: Progress) -> list[Mistake]:
        """The words before `fresh` have been judged already."""
        checker, (recognised, vouched) = self._checker, self._recognised(words)
        history = np.append(self._history, recognised.numbers[fresh:])
        self._history = history[-HISTORY - 2 :]
        suspects, rates = self._detector.suspects(words, recognised.unknown, vouched, fresh, progress)
        # Each word's neighbours are read as their likeliest words, right or wrong.
        tokens = recognised.tokens.copy()
        mended = np.zeros(len(words), np.intp)
        if likely := [suspect for suspect in suspects if suspect.margin > 0]:
            places, likeliest = [s.place for s in likely], np.array([s.candidates.likeliest for s in likely])
            tokens[places] = tokens_of(self._lexicon, likeliest)
            mended[places] = likeliest[:, 0] * (likeliest[:, 1] == NOTHING)
        scorer = ContextScorer(self._lexicon, stream_of(words, tokens), history, checker.corpus)
        misspelt = list(misspellings(words, recognised.unknown, suspects, scorer, progress))

        maybe_listed = np.flatnonzero(self._listed[recognised.numbers] & ~words.literal).tolist()
        guessed = {(mistake.start, mistake.word): mistake.suggestions for mistake in misspelt}
        listed = [
            _followed_by(mistake, guessed.get((mistake.start, mistake.word), ()), self._is_own(mistake))
            for mistake in checker.lists.find(words, maybe_listed)
        ]
        plain = recognised.numbers * ~(words.literal | recognised.unknown)
        conventions = Conventions(words, plain, self._lexicon, rates)
        confusions = Confusions(words, plain, mended, scorer, rates, self._confusion_rate, fresh)
        listed, misspelt = ([*map(confusions.reconsidered, some)] for some in (listed, misspelt))
        divisions = Divisions(words, recognised, scorer, rates)
        return without_overlaps(chain(listed, conventions, divisions, confusions, misspelt))

    def _is_own(self, listed: Mistake) -> bool:
        return headword(owner(listed.word)) in self._checker.own_entries

    def _recognised(self, words: TextWords) -> tuple[Recognised, Mask]:
        """Also which of the unknown words stand just so in a ticked book. Foreign ones become literal."""
        checker, recognised = self._checker, recognise(words, english_lexicon())
        if not self._any_language:
            words.literal[foreign := foreign_phrases(words, recognised)] = True
            recognised.unknown[foreign] = False
        vouched = np.zeros(len(words), bool)
        if self._lexicon is not english_lexicon():
            others = []
            for n in np.flatnonzero(recognised.unknown).tolist():
                book = checker.occurrences.get(occurrence_at(words, n))
                if book is None or headword(words.spellings[n]) in checker.dictionary:
                    others.append(n)
                vouched[n] = bool(book)
            recognise_more(recognised, words, np.array(others, np.intp), self._lexicon)
        return recognised, vouched


def _followed_by(listed: Mistake, guesses: Sequence[Suggestion], own: bool) -> Mistake:
    """A list's corrections, then the checker's own, which share what probability is left.

    The user's `own` lists are obeyed. The built-in one is less sure where the neighbours point elsewhere.
    """
    first = listed.suggestions[0].text
    if not own and guesses and (doubt := max(p * (text != first) for text, p in guesses)) > _DOUBT:
        listed = replace(listed, suggestions=(Suggestion(first, max(1 - doubt, 0.51)),))
    left = 1 - sum(probability for _, probability in listed.suggestions)
    others = (Suggestion(text, probability * left) for text, probability in guesses)
    return replace(listed, suggestions=distinct(chain(listed.suggestions, others), listed.word))
