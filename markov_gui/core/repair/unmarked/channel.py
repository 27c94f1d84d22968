"""The channel: how probable each confusion is, in scans at large and in the message at hand."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache

from markov_gui.core.bundle import BUNDLE
from markov_gui.core.repair.unmarked.edits import KINDS, Confusion, Edit, kind_of
from markov_gui.core.text.folding import unaccented

_UNLISTED = {(1, 1): 3e-5, (1, 0): 3e-4, (0, 1): 1e-5, (1, 2): 4e-7, (0, 2): 1e-7, (2, 1): 3e-6, (2, 2): 3e-7}
"""The probability of a confusion that no scan showed, by the lengths of its sides."""
_STRANGE = 4
"""How much likelier that is for each written sign that is neither a letter nor a space."""
_POOR_SCAN = 0.023
"""Errors for each character. The counts are scaled to this."""
_DISCOUNT, _PRIOR_USES = 0.7, 150
_ACCENT_MISREAD = 4e-3
_LOOK_ALIKE, _ACCENT_LOST, _ACCENTS = 2e-3, 0.1, 0.01
"""The last is about the share of characters that have an accent, in a language that has them."""
_DAMAGED = 0.12
"""Below this rate of errors, a message's punctuation and capitals are more and more taken for its style."""
_USUAL_WEIGHT = 150
"""What is usual counts for as much as so many uses of a character in the message."""
_PRIOR_ERRORS, _PRIOR_EXPECTED, _KIND_ERRORS = 0.3, 0.6, 3
"""Of the gamma priors: for a message's rate of errors, and for each kind's rate about that."""


@dataclass(frozen=True)
class UsualConfusions:
    """Of a poor scan. `per_character` is how many errors of each kind it has for each character."""

    listed: Mapping[Confusion, float]
    per_character: Mapping[str, float]

    @cached_property
    def describe(self) -> Callable[[str, str], tuple[float, str, bool]]:
        """A confusion's probability, its kind, and whether it may be style. Every channel asks the same."""
        return lru_cache(1 << 16)(lambda *pair: (self.probability(*pair), kind_of(*pair), _is_style(*pair)))

    def probability(self, meant: str, written: str) -> float:
        """That what was meant is written so."""
        unlisted = _UNLISTED.get((len(meant), len(written)), 1e-8)
        if kind_of(meant, written) == "accent lost":
            return _ACCENT_LOST
        if not written.isascii() and unaccented(written) == unaccented(meant):
            unlisted = _ACCENT_MISREAD
        strange = sum(not (c.isalpha() or c == " ") for c in written)
        return self.listed.get((meant, written), 0) + unlisted * math.pow(_STRANGE, strange)


@cache
def usual_confusions() -> UsualConfusions:
    return confusions_from(json.loads((BUNDLE / "repair" / "scans.json").read_text("utf-8")))


def confusions_from(scans: Mapping[str, Mapping[str, int]]) -> UsualConfusions:
    """`scans` counts how each piece of the truth was written. Under its own name are all its uses."""
    listed, errors = defaultdict[Confusion, float](float), Counter[str]()
    misread = {(m, w): count for m, counts in scans.items() for w, count in counts.items() if w != m}
    for confusion, count in misread.items():
        errors[kind_of(*confusion)] += count
    size = errors.total() / _POOR_SCAN
    for (meant, written), count in misread.items():
        listed[meant, written] = (
            (count - _DISCOUNT) / (scans[meant][meant] + _PRIOR_USES) * scans[""][""] / size
        )
    for line in (BUNDLE / "repair" / "look-alikes.txt").read_text("utf-8").splitlines():
        meant, *forms = line.split()
        for written in forms if meant != "#" else ():
            listed[meant, written] += _LOOK_ALIKE * (1 if meant.isascii() else 10)
    return UsualConfusions(
        dict(listed), {kind: errors[kind] / size for kind in KINDS} | {"accent lost": _ACCENTS * _ACCENT_LOST}
    )


