"""Finding the mistakes of a text, whole or as it arrives."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from markov_gui.core.progress import Pulse, unwatched
from markov_gui.core.spelling import names
from markov_gui.core.spelling.candidates import FEATURES, Finder, Shortlists
from markov_gui.core.spelling.context import Pairs, Stream, stream_of
from markov_gui.core.spelling.lexicon import CAPITAL, NOTHING, Floats, attested, english
from markov_gui.core.spelling.lists import Misspellings, common_misspellings
from markov_gui.core.spelling.mistakes import Kind, Mistake, Suggestion, without_overlaps
from markov_gui.core.spelling.ranking import (
    Weights,
    chance_of,
    guessed_symbols,
    in_company,
    setting_features,
    shares_of,
    strangeness,
)
from markov_gui.core.spelling.recognition import Recognised, recognise
from markov_gui.core.spelling.slips import Slips
from markov_gui.core.spelling.sounds import LONGEST
from markov_gui.core.spelling.ticked import Ticked
from markov_gui.core.spelling.words import Words, find_words, fold, line_pieces, owner
from markov_gui.core.symbols import Ints

SUGGESTIONS = 8
_LEAST_CHANCE = 1e-5
_OFFERED_WORDS = 4000
"""How many words of the ticked texts and of the user's dictionary may be suggested."""
_THEIR_RARITY = 115
_BATCH = 500
_REMEMBERED = 20_000
_OVERLAP = 200


class Checker:
    """Knows English, the ticked texts, the user's dictionary and the user's lists. For one thread at a time."""

    def __init__(
        self, ticked: Ticked | None = None, dictionary: Sequence[str] = (), lists: Misspellings | None = None
    ) -> None:
        self.lexicon = english()
        if extra := [*dictionary, *(ticked.spellings if ticked else ())]:
            offered = min(len(dictionary) + (ticked.repeated if ticked else 0), _OFFERED_WORDS)
            self.lexicon = self.lexicon.extended(extra, offered, _THEIR_RARITY)
        self.pairs: Pairs | None = ticked.pairs if ticked else None
        self.dictionary = frozenset(map(fold, dictionary))
        self.lists = Misspellings(common_misspellings().corrections | (lists.corrections if lists else {}))
        self._finder = Finder(self.lexicon)
        self._shortlists: dict[str, tuple[Ints, Floats]] = {}

    def check(self, text: str, pulse: Pulse = unwatched) -> list[Mistake]:
        return list(Reading(self).read(text, pulse))

    def shortlists(self, typed: list[str], pulse: Pulse) -> Shortlists:
        """Remembered, so that checking again after each key costs only the new words."""
        known = self._shortlists
        if len(known) > _REMEMBERED:
            known.clear()
        new = sorted(set(typed) - known.keys())
        for start in range(0, len(new), _BATCH):
            pulse(0)
            batch = new[start : start + _BATCH]
            found = self._finder.shortlists(batch, Weights.learnt().channel)
            known.update(zip(batch, zip(found.numbers, found.features, strict=True), strict=True))
        return Shortlists(*map(np.array, zip(*map(known.__getitem__, typed), strict=True)))


@dataclass(frozen=True)
class _Suspect:
    place: int
    word: str
    """Folded, without any possessive ending."""
    needed: float


