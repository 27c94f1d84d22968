"""Authorship attribution: which text best predicts a piece of writing.

Each text has Kneser-Ney models of its letters, read forwards and backwards. A long text predicts everything
better than a short one, so scores are normalised as in speaker verification. A letter's score is its log
likelihood ratio against a *background*, the mean of a small cohort of the models. Each text then has a
*handicap*: its usual score on held-out passages. The cohort and those passages are bounded, so the work is
linear in the texts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from markov_gui.core import limits
from markov_gui.core.errors import UserError
from markov_gui.core.library.samples import catalogue
from markov_gui.core.ngrams.counting import count_grams
from markov_gui.core.ngrams.kneser_ney import Floats, KneserNey, model_of, smooth
from markov_gui.core.ngrams.loglinear import softmax
from markov_gui.core.ngrams.mixture import Mixture
from markov_gui.core.progress import Progress, in_stages, stage, unwatched
from markov_gui.core.text.characters import APOSTROPHES, DASHES, QUOTES, CharacterMap
from markov_gui.core.text.corpus import Text, sample_of
from markov_gui.core.text.symbols import Ints, code_points, runs
from markov_gui.core.text.tokens import WORDS

SHORTEST_TEXT = 1000
_LEAST = (1, 1, 1, 1), (1, 1, 2, 2, 2, 2, 2, 2)
"""A text's forward models, by the least count of a gram of each length. Kneser-Ney keeps plain counts only
for its longest grams, so the short model knows how often things are said, and the long one which phrases."""
_LEAST_BACKWARDS = (1,) * 6
"""Read backwards, a text errs in other places, so the two directions together err less."""
_LONGEST_SAMPLE, _SLICES = 1_500_000, 150
"""A longer text is learnt from slices that are spread over it."""
_PASSAGE, _MOST_HELD_OUT = 300, 40
_COHORT = 8
_FEWEST_PROBES, _MOST_PROBES, _PROBE_READINGS = 32, 300, 8000
"""Every model reads the same held-out passages, the probes: fewer of them as the models grow many."""
_OWN_WEIGHT = 0.2
"""The part of a handicap that is the text's score on its own passages. Without it, a text that is
unlike all the others would have too small a handicap."""
_BALANCING_PROBES = 12
"""With this many held-out passages of each text, handicaps are balanced. With fewer, that fits noise."""
_TELLING_SHARE = 0.2

_PLAIN = {**dict.fromkeys(APOSTROPHES, "'"), **dict.fromkeys(QUOTES, '"'), **dict.fromkeys(DASHES, "-")}
"""Single and double quotation marks stay apart, since a writer chooses between them."""
_plainly = CharacterMap(
    lambda character: ord(" " if character.isspace() else _PLAIN.get(character, character)), np.uint32
)


def _plain(content: str) -> tuple[Ints, Ints]:
    """The characters without what only a typesetter chose, and where each stood."""
    codes = _plainly(code_points(content))
    kept = codes != ord("_")
    kept[1:] &= (codes[1:] != codes[:-1]) | ((codes[1:] != ord(" ")) & (codes[1:] != ord("-")))
    return codes[kept], np.flatnonzero(kept)


@dataclass(frozen=True)
class _Style:
    """Models of a text's letters, and passages of the text that they have not seen, one a row."""

    forwards: Mixture
    backwards: KneserNey
    held_out: Ints

    def probabilities(self, codes: Ints) -> Floats:
        """Each character's, with a last axis for the two directions."""
        row = codes.ravel()
        surprisals = np.column_stack(
            [self.forwards.read(row), self.backwards.read(row[::-1]).surprisals[::-1]]
        )
        probabilities: Floats = np.exp(-surprisals).reshape(*codes.shape, 2)
        return probabilities


