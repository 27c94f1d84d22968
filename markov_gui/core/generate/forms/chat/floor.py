"""What a conversation has had so far, whoever said it, and so what it should not have again."""

from collections import Counter
from collections.abc import Iterable

from markov_gui.core.generate.excerpts import EVERY_TEXT, Excerpt, Sentence
from markov_gui.core.generate.forms.chat.moves import Move, Way
from markov_gui.core.generate.freshness import plain_words

_AGAIN = dict.fromkeys(Way, 0.9) | dict.fromkeys((Way.REMARK, Way.ANSWER, Way.VERDICT), 0.45)
"""The cost of a way of answering, in nats, for each time that the last few lines have had it."""
_RECENT = 8
_REUSED = 4.0


class Floor:
    def __init__(self, lines: Iterable[Sentence]) -> None:
        self._said: set[tuple[str, ...]] = set()
        self._sources: set[tuple[int, tuple[int, int]]] = set()
        self._spans: set[tuple[int, tuple[int, int]]] = set()
        self.ways: list[Way] = []
        self.surplus: Counter[str] = Counter()
        """For each speaker, how many more words they have said than is usual for them."""
        for line in lines:
            self.note(line)

    def note(self, sentence: Sentence) -> None:
        self._said.add(_key(sentence.text))
        self._sources |= _sources(sentence.excerpts)
        self._spans |= {(one.voice, one.span) for one in sentence.excerpts}

    def repeats(self, excerpts: Iterable[Excerpt]) -> bool:
        """Whether one of these very excerpts has been said."""
        return any((one.voice, one.span) in self._spans for one in excerpts)

    def has_heard(self, written: str) -> bool:
        return _key(written) in self._said

    def reuse(self, excerpts: Iterable[Excerpt]) -> float:
        """The cost of drawing on a message that has been drawn on."""
        return _REUSED * bool(_sources(excerpts) & self._sources)

    def cost(self, move: Move) -> float:
        """Two speakers are not to go on asking, or contradicting, each other."""
        last = self.ways[-1:]
        cost = _AGAIN[move.way] * self.ways[-_RECENT:].count(move.way) + self.reuse(move.body)
        cost += 1.5 * (move.asks and last == [Way.QUERY])
        return cost + 2.0 * (move.way is Way.DENIAL and last in ([Way.DENIAL], [Way.VERDICT]))


def _key(written: str) -> tuple[str, ...]:
    return tuple(plain_words(written)) or (written,)


def _sources(excerpts: Iterable[Excerpt]) -> set[tuple[int, tuple[int, int]]]:
    return {
        (one.voice, one.context) for one in excerpts if one.voice != EVERY_TEXT and " " in one.text.strip()
    }
