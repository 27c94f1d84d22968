"""Who takes part in a conversation, and who speaks next."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from operator import itemgetter

import numpy as np

from markov_gui.core.generate.excerpts import Sentence
from markov_gui.core.generate.forms.chat.cast import Cast, Character, cast_of, is_play, stem
from markov_gui.core.generate.forms.chat.cue import Cue
from markov_gui.core.generate.forms.chat.floor import Floor
from markov_gui.core.generate.forms.chat.moves import Move, Stock, Way
from markov_gui.core.generate.forms.chat.speaking import Mouthpiece
from markov_gui.core.generate.forms.piece import FormRequest, Line
from markov_gui.core.generate.freshness import plain_words
from markov_gui.core.generate.passage import scene_of
from markov_gui.core.generate.schedule import shares_of
from markov_gui.core.generate.screen import screen_of
from markov_gui.core.progress import Progress
from markov_gui.core.text.folding import fold
from markov_gui.core.text.turns import turns_of

_IN_A_CHAT, _ON_STAGE = 6, 4
_SCENE = 30
"""In turns: those who speak this near each other in a play are on stage together."""
_FEWEST_TURNS = 5
_HEARINGS = 3
_OUTBID = 7.0
"""No move is worth so much more than another, in nats."""
_WORN = 2
"""A word that so many of the last few lines have had is no longer worth answering."""


@dataclass(frozen=True, eq=False)
class _Part:
    """Someone in this conversation. `number` is that of their character in their text's cast."""

    name: str
    voice: int
    number: int
    character: Character
    share: float