def _style_of(content: str, progress: Progress) -> _Style:
    codes, _ = _plain(sample_of(content, _LONGEST_SAMPLE, _SLICES))
    codes = np.resize(codes, max(len(codes), SHORTEST_TEXT))  # It may have been mostly spacing.
    parts = np.array_split(codes, min(_MOST_HELD_OUT, max(1, len(codes) // (8 * _PASSAGE))))
    table = count_grams(
        (part[_PASSAGE:] for part in parts), len(_LEAST[-1]), circular=True, progress=progress
    )
    forwards = Mixture([smooth(table.shortened(len(least)), least, progress) for least in _LEAST], (0.5, 0.5))
    backwards = model_of((part[_PASSAGE:][::-1] for part in parts), _LEAST_BACKWARDS, progress)
    return _Style(forwards, backwards, np.array([part[:_PASSAGE] for part in parts]))


@dataclass(frozen=True, eq=False)
class Likeness:
    title: str
    voice: str
    """Its author or its speaker if that is known, and else its title."""
    share: float
    """Its part of the verdict. The shares add up to 1."""
    bits: float
    """Its mean surprisal at a character, after its handicap. Lower is more alike."""
    telling: Ints
    """The stretches of the writing that most favour this text over the others: rows of start and end."""


class AuthorshipClassifier:
    """Ranks texts by how well each predicts some writing. `too_short` names those that cannot take part."""

    def __init__(self, texts: Sequence[Text], progress: Progress = unwatched) -> None:
        self.too_short = tuple(text.title for text in texts if len(text.content) < SHORTEST_TEXT)
        texts = [text for text in texts if len(text.content) >= SHORTEST_TEXT]
        if len(texts) < 2:
            raise UserError(
                f"Tick at least two texts of {SHORTEST_TEXT:,} characters or more to compare with."
            )
        self._titles = [text.title for text in texts]
        authors = {entry.key: entry.voice for entry in catalogue()}
        self._voices = [text.speaker or text.author or authors.get(text.key, text.title) for text in texts]
        self._styles = styles = [
            text.memo.get(_Style, partial(_style_of, text.content, step), step)
            for text, step in in_stages(texts, stage(progress, 0, 0.4))
        ]
        self._cohort = _spread(len(styles), _COHORT).tolist()
        self._handicaps, self._temperature = self._calibrate(styles, stage(progress, 0.4, 1))

    def _calibrate(self, styles: Sequence[_Style], progress: Progress) -> tuple[Floats, float]:
        """The handicaps, and the temperature that turns differences of score into honest probabilities."""
        each = max(2, _MOST_PROBES // len(styles))
        held_out = [style.held_out[_spread(len(style.held_out), each)] for style in styles]
        passages = np.concatenate(held_out)
        authors = np.repeat(np.arange(len(styles)), list(map(len, held_out)))
        cohort, background = self._read_by_cohort(passages, stage(progress, 0, 0.3))
        probes = _spread(
            len(passages), max(_FEWEST_PROBES, min(_MOST_PROBES, _PROBE_READINGS // len(styles)))
        )
        scores, own_scores = np.empty((len(styles), len(probes))), np.empty(len(styles))
        for n, style in enumerate(styles):
            progress(0.3 + 0.7 * n / len(styles))
            rows = np.concatenate([probes, np.flatnonzero(authors == n)])
            probabilities = cohort[n][rows] if n in cohort else style.probabilities(passages[rows])
            means = _scores(probabilities, background[rows]).mean(axis=1)
            scores[n], own_scores[n] = means[: len(probes)], means[len(probes) :].mean()
        authors = authors[probes]
        weights = 1 / np.bincount(authors)[authors]  # Each text counts once, however many probes it gave.
        usual = np.average(scores, axis=1, weights=weights)
        handicaps: Floats = (1 - _OWN_WEIGHT) * usual + _OWN_WEIGHT * own_scores
        if each >= _BALANCING_PROBES:
            handicaps = _balanced(handicaps, scores, weights)
        scores -= handicaps[:, None]

        def log_likelihood(temperature: float) -> float:
            right = softmax(scores.T / temperature)[np.arange(len(authors)), authors]
            return float(np.log(right + 1e-9) @ weights)

        temperature = max((_scatter(scores) / step for step in (0.5, 1, 1.5, 2, 3, 4, 6)), key=log_likelihood)
        return handicaps - handicaps.mean(), temperature

    def _read_by_cohort(self, codes: Ints, progress: Progress) -> tuple[dict[int, Floats], Floats]:
        """Each character's probability by each model of the cohort, and their mean: the background."""
        cohort: dict[int, Floats] = {}
        for n in self._cohort:
            progress(len(cohort) / len(self._cohort))
            cohort[n] = self._styles[n].probabilities(codes)
        return cohort, np.mean(list(cohort.values()), axis=0)

    def rank(self, writing: str, progress: Progress = unwatched) -> tuple[Likeness, ...]:
        """The texts, most alike first. Nothing, if the writing has no word."""
        if len(writing) > limits.MESSAGE_CHARACTERS:
            raise UserError(f"Paste at most {limits.MESSAGE_CHARACTERS:,} characters: a page is plenty.")
        codes, places = _plain(writing)
        starts, ends = map(places.searchsorted, WORDS.spans(writing))
        if not len(starts):
            return ()
        cohort, background = self._read_by_cohort(codes, stage(progress, 0, 0))
        means, telling = np.empty(len(self._styles)), []
        for n, style in enumerate(self._styles):
            progress(n / len(self._styles))
            probabilities = cohort[n] if n in cohort else style.probabilities(codes)
            totals = np.zeros(len(codes) + 1)
            np.cumsum(_scores(probabilities, background) - self._handicaps[n], out=totals[1:])
            means[n] = totals[-1] / len(codes)
            first, after = _telling(totals[ends] - totals[starts])
            telling.append(np.column_stack([places[starts[first]], places[ends[after - 1] - 1] + 1]))
        shares = softmax(means / self._temperature * min(2, (len(codes) / _PASSAGE) ** 0.5))
        bits = -(means + np.log(background).mean()) / np.log(2)
        return tuple(
            Likeness(self._titles[n], self._voices[n], float(shares[n]), float(bits[n]), telling[n])
            for n in np.argsort(-means, kind="stable").tolist()
        )


def _scores(probabilities: Floats, background: Floats) -> Floats:
    """Each character's log likelihood ratio. The model is mixed equally with the background first, so that
    one letter that a short text happens to lack cannot outweigh the rest."""
    ratios = (probabilities / background + 1) / 2
    scores: Floats = np.log(ratios[..., 0] * ratios[..., 1]) / 2
    return scores


def _telling(word_scores: Floats) -> tuple[Ints, Ints]:
    """The runs of words that score best, and clearly better than the background."""
    place = int(len(word_scores) * (1 - _TELLING_SHARE))
    return runs(word_scores >= max(0.25, np.partition(word_scores, place)[place]))


def _spread(count: int, most: int) -> Ints:
    """At most that many evenly spaced numbers below `count`."""
    return np.linspace(0, count, min(count, most), endpoint=False, dtype=np.intp)


def _scatter(scores: Floats) -> float:
    """How far apart the texts' scores for one passage usually lie."""
    return 2 * float(np.median(np.abs(scores - np.median(scores, axis=0)))) or 1.0


def _balanced(handicaps: Floats, scores: Floats, weights: Floats) -> Floats:
    """Handicaps with which each text wins its fair share of the probes, by Sinkhorn's iteration."""
    temperature = _scatter(scores - handicaps[:, None]) / 2
    for _ in range(100):
        wins = weights @ softmax((scores.T - handicaps) / temperature)
        handicaps = handicaps + np.log(wins + 1e-9) * temperature
    return handicaps
