"""All the lines of one metre that some texts give. A poem is chosen from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from markov_gui.core.generate.auto.rendering import Half
from markov_gui.core.generate.auto.syntax import JOINTS
from markov_gui.core.generate.excerpts import Excerpt, Join, Sentence
from markov_gui.core.generate.forms.poems.candidates import Side, VerseLines, copied, joined, phrases
from markov_gui.core.generate.forms.poems.clauses import Clauses
from markov_gui.core.generate.forms.poems.fragments import heads_of, tails_of
from markov_gui.core.generate.forms.poems.metre import Metre
from markov_gui.core.progress import Progress
from markov_gui.core.text.characters import is_unspaced
from markov_gui.core.text.symbols import Ints, among

_WORST = -28.0
_EFFORT = 550_000
"""How many joins are tried for a line of ten syllables, among all the voices. A shorter line needs fewer."""


@dataclass(frozen=True, eq=False)
class Pool:
    metre: Metre
    voices: Mapping[int, Clauses]
    lines: VerseLines
    swaps: Mapping[int, Mapping[int, Excerpt]] = field(default_factory=dict)
    """For each voice, the tokens in whose place the user's words stand."""
    addresses: Mapping[int, str] = field(default_factory=dict)
    """The user's words, as they open a line whose clause begins after so many syllables."""

    @cached_property
    def links(self) -> Ints:
        """For each line, the syllables at its start that a word such as "And" has to fill."""
        lacking: Ints = np.maximum(0, self.lines.start - self.metre.optional) * (not self.addresses)
        return lacking

    @cached_property
    def sounds(self) -> tuple[list[tuple[int, int]], Ints]:
        """The distinct pairs of a rhyme and an onset, and which of them each line has."""
        _, firsts, which = np.unique(
            self.lines.rhyme.astype(np.uint64) << 32 | self.lines.onset,
            return_index=True,
            return_inverse=True,
        )
        return list(
            zip(self.lines.rhyme[firsts].tolist(), self.lines.onset[firsts].tolist(), strict=True)
        ), which

    @cached_property
    def stems(self) -> Ints:
        """A row for each line, with the stems of its content words among zeros."""
        lines, steps = self.lines, np.arange(len(self.metre))
        halves = (lines.head_voice, lines.first, lines.exit), (lines.tail_voice, lines.entry + 1, lines.last)
        stems = np.zeros((len(lines), 2, len(steps)), np.uint32)
        for half, (voices, firsts, lasts) in enumerate(halves):
            for voice, clauses in self.voices.items():
                tokens = firsts[voices == voice, None] + steps
                inside = tokens <= lasts[voices == voice, None]
                stems[voices == voice, half] = clauses.source.places.stem.take(tokens, mode="clip") * inside
        return np.sort(stems.reshape(len(lines), 2 * len(steps)))[:, -6:]

    def holds(self, stems: Ints) -> Ints:
        """How many of each line's words have one of these stems."""
        counts: Ints = among(self.stems, stems[stems != 0]).sum(axis=1)
        return counts

    def ending(self, number: int) -> Excerpt:
        """What a line has after its join."""
        voice, entry, last = (
            int(column[number]) for column in (self.lines.tail_voice, self.lines.entry, self.lines.last)
        )
        parts = self._excerpts(voice, entry + 1, last)
        return replace(parts[0], text="".join(part.text for part in parts))

    def clause(self, number: int) -> Sentence:
        """A line as it stands in its texts, with neither link nor stop."""
        line = self.lines.at(np.array([number]))
        head_voice, tail_voice, exit, entry = map(
            int, (*line.head_voice, *line.tail_voice, *line.exit, *line.entry)
        )
        last = int(line.last[0])
        if (head_voice, exit) == (tail_voice, entry):
            exit = entry = last
        before = self._excerpts(head_voice, int(line.first[0]), exit)
        after = self._excerpts(tail_voice, entry + 1, last)
        if address := self.addresses.get(int(line.start[0])):
            before.insert(0, Excerpt(address))
        if not after:
            return Sentence(tuple(before))
        first, second = self.voices[head_voice], self.voices[tail_voice]
        shared = first.source.places.word[exit] == second.source.places.word[entry]
        word, place = (
            first.source.sentences.token(exit) * bool(shared),
            list(JOINTS)[first.syntax.joint[exit]] if first.source.syntax else "",
        )
        return Sentence((*before, *after), (Join(len(before), word, place, ()),))

    def _excerpts(self, voice: int, first: int, last: int) -> list[Excerpt]:
        if last < first:
            return []
        clauses, swaps = self.voices[voice], self.swaps.get(voice, {})
        own = {token: swaps[token] for token in range(first, last + 1) if token in swaps}
        start, end = clauses.contexts[clauses.source.places.sentence[first]].tolist()
        found: list[Excerpt] = []
        for part in Half(clauses.source, voice, first, last, swaps=own).excerpts():
            text = part.text if part.text[0] in " ," or is_unspaced(part.text[0]) else f" {part.text}"
            if not found and part.voice == voice and not clauses.keeps_capital(first):
                text = text[:2].lower() + text[2:]
            found.append(replace(part, text=text, context=(start, end) if part.voice == voice else (0, 0)))
        return found


def pool_of(voices: Mapping[int, Clauses], metre: Metre, progress: Progress) -> Pool:
    """The first voice remembers it. In a mix, each voice is joined to itself and to its neighbours."""

    def build() -> VerseLines:
        order = list(voices)
        heads = {n: Side(n, own, heads_of(own, metre)) for n, own in voices.items()}
        tails = {n: Side(n, own, tails_of(own, metre)) for n, own in voices.items()}
        pairs = sorted(
            {(n, order[(at + step) % len(order)]) for at, n in enumerate(order) for step in (-1, 0, 1)}
        )
        effort = _EFFORT * len(metre) ** 2 // 100 // len(pairs)
        parts = [joined(heads[one], tails[other], effort, progress) for one, other in pairs]
        parts += [copied(heads[n], tails[n], metre, progress) for n in order]
        parts += [phrases(tails[n], metre.phrase) for n in order if metre.phrase]
        return distinct(VerseLines.of(parts))

    key = tuple((voice, clauses.source.identity) for voice, clauses in voices.items())
    lines = next(iter(voices.values())).source.memo.latest((Pool, metre), key, build, progress)
    return Pool(metre, voices, lines)


def distinct(lines: VerseLines) -> VerseLines:
    """The best way to make each line, but for those that are surely gibberish."""
    order = np.argsort(-lines.score, kind="stable")[: np.count_nonzero(lines.score > _WORST)]
    return lines.at(order[np.sort(np.unique((lines.head + lines.tail)[order], return_index=True)[1])])
