"""What is weighed in a doubt besides letters and words: the channel, and how much the page is trusted."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.repair.mixture import ModelMixture
from markov_gui.core.repair.unmarked.channel import Channel
from markov_gui.core.repair.unmarked.doubts import Doubt, Reading
from markov_gui.core.repair.unmarked.edits import KINDS, Edit
from markov_gui.core.repair.unmarked.page import Page
from markov_gui.core.repair.unmarked.quotes import double_share
from markov_gui.core.repair.unmarked.vocabulary import Vocabulary
from markov_gui.core.text.folding import fold, unaccented
from markov_gui.core.text.symbols import code_points

CONDITIONS = ("always", "general", "clean", "unspaced")
_OF_EDITS = (
    "channel", "channel, usual", "habit", *(f"edits, {kind}" for kind in KINDS), "edits, case", "edits, lost",
    "edits, added", "edits, stop", "edits, quotation mark", "edits, unlisted", "edits, two for one",
    "edits, first letter", "edits, bracket", "edits, digit", "edits, foreign letter",
    "edits, mark for mark", "edits, mark lost",
    "speck before a word", "speck after a word", "speck alone", "quote lost", "quote added, double",
    "quote added, single among double", "stop taken into a quote", "stop lost before a quote",
    "accent lost, others kept",
)  # fmt: skip
_OF_WORDS = ("repeats", "repeats, long", "repeats as written", "repeats as written, unknown", "overlong")
_OF_CHANGES = (
    "changed", "changed, rate", "changed, plain errors", "changed, errors nearby", "changed, errors beside",
    "changed, strange surroundings", "changed, name", "changed, capitals", "changed, only letters",
    "changed, at an end", "changed, common words",
)  # fmt: skip
"""These are 0 for the candidate that is as written."""
FEATURES = (*_OF_EDITS, *_OF_WORDS, *_OF_CHANGES, "channel, errors nearby", "channel, unknown", "pairing")
"""The last is left at 0 here, since it depends on all the others."""

_WORD = re.compile(r"[^\W\d_]{3,}")
_NEARBY, _BESIDE, _REACH = 120, 18, 30
_LONG_WORD = 10
_NEARLY_CLEAN = 0.5
"""In plain errors to a thousand characters. A poor scan has about ten."""
_FAR_LIKELIER = 5.0


@dataclass(frozen=True)
class PlainErrors:
    """How many common words are misread, in how many characters.

    Damage strikes common words too, while what only looks like damage is mostly rare words and odd
    punctuation. So this tells a clean message from a damaged one, however hard its subject.
    """

    count: float = 0
    size: int = 0

    def plus(self, page: Page, doubts: Sequence[Doubt], vocabulary: Vocabulary) -> "PlainErrors":
        changed = [d for d in doubts if d.chosen and vocabulary.is_common(d.texts[d.chosen])]
        surprisals = vocabulary.features(d.texts[n] for d in changed for n in (0, d.chosen))[:, 0]
        plain = surprisals[::2] - surprisals[1::2] > _FAR_LIKELIER
        shares = [doubt.shares[doubt.chosen] if len(doubt.shares) else 1 for doubt in changed]
        return PlainErrors(self.count + float(plain @ np.array(shares, float)), self.size + len(page.plain))

    @property
    def rate(self) -> float:
        """To a thousand characters. A message is taken to have some until it shows otherwise."""
        return (self.count + 0.3) / (self.size / 1000 + 0.3)


def conditions(page: Page, mixture: ModelMixture, errors: PlainErrors) -> dict[str, float]:
    clean = _NEARLY_CLEAN / (_NEARLY_CLEAN + errors.rate)
    return dict(zip(CONDITIONS, (1, mixture.weights["mostly general"], clean, page.unspaced), strict=True))


def words_of(text: str) -> list[str]:
    return _WORD.findall(unaccented(text.lower()))


@dataclass(frozen=True)
class PageFeatures:
    """`earlier` counts the words of the pages before."""

    page: Page
    mixture: ModelMixture
    vocabulary: Vocabulary
    channel: Channel
    errors: PlainErrors
    earlier: Counter[str]

    def of(self, doubts: Sequence[Doubt]) -> list[Floats]:
        """For each doubt, a row for each of `FEATURES`."""
        page, reading = self.page, Reading(self.page, doubts)
        words, as_written = self.earlier + Counter(words_of(reading.text)), Counter(words_of(page.plain))
        double = double_share(page.text, self.mixture.models.typography.usual(" 'a"))
        edits = {edit for doubt in doubts for candidate in doubt.candidates for edit in candidate}
        of_edit = {edit: np.array(self._of_edit(edit, double)) for edit in edits if not page.is_free(edit)}
        found = []
        for doubt, changed in zip(doubts, self._of_changes(doubts, reading), strict=True):
            rows = np.zeros((len(doubt.texts), len(FEATURES)), np.float32)
            of_edits, of_words, of_change, crossed = np.split(
                rows, np.cumsum([len(_OF_EDITS), len(_OF_WORDS), len(_OF_CHANGES)]), axis=1
            )
            texts = doubt.whole_texts()
            chosen, written = (words_of(texts[n]) for n in (doubt.chosen, 0))
            for n, (candidate, text) in enumerate(zip(doubt.candidates, texts, strict=True)):
                for edit in filter(of_edit.__contains__, candidate):
                    of_edits[n] += of_edit[edit]
                for word in words_of(text):
                    if len(word) > _LONG_WORD:
                        of_words[n, 4] += len(word) - _LONG_WORD
                    if (uses := words[word] - chosen.count(word)) > 0:
                        of_words[n, int(len(word) > 4)] += math.log1p(uses)
                    if len(word) > 3 and (uses := as_written[word] - written.count(word)) > 0:
                        of_words[n, 2 + (word not in self.vocabulary.known)] += math.log1p(uses)
            of_change[1:] = changed
            unknown = any(fold(word) not in self.vocabulary.known for word in _WORD.findall(doubt.texts[0]))
            crossed[:, :2] = np.outer(of_edits[:, 0] / 10, (changed[3], unknown))
            found.append(rows.T)
        return found

    def _of_changes(self, doubts: Sequence[Doubt], reading: Reading) -> list[list[float]]:
        size = len(self.page.plain)
        surprisals = np.cumsum([0, *self.mixture.letters.read(code_points(reading.text)).clip(max=6)])
        errors = np.zeros(size + 1)
        for doubt in doubts:
            errors[doubt.start + 1] = 1 - doubt.shares[0] if len(doubt.shares) else doubt.chosen != 0
        errors = errors.cumsum()
        found = []
        for doubt, (start, end) in zip(doubts, reading.spans, strict=True):
            written, own = doubt.texts[0], errors[doubt.start + 1] - errors[doubt.start]
            low, high = max(0, doubt.start - _NEARBY), min(size, doubt.start + _NEARBY)
            left, right = max(0, start - _REACH), min(len(reading.text), end + _REACH)
            around = surprisals[right] - surprisals[end] + surprisals[start] - surprisals[left]
            found.append(
                [
                    1,
                    math.log(self.channel.rate),
                    math.log(min(self.errors.rate, 20)),
                    math.log((errors[high] - errors[low] - own + 0.3) / (high - low + 20) * 100),
                    errors[min(size, doubt.end + _BESIDE // 2)] - errors[max(0, doubt.start - _BESIDE)] - own,
                    (around + 1.6 * 10) / (right - end + start - left + 10) - 1.6,
                    written.lstrip("'(")[:1].isupper(),
                    written.isupper() and len(written) > 2,
                    written.strip("'.,;:!?").isalpha(),
                    doubt.start == 1 or doubt.end == size - 1,
                    self.vocabulary.is_common(written),
                ]
            )
        return found

    def _of_edit(self, edit: Edit, double: float) -> list[float]:
        """`double` is the share of the page's quotation marks that are double."""
        page, channel, (_, meant, written) = self.page, self.channel, edit
        (usual, kind, _), both = channel.usual.describe(meant, written), meant + written
        before, after = page.plain[edit.start - 1], page.plain[edit.end]
        speck = kind == "speck" and not meant.strip()
        quote_added = "'" in written and "'" not in meant
        is_double = not page.double.isdisjoint(range(edit.start, edit.end))
        stop_lost = not written and meant in ".,!?" and after == "'"
        return [
            channel.surprisal(meant, written),
            -math.log(usual),
            math.log1p(channel.habits.get((meant, written), 0)),
            *(kind == other for other in KINDS),
            meant.lower() == written.lower(),
            not written,
            not meant,
            "." in both or "," in both,
            "'" in both,
            (meant, written) not in channel.usual.listed,
            len(meant) > len(written) > 0,
            kind == "letters" and not before.isalpha(),
            "(" in both or ")" in both,
            any(map(str.isdigit, written)),
            meant.isalpha() and not meant.isascii(),
            kind == "speck" and bool(meant.strip() and written.strip()),
            kind == "speck" and not written.strip(),
            speck and before == " " and after.isalpha(),
            speck and before.isalpha() and after == " ",
            speck and " " in written and " " in before + after,
            "'" in meant and "'" not in written,
            quote_added and is_double,
            (quote_added and not is_double) * double,
            (stop_lost and edit.end in page.double) * (1 - double),
            stop_lost,
            (kind == "accent lost") * self._accents_kept,
        ]

    @cached_property
    def _accents_kept(self) -> float:
        """From 0 to 1. An é does not count, since a scanner that is set to English reads that one."""
        plain = self.page.plain
        kept = sum(c.isalpha() and not c.isascii() and c not in "éÉ" for c in plain)
        return kept / (kept + 0.5 + len(plain) / 500)