class Conversation:
    def __init__(
        self, request: FormRequest, kept: Mapping[int, Line], rejected: Sequence[Line], progress: Progress
    ) -> None:
        self._request, self._progress, self._lines = request, progress, dict(kept)
        self._random, self._screen = np.random.default_rng(abs(request.base.seed)), screen_of(request.base)
        self._floor = Floor(line.sentence for line in (*kept.values(), *rejected))
        # Another line for one place is the same speaker's.
        self._speaker = rejected[0].speaker if len(rejected) == 1 and len(kept) == request.size - 1 else ""
        shares = shares_of(request.base)
        parts = [part for voice, share in enumerate(shares) if share for part in self._parts_of(voice, share)]
        if len(parts) == 1 and not (
            request.base.corpus.texts[parts[0].voice].speaker or self._is_named(parts[0].voice)
        ):
            parts = [replace(parts[0], name=f"Speaker {n}") for n in (1, 2)]
        taken = {part.name for part in parts}
        spare = (name for n in count(1) if (name := f"Speaker {n}") not in taken)
        self._parts = [
            one if self._screen.allows(one.name) else replace(one, name=next(spare)) for one in parts
        ]
        self._mouthpieces: dict[Character, Mouthpiece] = {}

    def _cast(self, part: _Part) -> Cast:
        return cast_of(self._request.base.corpus.texts[part.voice])

    def _is_named(self, voice: int) -> bool:
        return bool(len(turns_of(self._request.base.corpus.texts[voice])))

    def _parts_of(self, voice: int, share: float) -> list[_Part]:
        """Those who are already there, or are asked for, and then those who have most to say."""
        base = self._request.base
        text = base.corpus.texts[voice]
        cast, play = cast_of(text), is_play(text)
        sizes = np.bincount(cast.who, minlength=len(cast.characters)).astype(float)
        scores = np.log(sizes + 1e-9) + self._random.gumbel(size=len(sizes)) / 2
        if play:
            first = int(scene_of(base.seed) * max(0, len(cast.who) - _SCENE))
            scores += 3 * np.log1p(np.bincount(cast.who[first : first + _SCENE], minlength=len(sizes)))
        present = {
            fold(name)
            for name in (*(line.speaker for line in self._lines.values()), self._speaker, base.starring)
        }
        named = {word for line in self._lines.values() if line.typed for word in plain_words(line.text)}
        scores += [100 * (fold(one.name) in present) + 50 * (one.called in named) for one in cast.characters]
        able = np.flatnonzero(
            (sizes >= min(_FEWEST_TURNS, sizes.max(initial=0) / 4)) & (sizes > 0) | (scores > 30)
        )
        room = max(2, (_ON_STAGE if play else _IN_A_CHAT) // len(base.corpus.texts), int((scores > 30).sum()))
        chosen = able[np.argsort(-scores[able])[:room]].tolist()
        total = sum(sizes[n] ** 0.5 for n in chosen)
        return [
            _Part(
                cast.characters[n].name,
                voice,
                n,
                cast.characters[n],
                share * sizes[n] ** 0.5 / total,
            )
            for n in chosen
        ]

    def line(self, place: int) -> Line | None:
        before = [self._lines[n] for n in range(max(0, place - 6), place) if n in self._lines]
        after = [self._lines[place + 1]] if place + 1 in self._lines else []
        if not self._parts:
            return None
        cue = self._cue(before, after)
        turns = self._by_turn(cue, before, after)
        start, required = self._request.base.start.strip() * (place == 0), self._owed(place)
        bids = sorted(self._bids(cue, turns, not (start or required)), key=itemgetter(0), reverse=True)
        for _, part, move, length in bids:
            self._progress(place / self._request.size)
            if said := self._mouthpiece(part).say(move, cue, length, start, required):
                return self._add(place, part, said)
        for _, part in turns:
            if said := self._mouthpiece(part).reaction():
                return self._add(place, part, said)
        return None

    def _bids(
        self, cue: Cue, turns: Sequence[tuple[float, _Part]], free: bool
    ) -> Iterator[tuple[float, _Part, Move, int]]:
        """Whoever has the best claim to speak can be outbid by someone with a better answer."""
        for rank, (claim, part) in enumerate(turns):
            mouthpiece, moves = self._mouthpiece(part), [Move(Way.UNRELATED, -1.5)]
            length = mouthpiece.length()
            heard = (rank < _HEARINGS or cue.typed) and claim > turns[0][0] - _OUTBID
            if free and heard and (part.name != cue.speaker or len(self._parts) == 1):
                others = (one for one in self._parts if one is not part and one.name != cue.speaker)
                company = [
                    one.name.split()[0] for one in others if fold(one.name.split()[0]) == one.character.called
                ]
                moves = mouthpiece.moves(cue, company, length)
            yield from ((claim + move.worth, part, move, length) for move in moves)

    def _cue(self, before: Sequence[Line], after: Sequence[Line]) -> Cue:
        """A conversation opens on the matter of some real message, and drops a word once it is worn."""
        speaker = next(
            (part for part in self._parts if before and part.name == before[-1].speaker), self._parts[0]
        )
        parlance = self._cast(speaker).parlance
        if not before:
            messages = self._parts[self._random.integers(len(self._parts))].character.repertoire.messages
            return Cue.about(
                after[0].text if after else messages[self._random.integers(len(messages))].body, parlance
            )
        texts = [line.text for line in before]
        cue = Cue.of(texts, parlance, [line.text for line in after])
        cue = replace(cue, speaker=before[-1].speaker, typed=before[-1].typed)
        uses = Counter(one for text in texts for one in set(map(stem, plain_words(text))))
        if cue.typed:
            return cue
        cue = replace(cue, worn=len(texts) > 1 and cue.echoes(texts[-2]))
        return cue.without({one for one, count in uses.items() if count >= _WORN})

    def _add(self, place: int, part: _Part, said: Sentence) -> Line:
        line = self._lines[place] = Line(said.excerpts, part.name, said.joins)
        return line

    def _owed(self, place: int) -> str:
        """The required word, once it is due and until somebody has said it. A star may speak instead."""
        required = self._request.base.required.strip()
        heard = " ".join(f"{line.speaker} {line.text}" for line in self._lines.values())
        speaks = any(fold(part.name) == fold(required) for part in self._parts)
        return required * (
            not speaks and fold(required) not in fold(heard) and place >= min(1, self._request.size - 1)
        )

    def _by_turn(self, cue: Cue, before: Sequence[Line], after: Sequence[Line]) -> list[tuple[float, _Part]]:
        """Everyone, with their claim to speak now in nats, the strongest first."""
        speakers = [line.speaker for line in before]
        last = next((part for part in self._parts if [part.name] == speakers[-1:]), None)
        called = set(plain_words(before[-1].text)) if before else set()
        turns = Counter(line.speaker for line in self._lines.values())
        asked = bool(cue.question)  # It is most often put to whoever spoke before.
        scores = []
        for part in self._parts:
            score = np.log(part.share)
            score -= 1.2 * (turns[part.name] - part.share * turns.total()) - 1.0 * (not turns[part.name])
            if last and last.voice == part.voice:
                followers = self._cast(part).followers
                score += 0.3 * np.log1p(followers[last.number, part.number])
            if part is last or [part.name] == [line.speaker for line in after]:
                double = not (is_play(self._request.base.corpus.texts[part.voice]) or cue.question)
                score -= 5 if double and speakers[-2:-1] != [part.name] else 30
            score += 12 * (part.character.called in called) + 100 * (part.name == self._speaker)
            score += 2.5 * (asked and speakers[-2:-1] == [part.name])
            score += 20 * (not turns[part.name] and fold(part.name) == fold(self._request.base.starring))
            scores.append(score + 0.7 * self._random.gumbel())
        return sorted(zip(scores, self._parts, strict=True), key=itemgetter(0), reverse=True)

    def _mouthpiece(self, part: _Part) -> Mouthpiece:
        if part.character not in self._mouthpieces:
            stock = Stock(part.character, self._cast(part).parlance, part.voice, self._random)
            self._mouthpieces[part.character] = Mouthpiece(self._request, stock, self._floor, self._progress)
        return self._mouthpieces[part.character]
