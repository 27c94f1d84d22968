"""The words of a page that might be other than they are written, each with its candidates."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.repair.search import Site
from markov_gui.core.repair.unmarked.edits import Edit, applied, in_order
from markov_gui.core.repair.unmarked.lattice import Detour
from markov_gui.core.repair.unmarked.page import Page

_REACH = 20
"""Characters on each side of a doubt that count as its surroundings."""
_LONGEST = 26
"""Words are not joined into a doubt longer than this."""
_LONGEST_RUN = 16
"""Words that have run together are one doubt up to this length, and beyond it one each."""
_CANDIDATES, _COMBINED = 16, 4
_WORTH_A_LOOK = 7.0
"""Where the best path changes nothing, the regret of a detour that makes a doubt."""
_LETTERS = re.compile(r"[^\W_]*")


@dataclass(eq=False)
class Doubt:
    """A span of a page's plain form. Each candidate is some edits, and the first leaves it as written."""

    start: int
    end: int
    candidates: list[tuple[Edit, ...]]
    texts: list[str]
    chosen: int
    surroundings: tuple[str, str] | None = None
    """Those among which `letters` and `words` were earned."""
    letters: Floats = field(default_factory=lambda: np.zeros(0))
    words: Floats = field(default_factory=lambda: np.zeros(0))
    """The features of each kind, a column for each candidate."""
    shares: Floats = field(default_factory=lambda: np.zeros(0))

    def sites(self) -> list[Site]:
        before, after = self.surroundings or ("", "")
        return [Site(before, text, after) for text in self.texts]

    def whole_texts(self) -> list[str]:
        """Each text with the letters that touch it. Where spaces are lost, it may be part of a word."""
        before, after = self.surroundings or ("", "")
        left, right = (_LETTERS.findall(side)[0] for side in (before[::-1], after))
        return [left[::-1] + text + right for text in self.texts]


class Reading:
    """A page with each of its doubts as it is now chosen."""

    def __init__(self, page: Page, doubts: Sequence[Doubt]) -> None:
        parts, done, length = [], 0, 0
        self.spans = []
        for doubt in doubts:
            parts += [page.plain[done : doubt.start], doubt.texts[doubt.chosen]]
            length += len(parts[-2]) + len(parts[-1])
            self.spans.append((length - len(parts[-1]), length))
            done = doubt.end
        self.text = "".join(parts) + page.plain[done:]

    def surroundings(self, index: int) -> tuple[str, str]:
        start, end = self.spans[index]
        return self.text[max(1, start - _REACH) : start], self.text[
            end : min(end + _REACH, len(self.text) - 1)
        ]


def doubts_of(page: Page, best: Iterable[Edit], detours: Sequence[Detour]) -> list[Doubt]:
    """`detours` are best first. One that spans several words joins them into one doubt."""
    plain, chosen = page.plain, in_order(best)
    edges = np.array([c == " " for c in plain])
    edges[1:] |= edges[:-1].copy()
    for at in (edit.start for edit in chosen if edit[1:] == (" ", "")):
        edges[at] |= plain.find(" ", at) - plain.rfind(" ", 0, at) > _LONGEST_RUN
    edges[1:] |= page.locked[1:] != page.locked[:-1]
    opens = edges.tolist()

    def extent(edits: Iterable[Edit]) -> tuple[int, int]:
        """Of the words that they touch. What is lost before a space belongs to the word that it ends."""
        start = min(edit.start - (not edit.written and plain[edit.start] == " ") for edit in edits)
        end = max(edit.end + (not edit.written and plain[edit.start] != " ") for edit in edits)
        while not opens[start]:
            start -= 1
        while not opens[end]:
            end += 1
        return start, end

    def join(start: int, end: int) -> None:
        opens[start + 1 : end] = [False] * (end - start - 1)

    for edit in chosen:
        join(*extent([edit]))
    taken = []
    for detour in detours:
        if edits := detour.added | detour.removed:
            start, end = extent(edits)
            if end - start <= _LONGEST and detour.regret < _WORTH_A_LOOK:
                join(start, end)
            taken.append((edits, detour))
    own: dict[tuple[int, int], list[Edit]] = {}
    for edit in chosen:
        own.setdefault(extent([edit]), []).append(edit)
    others: dict[tuple[int, int], list[Detour]] = {}
    for edits, detour in taken:
        start, end = extent(edits)
        if not any(opens[start + 1 : end]) and ((start, end) in own or detour.regret < _WORTH_A_LOOK):
            own.setdefault((start, end), [])
            others.setdefault((start, end), []).append(detour)
    found = (_doubt(page, *span, own[span], others.get(span, [])) for span in sorted(own))
    return [doubt for doubt in found if len(doubt.candidates) > 1]


def _doubt(page: Page, start: int, end: int, best: list[Edit], detours: list[Detour]) -> Doubt:
    routes = [(), *((detour,) for detour in detours[:_CANDIDATES]), *combinations(detours[:_COMBINED], 2)]
    ways = [
        in_order(set(best).difference(*(d.removed for d in route)).union(*(d.added for d in route)))
        for route in routes
    ]
    ways += [tuple(edit for edit in best if edit is not dropped) for dropped in best[:_COMBINED]]
    distinct: dict[str, tuple[tuple[Edit, ...], str]] = {}
    for way in [*ways, ()]:
        text = applied(page.plain, start, end, way)
        distinct.setdefault(page.shown(text, start), (way, text))
    likeliest = next(iter(distinct))
    names = sorted(distinct, key=page.shown(page.plain[start:end], start).__ne__)
    return Doubt(
        start,
        end,
        [distinct[name][0] for name in names],
        [distinct[name][1] for name in names],
        names.index(likeliest),
    )
