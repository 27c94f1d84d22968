"""The stretches of a page without spaces that may be words, and what speaks for each."""

import math
import re
from dataclasses import dataclass

import numpy as np

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.ngrams.loglinear import Features
from markov_gui.core.repair.unmarked.vocabulary import SPELLING_WIDTH, Vocabulary
from markov_gui.core.text.symbols import Ints, Mask, code_points

_LONGEST = 22
_PIECE = re.compile(r"([^\W\d_]+)|[\W\d_]+")
_CONTRACTIONS = ("t", "d", "m", "ll", "re", "ve")
_POSSESSIVE = 5.0
"""The list has no possessives, so that one adds this surprisal to its noun's."""
_MARGIN = 11.0
"""A span is kept if the best reading with it is within so much of the best of all, by single words alone."""
_MOST_SPANS, _MOST_REPEATS = 9, 8
"""From one place, and of one span."""
_NEVER = 200.0


@dataclass(frozen=True)
class Spans:
    """In order of their starts. What lies between runs of letters is a span too, with no word or features.

    `words` are as the models know them: "don't" for "dont", and "cat" for a "cats" that is unlisted."""

    starts: Ints
    ends: Ints
    words: list[str]
    features: Features


def likely_spans(plain: str, vocabulary: Vocabulary) -> Spans:
    lower = "".join(c.lower()[0] for c in plain)
    listed, heads, tails = np.full((3, len(lower), _LONGEST), _NEVER)
    within = np.zeros(listed.shape, bool)
    gaps = []
    for piece in _PIECE.finditer(lower):
        if not piece[1]:
            gaps.append(piece.span())
            continue
        for start in range(*piece.span()):
            texts = [lower[start:end] for end in range(start + 1, min(start + _LONGEST, piece.end()) + 1)]
            within[start, : len(texts)] = True
            for table, known in zip(
                (listed, heads, tails), (vocabulary.known, *vocabulary.affixes), strict=True
            ):
                table[start, : len(texts)] = [known.get(text, _NEVER) for text in texts]
    elided, forms = _with_apostrophes(lower, listed, within, vocabulary)
    spelling = _spellings(lower, vocabulary)
    ways = {
        "listed": listed,
        "elided": elided,
        "spelt": vocabulary.novelty + spelling,
        "derived": vocabulary.novelty + _derivations(listed, heads, tails),
    }
    surprisals = np.where(within, -np.logaddexp.reduce(-np.array([*ways.values()])), np.inf)
    for start, end in gaps:
        surprisals[start:end, 0] = 0
    regrets = _regrets(surprisals)
    kept = np.nonzero(within & (regrets < _MARGIN) & (regrets.argsort().argsort() < _MOST_SPANS))
    starts, ends = kept[0], kept[0] + kept[1] + 1
    spans = list(zip(starts.tolist(), ends.tolist(), strict=True))
    words = [forms.get(span) or lower[slice(*span)] for span in spans]
    features = _of_surprisals(
        {name: way[kept] for name, way in ways.items()}, surprisals[kept], ends - starts
    )
    features |= _of_settings(plain, lower, spans, features)
    _, kinds = np.unique(words, return_inverse=True)
    likely = np.exp(-regrets[kept])
    elsewhere = (np.bincount(kinds, likely)[kinds] - likely) / (len(plain) + 300)
    features["used elsewhere"] = np.log1p(elsewhere * np.exp(np.minimum(surprisals[kept], 12)))
    features["in the texts"] = np.array([word in vocabulary.own for word in words])
    features["in the texts, rare"] = features["in the texts"] * features["rare"]

    starts, ends = np.hstack([[starts, ends], np.transpose(gaps)])
    order, words = starts.argsort(kind="stable"), words + [""] * len(gaps)
    return Spans(
        starts[order],
        ends[order],
        [words[n] for n in order.tolist()],
        {name: np.append(values, np.zeros(len(gaps)))[order] for name, values in features.items()},
    )


def _of_surprisals(ways: dict[str, Floats], surprisals: Floats, lengths: Ints) -> dict[str, Floats]:
    """`ways` are the surprisals of each way in which a word may come about, and `surprisals` of any."""
    known = np.minimum(ways["listed"], ways["elided"]) < _NEVER
    rare, unknown = known * np.maximum(0, surprisals - 11), 1.0 * ~known
    return {
        "word": np.ones(len(known)),
        "surprisal": surprisals,
        "rare": rare,
        "very rare": np.maximum(0, rare - 4),
        "rare, spelling": (rare > 2) * (ways["spelt"] - surprisals),
        "rare, length": (rare > 2) * np.log(lengths),
        "rare, derived": (rare > 2) * np.minimum(ways["derived"] - surprisals, 8),
        "elided": np.exp(surprisals - ways["elided"]),
        "unknown": unknown,
        "unknown, surprisal": unknown * surprisals,
        "unknown, length": unknown * lengths,
        "unknown, long": unknown * np.maximum(0, lengths - 10),
        "unknown, short": unknown * (lengths < 5),
        "unknown, derived": unknown * np.minimum(ways["derived"] - ways["spelt"], 0),
    } | {f"uncommon, of {n}": 1.0 * (lengths == n) * (surprisals > 6 + n) for n in (1, 2, 3)}


