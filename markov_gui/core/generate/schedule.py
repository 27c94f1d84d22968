"""Which voice should be writing now.

Adding the texts' counts would let the longest drown the others, and so would mixing their odds at
each step: a long text knows more contexts, so a walk drifts into it and seldom out. Instead one voice
writes at a time, and hands over between words to the voice that is furthest behind its share. The
further behind that is, the less context the two need have in common.

This is stride scheduling. A passage has room for only so many turns, so each voice starts at a random
phase of one. Its probability of a turn then follows its share, wherever it stands in the list.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from markov_gui.core.generate.passage import Request

_SMOOTH, _WILLING, _URGENT = 12, 45, 90
"""How many characters behind a voice must be to take over on a full context, on one word, or on any."""

_CROWD = 0.1
"""A voice with less than this share may get no turn in a passage of the usual length."""

_FADE_FROM, _FADE_TO = 0.15, 0.75


def shares_of(request: Request) -> tuple[float, ...]:
    weights = (not request.crossfade and request.weights) or (1.0,) * len(request.corpus.texts)
    return tuple(weight / sum(weights) for weight in weights)


def heard_voices(request: Request) -> list[int]:
    """The numbers of the texts that have any share."""
    return [voice for voice, share in enumerate(shares_of(request)) if share]


@dataclass(frozen=True)
class VoiceSchedule:
    shares: tuple[float, ...]
    fade_length: int
    """The length of a crossfade, or 0."""

    phases: tuple[float, ...]
    """In characters, which each voice is taken to have written already."""

    @classmethod
    def of(cls, request: Request, rng: random.Random) -> "VoiceSchedule":
        shares = shares_of(request)
        return cls(shares, request.length * request.crossfade, tuple(_WILLING * rng.random() for _ in shares))

    def next_voice(self, supplied: Sequence[int], position: int) -> int:
        """Who is to write half a sentence, this far into the passage."""
        if self.fade_length:
            low, high = _FADE_FROM * self.fade_length, _FADE_TO * self.fade_length
            return int(
                position > high
                or (position > low and self._faded_in(position + _URGENT) > supplied[1] + _SMOOTH)
            )
        voices = (n for n, share in enumerate(self.shares) if share)
        return min(voices, key=lambda n: (supplied[n] + self.phases[n]) / self.shares[n])

    def _faded_in(self, size: float) -> float:
        """How much the second voice of a crossfade should have written by then."""
        low, high = _FADE_FROM * self.fade_length, _FADE_TO * self.fade_length
        return (size - low) ** 2 / (2 * (high - low))

    def successor(self, pen: int, supplied: Sequence[int], order: int, word: int) -> tuple[int, int] | None:
        """The voice to hand over to, and how much context it must know. `word` units span the last word."""
        size = sum(supplied[:-1])
        if self.fade_length:
            low, high = _FADE_FROM * self.fade_length, _FADE_TO * self.fade_length
            if size < low or size > high:
                voice = int(size > high)
                return None if voice == pen else (voice, min(order, word) if size < high + _WILLING else 0)
            second = self._faded_in(size)
            due = [size - second, second]
        else:
            due = [share * size for share in self.shares]
        owed = [amount - given for amount, given in zip(due, supplied, strict=False)]
        others = (n for n, share in enumerate(self.shares) if share and n != pen)
        voice = min(others, key=lambda n: (supplied[n] + self.phases[n]) / self.shares[n], default=pen)
        behind = owed[voice] - owed[pen]
        if not supplied[voice] and max(self.shares[voice], self.shares[pen]) < _CROWD:
            # The shares have decided who gets a turn, so each turn is as long as a phase can be.
            behind = supplied[pen] * (supplied[pen] >= _WILLING)
        if voice == pen or (behind < _SMOOTH and self.shares[pen]):
            return None
        if behind >= _URGENT or not self.shares[pen]:
            return voice, 0
        return voice, order if behind < _WILLING else min(order, word)
