"""The k-grams, a row each."""

from functools import partial
from typing import Any

from markov_gui.core.text.symbols import visible
from markov_gui.core.textbook.kgrams import By, KGram, KGrams, Listing, grid_cells, grid_headers
from markov_gui.ui.widgets.table_model import ALIGNMENT, DISPLAY, LEFT, RIGHT, LazyTable, PagedRows, percent

_PAGE = 16
_PREVIEW = 8
_LONGEST = 200
"""Characters of a gram that are shown. A word can be as long as its text."""
_HEADERS = ["k-gram", "count", "choices", "what comes next"]
_Row = tuple[KGram, list[str]]
"""A k-gram, and its cells."""


class KGramModel(LazyTable):
    """With few distinct characters it is the textbook's grid; otherwise each row previews its followers.

    The last row holds the totals.
    """

    def __init__(self) -> None:
        super().__init__(_HEADERS)
        self.listing: Listing | None = None
        self.letters: tuple[str, ...] = ()
        """The characters or words that have columns of their own."""
        self._pages: PagedRows[_Row] | None = None

    def show(self, listing: Listing | None) -> None:
        self.listing = listing
        self._pages = PagedRows(partial(_page, listing), _PAGE) if listing else None
        self.letters = listing.kgrams.grid if listing else ()
        rows = len(listing.states) + 1 if listing and len(listing.states) else 0
        self.reset(rows, grid_headers(self.letters) if self.letters else _HEADERS)

    def is_total(self, row: int) -> bool:
        return row == self.rowCount() - 1

    def kgram(self, row: int) -> KGram:
        return self._row(row)[0]

    def sort_key(self, column: int) -> tuple[By, str]:
        if column < 2:
            return (By.GRAM, By.COUNT)[column], ""
        if not self.letters:
            return By.CHOICES, ""
        kind, letter = divmod(column - 2, len(self.letters))
        return (By.LETTER, By.PROBABILITY)[kind], self.letters[letter]

    def cell(self, row: int, column: int, role: int) -> Any:
        if role == DISPLAY:
            return self._row(row)[1][column]
        if role == ALIGNMENT:
            return LEFT if column == 0 or (column == 3 and not self.letters) else RIGHT
        return None

    def _row(self, row: int) -> _Row:
        assert self._pages is not None
        return self._pages[row]


def _page(listing: Listing, first: int, last: int) -> list[_Row]:
    kgrams, states = listing.kgrams, listing.states[first:last]
    rows = [(kgram, _cells(kgrams, kgram, False)) for kgram in (kgrams.read(states) if len(states) else ())]
    return (
        rows if len(rows) == last - first else [*rows, (listing.total, _cells(kgrams, listing.total, True))]
    )


def _cells(kgrams: KGrams, kgram: KGram, is_total: bool) -> list[str]:
    lead = [kgrams.units.shown(kgram.gram[:_LONGEST]) or "(empty)", f"{kgram.count:,}"]
    if kgrams.grid:
        return lead + grid_cells(kgram, kgrams.grid, is_total)
    preview = "    ".join(
        f"{visible(letter[:_LONGEST])} {percent(count / kgram.count)}"
        for letter, count in kgram.followers[:_PREVIEW]
    )
    return [*lead, f"{len(kgram.followers):,}", f"  {preview}" + " …" * (len(kgram.followers) > _PREVIEW)]
