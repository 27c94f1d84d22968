"""Sorting words into classes by the company they keep, which gives something like parts of speech."""

import numpy as np

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.text.symbols import Ints

_ROUNDS = 16
_LEAST = 4


def word_classes(firsts: Ints, seconds: Ints, counts: Ints | Floats, words: list[str], count: int) -> Ints:
    """A class for each word, given the counts of their pairs. Word 0 is unknown and the rest are
    numbered commonest first. A word too rare to judge joins most words of its ending, or else class 0.

    Each round moves half of the words to the class whose neighbours, left and right, best predict theirs.
    """
    judged = int(np.count_nonzero(np.bincount(firsts, counts) >= _LEAST)) + 1
    classes = np.zeros(len(words), np.int64)
    classes[1:judged] = np.minimum(np.arange(1, judged), count - 1)
    random = np.random.default_rng(0)
    for _ in range(_ROUNDS):
        sides = []
        for own, other in ((firsts, seconds), (seconds, firsts)):
            cells = np.minimum(own, judged).astype(np.int64) * count + classes.take(other)
            sides.append(np.bincount(cells, counts, (judged + 1) * count).reshape(-1, count)[1:judged])
        company = np.hstack(sides).astype(np.float32)
        members = (classes[1:judged] == np.arange(1, count)[:, None]).astype(np.float32)
        centres = members @ company + 0.1
        best = (company @ np.log(centres / centres.sum(axis=1, keepdims=True)).T).argmax(axis=1) + 1
        np.copyto(classes[1:judged], best, where=random.random(judged - 1) < 0.5)
    _class_by_ending(classes, words, judged)
    return classes.astype(np.uint8)


def classes_in_any_order(firsts: Ints, seconds: Ints, counts: Floats, words: list[str], count: int) -> Ints:
    """As `word_classes`, for pairs whose commonest words are not the first."""
    order = np.concatenate([[0], 1 + np.argsort(-np.bincount(firsts, counts, len(words))[1:], kind="stable")])
    ranks = order.argsort()
    ranked = [words[number] for number in order]
    return word_classes(ranks.take(firsts), ranks.take(seconds), counts, ranked, count).take(ranks)


def _class_by_ending(classes: Ints, words: list[str], judged: int) -> None:
    votes: dict[str, list[int]] = {}
    for number in range(judged // 4, judged):
        votes.setdefault(words[number][-2:], []).append(int(classes[number]))
    tallies = {ending: np.bincount(members) for ending, members in votes.items() if len(members) >= 20}
    usual = {ending: tally.argmax() for ending, tally in tallies.items() if tally.max() > 0.2 * tally.sum()}
    classes[judged:] = [usual.get(word[-2:], 0) for word in words[judged:]]
