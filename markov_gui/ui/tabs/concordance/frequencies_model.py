"""The words or phrases of the ticked texts, commonest first, with a column for each text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from markov_gui.core.concordance.frequencies import Frequencies
from markov_gui.core.concordance.vocabulary import rate
from markov_gui.core.text.symbols import Ints
from markov_gui.ui.widgets.table_model import DISPLAY, PAGE, SHARE, VOICE, LazyTable, PagedRows

_LONGEST = 200
_Row = tuple[str, int, list[int]]
"""A phrase, its count, and its count in each text."""


@dataclass(frozen=True, eq=False)
class PhraseList:
    frequencies: Frequencies
    phrases: Ints

    @property
    def several(self) -> bool:
        return len(self.frequencies.vocabulary.tallies) > 1

    def headers(self) -> list[str]:
        titles = [tally.text.title for tally in self.frequencies.vocabulary.tallies]
        return [
            "Phrase" if self.frequencies.size > 1 else "Word",
            "Total" if self.several else "Times",
            *(titles if self.several else ["Per 10,000 words"]),
        ]

    def page(self, first: int, last: int) -> list[_Row]:
        counted, phrases = self.frequencies, self.phrases[first:last]
        columns = (
            counted.spellings(phrases),
            counted.counts[phrases].tolist(),
            counted.counts_by_text(phrases).tolist(),
        )
        return list(zip(*columns, strict=True))

    def rates(self, counts: list[int]) -> list[float]:
        return [
            rate(n, tally.size) for n, tally in zip(counts, self.frequencies.vocabulary.tallies, strict=True)
        ]

    def csv_rows(self, rates: bool) -> Iterator[list[object]]:
        for first in range(0, len(self.phrases), 8 * PAGE):
            for phrase, count, counts in self.page(first, first + 8 * PAGE):
                yield [phrase, count, *(self.rates(counts) if rates or not self.several else counts)]


class FrequenciesModel(LazyTable):
    """All bars have one scale, and each is as long as the number beside it says."""

    def __init__(self) -> None:
        super().__init__(("Word", "Times", "Per 10,000 words"))
        self.listing: PhraseList | None = None
        self._rates, self._longest = False, 1.0
        self._entries: PagedRows[_Row] | None = None

    def show(self, listing: PhraseList | None, rates: bool = False) -> None:
        self.listing, self._entries = listing, PagedRows(listing.page) if listing else None
        self._rates = rates or not (listing and listing.several)
        first_rows = range(min(len(listing.phrases), PAGE) if listing else 0)
        self._longest = max((max(self._figures(row)) for row in first_rows), default=1)
        self.reset(len(listing.phrases) if listing else 0, self._headings(listing) if listing else None)

    def _headings(self, listing: PhraseList) -> list[str]:
        headers, unit = listing.headers(), ", per 10,000" * (self._rates and listing.several)
        return [*headers[:2], *(title + unit for title in headers[2:])]

    def entry(self, row: int) -> _Row:
        assert self._entries is not None
        return self._entries[row]

    def cell(self, row: int, column: int, role: int) -> Any:
        if role == VOICE and column >= 2:
            return column - 2
        if self.listing is None or role not in (DISPLAY, SHARE):
            return None
        phrase, count, _ = self.entry(row)
        if column < 2:
            return (phrase[:_LONGEST], f"{count:,}")[column] if role == DISPLAY else None
        figure = self._figures(row)[column - 2]
        if role == SHARE:
            return min(1.0, figure / self._longest)
        return rate_text(figure) if self._rates else f"{figure:,}"

    def _figures(self, row: int) -> Sequence[float]:
        counts = self.entry(row)[2]
        return self.listing.rates(counts) if self.listing and self._rates else counts


def rate_text(rate: float) -> str:
    """One decimal, or as many as it takes to tell a rare word from none."""
    return f"{rate:.2g}" if 0 < rate < 1 else f"{rate:,.1f}"
