"""What each character of a page may stand for: a shortlist, by the channel and a quick model of triples."""

from dataclasses import dataclass

import numpy as np

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.repair.mixture import ModelMixture
from markov_gui.core.repair.unmarked.channel import Channel
from markov_gui.core.repair.unmarked.edits import Confusion, Edit
from markov_gui.core.repair.unmarked.page import Page
from markov_gui.core.text.symbols import Ints, code_points

COPY, SKIP, CAPITAL, SPACE_AND_CAPITAL = range(4)
"""The first options of every position. `SKIP` is for a character that the edit before it took too."""
_SHORTLIST = 28
_HORIZON = 3
"""An option is judged with the written text up to this far on."""
_NEVER = np.float32(1e4)
_CAPITAL, _APOSTROPHE = 0.3, 1.5
"""The surprisals of the free edits."""
_WORDS_WEIGHT = 1.2
"""Of the evidence of words on where spaces were lost, beside that of the letter models."""
_BARRED = ("", "")


@dataclass(frozen=True)
class Options:
    """Arrays with a row for each position, and a column for each option.

    `outputs` are up to two code points that the option gives the models, or 0. `ahead` are the first two
    symbols of the quick model that then follow, and `outlooks` the surprisal of the rest.
    """

    page: Page
    confusions: list[Confusion]
    which: Ints
    """The place of each option's confusion in `confusions`."""
    outputs: Ints
    widths: Ints
    ahead: Ints
    outlooks: Floats
    boundaries: Floats
    """For each position, the log-odds that a space was lost before it, as the words alone suggest."""

    def surprisals(self, channel: Channel) -> Floats:
        used = np.flatnonzero(np.bincount(self.which.ravel()))
        known = np.zeros(len(self.confusions), np.float32)
        known[used] = [_surprisal(channel, self.confusions[n]) for n in used.tolist()]
        if self.page.bare and ("'", "") in self.confusions:
            known[self.confusions.index(("'", ""))] = _APOSTROPHE
        surprisals = known.take(self.which)
        surprisals[:, [COPY, SKIP]] = 0
        capital = np.where(self.outputs[0, :, CAPITAL] != 0, _CAPITAL, _NEVER)
        surprisals[:, CAPITAL] = capital
        surprisals[:, SPACE_AND_CAPITAL] += capital
        if self.boundaries.any():
            spaced = self.which == self.confusions.index((" ", ""))
            odds = _WORDS_WEIGHT * self.boundaries[:, None]
            surprisals += np.logaddexp(0, np.where(spaced, -odds, odds))
        return surprisals

    def edits(self, position: int, option: int) -> tuple[Edit, ...]:
        if option <= SKIP:
            return ()
        written = self.page.plain[position]
        capital = Edit(position, written.upper(), written)
        if option == CAPITAL:
            return (capital,)
        edit = Edit(position, *self.confusions[self.which[position, option]])
        return (edit, capital) if option == SPACE_AND_CAPITAL else (edit,)


def _surprisal(channel: Channel, confusion: Confusion) -> float:
    return float(_NEVER) if confusion == _BARRED else channel.surprisal(*confusion)


