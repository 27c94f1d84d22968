"""A message while it is being solved. Gaps that lie close together form a cluster, and are tried together."""

import re
from dataclasses import dataclass, field

import numpy as np

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.repair.search import Site
from markov_gui.core.repair.typography import GAP, STRETCH, in_capitals, plain_message, plain_text
from markov_gui.core.textbook.message import Message, interleaved

CROWDING = ("base", "gaps nearby", "gaps between gaps")
REACH = 32
"""Characters on each side of a cluster that count as its surroundings."""

_CLUSTER = re.compile(f"{STRETCH}|{GAP}(?:[^{GAP}{STRETCH}]{{0,2}}{GAP}){{0,5}}")
_HEMMED_IN = re.compile(f"(?<={GAP}){GAP}(?={GAP})")
_TOUCHING = 2
_NEAR = 6
_WAVES = 24


@dataclass(eq=False)
class GapCluster:
    """`pattern` is its piece of the message, from its first gap to its last, and `gaps` numbers those gaps.

    `text` is its filling so far. Once it is weighed, `fillings` are in order of their `scores`, which
    they earned between `before` and `after`.
    """

    pattern: str
    gaps: list[int]
    wave: int
    """A long run of gaps is cut into clusters, and each waits for the wave that fills the one before it."""
    text: str
    crowding: tuple[int, int, int] = (1, 0, 0)
    """What its temperature depends on, in the order of `CROWDING`."""
    fillings: list[str] = field(default_factory=list)
    scores: Floats = field(default_factory=lambda: np.zeros(0))
    before: str = ""
    after: str = ""

    @property
    def is_stretch(self) -> bool:
        return self.pattern == STRETCH

    @property
    def kind(self) -> str:
        """The name of the weights that score it."""
        return "stretches" if self.is_stretch else "letters"

    @property
    def site(self) -> Site:
        return Site(self.before, self.pattern, self.after)

    def sites(self) -> list[Site]:
        return [Site(self.before, filling, self.after) for filling in self.fillings]

    def place(self, gap: int) -> slice:
        """The part of a filling that fills that gap."""
        if self.is_stretch:
            return slice(None)
        offset = [n for n, character in enumerate(self.pattern) if character == GAP][self.gaps.index(gap)]
        return slice(offset, offset + 1)


class ClusteredMessage:
    """`between[n]` is the text before `clusters[n]`. Gaps that the user has fixed are part of that text."""

    def __init__(self, message: Message, text_in_capitals: bool) -> None:
        fixed = message.fixed
        first, *rest = re.split(f"([{GAP}{STRETCH}])", plain_message(message))
        holes = [plain_text(fixed[gap]) if gap in fixed else hole for gap, hole in enumerate(rest[::2])]
        plain = interleaved([first, *rest[1::2]], holes)
        capitals = in_capitals(plain)
        self.capitals = text_in_capitals if capitals is None else capitals
        self.plain = plain.lower() if self.capitals else plain

        free = (gap for gap in range(len(holes)) if gap not in fixed)
        self.between: list[str] = _CLUSTER.split(self.plain)
        self.clusters: list[GapCluster] = []
        for pattern, before in zip(_CLUSTER.findall(self.plain), self.between, strict=False):
            follows = (
                self.clusters
                and len(before) <= _TOUCHING
                and STRETCH not in (pattern, self.clusters[-1].pattern)
            )
            wave = (self.clusters[-1].wave + 1) % _WAVES if follows else 0
            gaps = [next(free) for _ in range(pattern.count(GAP) or 1)]
            self.clusters.append(GapCluster(pattern, gaps, wave, pattern))
        for index, cluster in enumerate(self.clusters):
            before, core, after = self.site(index)
            lead, trail = len(before) - len(before.rstrip(GAP)), len(after) - len(after.lstrip(GAP))
            near = before[-max(_NEAR, lead) :] + core + after[: max(_NEAR, trail)]
            cluster.crowding = 1, near.count(GAP) + near.count(STRETCH) - 1, len(_HEMMED_IN.findall(near))

    def surroundings(self, index: int) -> tuple[str, str]:
        """What lies before and after a cluster, with the other clusters as they now stand."""
        before, n = self.between[index][-REACH:], index
        while len(before) < REACH and (n := n - 1) >= 0:
            before = self.between[n][-REACH:] + self.clusters[n].text + before
        after, n = self.between[index + 1][:REACH], index
        while len(after) < REACH and (n := n + 1) < len(self.clusters):
            after += self.clusters[n].text + self.between[n + 1][:REACH]
        return before[-REACH:], after[:REACH]

    def site(self, index: int) -> Site:
        before, after = self.surroundings(index)
        return Site(before, self.clusters[index].pattern, after)
