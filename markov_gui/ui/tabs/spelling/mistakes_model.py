"""The mistakes of a text, one a row."""

from collections.abc import Sequence
from typing import Any

from markov_gui.core.spelling.excerpts import sentence_around
from markov_gui.core.spelling.mistakes import Mistake
from markov_gui.ui.widgets.marks import Layer
from markov_gui.ui.widgets.notice import tooltip
from markov_gui.ui.widgets.table_model import ALIGNMENT, DISPLAY, RIGHT, TOOLTIP, VOICE, LazyTable, percent

FIX, SURE, SENTENCE = range(3)
CONTEXT = VOICE + 1
"""The role of a row's sentence in three parts: before the word, the word, and after it."""
_LONGEST = 40


def shortened(word: str) -> str:
    word = " ".join(word.split())
    return word if len(word) <= _LONGEST else word[:_LONGEST] + "…"


def context_of(text: str, mistake: Mistake) -> tuple[str, str, str]:
    before, after = sentence_around(text, mistake, before=20)
    return before, shortened(mistake.word), after


class MistakesModel(LazyTable):
    def __init__(self) -> None:
        super().__init__(("Mistake", "Sure", "Sentence"))
        self._text = ""
        self._mistakes: Sequence[Mistake] | Layer[Mistake] = ()

    def show(self, text: str, mistakes: Sequence[Mistake] | Layer[Mistake]) -> None:
        """`text` is the one in which the mistakes were found."""
        self._text, self._mistakes = text, mistakes
        self.reset(len(mistakes))

    def cell(self, row: int, column: int, role: int) -> Any:
        mistake = self._mistakes[row]
        if role == ALIGNMENT and column == SURE:
            return RIGHT
        if role == CONTEXT:
            return context_of(self._text, mistake)
        if role == TOOLTIP:
            return tooltip(self.cell(row, SENTENCE, DISPLAY))
        if role != DISPLAY:
            return None
        if column == SENTENCE:
            return "".join(self.cell(row, column, CONTEXT))
        if not (fix := mistake.fix):
            return f"{shortened(mistake.word)} · Unknown word" if column == FIX else ""
        if column == FIX:
            return f"{shortened(mistake.word)} → {shortened(fix.text)}"
        return percent(min(fix.probability, 0.999))
