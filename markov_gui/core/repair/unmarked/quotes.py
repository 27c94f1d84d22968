"""Quotation marks, which pair up over longer stretches than the models can see.

Two hidden Markov models read them, whose state is which quotations are open. One says where a mark is
missing or stray. The other says which marks are single and which double, since the models read both alike.
"""

import re
from collections.abc import Sequence
from functools import cache, reduce
from itertools import product

import numpy as np

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.ngrams.loglinear import softmax
from markov_gui.core.repair.unmarked.doubts import Doubt

SINGLE, DOUBLE = "'‘’", '"“”'
_QUOTE = f"[{SINGLE}{DOUBLE}]"
_MARK = re.compile(
    rf"(?P<opens>(?<![^\s(—-]){_QUOTE}(?=\w))"
    rf"|(?P<closes>(?<=[.,;:!?—-]){_QUOTE}(?!\w)|(?<=\w)[{DOUBLE}](?!\w))"
    rf"|(?P<may_close>(?<=\w)[{SINGLE}](?!\w))"
)
_AS_SINGLE = str.maketrans(DOUBLE, SINGLE)
_UNPAIRED = 0.06
"""The weight of a mark that opens what is open, as a new paragraph does, or closes what is not."""
_STEPS = {
    "opens": np.array([[_UNPAIRED / 2, 1, 0], [0, _UNPAIRED, _UNPAIRED], [0, _UNPAIRED, _UNPAIRED / 2]]),
    "closes": np.array([[_UNPAIRED, 0, 0], [1, _UNPAIRED / 2, 0], [_UNPAIRED, 1, 0]]),
    "may_close": np.array([[0.4, 0, 0], [0.6, 0.4, 0], [0, 0.6, 0.4]]),
}
"""From so many open quotations to so many."""
_AT_AN_END = np.array([0.75, 0.23, 0.02])


def _contexts(steps: Sequence[Floats], first: Floats) -> tuple[list[Floats], list[Floats], Floats]:
    """The forward-backward algorithm: the states' weights before and after each step, and the log-likelihood.

    The matrices may be stacked, for several models at once."""
    before, after, likelihood = [first[..., None, :]], [np.ones_like(first)[..., None]], 0 * first[..., 0]
    for forward, backward in zip(steps, reversed(steps), strict=True):
        onward, back = before[-1] @ forward, backward @ after[-1]
        total = onward.sum(axis=-1, keepdims=True)
        before.append(onward / total)
        after.append(back / back.sum(axis=-2, keepdims=True))
        likelihood = likelihood + np.log(total[..., 0, 0])
    return before[:-1], after[-2::-1], likelihood


def _roles(text: str, start: int, end: int) -> tuple[str, ...]:
    if "'" not in text[start:end]:
        return ()
    return tuple(mark.lastgroup or "" for mark in _MARK.finditer(text, start, end + 1) if mark.start() < end)


@cache
def _step(roles: tuple[str, ...]) -> Floats:
    return reduce(np.matmul, map(_STEPS.__getitem__, roles), np.eye(3))


def pairing(plain: str, doubts: Sequence[Doubt], scores: Sequence[Floats]) -> list[Floats]:
    """How well each candidate's marks pair with those of the rest of the page, as a log-likelihood.

    `scores` are the candidates' own, apart from this."""
    steps, choices, done = [], [], 0
    for doubt, own in zip(doubts, scores, strict=True):
        left, right = plain[doubt.start - 1], plain[doubt.end]
        ways = np.array([_step(_roles(left + text + right, 1, len(text) + 1)) for text in doubt.texts])
        steps += [_step(_roles(plain, done, doubt.start)), np.tensordot(softmax(own), ways, 1)]
        choices.append(ways)
        done = doubt.end
    before, after, _ = _contexts([*steps, _step(_roles(plain, done, len(plain))) * _AT_AN_END], _AT_AN_END)
    return [
        np.log((before[2 * n + 1] @ ways @ after[2 * n + 1]).ravel() + 1e-4) for n, ways in enumerate(choices)
    ]


def double_share(text: str, usual: str) -> float:
    """The share of a text's quotation marks that are double. `usual` opens one in the ticked texts."""
    marks = [mark[0] in DOUBLE for mark in _MARK.finditer(text) if mark.lastgroup == "closes"]
    return (sum(marks) + 2 * (usual not in SINGLE or not usual)) / (len(marks) + 2)


def with_single_quotes(text: str) -> str:
    return text.translate(_AS_SINGLE)


_STYLES = np.array(list(product((False, True), (0.01, 0.06, 0.15, 0.3, 0.45), (0.02, 0.3))))
"""Whether quotations are double, how often a mark is misread as the other kind, and how often one is so."""
_OTHER_MISREAD = 0.1
_OUTSIDE, _INSIDE, _NESTED, _OTHER = range(4)


@cache
def _kind_steps(role: str, is_double: bool) -> Floats:
    """For a mark that is as written and for one that is misread, under each style, a step between states."""
    double, misread, others = _STYLES.T
    usual, other = np.zeros((2, len(_STYLES), 4, 4))
    # A single mark that pairs with nothing is often an apostrophe or a speck.
    stray = np.where(double, 0.5 if role == "may_close" else 0.1, 0.003)
    other += stray[:, None, None] * np.eye(4)
    if role == "opens":
        usual[:, :, _INSIDE] = np.outer(1 - others, (1, 0.1, 0.03, 0.03))
        other[:, _INSIDE, _NESTED], other[:, _OUTSIDE, _OTHER] = 0.03, others
    else:
        usual[:, :, _OUTSIDE] = (0.1, 1, 0.03, 0.03)
        other[:, _NESTED, _INSIDE] = other[:, _OTHER, _OUTSIDE] = 1
    if not is_double:
        usual += (1 - double)[:, None, None] * np.eye(4) * (0.5 if role == "may_close" else 0.05)
    looks_usual, misread = (double == is_double)[:, None, None], misread[:, None, None]
    return np.where(
        looks_usual,
        [usual * (1 - misread), other * _OTHER_MISREAD],
        [other * (1 - _OTHER_MISREAD), usual * misread],
    )


class QuoteKinds:
    """Learns a message's style of quotation, a page after another."""

    def __init__(self, usual: str) -> None:
        """`usual` opens a quotation in the ticked texts."""
        double, misread, others = _STYLES.T
        like_the_texts = double == (not usual or usual not in SINGLE)
        # A scanner doubles a single mark far more readily than it halves a double one.
        self._evidence = 3.0 * like_the_texts - 12 * double * misread - 4 * others
        self._has_single = False

    def misread(self, text: str) -> dict[int, float]:
        """For the offset of each double mark, the probability that it should be single. The reverse is too
        rare to be told from a speck. A message that has shown no single mark keeps its double ones."""
        marks = list(_MARK.finditer(text))
        self._has_single |= any(mark[0] in SINGLE and mark.lastgroup != "may_close" for mark in marks)
        steps = [_kind_steps(mark.lastgroup, mark[0] in DOUBLE) for mark in marks]
        first = np.tile([0.65, 0.3, 0.025, 0.025], (len(_STYLES), 1))
        before, after, likelihood = _contexts([step.sum(axis=0) for step in steps], first)
        self._evidence = self._evidence + likelihood
        styles, found = softmax(self._evidence), {}
        for mark, step, left, right in zip(marks, steps, before, after, strict=True):
            if mark[0] in DOUBLE and self._has_single:
                right_and_wrong = (left @ step @ right)[..., 0, 0]
                found[mark.start()] = float(styles @ (right_and_wrong[1] / right_and_wrong.sum(axis=0)))
        return found
