"""Shannon's ladder: what the same texts write at rising orders, by letters and by words."""

import random
from dataclasses import dataclass

from markov_gui.core import limits
from markov_gui.core.ngrams.counting import GramTable
from markov_gui.core.progress import Progress, stage, unwatched
from markov_gui.core.text.corpus import Corpus
from markov_gui.core.textbook.units import LETTERS, Units, counted

_CHARACTERS = 220
"""Of each passage, roughly."""
_Model = tuple[GramTable, Units]


@dataclass(frozen=True)
class Rung:
    order: int
    letters: str
    words: str


@dataclass(frozen=True)
class Ladder:
    """A circular table answers for every lower order too, so one of each kind serves all the rungs."""

    letters: _Model
    words: _Model

    def rungs(self, seed: int) -> list[Rung]:
        rng = random.Random(seed)
        return [
            Rung(order, _passage(*self.letters, order, rng), _passage(*self.words, order, rng))
            for order in range(self.letters[0].width)
        ]


def ladder_of(corpus: Corpus, progress: Progress = unwatched) -> Ladder:
    top = min(limits.WORD_ORDER, *(len(text.content) for text in corpus.texts))
    return Ladder(
        counted(corpus, top, False, stage(progress, 0, 0.4)),
        counted(corpus, top, True, stage(progress, 0.4, 1)),
    )


def _passage(table: GramTable, units: Units, order: int, rng: random.Random) -> str:
    """A walk from the start of any word, with each run of white space shown as one space."""
    symbols = [space for space in units.symbols(" ") if table.count([space])]
    size = 0
    while size < _CHARACTERS:
        symbol = table.draw(symbols[max(0, len(symbols) - order) :], rng.random())
        assert symbol is not None  # A circle has no dead end.
        symbols.append(symbol)
        size = len(units.prose(symbols)) if units is not LETTERS else size + 1
    return " ".join(units.prose(symbols).split())[: 2 * _CHARACTERS]  # One word may be very long.
