"""Best guess: smoothed models of the ticked texts and of general English, over letters and words."""

import heapq
import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from markov_gui.core.ngrams.loglinear import softmax
from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.repair.clusters import ClusteredMessage, GapCluster
from markov_gui.core.repair.corpus_models import CorpusModels
from markov_gui.core.repair.digits import evened, rival_digits
from markov_gui.core.repair.letter_features import LETTER_REACH
from markov_gui.core.repair.mixture import ModelMixture
from markov_gui.core.repair.scoring import fitted_weights, of_letters, of_words
from markov_gui.core.repair.solver import Solver
from markov_gui.core.repair.typography import GAP, STRETCH, Typography, as_written, plain_text
from markov_gui.core.text.symbols import characters, code_points
from markov_gui.core.textbook.hypotheses import (
    READINGS,
    Alternative,
    Evidence,
    Hypothesis,
    Restoration,
    Table,
    next_best,
)
from markov_gui.core.textbook.message import Message

SUREST = 0.999


def restore(models: CorpusModels, message: Message, progress: Progress = unwatched) -> Restoration:
    """Fill every gap that is not fixed."""
    return deque(restorations(models, message, progress), 1)[0]


def restorations(models: CorpusModels, message: Message, progress: Progress) -> Iterator[Restoration]:
    """As `restore`, after some that are ready only so far if the message is long."""
    clustered = ClusteredMessage(message, models.capitals)
    solver = Solver(ModelMixture(models, clustered.plain, message.marks.both), fitted_weights())
    yield from map(_Solution(message, clustered, solver).restoration, solver.sections(clustered, progress))