def _of_settings(plain: str, lower: str, spans: list[tuple[int, int]], known: Features) -> dict[str, Floats]:
    """Capitals, elisions, and whether the same letters are on the page again, between other neighbours."""
    rows, rare, unknown = [], known["rare"], known["unknown"]
    for start, end in spans:
        text, letters, sides = plain[start:end], lower[start:end], list[tuple[str, str]]()
        at = lower.find(letters) if len(letters) > 3 else -1
        while at >= 0 and len(sides) < _MOST_REPEATS:
            sides.append((lower[at - 1], lower[at + len(letters)]))
            at = lower.find(letters, at + 1)
        variety = min((len(set(side)) for side in zip(*sides, strict=True)), default=1)
        inner = text[1:] != text[1:].lower() and not text.isupper()
        rows.append((text[0].isupper(), inner, math.log(variety), plain[end] == "'"))
    capital, inner_capital, repeats, apostrophe = np.array(rows, float).reshape(-1, 4).T
    return {
        "capital": capital,
        "capital within": inner_capital,
        "before an apostrophe, short": apostrophe * np.array([end - start < 3 for start, end in spans]),
        "before an apostrophe, unknown": apostrophe * unknown,
        "rare, repeats": np.minimum(rare, 4) * repeats,
        "unknown, capital": unknown * capital,
        "unknown, repeats": unknown * repeats,
    }


def _with_apostrophes(
    lower: str, listed: Floats, within: Mask, vocabulary: Vocabulary
) -> tuple[Floats, dict[tuple[int, int], str]]:
    """The surprisal of each span as a word with an apostrophe, lost or kept; and that word, if it is best."""
    elided, forms = np.full(listed.shape, _NEVER), {}
    for ending in ("s", *_CONTRACTIONS):
        for match in re.finditer(f"(?<=\\w)('?){ending}", lower):
            at, end = match.span()
            if match[1]:
                elided[at + 1, len(ending) - 1], end = 0, at
            for start in range(max(0, end - _LONGEST), at):
                form = lower[start:at] + f"'{ending}" * (ending != "s")
                surprisal = vocabulary.known.get(form, _NEVER) + _POSSESSIVE * (ending == "s")
                if within[cell := (start, end - start - 1)] and surprisal < elided[cell]:
                    elided[cell] = surprisal
                    if surprisal < listed[cell]:
                        forms[start, end] = form
    return elided, forms


def _derivations(listed: Floats, heads: Floats, tails: Floats) -> Floats:
    """The surprisal of each span as a known stem with something before or after it."""
    size = len(listed)
    stems, tails = (np.vstack([table, np.full((_LONGEST, _LONGEST), _NEVER)]) for table in (listed, tails))
    stems = np.where(stems < _NEVER, 7 + 0.3 * stems, _NEVER)  # A rare word is nearly as good a stem.
    stems[:, :2] = _NEVER
    odds = np.zeros(listed.shape)
    for cut in range(1, _LONGEST):
        second = slice(cut, cut + size), slice(_LONGEST - cut)
        odds[:, cut:] += np.exp(-heads[:, [cut - 1]] - stems[second])
        odds[:, cut:] += np.exp(-stems[:size, [cut - 1]] - tails[second])
    surprisals: Floats = -np.log(odds + math.exp(-_NEVER))
    return surprisals


def _regrets(surprisals: Floats) -> Floats:
    """How much worse the best reading with each span is than the best of all: Viterbi's algorithm."""
    size = len(surprisals)
    before, after = np.full((2, size + _LONGEST + 1), np.inf)
    before[0] = after[size] = 0
    for start in range(size):
        ends = before[start + 1 : start + _LONGEST + 1]
        np.minimum(ends, before[start] + surprisals[start], out=ends)
    for start in reversed(range(size)):
        after[start] = (after[start + 1 : start + _LONGEST + 1] + surprisals[start]).min()
    onward = np.lib.stride_tricks.sliding_window_view(after[1:], _LONGEST)[:size]
    regrets: Floats = before[:size, None] + surprisals + onward - after[0]
    return regrets


def _spellings(lower: str, vocabulary: Vocabulary) -> Floats:
    """Of the word that begins at each place, with a column for each length.

    Only the first letters of a word, and its end, are read otherwise than they are in the run of the page.
    """
    model, reach, size = vocabulary.spelling, SPELLING_WIDTH - 1, len(lower)
    codes = code_points(lower + " " * (_LONGEST + reach))
    windows = np.lib.stride_tricks.sliding_window_view(codes, reach)
    spaces = np.full((len(windows), 1), ord(" "), codes.dtype)
    openings = model.read_rows(np.hstack([spaces, windows]))[:size, 1:].sum(axis=1)
    closings = model.read_rows(np.hstack([windows, spaces]))[:, -1]
    running = np.cumsum(np.append(0, model.read(codes).surprisals))
    starts = np.arange(size)[:, None]
    ends = starts + np.arange(reach, _LONGEST + 1)
    surprisals = np.empty((size, _LONGEST))
    surprisals[:, reach - 1 :] = (
        openings[:, None] + running[ends] - running[starts + reach] + closings[ends - reach]
    )
    for length in range(1, reach):
        rows = np.hstack([spaces, windows[:, :length], spaces])
        surprisals[:, length - 1] = model.read_rows(rows)[:size, 1:].sum(axis=1)
    return surprisals
