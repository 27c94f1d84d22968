"""Which unknown words may be mistakes, given the rest of the text."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import numpy as np

from markov_gui.core.progress import Progress
from markov_gui.core.spelling import names
from markov_gui.core.spelling.candidate_cache import CandidateCache, Candidates
from markov_gui.core.spelling.error_rate import ErrorRate, Rates
from markov_gui.core.spelling.sounds import LONGEST
from markov_gui.core.spelling.usage import UNSEEN, usage_of
from markov_gui.core.spelling.weights import logistic
from markov_gui.core.spelling.words import TextWords, headword, owner
from markov_gui.core.text.symbols import Mask

CONTEXT_SWAY = 2.0
"""The most that its neighbours add to a word's odds of being a mistake, or take from them."""
_EVIDENT = 2.5
"""The odds at which a word counts as half a misspelling towards the writer's rate of errors."""
_ESTABLISHED_WORD, _ESTABLISHED_NAME = 14.0, 15.5
"""With less surprisal than this, a name that is no known misspelling is right whatever it looks like."""
_ESTABLISHED_ODDS = 2.0
"""What is needed of such a word in small letters, which may be a name that has lost its capital."""
_BENEFIT = 3.0
"""What is added to the odds of a word in small letters: a flag costs less than a mistake that is missed."""
_MAYBE_A_NAME = 0.88
"""A word with a capital inside a sentence is no surer than this, unless it is a known misspelling."""
_EDITED = -3.2
"""A rate of known misspellings that only a printed book has."""
_TERM = 3
"""From this use on, a word that looks like no misspelling is one of the text's own terms."""
_NAME_USES = 3
"""What has a capital inside this many sentences is a name, whatever it looks like."""


class _Case(NamedTuple):
    place: int
    word: str
    needed: float
    misspelt: bool
    """Whether it is a known misspelling."""
    excused: bool
    """Whether there is any sign that it is a word. If not, it is flagged even with no likely fix."""
    quick: bool
    """Whether a quick search will do. A text with next to no known misspellings has no wild ones."""


@dataclass(frozen=True)
class Suspect:
    place: int
    candidates: Candidates
    margin: float
    """By how much its odds exceed those that a flag needs."""
    odds: float
    """The logarithm of the odds that it is wrong, in this text."""
    ceiling: float
    """The most that its probability of being wrong can be."""


class Detector:
    """Finds the suspects piece by piece, learning the text's names and how often its writer misspells."""

    def __init__(self, thorough: CandidateCache, quick: CandidateCache, mended: float) -> None:
        self._caches = thorough, quick
        self._names: set[str] = set()
        self._uses: Counter[str] = Counter()
        self._capitalised: Counter[str] = Counter()
        self._rate, self._known_rate = ErrorRate(mended), ErrorRate(mended)

    def suspects(
        self, words: TextWords, unknown: Mask, vouched: Mask, fresh: int, progress: Progress
    ) -> tuple[list[Suspect], Rates]:
        """The unknown words, from `fresh` on, that are mistakes or that their neighbours might show to be.
        Those that are `vouched` for are flagged only if they are probably wrong."""
        cases = list(self._cases(words, unknown, fresh))
        found = self._candidates(cases, progress)
        evidence = np.full(len(words), -np.inf, np.float32)
        uses = []
        for (n, word, needed, misspelt, *_), candidates in zip(cases, found, strict=True):
            self._uses[word] += 1
            uses.append(self._uses[word])
            capital = bool(words.capitals[n])
            # What comes again and again is dialect or jargon.
            if uses[-1] == 1 or (misspelt and not capital):
                evidence[n] = candidates.odds[capital] - needed - _EVIDENT
        rates = self._rate.read(words, logistic(evidence), fresh)

        places = [case.place for case in cases]
        columns = [
            column[places].tolist() for column in (rates.lately, rates.overall, words.capitals, vouched)
        ]
        suspects = []
        for case, candidates, use, lately, overall, capital, trusted in zip(
            cases, found, uses, *columns, strict=True
        ):
            n, word, needed, misspelt, excused, _ = case
            if capital and word in self._names:
                continue
            odds = candidates.odds[capital] - needed
            rate = max(lately, overall, -2)
            margin = odds + (rate + max(rate, 0) if capital else 1.5 * rate + _BENEFIT)
            odds += _prior(overall)
            inside = capital and needed >= names.MID_SENTENCE
            if trusted:
                margin = odds
            elif not (capital or excused or use >= _TERM):
                margin = inf
            if margin > -CONTEXT_SWAY:
                suspects.append(
                    Suspect(n, candidates, margin, odds, _MAYBE_A_NAME if inside and not misspelt else 1)
                )
            if inside:
                self._capitalised[word] += 1
                if margin < 0 or self._capitalised[word] == _NAME_USES:
                    self._names.add(word)
        return suspects, rates

    def _candidates(self, cases: list[_Case], progress: Progress) -> list[Candidates]:
        known = [
            cache.including((case.word for case in cases if case.quick == n), progress)
            for n, cache in enumerate(self._caches)
        ]
        return [known[case.quick][case.word] for case in cases]

    def _cases(self, words: TextWords, unknown: Mask, fresh: int) -> Iterator[_Case]:
        """The words that are worth a search for candidates, by the rate of known misspellings."""
        lexicon, places = self._caches[0].lexicon, np.flatnonzero(unknown[fresh:]) + fresh
        folded = [headword(owner(words.spellings[n]))[:LONGEST] for n in places.tolist()]
        usage, capitals = usage_of(folded), words.capitals[places]
        evidence = np.zeros(len(words), np.float32)
        evidence[places[usage.misspelt & ~capitals]] = 1
        rates = self._known_rate.read(words, evidence, fresh)
        lately, overall = rates.lately[places], rates.overall[places]
        established = usage.english < np.where(capitals, _ESTABLISHED_NAME, _ESTABLISHED_WORD)
        attested = (usage.english < UNSEEN) | usage.in_dictionary
        edited = (overall < _EDITED) & (lately < 0)
        columns = places, capitals, usage.misspelt, established, attested, edited
        rows = zip(folded, *(column.tolist() for column in columns), strict=True)
        for word, n, capital, misspelt, common, seen, quick in rows:
            owned = word[-1] == "s" and f"{word[:-1]}'s" in lexicon.numbers  # The counts have "todays" too.
            if misspelt or owned:
                common = seen = False
            if capital and (common or word in self._names):
                continue
            if (needed := names.odds_needed(words, n, lexicon)) != names.NEVER:
                built = not (capital or misspelt or owned) and names.is_built(word, lexicon)
                yield _Case(n, word, needed + _ESTABLISHED_ODDS * common, misspelt, seen or built, quick)


def _prior(rate: float) -> float:
    """A clean text has fewer misspellings, and each one that it seems to have is likelier to be meant."""
    return 1.0 + 1.9 * min(rate, 1.2)
