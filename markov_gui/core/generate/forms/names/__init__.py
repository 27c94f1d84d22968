"""New names like those of a list. Each takes its length and its frame from a real one, drawn at random."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from random import Random

import numpy as np

from markov_gui.core.errors import UserError
from markov_gui.core.generate.excerpts import Excerpt
from markov_gui.core.generate.forms.names.coining import Coinage, splices, walks
from markov_gui.core.generate.forms.names.judging import log_odds
from markov_gui.core.generate.forms.names.lists import FEWEST, Frame, NameList, key, list_of
from markov_gui.core.generate.forms.names.morphology import ORDER
from markov_gui.core.generate.forms.names.rude import is_rude
from markov_gui.core.generate.forms.piece import Form, FormRequest, Line, Piece, filled
from markov_gui.core.generate.schedule import heard_voices, shares_of
from markov_gui.core.generate.screen import screen_of
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.progress import Progress
from markov_gui.core.text.corpus import Corpus

_SPLICES, _WALKS = 6000, 600
"""Candidates in a batch."""
_BATCH = 40
"""The best of a batch are used up by so many names."""
_DROUGHTS = 3
"""After a batch that gives no name, walks remember a letter less. So many more such batches end a list."""
_ATTEMPTS = 10
_CONTENDERS = 100
_NOISE = 0.3
"""Added to each word's log-odds, so that the very best are not in every list."""
_ECHO = 0.9
"""What it costs a word, in log-odds, to start or end as an earlier one did, more often than the list does."""
_MISMATCH = 0.8
"""What it costs a word for each letter that it is longer or shorter than the one that it replaces."""
_DISCORD = 1.5
"""What it costs a word in a frame to end unlike the one that it replaces, as Monto does after Santa: for each
of its last three letters, from the last that differs."""
_MISFIT = 0.01
_STEM = 4
"""Words that share so many first letters are plainly twins."""
_GOLDEN = (5**0.5 - 1) / 2
"""Steps of this size spread evenly, so that even a few names have the list's range of lengths."""
_SEARCHED = 200_000

_Voices = tuple[int, int]
"""The lists that a word's first letters and its last come from."""


def obstacle(corpus: Corpus, form: Form) -> str:
    for text in corpus.texts:
        if len(list_of(text).names) < FEWEST:
            return f"{text.title} has too few names. Add a list of {FEWEST} or more, one to a line."
    return ""


def write(
    request: FormRequest, kept: Mapping[int, Line], rejected: Sequence[Line], progress: Progress
) -> Piece:
    namer = _Namer(request, [line.text for line in (*kept.values(), *rejected)], [*kept.values()])
    lines = filled(request, kept, lambda _: namer.name(), progress)
    if not lines:
        raise UserError("The list gives no new name like that. Try other first letters or another length.")
    short = len(lines) < request.size
    return Piece(request, lines, f"The list gives only {len(lines)} new names like that." * short)


