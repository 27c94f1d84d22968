"""The changes that would mend a text, each with its table of hypotheses."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from markov_gui.core.ngrams.loglinear import softmax
from markov_gui.core.progress import Progress, stage
from markov_gui.core.repair.unmarked import quotes
from markov_gui.core.repair.unmarked.channel import usual_confusions
from markov_gui.core.repair.unmarked.decoder import Decoder, Solution, fitted_weights
from markov_gui.core.repair.unmarked.page import Page
from markov_gui.core.repair.unmarked.vocabulary import Vocabularies
from markov_gui.core.textbook.hypotheses import Evidence, Hypothesis, Table

_PAGE = re.compile(r".{1,4000}\Z|.{2000,3000}[.!?]\s+|.{1,3000}\s|.{1,3000}", re.DOTALL)
_CLEAN, _LEAST_SHARE = (0.3, 0.8), (0.05, 0.9)
"""The cleaner a message is, the surer a change must be, since its odd words are probably meant."""
_DAMAGED = 0.7
"""With fewer plain errors than this to a thousand characters, a message keeps its kinds of quotation mark."""
_NO_STRAY = 0.9
"""How often a mark of the wrong kind has nothing else wrong with it, in Tesseract's scans."""
_REMARK = "A single quotation mark pairs better with those around it."


@dataclass(frozen=True)
class Change:
    """A span of the text, to be replaced by the first hypothesis of its table."""

    start: int
    end: int
    table: Table


class ChangeFinder:
    """It keeps what it has found, so work that is cancelled, or asked for again, goes on from there."""

    def __init__(self, vocabularies: Vocabularies, text: str, kept: Sequence[tuple[int, int]] = ()) -> None:
        """The spans in `kept` are never changed."""
        self._models, self._text, self._kept = vocabularies.models, text, kept
        self._decoder = Decoder(vocabularies, usual_confusions(), fitted_weights()["doubts"])
        self._quotes = quotes.QuoteKinds(self._models.typography.usual(" 'a"))
        self._done = 0
        self.changes: list[Change] = []

    def pages(self, progress: Progress) -> Iterator[bool]:
        """Add to `changes` a page at a time, and say after each whether it was the last."""
        size = len(self._text)
        for match in _PAGE.finditer(self._text, self._done):
            start, end = match.span()
            kept = [(max(a - start, 0), b - start) for a, b in self._kept if a < end and b > start]
            solution = self._decoder.solve(Page(match[0], kept), stage(progress, start / size, end / size))
            changes = self._with_quotes(match[0], list(self._changes(solution)))
            self.changes += (
                Change(start + change.start, start + change.end, change.table)
                for change in changes
                if not any(a < change.end and b > change.start for a, b in kept)
            )
            self._done = end
            if end < size:
                yield False
        yield True

    def _changes(self, solution: Solution) -> Iterator[Change]:
        page = solution.page
        least = 0 if page.unspaced else np.interp(solution.conditions.get("clean", 1), _CLEAN, _LEAST_SHARE)
        for index, doubt in enumerate(solution.doubts):
            if doubt.chosen:
                table = self._table(solution, index)
                best = table.hypotheses[0]
                if best.text != table.written and best.share > least:
                    yield Change(*page.span(doubt.start, doubt.end), table)

    def _with_quotes(self, text: str, changes: list[Change]) -> list[Change]:
        """A double quotation mark of the mended page becomes single if its pairing suggests that."""
        pieces, done = [], 0
        for change in changes:
            pieces += [text[done : change.start], change.table.hypotheses[0].text]
            done = change.end
        mended, ends = "".join(pieces) + text[done:], list(accumulate(map(len, pieces), initial=0))
        misread, errors = self._quotes.misread(mended), self._decoder.errors
        if errors.count < 0.5 or errors.rate < _DAMAGED:
            return changes
        further = []
        for at, probability in misread.items():
            number, within = divmod(bisect_right(ends, at) - 1, 2)
            if within:
                changes[number] = _requoted(changes[number], probability)
            elif probability > 0.5:
                start = at - ends[2 * number] + (changes[number - 1].end if number else 0)
                further.append(Change(start, start + 1, _quote_table(mended[at], probability)))
        return changes + further

    def _table(self, solution: Solution, index: int) -> Table:
        doubt, page = solution.doubts[index], solution.page
        signs = {name: np.array([0, value]) for name, value in solution.warning_signs(index).items()}
        otherwise = float(softmax(fitted_weights()["none of them"].score(signs))[1])
        scores = (solution.scores[index] - solution.scores[index][:, [doubt.chosen]]).T.tolist()
        rows: dict[str, tuple[list[float], float]] = {}
        for row in np.argsort(-doubt.shares, kind="stable").tolist():
            text = page.mended(doubt.start, doubt.end, doubt.candidates[row], self._models.typography)
            parts, share = rows.get(text, (scores[row], 0))
            rows[text] = parts, share + float(doubt.shares[row]) * (1 - otherwise)
        hypotheses = (
            Hypothesis(text, sum(parts), share, (), Evidence(parts[0], parts[1], parts[2]))
            for text, (parts, share) in sorted(rows.items(), key=lambda row: -row[1][1])
        )
        written = page.text[slice(*page.span(doubt.start, doubt.end))]
        return Table(*(doubt.surroundings or ("", "")), tuple(hypotheses), None, written, otherwise)


def _quote_table(mark: str, misread: float) -> Table:
    misread = min(misread, 0.99)
    rows = (
        Hypothesis(quotes.with_single_quotes(mark), 0, misread * _NO_STRAY),
        Hypothesis(mark, math.log(1 / misread - 1), (1 - misread) * _NO_STRAY),
    )
    return Table("", "", rows, None, mark, 1 - _NO_STRAY, _REMARK)


def _requoted(change: Change, misread: float) -> Change:
    """A change that holds a double quotation mark, which has that probability of being a single one."""
    table, sure = change.table, max(misread, 1 - misread)
    rows = tuple(
        replace(
            row,
            text=quotes.with_single_quotes(row.text)
            if misread > 0.5 and row.text != table.written
            else row.text,
            share=row.share * sure,
        )
        for row in table.hypotheses
    )
    return replace(change, table=replace(table, hypotheses=rows, otherwise=1 - (1 - table.otherwise) * sure))
