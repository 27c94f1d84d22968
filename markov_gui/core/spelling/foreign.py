"""Other languages: a whole text in one, or a phrase or a sentence within English."""

import re

import numpy as np

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.spelling.lexicon import NAME, NOTHING, english_lexicon, known_corrections, table, token
from markov_gui.core.spelling.recognition import NUMBER, Recognised, recognise
from markov_gui.core.spelling.usage import UNSEEN, usage_of
from markov_gui.core.spelling.words import TextWords, find_words, foreign_letters, headword
from markov_gui.core.text.characters import BREAK, LATIN, STOP, kinds
from markov_gui.core.text.symbols import Mask, code_points

_SAMPLES, _SAMPLE_LENGTH = 20, 1000
_FEWEST_WORDS = 8
_RAREST = np.arange(56, 153, 12)
"""By length, the greatest surprisal, in tenths of a nat, of a word that is good evidence of English."""
_LEAST_EVIDENCE = 0.42

_AS_A_SLIP = 13.5
"""The surprisal of a foreign word as a misspelling in English."""
_MOST_FOR, _MOST_AGAINST = 4.0, -5.0
_PHRASE = 8.5
"""The odds that a run of words needs. No two words can reach it."""
_ELIDED = re.compile(r"^(?:[cdjlmnst]|qu|dell|all|un)'")


def foreign_phrases(words: TextWords, recognised: Recognised) -> Mask:
    """The words of each run within a line that is far likelier in another language than in English."""
    places = np.flatnonzero(recognised.unknown)
    if not len(places):
        return np.zeros(len(words), bool)
    odds = table("foreignness").take(recognised.numbers, mode="clip") / 10
    spellings = [words.spellings[n] for n in places.tolist()]
    usage = usage_of([_ELIDED.sub("", headword(spelling)) for spelling in spellings])
    attested = np.minimum(usage.english, _AS_A_SLIP) - usage.foreign + 1
    odds[places] = np.where(usage.foreign < UNSEEN, attested.clip(min=0.5), -0.3)
    odds[places] += [2 * (not spelling.replace("’", "").isascii()) for spelling in spellings]
    odds[places[usage.misspelt]] -= 1.5
    odds = odds.clip(_MOST_AGAINST, _MOST_FOR)
    odds[words.capitals & (odds > 0)] /= 2  # A name is at home in any language.
    gaps = np.where(words.gaps & BREAK, -1000, np.where(words.gaps & STOP, -3, 0))
    ending, starting = _best_runs(odds, gaps[:-1]), _best_runs(odds[::-1], gaps[:0:-1])[::-1]
    within: Mask = (ending + starting - odds > _PHRASE) & (ending > -1) & (starting > -1)
    return within


def _best_runs(odds: Floats, gaps: Floats) -> Floats:
    """The greatest total of any run that ends with each word. A run also pays for the gaps inside it."""
    totals = np.cumsum(odds + gaps)
    best: Floats = totals - np.minimum.accumulate(totals - odds)
    return best


def plainly_foreign(text: str) -> bool:
    """True if most letters are of other scripts, or few words are English or known misspellings of it."""
    step = max(len(text) // _SAMPLES, _SAMPLE_LENGTH)
    sample = "".join(text[start : start + _SAMPLE_LENGTH] for start in range(0, len(text), step))
    letters = kinds(code_points(sample))
    if np.count_nonzero(foreign_letters(letters)) > 2 * np.count_nonzero(letters & LATIN):
        return True
    words, lexicon = find_words(sample), english_lexicon()
    found = recognise(words, lexicon)
    lengths = words.ends - words.starts
    # Other languages have many short words that happen to be rare English ones.
    usual = lexicon.surprisals[found.numbers].min(axis=1) < _RAREST[np.minimum(lengths, len(_RAREST) - 1)]
    evidence = np.where(usual, 1, 0.3)
    evidence[found.unknown] = (
        known_corrections([headword(words.spellings[n]) for n in np.flatnonzero(found.unknown)]) != NOTHING
    )
    names = (
        np.isin(found.tokens[:, 0], (NAME, token(NUMBER)))
        & (evidence < 1)
        & (words.capitals | ~found.unknown)
    )
    counted = ~names & ~words.literal & (lengths > 1) & (found.unknown | (found.numbers != NOTHING))
    return bool(np.count_nonzero(counted) >= _FEWEST_WORDS and evidence[counted].mean() < _LEAST_EVIDENCE)
