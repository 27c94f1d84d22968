"""What is commoner here than elsewhere: typical words and phrases, or the collocates of a search."""

from collections.abc import Callable, Sequence
from typing import Any

from markov_gui.core.concordance.association import SIGNIFICANT, Excess
from markov_gui.ui.widgets.notice import tooltip
from markov_gui.ui.widgets.table_model import ALIGNMENT, DISPLAY, LEFT, RIGHT, SHARE, TOOLTIP, LazyTable

ITEM, HERE, ELSEWHERE, RATIO, SCORE = range(5)
_LONGEST = 200
_FEWEST = 20
_MOST_TIMES = 1000
_TIPS = {
    RATIO: "How many times as often it is used here, for the same number of words.",
    SCORE: f"How sure the difference is. Chance alone gives more than {SIGNIFICANT} once in a hundred times.",
}


class ExcessModel(LazyTable):
    """Lists what chance is unlikely to explain or, where that is very little, the likeliest few."""

    def __init__(self) -> None:
        super().__init__(("Word", "Here", "Elsewhere", "As common", "Log-likelihood"))
        self.excess: Excess | None = None
        self.significant = 0
        self._spelling: Callable[[int], str] = str

    def show(self, excess: Excess, spelling: Callable[[int], str], headers: Sequence[str]) -> None:
        """`headers` are those of the first three columns."""
        self.excess, self._spelling = excess, spelling
        self.significant = int((excess.log_likelihoods > SIGNIFICANT).sum())
        self.reset(max(self.significant, min(len(excess), _FEWEST)), (*headers, *self.headers[RATIO:]))

    def clear(self) -> None:
        self.excess, self._spelling = None, str
        self.reset(0)

    def item(self, row: int) -> int:
        assert self.excess is not None
        return int(self.excess.items[row])

    def spelling(self, row: int) -> str:
        return self._spelling(self.item(row))[:_LONGEST]

    def caveat(self) -> str:
        if not self.rowCount():
            return "Nothing stands out."
        doubtful = self.significant < self.rowCount()
        return "There is little to go on, so some of these may be chance. " if doubtful else ""

    def cell(self, row: int, column: int, role: int) -> Any:
        excess = self.excess
        if role == ALIGNMENT:
            return RIGHT if column else LEFT
        if role == TOOLTIP and column in _TIPS:
            return tooltip(_TIPS[column])
        if excess is None:
            return None
        if role == SHARE and column == SCORE:
            return float(excess.log_likelihoods[row] / (excess.log_likelihoods[0] or 1))
        if role != DISPLAY:
            return None
        if column == ITEM:
            return self.spelling(row)
        if column == RATIO:
            return _times(excess.ratios[row]) if excess.elsewhere[row] else "only here"
        if column == SCORE:
            return f"{excess.log_likelihoods[row]:,.1f}"
        return f"{(excess.here if column == HERE else excess.elsewhere)[row]:,.0f}"


def _times(ratio: float) -> str:
    if ratio > _MOST_TIMES:
        return f"over {_MOST_TIMES:,}×"
    return f"{ratio:.1f}×" if ratio < 10 else f"{ratio:,.0f}×"
