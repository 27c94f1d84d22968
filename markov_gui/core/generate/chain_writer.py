"""A passage from the plain chain: a sentence at a time, each one checked and, if need be, regrown."""

import random

from markov_gui.core.generate.excerpts import EVERY_TEXT
from markov_gui.core.generate.freshness import CopyCheck, originality_of, plain_words
from markov_gui.core.generate.passage import OPENING, STEERED, TYPED, USUAL_ORDER, Passage, Request
from markov_gui.core.generate.profile import profile_of, random_opening, shared_profile
from markov_gui.core.generate.quotes import Edit, edited, mend
from markov_gui.core.generate.schedule import heard_voices
from markov_gui.core.generate.screen import screen_of
from markov_gui.core.generate.steering import Steering, slipped_in
from markov_gui.core.generate.units import blank_runs, is_wide, seam
from markov_gui.core.generate.voice import voice_of
from markov_gui.core.generate.walker import Walker
from markov_gui.core.progress import Progress, in_stages, stage
from markov_gui.core.text.characters import is_unspaced

_SMALL_TEXT = 300
"""In words."""
_LONGEST_SENTENCE = 1500
_RESTARTS, _RESAMPLES, _RELININGS = 25, 400, 20
_LAPSES = 3
"""After this many sentences that could not be made fresh, the text is taken to be too small."""
_READABLE_ORDER = 5
_LEAD_IN = 12
"""In characters: a walk turns away from a banned word at most this far before it."""
TOO_SMALL = "The text is too small or repetitive to write freshly from, so some of this repeats it."


