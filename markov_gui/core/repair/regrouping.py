"""Trying a message's gaps in other groups than its clusters: a word at a time, and two words at a time.

Two clusters in one word can agree on a wrong word that neither can leave alone. And a cluster of many gaps
has more fillings than the search keeps, though each of its words has few.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.repair.clusters import REACH, ClusteredMessage, GapCluster
from markov_gui.core.repair.typography import GAP
from markov_gui.core.text.characters import is_unspaced

_DOUBT = 3.5
"""A gap is in doubt if a filling that differs there scores within this of the best."""
_MOST_GAPS, _LONGEST = 7, 24
_FEW_GAPS = 2
"""The search misses little in a cluster of so few, and so few are regrouped only if all are in doubt."""
_APART = 6
"""Two changes that are closer than this are not made at once, since each may undo the other's gain."""


class Regrouping:
    """Of some clusters that have been weighed. The `gaps` of a group are places in their joined text."""

    def __init__(self, message: ClusteredMessage, section: range) -> None:
        self._text = message.surroundings(section[0])[0]
        self._starts: dict[GapCluster, int] = {}
        self._owners: dict[int, GapCluster] = {}
        self._in_doubt: set[int] = set()
        for index in section:
            cluster, start = message.clusters[index], len(self._text)
            after = message.surroundings(index)[1] if index == section[-1] else message.between[index + 1]
            self._text += cluster.text + after
            self._starts[cluster] = start
            rivals = cluster.fillings[1 : int((cluster.scores > cluster.scores[0] - _DOUBT).sum())]
            for offset in (offset for offset, held in enumerate(cluster.pattern) if held == GAP):
                self._owners[start + offset] = cluster
                if any(rival[offset] != cluster.text[offset] for rival in rivals):
                    self._in_doubt.add(start + offset)

    def groups(self) -> Iterator[GapCluster]:
        """Those worth trying. Each has the gaps in and beside its words, and as yet no fillings."""
        places = list(self._owners)
        words = [word.span() for word in re.finditer(r"\w+", self._text) if not is_unspaced(word[0][0])]
        spans = [*words, *((first[0], second[1]) for first, second in pairwise(words))]
        bounds = ((bisect_left(places, start - 1), bisect_right(places, end)) for start, end in spans)
        for low, high in dict.fromkeys(bounds):
            if self._is_promising(gaps := places[low:high]):
                start, end = gaps[0], gaps[-1] + 1
                pattern = "".join(GAP if at in gaps else self._text[at] for at in range(start, end))
                before, after = self._text[max(0, start - REACH) : start], self._text[end : end + REACH]
                yield GapCluster(pattern, gaps, 0, self._text[start:end], before=before, after=after)

    def _is_promising(self, gaps: list[int]) -> bool:
        doubts = len(self._in_doubt.intersection(gaps))
        if not doubts or len(gaps) > _MOST_GAPS or gaps[-1] - gaps[0] >= _LONGEST:
            return False
        if (cluster := self._owners[gaps[0]]) is self._owners[gaps[-1]]:
            return len(cluster.gaps) > max(len(gaps), _FEW_GAPS + 1)
        return len(gaps) > _FEW_GAPS or doubts == len(gaps)

    def adopt(self, groups: Sequence[GapCluster], scores: Sequence[Floats]) -> bool:
        """Give the clusters what gains on each group's first filling, its present one. Says if any did."""
        gains = [
            (found.max() - found[0], group.gaps[0], group.fillings[found.argmax()])
            for group, found in zip(groups, scores, strict=True)
            if found.argmax()
        ]
        text, changed = list(self._text), set[int]()
        for _, start, filling in sorted(gains, reverse=True):
            if changed.isdisjoint(range(start - _APART, start + len(filling) + _APART)):
                text[start : start + len(filling)] = filling
                changed.update(range(start, start + len(filling)))
        for cluster, start in self._starts.items():
            if (filling := "".join(text[start : start + len(cluster.text)])) != cluster.text:
                cluster.text, cluster.scores = filling, cluster.scores[:0]
                cluster.fillings = list(dict.fromkeys([filling, *cluster.fillings]))
        return bool(gains)
