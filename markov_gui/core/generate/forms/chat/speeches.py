"""Sentences for a speech: a clause from each of two real ones that stand near each other.

One part in a play has too few sentences for many good joins inside a clause, and those come from all over it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import regex

from markov_gui.core.generate.auto.joins import LONGEST_COPY
from markov_gui.core.generate.excerpts import Excerpt, Sentence
from markov_gui.core.generate.forms.chat.cast import called, stem
from markov_gui.core.generate.forms.chat.clauses import AUXILIARIES, FINITE
from markov_gui.core.generate.forms.chat.cue import Cue
from markov_gui.core.generate.forms.chat.manner import run_on
from markov_gui.core.generate.forms.chat.moves import Stock
from markov_gui.core.generate.forms.chat.phrasebook import Snippet
from markov_gui.core.generate.forms.chat.utterances import Utterance, listed, utterances_of
from markov_gui.core.generate.freshness import plain_words
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.text.sentences import sentence_ends
from markov_gui.core.text.symbols import Mask

_SUBJECTS = r"(?:i|we|you|thou|s?he|they|it|[’']?tis|let)\b"
_BREAK = regex.compile(rf"(?i)[;:]\s+|,\s+(?=(?:and|but|for|yet)\s+{_SUBJECTS})")
_PLAIN = regex.compile(r"[’']?\w[^\"“”‘()\[\]_—;:!?.]*?(?=[;:,.!?]*\s*$)")
_CONJUNCTIONS = listed("and but for yet")
_LINKS = _CONJUNCTIONS | listed("so then therefore now o")
_DEPENDENT = listed(
    """which that who whom whose as than or nor of to with by in on at from like if when whilst while though
    till since because where whereof wherein whereto not no nay ay yes else lest unless"""
)
_UNEXPLAINED = listed("he she they him her them his their it its")
_SHORTEST, _LONGEST = 4, 24
"""In words: a clause, and a sentence."""
_READ, _OFFERED = 1500, 6
_MATTER, _NEAR, _ADDRESSED, _NOISE = 3.0, 5.0, 1.0, 0.6
"""In nats: a word of the cue, standing beside the clause before, and having been said to the same person."""
_PASSAGE, _SCENE = 500, 3000
"""In characters: where standing near is worth half, and the most that lies between a sentence's halves."""


@dataclass(frozen=True)
class _Half:
    """A clause that could stand alone, but is only part of its sentence."""

    snippet: Snippet
    sentence: int
    """Where that begins in the text."""
    words: list[str]
    stop: str
    """That of the sentence, if it ends there."""


