"""How often each word, or each phrase of so many words, is used in each text."""

from dataclasses import dataclass

import numpy as np

from markov_gui.core.concordance.query import is_unspaced_word
from markov_gui.core.concordance.running import running_words, sentence_openers
from markov_gui.core.concordance.vocabulary import Vocabulary
from markov_gui.core.errors import UserError
from markov_gui.core.ngrams.counting.sorting import run_starts, sorting_order, tally
from markov_gui.core.progress import Progress, in_stages, stage, unwatched
from markov_gui.core.text.symbols import Ints, Mask, ranges

LONGEST_PHRASE = 12
_BLOCK = 1 << 16


@dataclass(frozen=True, eq=False)
class Frequencies:
    """Every distinct phrase of `size` words, in alphabetical order. A phrase lies within one sentence.

    Phrase n has the entries `firsts[n]` up to `firsts[n + 1]`, one for each text that uses it. `columns`
    hold each entry's words, as their places in the alphabet, and last its text, packed `bits` to a digit.
    """

    vocabulary: Vocabulary
    size: int
    bits: int
    columns: list[Ints]
    entry_counts: Ints
    firsts: Ints
    counts: Ints
    """Of each phrase, in all the texts together."""
    repeated: Ints
    """The phrases that are used more than once, commonest first."""

    def words(self, phrases: Ints) -> Ints:
        """A row of word numbers for each phrase."""
        entries, alphabetical = self.firsts.take(phrases), self.vocabulary.alphabetical
        return np.column_stack([alphabetical.take(self._digits(n, entries)) for n in range(self.size)])

    def spellings(self, phrases: Ints) -> list[str]:
        """Each phrase as the texts usually write its words."""
        distinct, rows = np.unique(self.words(phrases), return_inverse=True)
        spelt = [self.vocabulary.spelling(word) for word in distinct.tolist()]
        words = np.array(spelt, object).take(rows.reshape(-1, self.size)).tolist()
        return list(map(phrase_of if any(map(is_unspaced_word, spelt)) else " ".join, words))

    def counts_by_text(self, phrases: Ints) -> Ints:
        """A row for each phrase."""
        firsts = self.firsts.take(phrases)
        rows, entries = ranges(firsts, self.firsts.take(phrases + 1) - firsts)
        counts = np.zeros((len(phrases), len(self.vocabulary.tallies)), np.int64)
        counts[rows, self._digits(self.size, entries)] = self.entry_counts.take(entries)
        return counts

    def counts_in(self, text: int) -> Ints:
        """Of each phrase."""
        if len(self.vocabulary.tallies) == 1 or not len(self.counts):
            return self.counts
        return np.add.reduceat(
            self.entry_counts * (self._digits(self.size, slice(None)) == text), self.firsts[:-1]
        )

    def is_functional(self, phrases: Ints) -> Mask:
        """Whether each is made of function words alone."""
        functional = self.vocabulary.functional.take(self.vocabulary.alphabetical)
        entries, found = self.firsts.take(phrases), np.ones(len(phrases), bool)
        for position in range(self.size):
            found &= functional.take(self._digits(position, entries))
        return found

    def commonest(self, hide_function_words: bool = False, least: int = 1) -> Ints:
        """The phrases that are used at least so often: by count, and then by the alphabet."""
        repeated = self.repeated[self.counts.take(self.repeated) >= least]
        phrases = repeated if least > 1 else np.concatenate([repeated, np.flatnonzero(self.counts == 1)])
        return phrases[~self.is_functional(phrases)] if hide_function_words else phrases

    def _digits(self, position: int, entries: Ints | slice) -> Ints:
        column, shift = _place(position, self.size, self.bits)
        digits: Ints = (self.columns[column][entries] >> shift) & ((1 << self.bits) - 1)
        return digits.view(np.int64)


def phrase_of(words: list[str]) -> str:
    """The words with spaces between them, unless they are of a script that has none."""
    unspaced = list(map(is_unspaced_word, words))
    return words[0] + "".join(
        " " * (not (unspaced[n] and unspaced[n + 1])) + word for n, word in enumerate(words[1:])
    )