class Reading:
    """One pass through a text. A line is judged by itself and by what came before it, never by what
    follows, so the answers are the same whether lines come one at a time or all at once."""

    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._lexicon = checker.lexicon
        self._offset = 0
        self._tail = ""
        self._curly = False
        self._names: set[str] = set()
        self._used = np.zeros(len(self._lexicon.words), bool)
        self._listed = np.zeros(len(self._lexicon.words), bool)
        self._listed[[self._lexicon.numbers.get(word, NOTHING) for word in checker.lists.openings]] = True

    def read(self, lines: str, pulse: Pulse = unwatched) -> Iterator[Mistake]:
        """The mistakes of the next whole lines, with offsets from the start of the text."""
        for piece in line_pieces(lines, pulse):
            content, seen = self._tail + piece, len(self._tail)
            words = find_words(content, self._curly)
            for mistake in self._mistakes(words, seen, pulse):
                if mistake.end > seen and fold(mistake.word) not in self._checker.dictionary:
                    yield replace(mistake, start=mistake.start - seen + self._offset)
            self._offset += len(piece)
            self._curly = self._curly or "’" in piece
            last = words.starts[-2:]
            self._tail = content[max(last[0] - 1, 0) :][-_OVERLAP:] if len(last) else "\n"

    def _mistakes(self, words: Words, seen: int, pulse: Pulse) -> list[Mistake]:
        recognised = recognise(words, self._lexicon)
        maybe_listed = np.flatnonzero(self._listed[recognised.numbers] & ~words.literal)
        listed = {
            mistake.start: mistake for mistake in self._checker.lists.find(words, maybe_listed.tolist())
        }
        suspects = list(self._suspects(words, recognised, seen))
        long = [s for s in suspects if len(s.word) > LONGEST]
        hopeless = [
            Mistake(*words.span(s.place, s.place), Kind.UNKNOWN, ()) for s in long if s.needed == names.ALWAYS
        ]
        suspects = [suspect for suspect in suspects if len(suspect.word) <= LONGEST]

        symbols, misspelt = recognised.symbols, list[Mistake]()
        if suspects:
            places, shortlists, odds = self._judged(words, suspects, pulse)
            alone = shortlists.scores(Weights.learnt().alone)
            symbols = guessed_symbols(self._lexicon, recognised, places, shortlists, alone)
        stream = stream_of(words, symbols)
        if suspects:
            scores = self._scores(words, recognised, stream, places, shortlists, alone)
            chances = shares_of(scores) * chance_of(odds + 2)[:, None]
            misspelt = list(self._suggesting(words, places, shortlists.numbers, chances))
        self._used[recognised.numbers] = True
        for mistake in misspelt:
            if mistake.start in listed:
                listed[mistake.start] = _followed_by(listed[mistake.start], mistake)
        slips = Slips(words, recognised, stream, self._lexicon, self._checker.pairs)
        return without_overlaps(chain(listed.values(), slips, misspelt, hopeless))

    def _suspects(self, words: Words, recognised: Recognised, seen: int) -> Iterator[_Suspect]:
        """The unknown words that may be mistakes. Names are noted on the way."""
        places = np.flatnonzero(recognised.unknown & (words.starts >= seen)).tolist()
        folded = [fold(owner(words.spellings[n])) for n in places]
        for n, word, meaning in zip(places, folded, attested(folded).tolist(), strict=True):
            if word in self._names and words.capitals[n]:
                continue
            needed = names.odds_needed(words, n, meaning, self._lexicon)
            if needed != names.NEVER:
                yield _Suspect(n, word, needed)
            if needed >= names.MID_SENTENCE and words.spellings[n][1:].islower() and words.capitals[n]:
                self._names.add(word)

    def _judged(
        self, words: Words, suspects: list[_Suspect], pulse: Pulse
    ) -> tuple[Ints, Shortlists, Floats]:
        """The places, the shortlists and the odds of those suspects that are mistakes."""
        weights, typed = Weights.learnt(), [suspect.word for suspect in suspects]
        places, needed = np.array([s.place for s in suspects]), np.array([s.needed for s in suspects])
        shortlists = self._checker.shortlists(typed, pulse)
        # A word with a capital is as likely to be a name as any other word.
        shortlists.features[words.capitals[places], :, FEATURES.index("name")] = 0
        alone = shortlists.scores(weights.alone)
        odds = strangeness(typed, alone) @ weights.mistaken
        best = shortlists.numbers[np.arange(len(typed)), alone.argmax(axis=1), 0]
        like_a_name = self._lexicon.flags[best] & CAPITAL > 0
        wrong = np.flatnonzero(odds + 2 * (like_a_name & (needed == names.MID_SENTENCE)) > needed)
        return places[wrong], shortlists[wrong], (odds - 2 * (needed != names.ALWAYS))[wrong]

    def _scores(
        self,
        words: Words,
        recognised: Recognised,
        stream: Stream,
        places: Ints,
        shortlists: Shortlists,
        alone: Floats,
    ) -> Floats:
        first_use = np.where(self._used, 0, len(words))
        np.minimum.at(first_use, recognised.numbers, np.arange(1, len(words) + 1))
        used = first_use[shortlists.numbers[..., 0]] <= places[:, None]
        around, weights = stream.around(places, places), Weights.learnt().running
        setting = setting_features(self._lexicon, around, shortlists.numbers, used, self._checker.pairs)
        running = shortlists.scores(weights) + setting @ weights[len(FEATURES) :]
        return np.where(in_company(words, recognised.unknown, places)[:, None], running, alone)

    def _suggesting(self, words: Words, places: Ints, numbers: Ints, chances: Floats) -> Iterator[Mistake]:
        order = np.argsort(-chances[:, :-1], axis=1, kind="stable")[:, :SUGGESTIONS]
        best = np.take_along_axis(numbers, order[..., None], axis=1).tolist()
        spelling = self._lexicon.spelling
        for n, row, odds in zip(
            places.tolist(), best, np.take_along_axis(chances, order, 1).tolist(), strict=True
        ):
            word, start = words.span(n, n)
            stem = owner(word)
            suggestions = []
            for (first, second), chance in zip(row, odds, strict=True):
                if first and (chance > _LEAST_CHANCE or not suggestions):
                    text = f"{spelling(first)} {spelling(second)}" if second else spelling(first)
                    ending = "" if "'" in text else word[len(stem) :]
                    suggestions.append(Suggestion(words.styled(start, stem, text) + ending, chance))
            yield Mistake(word, start, Kind.UNKNOWN, _distinct(suggestions, word))


def _distinct(suggestions: Iterable[Suggestion], word: str) -> tuple[Suggestion, ...]:
    distinct: dict[str, Suggestion] = {}
    for suggestion in suggestions:
        distinct.setdefault(suggestion.text, suggestion)
    return tuple(suggestion for text, suggestion in distinct.items() if text != word)[:SUGGESTIONS]


def _followed_by(listed: Mistake, guessed: Mistake) -> Mistake:
    """A list's corrections, then the checker's own, which share what chance is left."""
    if listed.word != guessed.word:
        return listed
    left = 1 - sum(chance for _, chance in listed.suggestions)
    others = (Suggestion(text, chance * left) for text, chance in guessed.suggestions)
    return replace(listed, suggestions=_distinct(chain(listed.suggestions, others), listed.word))