class _Namer:
    def __init__(self, request: FormRequest, seen: Sequence[str], kept: Sequence[Line]) -> None:
        base = request.base
        self._request, self._screen, self._random = request, screen_of(base), Random(base.seed)
        self._shares = shares_of(base)
        self._lists = {n: list_of(base.corpus.texts[n]) for n in heard_voices(base)}
        self._taken = set(map(key, seen))
        in_case = next(iter(self._lists.values())).in_case
        self._start, wanted = in_case(base.start.strip()), base.required.strip()
        self._wanted = "" if any(key(wanted) in key(line.text) for line in kept) else in_case(wanted)
        self._pools: dict[tuple[_Voices, str], dict[int, list[tuple[float, Coinage]]]] = {}
        """By their length, the candidates with their log-odds, best first."""
        self._real = [word for one in self._lists.values() for word in one.words]
        self._usual = Counter(end for word in self._real for end in _ends(word)[1:])
        self._used = Counter(end for name in seen for end in _ends(name)[:1])
        self._framed = {voice: np.zeros(len(one.frames)) for voice, one in self._lists.items()}
        self._odds = {voice: self._frame_odds(one) for voice, one in self._lists.items()}
        self._made, self._quantile, self._droughts = 0, self._random.random(), 0
        self._order = 2 if base.auto or base.by_words else min(max(1, base.order), 2 * ORDER)

    def _frame_odds(self, names: NameList) -> Floats:
        """Mostly those that are themselves of the length that is asked for."""
        fitting = [self._request.fits(frame.around(frame.word)) for frame in names.frames]
        odds = names.frame_odds * np.where(fitting, 1, _MISFIT)
        shares: Floats = odds / odds.sum()
        return shares

    def name(self) -> Line | None:
        if self._made % _BATCH == 0:
            self._pools.clear()
        for droughts in range(self._order + _DROUGHTS):
            self._droughts = droughts
            for _ in range(_ATTEMPTS):
                first, second = self._random.choices(range(len(self._shares)), self._shares, k=2)
                start = self._wanted if self._wanted.startswith(self._start) and self._wanted else self._start
                if line := self._attempt((first, second), start):
                    self._taken.add(key(line.text))
                    self._wanted, self._made = "", self._made + 1
                    return line
            self._wanted *= self._droughts < self._order
            self._pools.clear()
        return None

    def _attempt(self, voices: _Voices, start: str) -> Line | None:
        frame = self._frame(voices[0])
        if start and frame.before and not frame.before.startswith(start):
            frame = Frame("", frame.word, "")
        start *= not frame.before
        if self._lists[voices[0]].of_phrases and any(frame.place) and not self._droughts:
            return self._recombined(frame, voices, start)
        if (voices, start) not in self._pools:
            self._pools[voices, start] = self._pool(voices, start)
        pool = self._pools[voices, start]
        lengths = [size for size in pool if pool[size] and self._request.fits(frame.around("." * size))]
        nearest = sorted(lengths, key=lambda size: abs(size - len(frame.word)))[:3]
        contenders = [one for size in nearest for one in pool[size][:_CONTENDERS]]
        for odds, coinage in sorted(contenders, key=lambda one: self._cost(one[1].word, frame) - one[0]):
            pool[len(coinage.word)].remove((odds, coinage))
            word = coinage.word if start else _cased_as(frame.word, coinage.word)
            if self._is_free(word) and self._passes(frame.around(word)):
                self._used.update(_ends(word))
                self._taken.add(key(word))
                head = len(coinage.head)
                return self._line((frame.before + word[:head], word[head:] + frame.after), voices)
        return None

    def _frame(self, voice: int) -> Frame:
        """First a length, and then a frame of that length, which is less likely to be drawn again."""
        own, odds = self._lists[voice], self._odds[voice]
        self._quantile = (self._quantile + _GOLDEN) % 1
        length = np.quantile(own.frame_lengths, self._quantile, weights=odds, method="inverted_cdf")
        fresh = odds * (own.frame_lengths == length) / (1 + self._framed[voice]) ** 4
        (number,) = self._random.choices(range(len(odds)), fresh.tolist())
        self._framed[voice][number] += 1
        return own.frames[number]

    def _pool(self, voices: _Voices, start: str) -> dict[int, list[tuple[float, Coinage]]]:
        request, share = self._request, len(self._lists) ** 2
        first, second = (self._lists[voice].morphology for voice in voices)
        sizes = [*map(len, self._real)]
        longest = min(request.longest or max(*sizes, len(start) + 4, request.shortest + 3), 100)
        lengths = range(min(request.shortest, longest) or min(*sizes, longest), longest + 1)
        order = max(1, self._order - self._droughts)
        strange_start = not any(word.startswith(start) for word in first.own)
        made = []
        if self._droughts or not strange_start:
            made += walks([first, second], order, start, lengths, max(100, _WALKS // share), self._random)
        if request.base.auto or strange_start:
            made += splices(first, second, start, max(300, _SPLICES // share), self._random)
        new = {one.word: one for one in made if one.word.lower() not in first.known}
        odds = np.mean([log_odds([*new], one) for one in dict.fromkeys((first, second))], axis=0)
        odds += [self._random.gauss(0, _NOISE) for _ in new]
        pool = defaultdict(list)
        for one in sorted(zip(odds.tolist(), new.values(), strict=True), key=lambda one: -one[0]):
            pool[len(one[1].word)].append(one)
        return pool

    def _cost(self, word: str, frame: Frame) -> float:
        share = self._made / len(self._real)
        echoes = sum(max(0, self._used[end] - share * self._usual[end]) for end in _ends(word))
        discord = any(frame.place) * sum(word[-n:] != frame.word[-n:] for n in (1, 2, 3))
        return _ECHO * echoes + _DISCORD * discord + _MISMATCH * abs(len(word) - len(frame.word))

    def _recombined(self, frame: Frame, voices: _Voices, start: str) -> Line | None:
        """The frame of one name around a word that has the same place in another."""
        frames = self._lists[voices[1]].frames
        others = [one for one in frames if one.place == frame.place] or frames
        if not (words := [one.word for one in others if one.word.startswith(start)]):
            return None
        word = self._random.choice(words)
        word = word if start else _cased_as(frame.word, word)
        if key(word) in key(frame.around("")) or not self._passes(frame.around(word)):
            return None
        return self._line((frame.before, word, frame.after), (voices[0], voices[1], voices[0]))

    def _is_free(self, name: str) -> bool:
        own = key(name)
        return own not in self._taken and not any(own in one.taken for one in self._lists.values())

    def _passes(self, name: str) -> bool:
        fits = self._request.fits(name) and name.startswith(self._start) and self._is_free(name)
        return fits and not is_rude(name) and self._screen.allows(name)

    def _line(self, parts: Sequence[str], voices: Sequence[int]) -> Line:
        """Each part as the longest stretches that its list has."""
        excerpts = []
        for part, voice in zip(parts, voices, strict=True):
            content = self._request.base.corpus.texts[voice].content
            while part:
                size = next(
                    (n for n in range(len(part), 1, -1) if content.find(part[:n], 0, _SEARCHED) >= 0), 1
                )
                if (at := content.find(part[:size], 0, _SEARCHED)) < 0:
                    excerpts.append(Excerpt(part[:size]))
                else:
                    first, last = content.rfind("\n", 0, at) + 1, content.find("\n", at)
                    context = max(first, at - 60), min(last if last >= 0 else len(content), at + size + 60)
                    excerpts.append(Excerpt(part[:size], voice, (at, at + size), context))
                part = part[size:]
        return Line(tuple(excerpts))


def _ends(word: str) -> tuple[str, str, str]:
    return f"{word[:_STEM].lower()}……", f"{word[:3].lower()}…", f"…{word[-3:]}"


def _cased_as(model: str, word: str) -> str:
    """With a first letter in the case of the word that it replaces."""
    return (word[0].lower() if model.islower() else word[0].upper()) + word[1:]
