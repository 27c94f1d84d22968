"""How a list's words are built: their letter models, and where they part into a stem and an ending."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import permutations
from math import log

import numpy as np

from markov_gui.core.language import english
from markov_gui.core.ngrams.kneser_ney import Floats, KneserNey, model_of
from markov_gui.core.ngrams.mixture import fit_mixture
from markov_gui.core.text.corpus import Memo
from markov_gui.core.text.symbols import Ints, code_points

START, END = "\x02", "\x03"
ORDER = 4
"""Letters of memory. Kneser-Ney falls back on fewer where a list is too short for so many."""

_LONG_ENDING = 4
_VARIETY = 3
"""An ending follows at least this many different letters."""


@dataclass(frozen=True, eq=False)
class Morphology:
    own: Sequence[str]
    similar: Sequence[str]
    """Words of the gazetteer that are spelt like the list's own."""
    memo: Memo = field(default_factory=Memo, repr=False)

    @cached_property
    def known(self) -> set[str]:
        """All the real words, in lower case, as everything below has them."""
        return {word.lower() for word in (*self.own, *self.similar)}

    @cached_property
    def heads(self) -> Counter[str]:
        """How many words begin with each run of letters."""
        return Counter(word[:cut] for word in self.known for cut in range(1, len(word) + 1))

    @cached_property
    def tails(self) -> Counter[str]:
        return Counter(word[cut:] for word in self.known for cut in range(len(word)))

    @cached_property
    def successors(self) -> Counter[str]:
        """How many different letters follow each head. Zellig Harris found morphemes by this variety."""
        return Counter(head[:-1] for head in self.heads)

    @cached_property
    def predecessors(self) -> Counter[str]:
        return Counter(tail[1:] for tail in self.tails)

    @cached_property
    def cuts(self) -> dict[str, int]:
        """Where each word's ending begins, if it has one."""
        cuts = {}
        for word in self.known:
            best = 0.0
            for cut in range(3, len(word) - 1):
                stem, ending = word[:cut], word[cut:]
                variety, compound = self.predecessors[ending], is_everyday(stem)
                if variety >= _VARIETY or (compound and is_everyday(ending)):
                    merit = log(1 + variety * self.successors[stem]) * min(len(ending), _LONG_ENDING)
                    if merit + compound > best:
                        best, cuts[word] = merit + compound, cut
        return cuts

    @cached_property
    def stems(self) -> dict[str, list[str]]:
        """Each with the endings that it takes."""
        stems = defaultdict(list)
        for word, cut in self.cuts.items():
            stems[word[:cut]].append(word[cut:])
        return dict(stems)

    @cached_property
    def endings(self) -> Counter[str]:
        return Counter(word[cut:] for word, cut in self.cuts.items())

    @cached_property
    def alternations(self) -> Counter[tuple[str, str]]:
        """How many stems take both of two endings."""
        return Counter(pair for endings in self.stems.values() for pair in permutations(endings, 2))

    @cached_property
    def likeness(self) -> float:
        """The weight of the similar words' model, in the mixture that best predicts a third of the list."""
        held = [word.lower() for word in self.own[::3]]
        rest = [word.lower() for n, word in enumerate(self.own) if n % 3]
        others = sorted({word.lower() for word in self.similar}.difference(held))
        if not (rest and others):
            return 0
        surprisals = np.array([read(letter_model(words, ORDER), held) for words in (rest, others)])
        return float(fit_mixture(surprisals, np.ones(2))[1])

    def model(self, wide: bool, backwards: bool = False) -> KneserNey:
        """Of the list's own words or, if `wide`, of all that are known."""
        wide = wide and bool(self.similar)

        def build() -> KneserNey:
            words = sorted(self.known) if wide else [word.lower() for word in self.own]
            return letter_model([word[::-1] for word in words] if backwards else words, ORDER)

        return self.memo.get((wide, backwards), build)


def is_everyday(part: str) -> bool:
    return len(part) > 2 and part in english().common


def letter_model(words: Sequence[str], order: int) -> KneserNey:
    return model_of([_padded(words)], [1] * (order + 1))


def read(model: KneserNey, words: Sequence[str]) -> Floats:
    """The surprisal of each letter of each word, and of its end."""
    symbols = _padded(words)
    return model.read(symbols).surprisals.compress(symbols != ord(START))


def _padded(words: Sequence[str]) -> Ints:
    return code_points("".join(f"{START}{word}{END}" for word in words))