class Shortlister:
    """Lists every confusion that a page's characters and pairs could be, to choose from under any channel."""

    def __init__(self, page: Page, mixture: ModelMixture, boundaries: Floats) -> None:
        self._page, self._quick, self._boundaries = page, mixture.quick, boundaries
        self._letters = [c for c in self._quick.characters if not c.isdigit()]

    def options(self, channel: Channel) -> Options:
        page, plain = self._page, self._page.plain
        size = len(plain)
        pairs = list(map(str.__add__, plain, plain[1:] + " "))
        confusions, rows = self._confusions(channel, dict.fromkeys(["", *plain, *pairs]))
        free, after = ~page.locked[:, None], np.roll(~page.locked, -1)[:, None]
        may_follow = free | np.roll(free, 1) & np.array([c == " " for c in plain])[:, None]
        may_follow[0] = False
        which = np.hstack(
            [
                np.zeros((size, SPACE_AND_CAPITAL), np.int32),
                free * np.int32(confusions.index((" ", ""))),
                _padded([rows[""]]) * may_follow,
                _padded([rows[c] for c in plain]) * free,
                _padded([rows[pair] for pair in pairs]) * (free & after),
            ]
        )
        codes = code_points(plain).astype(np.uint32)
        meant = np.array([[*map(ord, meant), 0, 0][:2] for meant, _ in confusions], np.uint32).T
        outputs, widths = meant[:, which], np.array([len(w) for _, w in confusions], np.int32).take(which)
        outputs[1] = np.where((widths == 0) & (which != 0), codes[:, None], outputs[1])
        capitals = np.array([ord(c.upper()[0]) if c.islower() and len(c.upper()) == 1 else 0 for c in plain])
        outputs[0, :, COPY] = codes
        outputs[0, :, CAPITAL] = outputs[1, :, SPACE_AND_CAPITAL] = capitals * page.caseless
        widths = np.maximum(widths, 1)
        ahead, outlooks, opening = self._outlooks(codes, outputs, widths)
        every = Options(page, confusions, which, outputs, widths, ahead, outlooks, self._boundaries)

        totals = every.surprisals(channel) + outlooks + opening
        totals[:, : SPACE_AND_CAPITAL + 1] = -_NEVER + np.arange(SPACE_AND_CAPITAL + 1)
        best = np.arange(size)[:, None], np.sort(totals.argsort(axis=1)[:, :_SHORTLIST], axis=1)
        return Options(
            page,
            confusions,
            which[best],
            outputs[:, *best],
            widths[best],
            ahead[:, *best],
            outlooks[best],
            self._boundaries,
        )

    def _confusions(
        self, channel: Channel, pieces: dict[str, None]
    ) -> tuple[list[Confusion], dict[str, range]]:
        """All in one list, and the part of it for each written piece."""
        meanings: dict[str, list[str]] = {piece: [] for piece in pieces}
        for meant, written in [*channel.usual.listed, *channel.habits]:
            if written in meanings and (written or len(meant) == 1):
                meanings[written].append(meant)
        small = [c for c in self._letters if c.islower()][:26]
        confusions, rows = [_BARRED], {}
        for written, listed in meanings.items():
            unlisted = [*self._letters, ""] if len(written) < 2 else [] if " " in written else small
            own = [
                (meant, written)
                for meant in dict.fromkeys([*listed, *unlisted, *" " * (not written)])
                if meant != written
                and not (meant.isdigit() and (not written or any(map(str.isdigit, written))))
                and not (len(written) == 2 and meant and meant in written)
            ]
            rows[written] = range(len(confusions), len(confusions) + len(own))
            confusions += own
        return confusions, rows

    def _outlooks(self, codes: Ints, outputs: Ints, widths: Ints) -> tuple[Ints, Floats, Floats]:
        """Each option's first two symbols, the surprisal of the rest, and that of the two after the page."""
        quick = self._quick
        written = quick.symbols(np.concatenate([codes, np.full(_HORIZON + 3, ord(" "), np.uint32)]))
        here = np.arange(len(codes))[:, None]
        lengths = (outputs != 0).sum(axis=0, dtype=np.int32)
        resume = here + widths - lengths
        run = [written.take(resume + n) for n in range(_HORIZON + 2)]
        run[:2] = (np.where(lengths > n, quick.symbols(outputs[n]), run[n]) for n in range(2))
        outlooks = np.zeros(widths.shape, np.float32)
        for n in range(2, _HORIZON + 2):
            outlooks += quick.surprisals(*run[n - 2 : n + 1]) * (resume + n <= here + _HORIZON)
        before, last = written.take(here - 2), written.take(here - 1)
        opening = quick.surprisals(before, last, run[0]) + quick.surprisals(last, run[0], run[1])
        return np.array(run[:2]), outlooks, opening


def _padded(rows: list[range]) -> Ints:
    """A row for each range, filled out with 0."""
    firsts, counts = np.array([(row.start, len(row)) for row in rows], np.int32).T[..., None]
    steps = np.arange(counts.max(), dtype=np.int32)
    table: Ints = (firsts + steps) * (steps < counts)
    return table
