"""Candidates for new words: one real word's start with another's end, or a walk on their letters."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

import numpy as np

from markov_gui.core.generate.forms.names.morphology import END, START, Morphology, letter_model
from markov_gui.core.language import english
from markov_gui.core.ngrams.kneser_ney import Floats, KneserNey
from markov_gui.core.text.symbols import Ints, code_points

_OVERLAPS = (0, 0, 0, 1, 2, 2, 3)
"""How many letters two words share where they are joined. With none, a stem takes another ending."""
_FEW = 5
"""With fewer words that begin as the user wishes, the list borrows some."""
_HEAD = 3
"""In a walk on two lists, one gives so many first letters and the other the rest."""
_CELLS = 60_000
"""Walks times letters of the alphabet in one batch, which bounds the work for a script such as Chinese."""
_RAREST = 0.03
"""A letter with less than this share of the likeliest one's odds is never drawn."""


@dataclass(frozen=True)
class Coinage:
    head: str
    tail: str

    @property
    def word(self) -> str:
        return self.head + self.tail


def splices(first: Morphology, second: Morphology, start: str, count: int, random: Random) -> list[Coinage]:
    """One of the two parts may be from a similar word, as often as those are like the list's."""
    heads = [[word for word in words if word.startswith(start)] for words in (first.own, first.similar)]
    if start and len(heads[0]) < _FEW:
        heads[0] += heads[1] or _english_words(start) or [start]
        heads[0] += [start] * (len(start) > 2) * (len(heads[0]) // 2)
    made = []
    for overlap in random.choices(_OVERLAPS, k=count):
        borrowed = random.random()
        lent_head = bool(heads[1]) and borrowed < first.likeness / 2
        word = random.choice(heads[lent_head])
        cut = random.randint(max(1, min(len(word), max(overlap, 2))), len(word)) if overlap else 0
        head = word[: max(len(start) + 1, cut or first.cuts.get(word.lower(), len(word)))]
        tails = _tails(second, lent=borrowed > 1 - second.likeness / 4)
        if some := tails.get(head[len(head) - overlap :].lower()):
            made.append(Coinage(head, random.choice(some)))
    return made


def _english_words(start: str) -> list[str]:
    """The common ones that begin so, with those letters in place of their own."""
    cased, lower = str.upper if len(start) > 1 and start.isupper() else str, start.lower()
    words = (word for word in english().common if len(word) > len(start) + 2 and word.startswith(lower))
    return [start + cased(word[len(start) :]) for word in words if word.isalpha()]


def _tails(morphology: Morphology, lent: bool) -> dict[str, list[str]]:
    """The ends of real words, under the letters that come before them. Under none are their endings."""

    def build() -> dict[str, list[str]]:
        tails = defaultdict(list)
        for word in morphology.similar[:2000] if lent else morphology.own:
            if (cut := morphology.cuts.get(word.lower())) is not None:
                tails[""].append(word[cut:])
            for cut in range(1, len(word) - 1):
                for overlap in range(1, min(cut, max(_OVERLAPS)) + 1):
                    tails[word[cut - overlap : cut].lower()].append(word[cut:])
        return dict(tails)

    return morphology.memo.get(("tails", lent), build)


def walks(
    lists: Sequence[Morphology], order: int, start: str, lengths: range, count: int, random: Random
) -> list[Coinage]:
    """Letters drawn from the lists' own models. All the words grow together, and letter 0 ends one."""
    alphabet = code_points(END + "".join(sorted({letter for one in lists for letter in "".join(one.own)})))
    count = min(count, max(100, _CELLS // len(alphabet)))
    models = [one.memo.get(order, partial(letter_model, one.own, order)) for one in lists]
    states = [model.start(count) for model in models]
    generator = np.random.default_rng(random.getrandbits(60))

    def read(symbols: Ints) -> None:
        states[:] = [model.step(state, symbols)[0] for model, state in zip(models, states, strict=True)]

    for symbol in code_points(END + START + start):
        read(np.full(count, symbol))
    growing, words = np.full(count, start, object), []
    for length in range(len(start), lengths.stop):
        speaking = 0 if length < _HEAD else -1
        odds = _odds(models[speaking], states[speaking], alphabet)
        odds *= odds > _RAREST * odds.max(axis=1, keepdims=True)
        odds[:, 0] *= length >= max(lengths.start, len(start) + 1)
        totals = odds.cumsum(axis=1)
        letters = (totals < generator.random((len(odds), 1)) * totals[:, -1:]).sum(axis=1)
        words += growing[letters == 0].tolist()
        if not (going := letters > 0).any():
            break
        symbols = alphabet.take(letters[going])
        growing = growing[going] + np.array([*map(chr, symbols.tolist())], object)
        states[:] = [state[:, going] for state in states]
        read(symbols)
    return [Coinage(word[:_HEAD], word[_HEAD:]) for word in words]


def _odds(model: KneserNey, states: Ints, alphabet: Ints) -> Floats:
    """Of each letter in each state. A state is known by its longest gram, which has the highest node."""
    _, firsts, which = np.unique(states.max(axis=0), return_index=True, return_inverse=True)
    _, surprisals = model.step(
        states[:, firsts].repeat(len(alphabet), axis=1), np.tile(alphabet, len(firsts))
    )
    odds: Floats = np.exp(-surprisals).reshape(len(firsts), -1)[which]
    return odds
