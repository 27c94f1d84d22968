"""The likeliest readings of a whole message, where they differ."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from markov_gui.core.text.symbols import visible
from markov_gui.core.textbook.hypotheses import Alternative, Restoration
from markov_gui.ui.widgets.notice import tooltip
from markov_gui.ui.widgets.table_model import DISPLAY, SHARE, TOOLTIP, LazyTable

SHARE_COLUMN = 0
_AROUND = 16


class ReadingsModel(LazyTable):
    """The reading on show and the next likeliest. Their shares are of these alone, and add up to 100%."""

    def __init__(self) -> None:
        super().__init__(("Share", "Where it differs"))
        self.readings: Sequence[Alternative] = ()
        self._rows_shown: list[tuple[int, str]] = []

    def show(self, restoration: Restoration | None) -> None:
        self.readings, self._rows_shown = (), []
        if restoration and restoration.readings:
            self.readings = [Alternative({}, 1), *restoration.readings]
            disputed = {
                gap: restoration.fillings[gap] for reading in self.readings for gap in reading.changes
            }
            texts = [_places(restoration, reading.changes or disputed) for reading in self.readings]
            texts[0] = f"✓ {texts[0]}"
            self._rows_shown = list(
                zip(_percents([reading.odds for reading in self.readings]), texts, strict=True)
            )
        self.reset(len(self._rows_shown))

    def cell(self, row: int, column: int, role: int) -> Any:
        share, text = self._rows_shown[row]
        if role == DISPLAY:
            return text if column else f"{share}%" if share else "<1%"
        if role == SHARE and column == SHARE_COLUMN:
            return share / 100
        if role == TOOLTIP:
            return tooltip(f"{text}\n\n{'Click to choose this reading.' if row else 'The reading on show.'}")
        return None


def _percents(odds: Sequence[float]) -> list[int]:
    """Whole numbers that add up to 100, by the largest remainders."""
    exact = [100 * part / sum(odds) for part in odds]
    raised = sorted(range(len(exact)), key=lambda n: -(exact[n] % 1))[: 100 - sum(map(int, exact))]
    return [int(part) + (n in raised) for n, part in enumerate(exact)]


def _places(restoration: Restoration, fillings: Mapping[int, str]) -> str:
    """Each of these in brackets among the words beside it, which are given once if they are close."""
    text, pieces, done = restoration.text, [], 0
    for gap in sorted(fillings):
        start = restoration.starts[gap]
        pieces += [
            text[done:start],
            f"[{visible(fillings[gap]) if fillings[gap].isspace() else fillings[gap]}]",
        ]
        done = start + len(restoration.fillings[gap])
    pieces.append(text[done:])
    for n in range(0, len(pieces), 2):
        piece = pieces[n]
        head = re.sub(r"(?<=.)\s\S*$", "", piece[:_AROUND]) if n else ""
        tail = re.sub(r"^\S*\s(?=.)", "", piece[-_AROUND:]) if n < len(pieces) - 1 else ""
        if len(piece) > len(head + tail) + _AROUND // 2:
            pieces[n] = f"{head} … {tail}"
    return " ".join("".join(pieces).split())
