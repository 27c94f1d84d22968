"""The words of all the ticked texts, under one numbering."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from markov_gui.core.concordance.elisions import NONE, Elisions, elisions_of
from markov_gui.core.concordance.function_words import LANGUAGES, languages_of
from markov_gui.core.concordance.index import Index, index_of
from markov_gui.core.concordance.matching import Matching
from markov_gui.core.concordance.scanning import batches, each
from markov_gui.core.progress import Progress, in_stages, stage, unwatched
from markov_gui.core.text.corpus import Corpus, Memo, Text
from markov_gui.core.text.folding import fold, plain, unaccented
from markov_gui.core.text.numbering import SymbolTable
from markov_gui.core.text.symbols import Ints, Mask
from markov_gui.core.text.tokens import WORD_PARTS, tokens_of

RATE = 10_000
"""Rates are per this many words."""
_FUNCTIONAL_SHARE = 0.1
"""Running English is about half function words, and another language shares far fewer with it."""
_OPENING = 32
"""How much of a word is looked at to put it in order. A genome can be one word."""


@dataclass(frozen=True, eq=False)
class Tally:
    """One text's forms, and their uses as whole words. The index's forms come first, then the elisions'."""

    text: Text
    index: Index
    elisions: Elisions
    forms: list[str]
    counts: Ints
    size: int
    """The text's number of words. They are counted loosely, so that all rates can be compared."""

    def elided_forms(self, elisions: Ints) -> Ints:
        return np.add(self.elisions.words.ids.take(elisions), len(self.index.key_of_form), dtype=np.int64)


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Word n has the key `keys[n]`. Word 0 is the empty one, which stands beyond the ends of a text.

    What is only ever part of a word, such as the s of king's, has a number too, and a count of 0.
    """

    matching: Matching
    tallies: tuple[Tally, ...]
    keys: list[str]
    lexicon: SymbolTable
    word_of_form: tuple[Ints, ...]
    """For each text."""
    counts: Ints
    usual_forms: Ints
    """A row for each word: a text, and the form in it."""
    alphabetical: Ints
    ranks: Ints
    """Each word's place in the alphabet."""
    functional: Mask
    languages: tuple[str, ...]
    """For each text, the language whose function words it uses most, or "" if it uses hardly any."""
    size: int
    memo: Memo = field(default_factory=Memo, repr=False)

    def spelling(self, word: int) -> str:
        """The word as the texts usually write it."""
        text, form = self.usual_forms[word].tolist()
        spelling = self.tallies[text].forms[form]
        return spelling if self.matching is Matching.EXACT else plain(spelling)


def rate(count: int, words: int) -> float:
    return round(count * RATE / max(words, 1), 4)


def vocabulary_of(corpus: Corpus, matching: Matching, progress: Progress = unwatched) -> Vocabulary:
    """Also builds the indexes that a search needs, so that any query after this one is quick."""
    return corpus.memo.get((Vocabulary, matching), lambda: _build(corpus, matching, progress), progress)


def _build(corpus: Corpus, matching: Matching, progress: Progress) -> Vocabulary:
    parts = in_stages(corpus.texts, stage(progress, 0, 0.9), [len(text.content) for text in corpus.texts])
    tallies = tuple(_tally(text, matching, part) for text, part in parts)
    progress = stage(progress, 0.9, 0.9)
    lexicon = SymbolTable()
    word_of_form = tuple(_numbers(lexicon, tally, progress) for tally in tallies)
    keys = lexicon.words()
    form_counts = np.concatenate([tally.counts for tally in tallies])
    counts = np.bincount(np.concatenate(word_of_form), form_counts).astype(np.int64)
    alphabetical = _alphabetical(keys, progress)
    languages = each(lambda key: languages_of(fold(key[:_OPENING])), keys, progress)
    functional = np.zeros(len(keys), bool)
    spoken = []
    for tally, words in zip(tallies, word_of_form, strict=True):
        language, forms = _function_forms(languages.take(words), tally.counts)
        functional[words[forms]] = True
        spoken.append(language if tally.counts[forms].sum() > _FUNCTIONAL_SHARE * tally.size else "")
    return Vocabulary(
        matching=matching,
        tallies=tallies,
        keys=keys,
        lexicon=lexicon,
        word_of_form=word_of_form,
        counts=counts,
        usual_forms=_usual_forms(tallies, word_of_form, len(keys), progress),
        alphabetical=alphabetical,
        ranks=np.argsort(alphabetical).astype(np.uint32),
        functional=functional,
        languages=tuple(spoken),
        size=sum(tally.size for tally in tallies),
    )


def _tally(text: Text, matching: Matching, progress: Progress) -> Tally:
    index = index_of(text, matching, stage(progress, 0, 0.6))
    parts = tokens_of(text, WORD_PARTS, stage(progress, 0.6, 0.7))
    elisions = elisions_of(parts, stage(progress, 0.7, 1))
    size = len(parts) - int((elisions.lasts - elisions.firsts).sum())
    elisions = NONE if matching is Matching.EXACT else elisions
    ids, forms = index.tokens.ids, index.tokens.vocabulary
    counts = -np.bincount(ids.take(elisions.parts()), minlength=len(forms))
    for start in range(0, len(ids), 1 << 19):
        progress(1)
        counts += np.bincount(ids[start : start + (1 << 19)], minlength=len(forms))
    counts = np.append(counts, np.bincount(elisions.words.ids, minlength=1))
    return Tally(text, index, elisions, forms + elisions.words.forms, counts, size)


def _numbers(lexicon: SymbolTable, tally: Tally, progress: Progress) -> Ints:
    """The word of each form."""
    index = tally.index
    parts = np.concatenate([lexicon.number(list(batch)) for batch in batches(index.keys, progress)])
    elided = [
        lexicon.number([index.matching.key(form, index.dotless) for form in batch])
        for batch in batches(tally.elisions.words.forms, progress)
    ]
    return np.concatenate([parts.take(index.key_of_form), *elided])


def _usual_forms(
    tallies: Sequence[Tally], word_of_form: Sequence[Ints], size: int, progress: Progress
) -> Ints:
    usual, best = np.zeros((size, 2), np.int32), np.zeros(size, np.int64)
    for text, (tally, words) in enumerate(zip(tallies, word_of_form, strict=True)):
        votes = (16 * tally.counts + 1) * each(_vote, tally.forms, progress)  # A mere part has a say too.
        np.maximum.at(best, words, votes)
        winners = np.flatnonzero(votes == best[words])
        usual[words[winners], 0], usual[words[winners], 1] = text, winners
    return usual


def _vote(form: str) -> int:
    """Capitals often mark only a sentence's start or a heading, so with them a use counts for less."""
    opening = form[:_OPENING]
    return 16 if opening.islower() else 1 if opening.isupper() else 4


def _alphabetical(keys: list[str], progress: Progress) -> Ints:
    """The order of the words by their letters, then by accents and case. NumPy sorts without the GIL."""

    def collated(key: str) -> bytes:
        opening = key[:_OPENING]
        return f"{unaccented(fold(opening))}\1{opening}".encode("utf-8", "surrogatepass")

    parts = [np.array(list(map(collated, batch)), f"S{_OPENING}") for batch in batches(keys, progress)]
    return np.argsort(np.concatenate(parts), kind="stable")


def _function_forms(languages: Ints, counts: Ints) -> tuple[str, Mask]:
    """Only the function words of the text's main language: in English, "die" and "son" are not."""
    choices = [(name, languages & (1 << n) != 0) for n, name in enumerate(LANGUAGES)]
    return max(choices, key=lambda choice: counts[choice[1]].sum())
