"""Keyness: the words and phrases that a text uses more than the other texts, or general English, do."""

from dataclasses import dataclass

import numpy as np

from markov_gui.core.concordance.association import Excess, Floats, excess
from markov_gui.core.concordance.frequencies import Frequencies, frequencies_of
from markov_gui.core.concordance.scanning import batches
from markov_gui.core.concordance.vocabulary import Vocabulary, vocabulary_of
from markov_gui.core.errors import UserError
from markov_gui.core.progress import Progress, stage, unwatched
from markov_gui.core.text.corpus import Corpus, Text
from markov_gui.core.text.folding import fold
from markov_gui.core.text.symbols import Ints
from markov_gui.core.text.turns import spoken_by, turns_of

ENGLISH_WORDS = 10_000_000
"""General English is known by its probabilities, and counts as a text of this many words."""
_RAREST = 0.5 / ENGLISH_WORDS
_WEIGHED = 20_000
"""Against general English, only so many of the commonest are weighed, since each costs a look-up."""
_NAMED = 4
_POSSESSIVE = "'s"


@dataclass(frozen=True, eq=False)
class Typical:
    """The items of `excess` are phrases of `frequencies`."""

    frequencies: Frequencies
    excess: Excess
    title: str
    against: str
    estimated: bool = False
    """Whether the counts elsewhere are what a model expects."""


def typical(
    vocabulary: Vocabulary,
    text: int,
    size: int = 1,
    hide_function_words: bool = False,
    progress: Progress = unwatched,
    against_english: bool = False,
) -> Typical:
    """What one text uses more than the vocabulary's other texts do together, or than general English does."""
    frequencies = frequencies_of(vocabulary, size, stage(progress, 0, 0.7))
    here, titles = frequencies.counts_in(text), [tally.text.title for tally in vocabulary.tallies]
    phrases, total = _candidates(frequencies, here, hide_function_words), int(here.sum())
    progress(0.7)
    if against_english:
        phrases = np.sort(phrases.take(np.argsort(-here.take(phrases), kind="stable")[:_WEIGHED]))
        shares = _english_probabilities(vocabulary, frequencies.words(phrases), stage(progress, 0.7, 1))
        expected = np.maximum(shares, _RAREST) * ENGLISH_WORDS
        found = excess(phrases, here.take(phrases), expected, total, ENGLISH_WORDS)
        return Typical(frequencies, found, titles[text], "general English", estimated=True)
    elsewhere = frequencies.counts.take(phrases) - here.take(phrases)
    found = excess(phrases, here.take(phrases), elsewhere, total, int(frequencies.counts.sum()) - total)
    return Typical(frequencies, found, titles[text], _named(titles[:text] + titles[text + 1 :]))


def is_english(vocabulary: Vocabulary, text: int) -> bool:
    return vocabulary.languages[text] == "English"


def speaker_and_others(
    vocabulary: Vocabulary, text: int, name: str, progress: Progress = unwatched
) -> Vocabulary:
    """The vocabulary of two texts: what one speaker says in this one, and what all its other speakers say."""

    def build() -> Vocabulary:
        source = vocabulary.tallies[text].text
        others = [speaker for speaker in turns_of(source, progress).speakers if speaker != name]
        if not others:
            raise UserError(f"Only {name} speaks in {source.title}, so there is nobody to compare.")
        rest = Text("the other speakers", spoken_by(source, others, stage(progress, 0, 0.3)).content)
        pair = Corpus((spoken_by(source, [name], stage(progress, 0.3, 0.5)), rest))
        return vocabulary_of(pair, vocabulary.matching, stage(progress, 0.5, 1))

    return vocabulary.memo.latest("speaker", (text, name), build, progress)


def _named(titles: list[str]) -> str:
    return " and ".join(titles) if len(titles) <= _NAMED else f"{len(titles)} other texts"


def _candidates(frequencies: Frequencies, counts: Ints, hide_function_words: bool) -> Ints:
    """The words that the text uses, or the phrases that it uses more than once."""
    phrases = np.flatnonzero(counts > (frequencies.size > 1))
    return phrases[~frequencies.is_functional(phrases)] if hide_function_words else phrases


def _english_probabilities(vocabulary: Vocabulary, rows: Ints, progress: Progress) -> Floats:
    """Of each row of words: the first by its frequency today, and the others by the model of triples."""
    from markov_gui.core.language import english

    language = english()
    distinct, places = np.unique(rows, return_inverse=True)
    places = places.reshape(rows.shape)
    keys = [fold(vocabulary.keys[word]) for word in distinct.tolist()]
    # The language's models read a closing 's as a word of its own.
    possessive = np.array([key.endswith(_POSSESSIVE) for key in keys], bool)
    stems = [key.removesuffix(_POSSESSIVE) for key in keys]
    numbers = np.concatenate(
        [np.zeros(0, np.int64), *map(language.find, batches(stems, stage(progress, 0, 0.3)))]
    )
    endings = np.column_stack([numbers[possessive], language.find([_POSSESSIVE]).repeat(possessive.sum())])
    extra = np.zeros(len(keys))
    if len(endings):
        extra[possessive] = language.word_model.read_rows(endings)[:, 1]
    symbols = numbers.take(places)
    surprisals = language.surprisals.take(symbols[:, 0]).astype(float) + extra.take(places).sum(1)
    if rows.shape[1] > 1 and len(rows):
        progress(0.5)
        surprisals += language.word_model.read_rows(symbols)[:, 1:].sum(1)
    probabilities: Floats = np.exp(-surprisals) * symbols.all(1)
    return probabilities
