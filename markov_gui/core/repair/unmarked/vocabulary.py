"""How probable any word is, with no context: by the ticked texts, a long word list, or else its spelling."""

import lzma
import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np

from markov_gui.core.bundle import BUNDLE
from markov_gui.core.language.identification import language_of
from markov_gui.core.ngrams.kneser_ney import Floats, KneserNey, model_of
from markov_gui.core.repair.corpus_models import CorpusModels
from markov_gui.core.text.folding import fold
from markov_gui.core.text.symbols import code_points

SURPRISAL_STEP = 0.25
SPELLING_WIDTH = 5
COMMON = 10.5
"""The surprisal of the rarest word that every reader knows."""
WORD_FEATURES = (
    "vocabulary", "vocabulary, spelling", "vocabulary, rare", "vocabulary, rare and short",
    "vocabulary, rare name", "vocabulary, unknown", "vocabulary, unknown spelling",
    "vocabulary, unknown name", "vocabulary, unknown compound", "vocabulary, unknown ending",
    "vocabulary, odd case", "vocabulary, odd digit", "vocabulary, lone letter",
)  # fmt: skip

_WORD = re.compile(r"[^\W_]+(?:'(?:t|d|ll|re|ve|m)\b)?")
_UNKNOWN_WITH_LIST, _UNKNOWN_WITHOUT = 0.01, 0.15
"""About the share of a message's words that are unknown."""
_PRIOR_WORDS = 20_000
"""A short text's counts are taken as out of so many more words."""
_RARE = 13.0
_SPELLINGS = 50_000
"""The spelling model learns from so many of the list's words, and half as many of the texts'."""


@lru_cache(2)
def word_list(language: str) -> dict[str, float]:
    """Folded words with their surprisals, commonest first. Most languages have none."""
    path = BUNDLE / "repair" / f"{language}.txt.xz"
    words: dict[str, float] = {}
    lines = lzma.decompress(path.read_bytes()).decode().split("\n") if path.exists() else []
    for steps, line in enumerate(lines):
        words |= dict.fromkeys(line.split(), steps * SURPRISAL_STEP)
    return words


class Vocabulary:
    """`known` has each word's surprisal. An unknown word's is `novelty` more than that of its spelling."""

    def __init__(self, models: CorpusModels, language: str) -> None:
        self.models, self.is_english = models, language == "English"
        self.listed = word_list(language)
        self.novelty = -math.log(_UNKNOWN_WITH_LIST if self.listed else _UNKNOWN_WITHOUT)
        shares = ((models.uses - 0.5) / (models.uses.sum() + _PRIOR_WORDS)).tolist()
        self.own = {
            word: -math.log(shares[number] + math.exp(-self.listed.get(word, math.inf)))
            for word, number in models.vocabulary.items()
            if _WORD.fullmatch(word)
        }
        self.known = self.listed | self.own

    @cached_property
    def spelling(self) -> KneserNey:
        """Of letters between spaces. Each word counts once, since unknown words are like rare ones."""
        words = [
            *islice(self.listed, 0, None, len(self.listed) // _SPELLINGS + 1),
            *islice(self.own, _SPELLINGS // 2),
        ]
        return model_of([code_points(" ".join(words) + " ")], [1] * SPELLING_WIDTH)

    @cached_property
    def affixes(self) -> tuple[dict[str, float], dict[str, float]]:
        """What rarer words have before a commoner one, and after it, with surprisals: "un", "less"."""
        heads, tails, known = Counter[str](), Counter[str](), self.known
        words = list(islice(known, 0, None, len(known) // _SPELLINGS + 1))
        for word in words:
            rarest = min(known[word], _RARE + 2)
            for cut in range(1, len(word)):
                head, tail = word[:cut], word[cut:]
                if len(head) > 3 and known.get(head, math.inf) < rarest:
                    tails[tail] += 1
                if len(tail) > 3 and known.get(tail, math.inf) < rarest:
                    heads[head] += 1
        before, after = (
            {affix: math.log(len(words) / (uses - 1)) for affix, uses in side.items() if uses > 1}
            for side in (heads, tails)
        )
        return before, after

    def is_common(self, text: str) -> bool:
        """Whether it has words, and all of them are."""
        words = _WORD.findall(text)
        return bool(words) and all(self.known.get(fold(word), math.inf) < COMMON for word in words)

    def features(self, texts: Iterable[str]) -> Floats:
        """A row for each text: the sums of `WORD_FEATURES` over its words."""
        found = list(map(_WORD.findall, texts))
        numbers = {word: n for n, word in enumerate(dict.fromkeys(word for words in found for word in words))}
        folded = list(map(fold, numbers))
        codes = code_points("".join(f"\n {word} " for word in folded))
        sums = np.cumsum([0, *self.spelling.read(codes).surprisals.tolist()])
        starts = np.flatnonzero(codes == ord("\n"))
        spellings = sums[np.append(starts, len(codes))[1:]] - sums[starts + 2]
        of_words = np.array(list(map(self._of_word, numbers, folded, spellings.tolist())), np.float32)
        rows = np.zeros((len(found), len(WORD_FEATURES)), np.float32)
        if numbers:
            owners = np.arange(len(found)).repeat(list(map(len, found)))
            np.add.at(rows, owners, of_words[[numbers[word] for words in found for word in words]])
        return rows

    def _of_word(self, written: str, word: str, spelling: float) -> tuple[float, ...]:
        if word.isdigit():
            return (COMMON + len(word),) + (0,) * (len(WORD_FEATURES) - 1)
        known = self.known.get(word, math.inf)
        unknown, name = known == math.inf, written.istitle()
        rarity = 0 if unknown else max(0, known - _RARE)
        return (
            min(known, self.novelty + spelling),
            spelling,
            rarity,
            rarity * (len(word) < 5),
            rarity * name,
            unknown,
            unknown * spelling,
            unknown and name,
            unknown
            and any(self._is_usual(word[:n]) and self._is_usual(word[n:]) for n in range(3, len(word) - 2)),
            unknown and any(self._is_usual(word[:n]) for n in range(max(4, len(word) - 3), len(word))),
            written[1:] != written[1:].lower() and not written.isupper(),
            any(map(str.isdigit, word)),
            len(word) == 1 and known > 6,
        )

    def _is_usual(self, word: str) -> bool:
        return self.known.get(word, math.inf) < _RARE + (len(word) > 4) * 2


class Vocabularies:
    """Of some ticked texts, with the word list of each language that a message has been in."""

    def __init__(self, models: CorpusModels) -> None:
        self.models = models
        self._made: dict[str, Vocabulary] = {}

    def for_message(self, message: str, is_general: bool) -> Vocabulary:
        """`is_general` says that general English predicts the message well."""
        language = "English" if is_general else language_of(message) or self._language
        if language not in self._made:
            self._made[language] = Vocabulary(self.models, language)
        return self._made[language]

    @cached_property
    def _language(self) -> str:
        commonest = np.argsort(-self.models.uses, kind="stable")[:200].tolist()
        return language_of(" ".join(self.models.spellings[number] for number in commonest))