@dataclass
class Tally:
    """The errors that some text seems to have: for each confusion, how many between which neighbours."""

    errors: defaultdict[Confusion, defaultdict[str, float]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(float))
    )
    uses: Counter[str] = field(default_factory=Counter)
    """Of each character and pair, as written. The empty string's is the length."""

    def plus(self, written: str, edits: Iterable[tuple[Edit, float]]) -> "Tally":
        """With a further text, and the probability of each edit of it."""
        total = Tally(uses=self.uses + Counter([*written, *map(str.__add__, written, written[1:])]))
        total.uses[""] += len(written)
        for confusion, settings in self.errors.items():
            total.errors[confusion].update(settings)
        for edit, probability in edits:
            setting = written[edit.start - 1] + written[edit.end]
            if setting.isspace():
                setting = written[edit.start - 2] + written[edit.end + 1 : edit.end + 2]
            total.errors[edit.meant, edit.written][setting] += probability
        return total


class Channel:
    """The usual confusions, scaled to a message's rate of errors and drawn towards its own habits.

    A habit must show in more than one setting, so a rare name cannot talk itself into being an error.
    """

    def __init__(self, usual: UsualConfusions, tally: Tally) -> None:
        self.usual = usual
        self._tally = tally
        self._known: dict[Confusion, float] = {}
        self.habits: dict[Confusion, float] = {}
        """How often each confusion occurs, apart from its commonest setting."""
        size, errors = tally.uses[""], dict.fromkeys(KINDS, 0.0)
        for confusion, settings in tally.errors.items():
            counts = [count if count < 1 else 1 + math.log(count) for count in settings.values()]
            if (elsewhere := sum(counts) - max(counts)) > 0.1:
                self.habits[confusion] = elsewhere
            # One broken key says little about the others.
            errors[kind_of(*confusion)] += min(sum(counts), 3 + size / 200) * (not _is_style(*confusion))
        expected = {kind: size * share for kind, share in self.usual.per_character.items()}
        some = KINDS[:-2]
        found = sum(map(errors.__getitem__, some))
        self.rate = (found - min(found, 1) * 0.7 + _PRIOR_ERRORS * (1 if size else 2)) / (
            sum(map(expected.__getitem__, some)) + _PRIOR_EXPECTED
        )
        """Of errors, beside a poor scan's 1."""
        self._distrust = min(1, self.rate / _DAMAGED) ** 6
        for confusion in self.habits:
            self.habits[confusion] *= self._distrust if _is_style(*confusion) else 1
        self.rates = {
            kind: (errors[kind] + _KIND_ERRORS) / (expected[kind] + _KIND_ERRORS / self.rate)
            for kind in KINDS
        }

    def surprisal(self, meant: str, written: str) -> float:
        """Of what was meant being written so."""
        if (known := self._known.get((meant, written))) is not None:
            return known
        usual, kind, is_style = self.usual.describe(meant, written)
        usual *= self.rates[kind] * (self._distrust if is_style else 1)
        habit, seen = self.habits.get((meant, written), 0), self._tally.uses.get(meant, 0)
        uses, weight = seen + self._misread[meant], _USUAL_WEIGHT * (1 if meant else 10)
        own = (habit + weight * usual) / (uses + weight)
        # Without spaces a text has none to count, and its habit is plain from the first few.
        if kind == "space lost" and seen * 12 < self._tally.uses[""]:
            own = max(own, habit / (uses + 3))
        known = self._known[meant, written] = -math.log(min(max(own, usual / 3), 1))
        return known

    @cached_property
    def _misread(self) -> defaultdict[str, float]:
        misread = defaultdict[str, float](float)
        for (meant, _), count in self.habits.items():
            misread[meant] += count
        return misread


def _is_style(meant: str, written: str) -> bool:
    """Whether a writer might have chosen it: another mark or none, an elision, or another case."""
    marks = meant.strip() and not any(map(str.isalnum, meant + written))
    return bool(marks) or (written == "'" and meant in ("e", "v")) or meant.lower() == written.lower()
