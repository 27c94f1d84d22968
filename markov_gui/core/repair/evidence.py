"""The evidence for a filling: what each model makes of the letters and the words around it.

Each clue is summed over a site, and a filling's score is a weighted sum of its clues. `data/fit_repair.py`
fits the weights so that the scores are log-likelihoods: the shares that come of them are honest.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, repeat

import numpy as np

from markov_gui.core.repair.blend import in_rows, mixed
from markov_gui.core.repair.english import FOLDER
from markov_gui.core.repair.folding import BREAK, tokens
from markov_gui.core.repair.reader import Reader
from markov_gui.core.repair.search import Site
from markov_gui.core.repair.smoothing import Costs, Floats
from markov_gui.core.symbols import Ints
from markov_gui.core.tokens import CharacterMap

REACH = 32
"""Characters on each side of a core that count as its surroundings."""
LETTER_REACH = 9

Clues = Iterator[tuple[str, Floats | Ints | np.typing.NDArray[np.bool_]]]
Weights = dict[str, list[float]]

_KINDS = ("lower", "upper", "digit", " ", ",", ".", "'", ";", "-", "!?", "other")


def _kind(character: str) -> int:
    tests = [character.isalpha() and not character.isupper(), character.isupper(), character.isdigit()]
    return [*tests, *(character in kind for kind in _KINDS[3:-1]), True].index(True)


_kinds = CharacterMap(_kind, np.uint8)


@cache
def fitted() -> dict[str, Weights]:
    """The weights for `letters` and for `stretches`: for each clue, one for each term of `regime`."""
    weights: dict[str, Weights] = json.loads((FOLDER / "weights.json").read_text("utf-8"))
    return weights


def regime(reader: Reader) -> Floats:
    """What a clue's weight depends on: how far the message is the texts', the brief model's or English."""
    return np.array([*reader.weights, min(1, reader.weights[2] / 0.3) ** 2])


def scores(reader: Reader, sites: Sequence[Site], weights: Weights) -> Floats:
    found = clues(reader, sites)
    total: Floats = np.array([weights[name] for name in found]) @ regime(reader) @ np.array([*found.values()])
    return total


def clues(reader: Reader, sites: Sequence[Site]) -> dict[str, Floats]:
    """Each clue's sum over each site."""
    codes, breaks = in_rows([b[-LETTER_REACH:] + core + a[:LETTER_REACH] for b, core, a in sites])
    rows = [[BREAK, *tokens("".join(site))] for site in sites]
    sizes = np.array([len(row) for row in rows])
    starts = sizes.cumsum() - sizes
    return {
        **_summed(_letter_clues(reader, codes), breaks),
        **_summed(_word_clues(reader, list(chain.from_iterable(rows)), starts), starts),
        **_summed(_outline_clues(sites), np.arange(len(sites)), skip=False),
    }


def _summed(found: Clues, starts: Ints, skip: bool = True) -> dict[str, Floats]:
    names, columns = zip(*found, strict=True)
    values = np.array(columns, np.float32)
    if skip:
        values[:, starts] = 0
    return dict(zip(names, np.add.reduceat(values, starts, axis=1), strict=True))


def _model_clues(name: str, read: Costs, depths: range) -> Clues:
    yield name, read.costs
    for depth in depths:
        yield f"{name}, {depth} known", read.depths >= depth


def _letter_clues(reader: Reader, codes: Ints) -> Clues:
    reads = [model.read(codes) for model in reader.blend.models]
    blended = reader.blend.mixed([read.costs for read in reads])
    yield "letters", blended
    yield "letters, surprise", np.maximum(blended - 5, 0)
    yield from _model_clues("text letters", reads[0], range(1, 11))
    if reader.uses_english:
        yield from _model_clues("English letters", reads[-1], range(2, 9))
    kinds = _kinds(codes)
    for number, kind in enumerate(_KINDS[1:], 1):
        yield f"character {kind}", kinds == number


def _word_clues(reader: Reader, written: list[str], starts: Ints) -> Clues:
    knowledge = reader.knowledge
    words = list(map(str.lower, written))
    capital = np.fromiter(map(str.__ne__, written, words), bool)
    lengths = np.fromiter(map(len, words), np.int64)
    own = _numbers(knowledge.vocabulary, words)
    read = knowledge.words.read(own)
    blended, unknown = read.costs, own == 0
    yield from _model_clues("text words", read, range(1, 4))
    yield "text words, uses", np.log1p(knowledge.uses.take(own))
    if reader.uses_english:
        english = knowledge.english
        numbers = _numbers(english.vocabulary, words)
        general = english.words.read(numbers)
        rarities = english.rarities.take(numbers).astype(np.float32)
        share = float(reader.weights[2])
        blended = mixed([read.costs, general.costs, rarities], [1 - share, 0.95 * share, 0.05 * share])
        unknown &= numbers == 0
        yield from _model_clues("English words", general, range(1, 4))
        yield "rarity", rarities
        yield "rarity, new to the text", rarities * (own == 0)
        yield from _pair_clues(reader, numbers, rarities)
        symbols = english.word_classes.take(numbers).astype(np.int64) * 2 + capital
        symbols[starts] = len(english.classes.digits)
        yield "classes", english.classes.read(symbols).costs
        yield "word in its class", english.class_costs.take(numbers)
    yield "words", blended
    yield "word count", np.ones(len(words))
    yield "unknown", unknown
    yield "unknown, length", unknown * np.minimum(lengths, 12)
    yield "unknown, short", unknown & (lengths < 4)
    yield "unknown, capital", unknown & capital
    # A message may start or end in the middle of a word.
    outer = np.zeros(len(words) + 1, bool)
    outer[starts + 1] = outer[starts - 1] = outer[-2] = True
    yield "outer word", blended * outer[:-1]
    yield "outer word, unknown", unknown & outer[:-1]
    repeats = _numbers(reader.own_words, words)
    yield (
        "repeated",
        np.log1p(0.05 * repeats / (reader.own_words.total() + 50) * np.exp(np.minimum(blended, 20))),
    )
    yield "repeated, unknown", unknown & (repeats > 0)


def _pair_clues(reader: Reader, numbers: Ints, rarities: Floats) -> Clues:
    english = reader.knowledge.english
    pairs = np.roll(numbers, 1) << 32 | numbers
    places = english.pairs.searchsorted(pairs)
    listed = english.pairs.take(places, mode="clip") == pairs
    yield "pair listed", listed
    yield "pair affinity", listed * english.affinities.take(places, mode="clip")
    yield "pair missed", ~listed * np.maximum(0, 17 - rarities - np.roll(rarities, 1))


def _outline_clues(sites: Sequence[Site]) -> Clues:
    wholes = ["".join(site) for site in sites]
    lengths = np.array([len(site.core) for site in sites])
    yield "opens with a capital", np.array([whole[0].isupper() for whole in wholes])
    yield "closes with a stop", np.array([whole[-1] in ".!?" for whole in wholes])
    yield "length", lengths
    yield "length, log", np.log(lengths)


def _numbers(vocabulary: dict[str, int], words: list[str]) -> Ints:
    return np.fromiter(map(vocabulary.get, words, repeat(0)), np.int64, len(words))
