"""What the word models make of each word of some rows."""

import numpy as np

from markov_gui.core.language.tokens import continues, lowered, numbered
from markov_gui.core.ngrams.kneser_ney import BREAK
from markov_gui.core.ngrams.loglinear import Features
from markov_gui.core.ngrams.mixture import mix
from markov_gui.core.repair.letter_features import Columns, model_features
from markov_gui.core.repair.mixture import ModelMixture
from markov_gui.core.repair.word_reading import WordReading
from markov_gui.core.text.symbols import Ints, Mask

_RAREST_PAIR = 17
"""About the surprisal, if its words were independent, of the rarest pair that the large source lists."""
_RAREST_IN_LARGE = 17.9
_ADAPTATION = 0.6
"""How far the language's models are drawn towards the texts' frequencies of words."""


def word_features(mixture: ModelMixture, written: list[str], starts: Ints) -> Columns:
    """`written` is the rows end to end, and each begins with a line break at one of the `starts`."""
    words, capitals = lowered(written)
    reading = WordReading(mixture, words)
    lengths = np.fromiter(map(len, words), np.int64)
    mixed, unknown = reading.text.surprisals, reading.own == 0
    yield from model_features("text words", reading.text, (1, 2), range(1, 4))
    yield "text words, uses", np.log1p(mixture.models.uses.take(reading.own))
    at_edges = {}
    if mixture.general_share:
        general, alone = reading.general, reading.today
        mixed = mixture.between(mixed, mix([general.surprisals, alone], [0.95, 0.05]))
        unknown &= reading.numbers == 0
        yield from model_features("general words", general, (1, 2), range(1, 4))
        yield "alone", alone
        yield "alone, new to the text", alone * (reading.own == 0)
        yield from _pair_features(reading)
        yield from _large_features(reading)
        yield from _association_features(reading, starts)
        yield from (classes := dict(_class_features(reading, capitals, starts))).items()
        yield from _mixed_features(reading, classes)
        at_edges = {"alone": alone, "class": classes["fine classes"]}
    yield "words", mixed
    yield "word count", np.ones(len(words))
    yield "unknown", unknown
    yield "unknown, length", unknown * np.minimum(lengths, 12)
    yield "unknown, short", unknown & (lengths < 4)
    yield "unknown, capital", unknown & capitals

    case = np.log(np.choose(capitals, reading.casing))
    within = np.roll(continues(words), 1)
    yield "case within a sentence", case * within
    yield "case elsewhere", case * ~within

    # A row may start or end in the middle of a word.
    at_edges |= {"surprisal": mixed, "unknown": unknown, "capital": capitals, "single": lengths == 1}
    for edge, step in (("first", 1), ("last", -1)):
        there = np.zeros(len(words), bool)
        there[(starts + step) % len(words)] = True
        for name, values in at_edges.items():
            yield f"{edge} word, {name}", values * there

    repeats = numbered(mixture.own_words, words) / (mixture.own_words.total() + 50)
    yield "repeated", np.log1p(0.05 * repeats * np.exp(np.minimum(mixed, 20)))
    yield "repeated, unknown", unknown & (repeats > 0)


def _pair_features(reading: WordReading) -> Columns:
    numbers, alone = reading.numbers, reading.today
    listed, pmi = reading.mixture.models.language.pairs.lookup(np.roll(numbers, 1), numbers)
    yield "pair listed", listed
    yield "pair PMI", pmi
    yield "pair missed", ~listed * np.maximum(0, _RAREST_PAIR - alone - np.roll(alone, 1))


def _large_features(reading: WordReading) -> Columns:
    large, read = reading.large, ~reading.unspoken
    yield "large model", large.by_triple * read
    yield "large model, by 1", large.alone * read
    yield "large model, by 2", large.by_pair * read
    yield "large model, 1 known", (large.alone < _RAREST_IN_LARGE) & read
    yield "large model, 2 known", large.pair_known & read
    yield "large model, 3 known", large.triple_known & read
    pmi, word = large.alone - large.by_triple, read & ~reading.stops
    after_stop = reading.stops.take(reading.spoken_before[0])
    yield "large PMI, a stop", pmi * reading.stops
    yield "large PMI, after a stop", pmi * (word & after_stop)
    yield "large PMI, across a mark", pmi * (word & ~after_stop & np.roll(reading.unspoken, 1))
    yield "large PMI, negative", np.minimum(pmi, 0) * word
    yield "large PMI, a new pair", pmi * (word & (reading.text.depths < 2) & (reading.general.depths < 2))


def _association_features(reading: WordReading, starts: Ints) -> Columns:
    numbers = reading.numbers.copy()
    numbers[starts - 1] = numbers[(starts + 1) % len(numbers)] = 0
    for kind, pmi in reading.mixture.models.language.associations.pmi(numbers, reading.breaks.cumsum()):
        yield f"PMI, {kind}", pmi


def _class_features(reading: WordReading, capitals: Mask, starts: Ints) -> Columns:
    models, language = reading.mixture.models, reading.mixture.models.language
    for name, classes in (("coarse", language.coarse), ("medium", language.medium), ("fine", language.fine)):
        symbols = classes.symbols(reading.numbers, capitals)
        symbols[starts] = BREAK
        trace = classes.model.read(symbols)
        yield from model_features(f"{name} classes", trace, (1, 2))
        yield f"{name} classes, the word's share", classes.surprisals.take(reading.numbers)
        if classes is language.coarse:
            own = models.classes.read(symbols).surprisals
            yield "text classes", own
            yield "classes", reading.mixture.between(own, trace.surprisals)


def _mixed_features(reading: WordReading, classes: Features) -> Columns:
    """A sum of surprisals lets any one model veto a word. In a mixture, any one can vouch for it."""
    by_class = [
        classes[f"{name} classes"] + classes[f"{name} classes, the word's share"] + reading.spelling
        for name in ("medium", "fine")
    ]
    general = mix([reading.in_language, *by_class], [0.7, 0.15, 0.15])
    yield "all words", mix([reading.in_text, general], [0.4, 0.6])
    yield "all words, by 1", reading.alone
    in_prose = classes["fine classes, by 1"] + classes["fine classes, the word's share"]
    adapted = general + _ADAPTATION * (reading.alone - mix([in_prose, reading.today], [0.7, 0.3]))
    yield "all words, adapted", mix([reading.in_text, adapted], [0.3, 0.7])