def frequencies_of(vocabulary: Vocabulary, size: int, progress: Progress = unwatched) -> Frequencies:
    """The counts of single words are cached, and so are those of the latest size of phrase."""
    if not 1 <= size <= LONGEST_PHRASE:
        raise UserError(f"A phrase may have from 1 to {LONGEST_PHRASE} words.")
    slot = (Frequencies, size == 1)
    # The memo holds only arrays. With the vocabulary in them, a cycle would keep an unticked text alive.
    counted = vocabulary.memo.latest(slot, size, lambda: _count(vocabulary, size, progress), progress)
    return Frequencies(vocabulary, size, *counted)


def _place(position: int, size: int, bits: int) -> tuple[int, int]:
    """The column of a digit, and how far it is shifted. The digit at `size` is the text."""
    room = 64 // bits
    column, within = divmod(position, room)
    return column, bits * (min(room, size + 1 - column * room) - 1 - within)


def _count(
    vocabulary: Vocabulary, size: int, progress: Progress
) -> tuple[int, list[Ints], Ints, Ints, Ints, Ints]:
    """The fields of `Frequencies`, from `bits` on."""
    texts = len(vocabulary.tallies)
    bits = max(len(vocabulary.keys), texts).bit_length()
    widths = [_place(first, size, bits)[1] + bits for first in range(0, size + 1, 64 // bits)]
    room = sum(len(part.forms) if size == 1 else len(part.index.tokens) for part in vocabulary.tallies)
    columns: list[Ints] = [np.zeros(room, np.uint64) for _ in widths]
    filled = 0
    for text, part in in_stages(range(texts), stage(progress, 0, 0.5)):
        ranks, starts = _windows(vocabulary, text, size, part)
        for block in range(0, len(starts), _BLOCK):
            part(block / len(starts))
            places = starts[block : block + _BLOCK]
            for position in range(size):
                column, shift = _place(position, size, bits)
                columns[column][filled : filled + len(places)] |= np.left_shift(
                    ranks[position:].take(places), shift, dtype=np.uint64
                )
            columns[-1][filled : filled + len(places)] |= np.uint64(text)
            filled += len(places)
    weights = (
        np.concatenate([part.counts[part.counts > 0] for part in vocabulary.tallies]) if size == 1 else None
    )
    columns = [column[:filled] for column in columns]
    columns, counts = tally(columns, widths, weights if filled else None, stage(progress, 0.6, 0.9))
    progress(0.9)
    firsts = (
        np.flatnonzero(run_starts([*columns[:-1], columns[-1] >> bits]))
        if texts > 1
        else np.arange(len(counts))
    )
    totals = np.add.reduceat(counts, firsts) if len(firsts) < len(counts) else counts
    repeated, most = np.flatnonzero(totals > 1), int(totals.max(initial=1))
    order = sorting_order([(most - totals.take(repeated)).astype(np.uint64)], [most.bit_length()])
    return bits, columns, counts, np.append(firsts, len(counts)), totals, repeated.take(order)


def _windows(vocabulary: Vocabulary, text: int, size: int, progress: Progress) -> tuple[Ints, Ints]:
    """A row of words, as their places in the alphabet, and where the phrases begin in it.

    Single words are counted already, so for them the row has each form that is used, once.
    """
    counted = vocabulary.tallies[text]
    if size == 1:
        return vocabulary.ranks.take(vocabulary.word_of_form[text]), np.flatnonzero(counted.counts > 0)
    running = running_words(vocabulary, text, stage(progress, 0, 0.2))
    openers = running.places(sentence_openers(counted, stage(progress, 0.2, 0.2)))
    begins = np.ones(len(running.words), bool)
    for back in range(1, size):
        begins[openers[openers >= back] - back] = False
    begins[max(0, len(begins) - size + 1) :] = False
    return vocabulary.ranks.take(running.words), np.flatnonzero(begins)
