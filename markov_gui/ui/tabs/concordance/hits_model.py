"""The concordance lines: one row a hit."""

import unicodedata
from functools import partial
from typing import Any

from markov_gui.core.concordance.citations import citations_of
from markov_gui.core.concordance.hits import Hit, Hits
from markov_gui.ui.widgets.notice import tooltip
from markov_gui.ui.widgets.table_model import (
    ALIGNMENT,
    CENTRE,
    DISPLAY,
    LEFT,
    PAGE,
    RIGHT,
    TOOLTIP,
    LazyTable,
    PagedRows,
)

HEADERS = ("Index", "Before", "Hit", "After", "Text", "Where")
INDEX, BEFORE, MATCH, AFTER, TITLE, WHERE = range(6)
_ALIGNMENTS = (RIGHT, RIGHT, CENTRE, LEFT, LEFT, LEFT)
_LONGEST = 200
_REACH = 90


class HitsModel(LazyTable):
    """Lines are made a page at a time, as they come into view."""

    def __init__(self) -> None:
        super().__init__(HEADERS)
        self.hits: Hits | None = None
        self._lines: PagedRows[Hit] | None = None

    def show(self, hits: Hits | None) -> None:
        self.hits = hits
        self._lines = PagedRows(partial(hits.page, longest=_LONGEST, reach=_REACH)) if hits else None
        self.reset(len(hits) if hits else 0)

    def hit(self, row: int) -> Hit:
        assert self._lines is not None
        return self._lines[row]

    def first_matches(self) -> list[str]:
        """Enough of the matches to tell how wide their column should be."""
        return list({self.hit(row).match for row in range(min(self.rowCount(), PAGE))})

    def first_places(self) -> set[str]:
        return {self.cell(row, WHERE, DISPLAY) for row in range(min(self.rowCount(), PAGE))}

    def reads_leftwards(self) -> bool:
        """Whether the hits are in a script such as Hebrew, where what comes before is on the right."""
        return any(unicodedata.bidirectional(match[0]) in ("R", "AL") for match in self.first_matches())

    def cell(self, row: int, column: int, role: int) -> Any:
        if role == DISPLAY:
            hit = self.hit(row)
            if column == WHERE:
                return citations_of(hit.text).at(hit.start).brief
            return (str(hit.index), hit.left, hit.match, hit.right, hit.text.title)[column]
        if role == ALIGNMENT:
            return _ALIGNMENTS[column]
        if role == TOOLTIP:
            hit = self.hit(row)
            if column == INDEX:
                return tooltip("The word index: everything between spaces is a word, and the first is 0.")
            if column == WHERE:
                return tooltip(citations_of(hit.text).at(hit.start).full)
            return tooltip(hit.text.title if column == TITLE else hit.left + hit.match + hit.right)
        return None
