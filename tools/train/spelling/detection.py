"""Fitting the models that tell a misspelling from a rare word, and from a name."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from markov_gui.core.library.samples import sample
from markov_gui.core.ngrams.loglinear import LogLinear
from markov_gui.core.spelling.detection import misspelling_features
from markov_gui.core.spelling.foreign import foreign_phrases
from markov_gui.core.spelling.lexicon import CAPITAL, UNSUGGESTED, Lexicon, english_lexicon
from markov_gui.core.spelling.names import NEVER, odds_needed
from markov_gui.core.spelling.recognition import recognise
from markov_gui.core.spelling.sounds import LONGEST
from markov_gui.core.spelling.words import find_words, headword, owner
from tools.bundle import prose
from tools.bundle.frequencies import pronunciations
from tools.bundle.spelling import lists
from tools.bundle.spelling.lists import Pair
from tools.bundle.spelling.vocabulary import recent_words
from tools.train.loglinear import fit
from tools.train.spelling.inventing import Speller
from tools.train.spelling.ranking import RankingTrainer

_AUTHORS = ("The Brontës", "Burroughs", "Cooper", "Crane", "Hawthorne", "Irving", "Twain", "Tolstoy")
_CASES = 2500
_FAMOUS = 1500


def not_a_rare_word(trainer: RankingTrainer, alone: LogLinear, sets: Mapping[str, list[Pair]]) -> LogLinear:
    """Against the dialect, old spellings and jargon of printed books, and against today's words."""
    random, lexicon = trainer.random, trainer.finder.lexicon
    recent = [word for word, shown in recent_words().items() if shown.isalpha() and shown.islower()]
    right = random.sample(_printed()[0], _CASES) + recent
    uncapitalised = [name for name in _famous(lexicon)[:250] if len(name) > 4]
    return _fitted(trainer, alone, _misspellings(sets) + uncapitalised, right)


def not_a_name(
    trainer: RankingTrainer, alone: LogLinear, sets: Mapping[str, list[Pair]], speller: Speller
) -> LogLinear:
    """Misspelt words and famous names, against the names of books and of the pronouncing dictionary."""
    random, lexicon = trainer.random, trainer.finder.lexicon
    famous = _famous(lexicon)
    slips = [random.choice((speller.slip, speller.by_ear))(name) for name in famous if len(name) > 5]
    known = frozenset(famous)
    slips += [wrong for wrong, right in lists.codespell_pairs() if right in known][::4]
    listed = [word for word in pronunciations() if word.isalpha() and word not in lexicon.numbers]
    right = random.sample(_printed()[1], _CASES) + random.sample(listed, _CASES // 2)
    wrong = _misspellings(sets) + [slip for slip in slips if slip not in lexicon.numbers]
    return _fitted(trainer, alone, wrong, right)


def _misspellings(sets: Mapping[str, list[Pair]]) -> list[str]:
    """Made-up ones count for less, since no count of real writing has seen them."""
    most = {"invented": 120, "roughened": 120, "common": 600}
    return [wrong for name, pairs in sets.items() for wrong, _ in pairs[: most.get(name)]]


def _famous(lexicon: Lexicon) -> list[str]:
    names = [w for w, n in lexicon.numbers.items() if lexicon.flags[n] & (CAPITAL | UNSUGGESTED) == CAPITAL]
    names.sort(key=lambda name: lexicon.surprisals[lexicon.numbers[name], 1])
    return list(filter(str.isalpha, names))[:_FAMOUS]


@cache
def _printed() -> tuple[list[str], list[str]]:
    """The unknown words of edited books: those in small letters, and those with a capital."""
    lexicon, found = english_lexicon(), (set[str](), set[str]())
    books = [book for author in _AUTHORS for book in prose.read(*prose.WORKS[author])]
    for book in (
        *books,
        *prose.modern_speeches(),
        *prose.read("shakespeare/*"),
        sample("bible").read().content,
    ):
        recognised = recognise(words := find_words(book), lexicon)
        for n in np.flatnonzero(recognised.unknown & ~foreign_phrases(words, recognised)).tolist():
            if odds_needed(words, n, lexicon) != NEVER:
                found[int(words.capitals[n])].add(headword(owner(words.spellings[n]))[:LONGEST])
    return sorted(found[0]), sorted(found[1] - found[0])


def _fitted(
    trainer: RankingTrainer, alone: LogLinear, wrong: Sequence[str], right: Sequence[str]
) -> LogLinear:
    """With its bias set as if the two kinds were equally common."""
    typed = [word[:LONGEST] for word in (*wrong, *right)]
    shortlists = trainer.shortlists(typed)
    features = misspelling_features(typed, shortlists, shortlists.scores(alone), trainer.finder.lexicon)
    rows = np.zeros((2 * len(typed), len(features)))
    rows[::2] = np.column_stack([*features.values()])
    truths = np.repeat([0, 1], [len(wrong), len(right)])
    weights = dict(fit(list(features), rows, np.full(len(typed), 2), truths, ridge=1).weights)
    weights["bias"] = round(weights["bias"] + float(np.log(len(right) / len(wrong))), 4)
    return LogLinear(weights)