class _Solution:
    """A solved message, turned back into the message's own terms."""

    def __init__(self, message: Message, clustered: ClusteredMessage, solver: Solver) -> None:
        self._message = message
        self._clustered = clustered
        self._solver = solver
        self._typography = Typography([message.text])
        self._clusters = {gap: cluster for cluster in clustered.clusters for gap in cluster.gaps}
        gaps = range(len(message.gaps))
        self._fillings = [message.fixed.get(gap, message.written(gap)) for gap in gaps]
        self._confidences = [float(gap in message.fixed) for gap in gaps]
        self._unknown: set[int] = set()
        self._strongest: list[tuple[int, Alternative]] = []
        self._settled = 0

    def restoration(self, settled: int) -> Restoration:
        """Once so many clusters are settled."""
        clusters = self._clustered.clusters
        for n, cluster in enumerate(clusters[self._settled : settled], self._settled):
            for gap in cluster.gaps:
                row, share = shares(cluster, gap)[0]
                if digits := self._digits(cluster, gap):
                    self._unknown.add(gap)
                    share = sum(part for text, part in _by_text(cluster, gap) if text.isdigit()) / len(digits)
                self._fillings[gap] = self._written(cluster, gap, cluster.fillings[row])
                self._confidences[gap] = min(share, SUREST)
            self._strongest += [(n, reading) for reading in self._swaps(cluster)]
        self._strongest = heapq.nlargest(READINGS, self._strongest, key=lambda swap: swap[1].odds)
        self._settled = settled
        return Restoration(
            self._message,
            self._fillings.copy(),
            self._confidences.copy(),
            next_best(self._strongest),
            self._explain,
            frozenset(self._unknown),
            clusters[settled].gaps[0] if settled < len(clusters) else None,
        )

    def _digits(self, cluster: GapCluster, gap: int) -> str:
        """If a gap has been given a digit that nothing can vouch for, all those that would do as well."""
        place = cluster.place(gap)
        if not cluster.text[place].isdigit():
            return ""
        start, stop, _ = place.indices(len(cluster.text))
        before, after = cluster.before + cluster.text[:start], cluster.text[stop:] + cluster.after
        return rival_digits(self._solver.mixture.models.letters, before, cluster.text[place], after)

    def _swaps(self, cluster: GapCluster) -> list[Alternative]:
        return [
            Alternative(
                {
                    gap: self._written(cluster, gap, filling)
                    for gap in cluster.gaps
                    if filling[cluster.place(gap)] != cluster.text[cluster.place(gap)]
                },
                math.exp(score - cluster.scores[0]),
            )
            for filling, score in zip(cluster.fillings[1 : READINGS + 1], cluster.scores[1:], strict=False)
        ]

    def _written(self, cluster: GapCluster, gap: int, filling: str) -> str:
        """A gap's part of a filling, in the message's own case, quotation marks and dashes."""
        whole = f" {cluster.before[-1:]}{filling}{cluster.after[:1]} "
        first = 1 + len(cluster.before[-1:])
        written = []
        for at in range(first, first + len(filling))[cluster.place(gap)]:
            character = as_written(
                whole[at - 1],
                whole[at],
                whole[at + 1],
                self._typography,
                self._solver.mixture.models.typography,
            )
            written.append(
                character.upper() if self._clustered.capitals and len(character.upper()) == 1 else character
            )
        return "".join(written)

    def _explain(self, gap: int, progress: Progress) -> list[Table]:
        """The table of a gap, with more candidates than the search kept, so that the user has a choice."""
        cluster = self._clusters.get(gap) or self._reopened(gap)
        place, proposed, digits = cluster.place(gap), len(cluster.fillings), self._digits(cluster, gap)
        if not cluster.is_stretch:
            head, tail = cluster.text[: place.start], cluster.text[place.stop :]
            near = (cluster.before + head)[-2:], (tail + cluster.after)[:2]
            others = characters(self._solver.search.shortlists([near], math.inf)[0].symbols) + digits
            fillings = dict.fromkeys([*cluster.fillings, *(head + other + tail for other in others)])
            cluster = replace(cluster, fillings=list(fillings))
        scorer, temperature = self._solver.scorer(cluster.kind), self._solver.temperature(cluster)
        mixture, sites = self._solver.mixture, cluster.sites()
        letters = scorer.score(of_letters(mixture, sites)) / temperature
        words = scorer.score(of_words(mixture, sites, self._solver.ends(cluster))) / temperature
        scores = letters + words
        if gap in self._clusters:
            # The weights were fitted among fillings that the letter models allow, and misjudge a few others.
            scores[0] = scores[:proposed].max()
            scores[scores > scores[0]] = -math.inf
        ranked = shares(replace(cluster, scores=scores), gap)
        letters, words = letters - letters[ranked[0][0]], words - words[ranked[0][0]]
        hypotheses: dict[str, Hypothesis] = {}
        for row, share in ranked:
            text = self._written(cluster, gap, cluster.fillings[row])
            evidence = Evidence(
                float(letters[row]), float(words[row]), None, self._sides(cluster, row, place)
            )
            weighed = Hypothesis(text, evidence.letters + evidence.words, share, (), evidence)
            hypotheses.setdefault(
                text, weighed if scores[row] > -math.inf else Hypothesis(text, -math.inf, 0)
            )
        start, stop, _ = place.indices(len(cluster.text))
        before, after = cluster.before + cluster.text[:start], cluster.text[stop:] + cluster.after
        table = Table(before[-LETTER_REACH:], after[:LETTER_REACH], tuple(hypotheses.values()))
        return [evened(table, digits) if digits else table]

    def _reopened(self, gap: int) -> GapCluster:
        """A fixed gap as a cluster of its own, among the solution of the rest."""
        fixed = {n: self._written(cluster, n, cluster.text) for n, cluster in self._clusters.items()}
        fixed |= self._message.fixed
        choice = plain_text(fixed.pop(gap))
        clustered = ClusteredMessage(replace(self._message, fixed=fixed), self._clustered.capitals)
        before, after = clustered.surroundings(0)
        choice = choice.lower() if self._clustered.capitals else choice
        stretch = self._message.is_stretch(gap)
        fillings = dict.fromkeys(
            [choice, *(self._solver.stretches.fillings(before, after) if stretch else [])]
        )
        return GapCluster(
            STRETCH if stretch else GAP, [gap], 0, choice, fillings=list(fillings), before=before, after=after
        )

    def _sides(self, cluster: GapCluster, row: int, place: slice) -> tuple[float, float]:
        """The log-probability of a gap's part of a filling after what comes before, then of what follows."""
        filling = cluster.fillings[row]
        whole = cluster.before + filling + cluster.after
        start, stop = (len(cluster.before) + end for end in place.indices(len(filling))[:2])
        surprisals = self._solver.mixture.letters.read(code_points(whole))
        return -float(surprisals[start:stop].sum()), -float(surprisals[stop : stop + LETTER_REACH].sum())


def _by_text(cluster: GapCluster, gap: int) -> Iterator[tuple[str, float]]:
    return ((cluster.fillings[row][cluster.place(gap)], share) for row, share in shares(cluster, gap))


def shares(cluster: GapCluster, gap: int) -> list[tuple[int, float]]:
    """For each way to fill a gap, likeliest first: the cluster's best filling that has it, and its share."""
    place = cluster.place(gap)
    best: dict[str, int] = {}
    for row in np.argsort(-cluster.scores, kind="stable").tolist():
        best.setdefault(cluster.fillings[row][place], row)
    rows = list(best.values())
    return list(zip(rows, softmax(cluster.scores.take(rows).astype(float)).tolist(), strict=True))
