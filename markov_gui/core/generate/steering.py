"""Leading a walk to a word that must appear.

The few words before each real use of the word form bridges: when the walk happens to write the words
at the foot of one, it crosses, and so arrives at the word in a phrase that the author really wrote.
"""

import random
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import islice

import numpy as np
import regex

from markov_gui.core.generate.units import is_wide, unit_sequence, word_units
from markov_gui.core.progress import Progress
from markov_gui.core.text.characters import (
    APOSTROPHES,
    ATTACHED,
    DIGIT,
    HYPHENS,
    LETTER,
    UNSPACED_CLASS,
    is_unspaced,
    kind,
)
from markov_gui.core.text.corpus import Text, pieces, whole_word_pieces
from markov_gui.core.text.folding import IGNORED, plain
from markov_gui.core.text.sentences import ends_sentence

_USES, _LONGEST_BRIDGE = 60, 8
Foot = tuple[str, ...]
"""The last word or two before a bridge, or one of these, which no words can be mistaken for."""
_NEW_SENTENCE: Foot = ()
_ANY_PLACE: Foot = ("\n",)

Bridge = tuple[int, str]
"""A voice, and its words up to and including the required one."""


_SPELLINGS = {
    "'": f"[{APOSTROPHES}]",
    "-": f"[{regex.escape(HYPHENS)}]",
    " ": r"\s+",
}
_IGNORED = regex.compile(f"[{IGNORED}]")
_LETTER = rf"[[\p{{L}}\p{{N}}]--[ʼ{UNSPACED_CLASS}]]"


def _pattern(phrase: str, texts: Iterable[Text], progress: Progress) -> str:
    """A regular expression for the phrase as whole words, however the texts spell what `plain` ignores."""
    phrase = " ".join(plain(phrase).split())
    # To allow for what no text has would make the search twenty times slower.
    optional = f"[{IGNORED}]*+" * any(_has_ignored(text, progress) for text in texts)
    before, after = (
        bool(kind(end) & (LETTER | DIGIT | ATTACHED)) and not is_unspaced(end)
        for end in (phrase[0], phrase[-1])
    )
    body = optional.join([*map(_spellings, phrase), rf"(?!{_LETTER}|\p{{M}})" * after])
    return rf"(?<!{_LETTER}[\p{{M}}{IGNORED}]*)" * before + body


def _has_ignored(text: Text, progress: Progress) -> bool:
    def search() -> bool:
        return not text.content.isascii() and any(map(_IGNORED.search, pieces(text.content, progress)))

    return text.memo.get(_IGNORED, search, progress)


def _spellings(character: str) -> str:
    forms = dict.fromkeys([character, unicodedata.normalize("NFD", character)])
    return _SPELLINGS.get(character) or f"(?:{'|'.join(map(regex.escape, forms))})"


def phrase_patterns(phrase: str, texts: Iterable[Text], progress: Progress) -> list["regex.Pattern[str]"]:
    """One that minds capitals, and then one that does not."""
    pattern = _pattern(phrase, texts, progress)
    return [regex.compile(pattern, flags | regex.VERSION1) for flags in (0, regex.IGNORECASE)]


def slipped_in(phrase: str) -> str:
    """The note for a required phrase that no text has."""
    return f"The text never uses “{phrase}”, so it was slipped in."


class Steering:
    def __init__(self, word: str, texts: Mapping[int, Text], rng: random.Random, progress: Progress) -> None:
        self._rng = rng
        self._bridges: defaultdict[Foot, list[Bridge]] = defaultdict(list)
        for pattern in phrase_patterns(word, texts.values(), progress):
            self.pattern = pattern
            for voice, text in texts.items():
                self._survey(voice, text, progress)
            if self._bridges:
                break
        self.known = bool(self._bridges)
        voice, text = next(iter(texts.items()))
        self._anywhere = (voice, word + " " * (not is_wide(word[-1])))
        if not self.known:
            # A language's commonest word is most often an article, after which a stranger sits well.
            words = unit_sequence(text, progress)
            commonest = words.vocabulary[int(np.bincount(words.ids[:100_000]).argmax())]
            self._bridges[(commonest.strip(),)].append(self._anywhere)

    def _survey(self, voice: int, text: Text, progress: Progress) -> None:
        parts = whole_word_pieces(text.content, progress)
        uses = ((piece, use) for piece in parts for use in islice(self.pattern.finditer(piece), _USES // 3))
        for piece, use in islice(uses, _USES):
            rest = word_units(piece[use.end() - 1 : use.end() + 40])[0][1:]
            *lead, last = word_units(piece[max(0, use.start() - 150) : use.start() + 1])
            phrase = last[:-1] + use[0] + rest
            self._bridges[_ANY_PLACE].append((voice, phrase))
            for place in range(len(lead), max(-1, len(lead) - _LONGEST_BRIDGE), -1):
                bridge = (voice, "".join(lead[place:]) + phrase)
                if ends_sentence("".join(lead[:place])) or (place == 0 and use.start() <= 150):
                    self._bridges[_NEW_SENTENCE].append(bridge)
                    break
                for width in (1, 2):
                    if place >= width:
                        self._bridges[tuple(map(str.strip, lead[place - width : place]))].append(bridge)

    def bridge(self, tail: str, written: float) -> Bridge | None:
        """What to write next, between words. The later it is, the rougher a join will do."""
        words = tuple(map(str.strip, word_units(tail)[-2:]))
        feet: list[Foot] = [words] if len(words) == 2 and written > 0.1 else []
        if written > 0.25:
            feet.append(_NEW_SENTENCE if not words or ends_sentence(tail) else words[-1:])
        if written > 0.8:
            feet.append(_ANY_PLACE)
        for foot in feet:
            if foot in self._bridges:
                return self._rng.choice(self._bridges[foot])
        return self._anywhere if written > 0.8 else None