class ChainWriter:
    def __init__(self, request: Request, progress: Progress) -> None:
        self._request, self._progress = request, progress
        self._rng = random.Random(str(request.seed))
        texts = {n: request.corpus.texts[n] for n in heard_voices(request)}
        voices, self._sources = {}, []
        for (n, text), part in in_stages(list(texts.items()), progress):
            voices[n] = voice_of(text, request.order, request.by_words, stage(part, 0, 0.7))
            self._sources.append(originality_of(text, stage(part, 0.7, 1)))
        texts = {n: voice.text for n, voice in voices.items()}
        self._profile = shared_profile([profile_of(text) for text in texts.values()])
        word = request.required.strip()
        self._steering = Steering(word, texts, self._rng, progress) if word else None
        star = request.starring * (request.starring != word)
        self._star = Steering(star, texts, self._rng, progress) if star else None
        """Who must also appear, once the required word has."""
        self._walker = Walker(request, voices, self._steering, self._rng)
        self._trajectory = self._walker.trajectory
        real_words = not request.by_words and request.order >= USUAL_ORDER and bool(self._profile.gap)
        self._copy_check = CopyCheck(self._sources, real_words, plain_words(f"{word} {star}"))
        self._screen = screen_of(request)
        self._lapses = self._impasses = 0
        readable = request.order >= (1 if request.by_words else _READABLE_ORDER)
        self._lines = self._profile.lines if request.fresh and readable else None
        self._typed = 0

    def begin(self) -> None:
        """Begin with the user's words, and whichever spacing the text would best follow on from."""
        start = self._request.start
        if not start.strip():
            return
        voice, order = self._walker.voices[self._walker.pen], max(1, self._request.order)
        last = start[-1]
        spaced = profile_of(voice.text).gap and not (last.isspace() or last in "“‘([" or is_unspaced(last))
        gaps = [" ", "\n"] if spaced and last in ".!?:" else [" "] if spaced else [""]
        choices = [voice.split(start + gap) for gap in gaps]
        units = max(choices, key=lambda units: len(voice.known_context(units, order)))
        self._trajectory.give(units, TYPED, EVERY_TEXT)
        self._typed = len(start)

    def take_over(self, passage: Passage, step: int) -> None:
        """Put the earlier passage's steps into the trajectory, with its text as it was shown."""
        while step and self._profile.gap and not self._request.by_words:
            if not passage.units[step - 1].isalnum() or is_wide(passage.units[step - 1]):
                break
            step -= 1
        self._trajectory.inherit(passage, step)
        self._typed = len(self._trajectory.text())
        if step and passage.authors[step] in self._walker.voices:
            self._walker.pen = passage.authors[step]

    def finish(self) -> Passage:
        trajectory, walker = self._trajectory, self._walker
        length = max(
            self._request.length, trajectory.size + min(self._request.length, 80) if trajectory.size else 0
        )
        self._accept(0)
        walker.resume()
        ended = False
        while not ended or trajectory.size < length - min(length / 10, 60) or walker.owes_word:
            self._progress(trajectory.size / length if trajectory.size < length else 1)
            first = len(trajectory)
            ended = self._sentence(length)
            if not ended and trajectory.size >= length and not walker.owes_word:
                break
            self._accept(first)
            if self._star and not walker.owes_word:
                walker.owe(self._star)
                self._star = None
        text = trajectory.text().rstrip() if ended else self._broken_off(length)
        if len(trajectory.units[-1]) > _LONGEST_SENTENCE:  # By words, a text without spaces is one vast unit.
            text = text[: max(length, trajectory.size - len(trajectory.units[-1]) + 1)]
        edits = self._edits(text)
        # A text of nothing but brackets would be mended away altogether.
        return trajectory.passage(
            self._request, text, edits if edited(text, edits).strip() else [], self._note()
        )

    def _edits(self, text: str) -> list[Edit]:
        """What pairs the marks and leaves one blank line in a row, but changes none of the user's words."""
        edits = mend(text, self._profile.pairs, self._typed)
        if self._steering and not self._steering.pattern.search(edited(text, edits)):
            required = self._steering.pattern.search(text)
            edits = mend(
                text, self._profile.pairs, self._typed, range(*required.span()) if required else range(0)
            )
        edits += [Edit(start, end - start, "") for start, end in blank_runs(text) if start >= self._typed]
        for start, end in self._screen.faults(text):  # Those that the walk found no way round.
            if end > self._typed:
                start = max(start, self._typed)
                edits = [edit for edit in edits if not start <= edit.position < end]
                edits.append(Edit(start, end - start, "…"))
        return sorted(edits, key=lambda edit: (edit.position, edit.removed))

    def _sentence(self, length: int) -> bool:
        """Add a sentence that fits and has no fault. False if it had not ended when the room ran out."""
        trajectory, walker, profile = self._trajectory, self._walker, self._profile
        first, size = len(trajectory), trajectory.size
        restarts = resamples = stuck = furthest = relinings = opening = 0
        while True:
            self._progress(0)
            if not len(trajectory):
                self._open()
                opening = len(trajectory)
            limit = max(length, size) + max(60, min(length / 5, 400)) + 12 * restarts
            ended = walker.grow(min(limit, size + _LONGEST_SENTENCE), profile.can_stop, profile.has_sentences)
            if not ended and trajectory.size >= limit and restarts < _RESTARTS and profile.has_sentences:
                restarts, stuck, furthest = restarts + 1, 0, 0
                walker.cut(first if restarts % 4 == 0 else max(first, min(opening, len(trajectory))))
                continue
            if relinings < _RELININGS and self._reline(first):
                relinings += 1
                continue
            sentence = trajectory.since(first)
            watched = self._request.fresh and self._lapses < _LAPSES
            screened = self._screen.faults(sentence) if self._impasses < _LAPSES else []
            if screened:
                fault: tuple[int, int] | None = max(0, screened[0][0] - _LEAD_IN), screened[0][0]
            else:
                fault = self._copy_check.fault(sentence, ended) if watched else None
            if not fault:
                return ended
            # Two turnings can each lead to a fault, so the longer it is stuck, the less context is kept.
            reached = sum(map(str.isalnum, sentence[: fault[1]]))
            stuck, furthest = (0, reached) if reached > furthest else (stuck + 1, furthest)
            depths = range(max(int(not self._request.by_words), self._request.order - stuck // 2), -1, -1)
            if (resamples := resamples + 1) > _RESAMPLES or not walker.resample(first, *fault, depths):
                if screened and restarts < _RESTARTS:
                    restarts, stuck, furthest = restarts + 1, 0, 0
                    walker.cut(first)
                    continue
                self._impasses += bool(screened)
                self._lapses += not screened
                return ended

    def _reline(self, first: int) -> bool:
        """Turn another way in a line of the wrong length, if that loses little context."""
        if not self._lines:
            return False
        before = "".join(self._trajectory.units[max(0, first - self._lines.longest) : first])
        line = self._lines.misfit(len(before.rpartition("\n")[2]), self._trajectory.since(first))
        order = self._request.order
        return line is not None and self._walker.resample(first, *line, range(order, order * 2 // 3, -1))

    def _open(self) -> None:
        """Begin as some real sentence does, since there is nothing yet to draw a unit from."""
        voice, order = self._walker.voices[self._walker.pen], max(1, self._request.order)
        start, content = random_opening(voice.text, self._rng), voice.text.content
        end = start + 40 * (order + 1)
        units = voice.split(content[start:end] + seam(content) * (end >= len(content)))
        self._trajectory.give(units[: max(1, min(order, len(units) - 1))], OPENING, self._walker.pen)
        self._walker.resume()

    def _accept(self, first: int) -> None:
        self._walker.notice_word(first)
        self._copy_check.accept(self._trajectory.since(first))

    def _broken_off(self, length: int) -> str:
        """The trajectory without its unfinished last word, and with a full stop if the texts use them."""
        trajectory = self._trajectory
        for keep in range(len(trajectory), max(trajectory.inherited, len(trajectory) - 40), -1):
            if trajectory.depths[keep - 1] < 0 or trajectory.units[keep - 1][-1].isspace():
                trajectory.cut(keep)
                break
        text = trajectory.text().rstrip()
        if self._profile.has_sentences and not self._profile.can_stop(text):
            kept = len(text) if trajectory.depths[-1] == STEERED else self._typed
            text = text[:kept] + text[kept:].rstrip(",;:-—，、；：،؛ ")
            stop = self._profile.full_stop
            text += stop if is_wide(text[-1:]) == is_wide(stop) else "。" if is_wide(text[-1:]) else "."
        return text

    def _note(self) -> str:
        notes = []
        small = sum(source.size for source in self._sources) < _SMALL_TEXT and self._request.length > 50
        if self._request.fresh and (small or self._lapses):
            notes.append(TOO_SMALL)
        if self._steering and not self._steering.known:
            notes.append(slipped_in(self._request.required.strip()))
        return " ".join(notes)