class Orator:
    def __init__(self, stock: Stock) -> None:
        self._stock = stock
        self._halves = halves = stock.character.repertoire.text.memo.get(_Half, lambda: _halves(stock))
        self._excerpts = [stock.excerpt(half.snippet) for half in halves]
        self._starts, self._ends = np.array([one.span for one in self._excerpts]).reshape(-1, 2).T
        self._messages = np.array([half.snippet.message for half in halves], int)
        self._sentences = np.array([half.sentence for half in halves])
        self._sizes = np.array([len(half.words) for half in halves])
        self._stems = [set(map(stem, half.words)) for half in halves]
        self._opens = np.array([half.stop != "?" and half.words[0] not in _CONJUNCTIONS for half in halves])
        self._doubts = np.array(
            [(half.words[0] == "for") + (not _UNEXPLAINED.isdisjoint(half.words[:3])) for half in halves]
        )

    def sentences(
        self, cue: Cue, addressee: str, so_far: Sequence[Excerpt], room: int
    ) -> Iterator[tuple[Sentence, float]]:
        """Each with its worth in nats. They keep to the cue's matter, and to where the speech has got to."""
        if not self._halves:
            return
        room = max(room, 3 * _SHORTEST)
        character, weights = self._stock.character, cue.weights_for(self._stock.character)
        apt = np.array([min(1, sum(weights.get(one, 0) for one in own)) for own in self._stems])
        worths = cue.shared_with(character)[self._messages].clip(max=1) - 1.5 * self._doubts
        worths += _ADDRESSED * (np.array(character.answered)[self._messages] == addressee)
        drawn = [one.span for one in so_far if one.span[1] and len(plain_words(one.text)) > 2]
        for excerpt in so_far:
            worths[self._like(excerpt)] = -np.inf
        for start, end in drawn:
            worths[(self._starts < end + 4) & (self._ends > start - 4)] = -np.inf
        firsts = worths + (apt + self._nearness(drawn[-1][1]) if drawn else _MATTER * apt)
        firsts[~self._opens | (self._sizes > room - _SHORTEST)] = -np.inf
        for first in np.argsort(-self._shaken(firsts))[:_OFFERED].tolist():
            seconds = worths + apt + self._nearness(self._starts[first])
            seconds -= 0.15 * np.abs(min(room, _LONGEST) - self._sizes[first] - self._sizes)
            alike = self._like(self._excerpts[first])
            sequel = (self._starts >= self._ends[first]) & (self._starts < self._ends[first] + 4)
            seconds[np.abs(self._starts - self._starts[first]) > _SCENE] = -np.inf
            seconds[alike | sequel | (self._sentences == self._sentences[first])] = -np.inf
            second = int(self._shaken(seconds).argmax())
            if np.isfinite(worth := firsts[first] + seconds[second]):
                yield self._joined(first, second), float(worth) / 2

    def _like(self, excerpt: Excerpt) -> Mask:
        """The halves that it has most of the words of."""
        said = set(map(stem, plain_words(excerpt.text)))
        return np.array([2 * len(own & said) > len(own) for own in self._stems])

    def _shaken(self, worths: Floats) -> Floats:
        return worths + _NOISE * self._stock.random.gumbel(size=len(worths))

    def _nearness(self, offset: int) -> Floats:
        nearness: Floats = _NEAR * _PASSAGE / (_PASSAGE + np.abs(self._starts - offset))
        return nearness

    def _joined(self, first: int, second: int) -> Sentence:
        manner, half = self._stock.manner, self._halves[second]
        one, other = manner.opening(self._excerpts[first]), self._excerpts[second]
        before = self._stock.character.repertoire.messages[half.snippet.message].body[: half.snippet.start]
        verse = "\n" in one.text + other.text or before.endswith("\n")
        named = half.words[0] in map(called, set(self._stock.character.answered))
        text = "\n" + manner.opening(other).text if verse else " " + (other if named else run_on(other)).text
        mark = "," if half.words[0] in _CONJUNCTIONS else ";"
        excerpts = replace(one, text=one.text + mark), replace(other, text=text + (half.stop or "."))
        return Sentence(excerpts, verse=verse)


def _halves(stock: Stock) -> list[_Half]:
    found: list[_Half] = []
    for number, message in enumerate(stock.character.repertoire.messages):
        body = message.body
        for start, end in pairwise(sorted({0, *sentence_ends(body), len(body)})):
            breaks = [one.end() for one in _BREAK.finditer(body, start, end)]
            for first, last in pairwise([start, *breaks, end] if breaks else []):
                plain = _PLAIN.match(body, last - len(body[first:last].lstrip()), last)
                if plain and _SHORTEST <= len(words := plain_words(plain[0])) <= LONGEST_COPY:
                    stop = body[plain.end() : plain.end() + 1].strip(";:,")
                    found.append(_Half(Snippet(number, *plain.span()), message.start + start, words, stop))
    said = enumerate(stock.excerpt(half.snippet).text for half in found[:_READ])
    return [found[one.message] for one in utterances_of(said, stock.parlance) if _stands_alone(one)]


def _stands_alone(utterance: Utterance) -> bool:
    """It has a verb of its own, and leans on no clause before it for its subject or its sense."""
    words, tags = utterance.words, utterance.tags
    lead = next((place for place, word in enumerate(words) if word not in _LINKS), 0)
    finite = AUXILIARIES.intersection(words) or {*FINITE, "VB"}.intersection(tags)
    verbal = tags[lead][0] == "V" or words[lead] in AUXILIARIES or tags[lead] == "ADV"
    headless = verbal and (tags[lead] != "VB" or words[0] in _CONJUNCTIONS)
    return bool(utterance.parsed and finite and not headless and words[lead] not in _DEPENDENT)
