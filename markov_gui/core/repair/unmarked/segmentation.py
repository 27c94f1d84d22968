"""Where the words of a page without spaces probably begin: a semi-Markov conditional random field."""

from dataclasses import dataclass

import numpy as np

from markov_gui.core.bundle import BUNDLE
from markov_gui.core.language import Language
from markov_gui.core.language.tokens import numbered
from markov_gui.core.ngrams.kneser_ney import Floats, KneserNey
from markov_gui.core.ngrams.loglinear import Features, LogLinear, load_weights
from markov_gui.core.repair.corpus_models import CorpusModels
from markov_gui.core.repair.unmarked.spans import Spans, likely_spans
from markov_gui.core.repair.unmarked.vocabulary import Vocabulary
from markov_gui.core.text.symbols import Ints

_SUREST = 1e-6
_EXPECTED_PAIR = 17
"""Two words whose surprisals add up to less would be a listed pair, if they went together at all."""
_PROSE = 14.85
"""About the logarithm of the number of words in general English's prose."""


@dataclass(frozen=True)
class Steps:
    """From a span to one that follows it, in order of where they meet. A step has its second's features."""

    spans: Spans
    firsts: Ints
    seconds: Ints
    features: Features


def steps_of(plain: str, vocabulary: Vocabulary) -> Steps:
    spans = likely_spans(plain, vocabulary)
    firsts = spans.ends.argsort(kind="stable")
    low, high = (spans.starts.searchsorted(spans.ends[firsts], side) for side in ("left", "right"))
    firsts, seconds = firsts.repeat(high - low), np.concatenate(list(map(np.arange, low, high)))
    features = {name: values[seconds] for name, values in spans.features.items()}
    features |= _in_the_texts(spans, firsts, seconds, vocabulary.models)
    if vocabulary.is_english:
        features |= _in_english(spans, firsts, seconds, vocabulary.models.language)
    return Steps(spans, firsts, seconds, features)


def _in_the_texts(spans: Spans, firsts: Ints, seconds: Ints, models: CorpusModels) -> dict[str, Floats]:
    own, unknown = numbered(models.vocabulary, spans.words), spans.features["unknown"]
    pmi = _pmi(models.words, own[firsts], own[seconds])
    return {
        "texts PMI": _tempered(pmi) * (own[firsts] > 0) * (own[seconds] > 0),
        "both unknown": unknown[firsts] * unknown[seconds],
    }


def _in_english(spans: Spans, firsts: Ints, seconds: Ints, language: Language) -> dict[str, Floats]:
    """The long list has the web's slips and names too. Dictionaries and edited prose vouch for a word."""
    is_word, surprisals, rare = (spans.features[name] for name in ("word", "surprisal", "rare"))
    numbers = language.find(spans.words)
    left, right = numbers[firsts], numbers[seconds]
    both = (left > 0) & (right > 0)
    large = language.large_model.after(np.zeros_like(left), left, right)
    listed, listed_pmi = language.pairs.lookup(left, right)
    classes = language.fine.symbols(numbers, np.zeros(len(numbers), bool))
    by_class = _tempered(_pmi(language.fine.model, classes[firsts], classes[seconds]))
    small, capital = language.casing[:, right] * (right > 0)
    surprisal, is_rare = surprisals[seconds], rare[seconds] > 0
    expected = np.exp(_PROSE - surprisal) * is_word[seconds]
    return {
        "in no dictionary": is_rare * (right == 0.0),
        "in the prose": np.log((small + capital + 1) / (expected + 1)),
        "a name in the prose": capital / (small + capital + 1),
        "in the large model": (surprisal - large.alone).clip(-4, 4) * (right > 0),
        "large PMI": _tempered(large.alone - large.by_pair) * both,
        "large pair known": large.pair_known,
        "pair listed": listed,
        "pair PMI": listed_pmi,
        "pair missed": (both & ~listed) * np.maximum(0, _EXPECTED_PAIR - surprisals[firsts] - surprisal),
        "class PMI": by_class * both,
        "class PMI, unknown": by_class * ~both * is_word[firsts] * is_word[seconds],
    }


def _pmi(model: KneserNey, firsts: Ints, seconds: Ints) -> Floats:
    rows = np.stack([firsts, seconds], axis=1)
    pmi: Floats = model.read_rows(rows[:, 1:])[:, 0] - model.read_rows(rows)[:, 1]
    return pmi


def _tempered(pmi: Floats) -> Floats:
    """Any two words may meet where a mark has been lost."""
    tempered: Floats = np.log(0.1 + 0.9 * np.exp(pmi))
    return tempered


def model_name(vocabulary: Vocabulary) -> str:
    return "English" if vocabulary.is_english else "other languages"


def step_weights(vocabulary: Vocabulary) -> LogLinear:
    return load_weights(BUNDLE / "weights" / "segmentation.json")[model_name(vocabulary)]


def boundary_odds(plain: str, vocabulary: Vocabulary) -> Floats:
    """For each character, the log-odds that a word begins there. It is 0 except between letters.

    `plain` begins and ends with a space. The forward-backward algorithm sums over all its readings."""
    steps = steps_of(plain, vocabulary)
    spans, firsts, seconds = steps.spans, steps.firsts, steps.seconds
    scores = step_weights(vocabulary).score(steps.features)
    cuts = np.flatnonzero(np.diff(spans.starts[seconds], prepend=-1, append=-1)).tolist()
    places = list(map(slice, cuts, cuts[1:]))
    before, after = np.full((2, len(spans.starts)), -np.inf)
    before[0] = after[-1] = 0
    for at in places:
        np.logaddexp.at(before, seconds[at], before[firsts[at]] + scores[at])
    for at in reversed(places):
        np.logaddexp.at(after, firsts[at], after[seconds[at]] + scores[at])
    shares = np.bincount(spans.starts, np.exp(before + after - after[0]), len(plain)).clip(
        _SUREST, 1 - _SUREST
    )
    letters = np.array(list(map(str.isalpha, plain)))
    odds: Floats = np.log(shares / (1 - shares)) * (letters & np.roll(letters, 1))
    return odds.astype(np.float32)
