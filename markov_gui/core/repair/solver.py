"""Solving a message: propose fillings for each cluster, then weigh them until neighbours agree."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

import numpy as np

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.ngrams.loglinear import LogLinear
from markov_gui.core.progress import Progress, stage
from markov_gui.core.repair.clusters import CROWDING, ClusteredMessage, GapCluster
from markov_gui.core.repair.ends import MessageEnds
from markov_gui.core.repair.mixture import ModelMixture
from markov_gui.core.repair.regrouping import Regrouping
from markov_gui.core.repair.scoring import Weights, features
from markov_gui.core.repair.search import Search, Site
from markov_gui.core.repair.stretches import StretchSearch
from markov_gui.core.repair.typography import STRETCH

_BATCH = 64
_FIRST_SECTION, _SECTION, _SEAM = 128, 512, 10
"""In clusters."""
_ROUNDS, _REGROUPINGS = 6, 2

_Item = TypeVar("_Item")


class Solver:
    def __init__(self, mixture: ModelMixture, weights: Weights) -> None:
        self.mixture = mixture
        self.search = Search(mixture)
        self.stretches = StretchSearch(mixture, self.search)
        self._ends = MessageEnds(mixture)
        self._regrouped: set[Site] = set()
        self._weights = weights
        self._scorers: dict[str, LogLinear] = {}

    def solve(self, message: ClusteredMessage, progress: Progress) -> None:
        for _ in self.sections(message, progress):
            pass

    def sections(self, message: ClusteredMessage, progress: Progress) -> Iterator[int]:
        """Solve from the start, saying now and then how many clusters are settled, and at last all."""
        start, count = 0, len(message.clusters)
        while start < count:
            end = min(count, start + max(_FIRST_SECTION, min(start, _SECTION)))
            part = stage(progress, start / count, end / count)
            self._propose(message, range(start, end), stage(part, 0, 0.7))
            # The last few of the section before were weighed beside gaps that were still open.
            section = range(max(0, start - _SEAM), end)
            self._settle(message, section, stage(part, 0.7, 0.9))
            for _ in range(_REGROUPINGS):
                if not self._regroup(message, section, stage(part, 0.9, 0.9)):
                    break
                self._settle(message, section, stage(part, 0.9, 0.9))
            start = end
            if end < count:
                yield end - _SEAM
        yield count

    def _propose(self, message: ClusteredMessage, section: range, progress: Progress) -> None:
        """Give some clusters their fillings, and a first guess."""
        waves: dict[int, list[int]] = {}
        for index in section:
            cluster = message.clusters[index]
            waves.setdefault(-1 if cluster.is_stretch else cluster.wave, []).append(index)
        stretches = waves.pop(-1, [])
        done = 0
        for wave in sorted(waves):
            for batch in _batches(waves[wave], lambda _: None):
                progress(done / len(section))
                done += len(batch)
                for index, fillings in zip(
                    batch, self.search.fillings(map(message.site, batch)), strict=True
                ):
                    message.clusters[index].fillings = fillings
            for index in waves[wave]:
                message.clusters[index].text = message.clusters[index].fillings[0]
        for count, index in enumerate(stretches, done):
            progress(count / len(section))
            before, after = message.surroundings(index)
            message.clusters[index].fillings = self.stretches.fillings(before, after.partition(STRETCH)[0])
            self._weigh(message, [index])

    def _settle(self, message: ClusteredMessage, section: range, progress: Progress) -> None:
        for round_ in range(_ROUNDS):
            # Neighbours that both moved at once could swap for ever, so after round 0 they take turns.
            turn = section[round_ % 2 :: 2] if round_ else section
            for batch in _batches(turn, stage(progress, 1 - 1 / 4**round_, 1 - 1 / 4 ** (round_ + 1))):
                self._weigh(message, batch)

    def _regroup(self, message: ClusteredMessage, section: range, progress: Progress) -> bool:
        """Says whether that changed any filling."""
        regrouping = Regrouping(message, section)
        groups = [group for group in regrouping.groups() if group.site not in self._regrouped]
        scores = []
        for batch in _batches(groups, progress):
            self._regrouped.update(group.site for group in batch)
            proposed = self.search.fillings(group.site for group in batch)
            for group, fillings in zip(batch, proposed, strict=True):
                group.fillings = list(dict.fromkeys([group.text, *fillings]))
            scores += self.scores(batch)
        return regrouping.adopt(groups, scores)

    def _weigh(self, message: ClusteredMessage, batch: Sequence[int]) -> None:
        """Weigh the clusters whose surroundings have changed since they were last weighed."""
        stale = []
        for index in batch:
            cluster, (before, after) = message.clusters[index], message.surroundings(index)
            if not len(cluster.scores) or (before, after) != (cluster.before, cluster.after):
                cluster.before, cluster.after = before, after
                stale.append(cluster)
        # Among settled neighbours the search finds fillings that it had no room for while they were gaps.
        crowded = [cluster for cluster in stale if not cluster.is_stretch]
        proposed = self.search.fillings(cluster.site for cluster in crowded)
        for cluster, fillings in zip(crowded, proposed, strict=True):
            cluster.fillings = list(dict.fromkeys([*cluster.fillings, *fillings]))
        for stretch in {cluster.is_stretch for cluster in stale}:
            clusters = [cluster for cluster in stale if cluster.is_stretch == stretch]
            for cluster, found in zip(clusters, self.scores(clusters), strict=True):
                order = np.argsort(-found, kind="stable")
                cluster.fillings, cluster.scores = [cluster.fillings[n] for n in order], found.take(order)
                cluster.text = cluster.fillings[0]

    def scores(self, clusters: Sequence[GapCluster]) -> list[Floats]:
        """The scores of the fillings of some clusters of one kind."""
        sites = [site for cluster in clusters for site in cluster.sites()]
        found = self.scorer(clusters[0].kind).score(features(self.mixture, sites, self.ends(clusters[0])))
        parts = np.split(found, np.cumsum([len(cluster.fillings) for cluster in clusters[:-1]], dtype=int))
        return [part / self.temperature(cluster) for part, cluster in zip(parts, clusters, strict=True)]

    def ends(self, cluster: GapCluster) -> MessageEnds | None:
        """A gap of unknown length needs no help in finishing its word."""
        return None if cluster.is_stretch else self._ends

    def scorer(self, kind: str) -> LogLinear:
        if kind not in self._scorers:
            self._scorers[kind] = self._weights[kind].given(self.mixture.weights)
        return self._scorers[kind]

    def temperature(self, cluster: GapCluster) -> float:
        """Among other gaps, a cluster's surroundings are guesses too, and the truth may never be proposed."""
        return float(self._weights[f"temperature of {cluster.kind}"].vector(CROWDING) @ cluster.crowding)


def _batches(items: Sequence[_Item], progress: Progress) -> Iterator[Sequence[_Item]]:
    for start in range(0, len(items), _BATCH):
        progress(start / len(items))
        yield items[start : start + _BATCH]
