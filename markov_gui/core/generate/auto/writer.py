"""A passage in Auto: who writes each sentence, how long it is, and where it stands."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from markov_gui.core.generate.auto import layout
from markov_gui.core.generate.auto.composer import Composer
from markov_gui.core.generate.auto.focus import Focus
from markov_gui.core.generate.auto.required import Requirement
from markov_gui.core.generate.auto.wish import Wish
from markov_gui.core.generate.excerpts import EVERY_TEXT, Excerpt, Sentence
from markov_gui.core.generate.passage import JOINED, TYPED, Passage, Request, scene_of
from markov_gui.core.generate.profile import profile_of
from markov_gui.core.generate.quotes import mend
from markov_gui.core.generate.schedule import VoiceSchedule, heard_voices
from markov_gui.core.generate.screen import screen_of
from markov_gui.core.generate.steering import slipped_in
from markov_gui.core.generate.units import is_wide, word_units
from markov_gui.core.progress import Progress
from markov_gui.core.text.characters import is_unspaced
from markov_gui.core.text.sentences import ends_sentence, sentence_starts
from markov_gui.core.text.tokens import WORDS

_WORDS = (11, 22)
"""The least and most that a sentence is meant to have. Speech is a little shorter."""
_HALF = 42
"""Characters in half of a usual sentence."""
_SCENE = 12
"""After this many sentences, a long passage moves on to another part of its texts."""


class Exhausted(Exception):
    """The texts have too few sentences to join."""


class AutoWriter:
    """It builds the passage from the left. `parts` are its stretches, each with the voice that wrote it."""

    def __init__(self, request: Request, progress: Progress) -> None:
        self._request, self._progress = request, progress
        seeds = random.Random(str(request.seed))
        self._random = np.random.default_rng(seeds.getrandbits(64))
        self._schedule = VoiceSchedule.of(request, seeds)
        self._voices = heard_voices(request)
        self._supplied = [0] * (len(request.corpus.texts) + 1)
        self._composer = Composer(
            request.corpus,
            self._random,
            progress,
            scene_of(request.seed),
            min(_SCENE, 1 + request.length // (2 * _HALF)),
        )
        self._parts: list[tuple[str, int]] = []
        self._sentences: list[tuple[int, Sentence]] = []
        self._size = 0
        self._dropped = ""
        """The first words that regrowing has taken away, which are not to come straight back."""
        self._notes: list[str] = []
        self._requirement: Requirement | None = None
        self._screen = screen_of(request)
        self._star = request.starring * (request.starring != request.required)
        """Who must also appear, once the required phrase has."""

    def prepare(self, voices: int) -> None:
        for voice in self._voices[:voices]:
            self._composer.focus(voice)

    def take_over(self, passage: Passage, step: int) -> None:
        """Begin with an earlier passage, as far as this word."""
        for unit, author in zip(passage.units[:step], passage.authors, strict=False):
            self._put(unit, author)
        self._dropped = "".join(passage.units[step : step + 2]).strip()
        self._sentences = [
            (start, old) for start, old in passage.sentences if start + len(old.text) <= self._size
        ]

    def replacements(self, text: str, spans: Sequence[tuple[int, int]]) -> list[Sentence]:
        """A new sentence for each span of the text, that suits what stands around it."""
        self._composer.notice(text)
        self._require(self._request.required, text, spans)
        made = []
        for start, end in spans:
            self._composer.notice(text[max(0, start - 150) : start])
            lone = self._lone_focus()
            speech = layout.is_speech(lone, text[:start])
            words = float(
                np.clip(len(WORDS.split(text[start:end])) + self._random.integers(-2, 3), 8, _WORDS[1])
            )
            sentence = self._sentence(Wish(words=words, speech=speech), self._requirement is not None, start)
            if text[start:end].endswith(","):
                sentence = _before_report(sentence)
            for excerpt in sentence.excerpts:
                self._supplied[excerpt.voice] += len(excerpt.text)
            made.append(sentence)
        return made

    def finish(self) -> Passage:
        if not self._parts and self._request.start.strip():
            self._put(self._request.start, EVERY_TEXT)
        given, length = self._text(), self._request.length
        length = max(length, self._size + min(length, 40) if given else 0)
        self._composer.notice(given)
        self._require(self._request.required, given, ())
        paragraph = self._go_on(given) if given.strip() else None
        while not self._sentences or self._size < length - min(length / 8, _HALF) or self._requirement:
            paragraph = layout.plan(self._lone_focus(), paragraph, self._random)
            if self._size and not self._text_end().isspace():
                self._put(layout.paragraph_break(self._lone_focus()))
            self._paragraph(paragraph, length)
            if self._star and not self._requirement:
                self._require(self._star, self._text(), ())
                self._star = ""
        return self._passage()

    def _go_on(self, given: str) -> layout.Paragraph:
        """Finish the sentence and the paragraph that the given text leaves open."""
        lone, line = self._lone_focus(), given.rpartition("\n\n")[2]
        speech = layout.is_speech(lone, given)
        begun = line[max([0, *sentence_starts(line)]) :]
        unfinished = not ends_sentence(given) and bool(WORDS.split(layout.without_speaker(lone, begun)))
        plan = layout.Paragraph(1 if speech else 3 - unfinished, speech)
        if unfinished:
            start = layout.without_speaker(lone, begun).rstrip()
            self._trim()
            words = len(WORDS.split(start)) + int(self._random.integers(7, 12))
            again = f"{start} {self._dropped}".rstrip('”"’»') if self._dropped else None
            wish = Wish(
                words=words,
                speech=speech,
                start=start,
                accept=lambda new: not (again and new.startswith(again)),
            )
            sentence = self._sentence(wish, False, self._size)
            self._add(replace(sentence, excerpts=(Excerpt(""), *sentence.excerpts[1:])))
        done = unfinished and (speech or self._size >= self._request.length)
        if line.strip() and not done and (speech or not layout.ends_speech(line)):
            spaced = self._text_end().isspace() or not (unfinished or ends_sentence(given))
            self._put("" if spaced or is_wide(self._text_end()) else " ")
            self._paragraph(plan, self._request.length, opened=True)
        # Whatever the user opened is closed here.
        text, pairs = self._text(), profile_of(self._request.corpus.texts[self._voices[0]]).pairs
        last = text.rpartition("\n\n")[2]
        self._put("".join(edit.added for edit in mend(last, pairs, len(last))))
        return plan

    def _paragraph(self, plan: layout.Paragraph, length: int, opened: bool = False) -> None:
        lone, last = self._lone_focus(), None
        for _ in range(plan.size):
            room = length - self._size
            self._progress(min(1, self._size / length))
            if last and room < min(length / 8, _HALF):
                break
            low, high = _WORDS
            words = float(np.clip(room / 5.5, 9, self._random.integers(low, high) - 2 * bool(plan.speech)))
            due = self._requirement is not None and (room < 4 * _HALF or self._random.random() < 0.5)
            sentence = self._sentence(Wish(words=words, speech=plan.speech), due, self._size)
            if last:
                self._put(layout.separator(lone, last, sentence))
            elif not opened:
                opening = layout.opening(lone, sentence)
                self._put(opening * self._screen.allows(opening), sentence.excerpts[0].voice)
            self._add(last := sentence)
            if len(self._sentences) % _SCENE == 0:
                self._composer.next_scene()
        assert last
        if not opened:
            closer, report = layout.closing(lone, last, self._random)
            if report := report * self._screen.allows(report):
                last = _before_report(last)  # A comma for a full stop, so its length is the same.
                self._parts[-1] = last.excerpts[-1].text, self._parts[-1][1]
                self._sentences[-1] = self._sentences[-1][0], last
            self._put(closer + report, last.excerpts[-1].voice)

    def _sentence(self, wish: Wish, required: bool, position: int) -> Sentence:
        """The voices that are furthest behind write it, if they can."""
        first = self._schedule.next_voice(self._supplied, position)
        if requirement := self._requirement if required else None:
            first = requirement.voice
        supplied = [size + _HALF * (voice == first) for voice, size in enumerate(self._supplied)]
        second = self._schedule.next_voice(supplied, position + _HALF)
        own = wish.accept
        wish = replace(
            wish, verse=len(self._voices) == 1, accept=lambda text: own(text) and self._screen.allows(text)
        )
        if requirement:
            self._requirement = None
            if not requirement.known:
                self._notes.append(slipped_in(requirement.phrase))
            holding = replace(wish, accept=lambda text: requirement.is_in(text) and wish.accept(text))
            for anchors in requirement.anchors():
                for partner in dict.fromkeys((second, first)):
                    held = replace(holding, voices=(first, partner), anchors=anchors)
                    if sentence := self._composer.sentence(held):
                        return sentence
            sentence = self._sentence(wish, False, position)
            gap = "" if is_unspaced(requirement.phrase[0]) else " "
            return replace(sentence, excerpts=(*sentence.excerpts, Excerpt(gap + requirement.phrase)))
        if not self._request.crossfade and not wish.start and self._random.random() < 0.5:
            first, second = second, first
        others = [(voice, voice) for voice in self._voices[:3]]
        for voices in dict.fromkeys([(first, second), (second, first), (first, first), *others]):
            if sentence := self._composer.sentence(
                replace(wish, voices=voices[:1] * 2 if wish.start else voices)
            ):
                if self._requirement and self._requirement.is_in(sentence.text):
                    self._requirement = None
                return sentence
        raise Exhausted

    def _require(self, phrase: str, text: str, leaving: Sequence[tuple[int, int]]) -> None:
        """Look the required phrase up, unless the text has it outside the spans that are to be replaced."""
        if phrase := phrase.strip():
            voices = self._random.permutation(self._voices).tolist()
            texts = self._request.corpus.texts
            requirement = Requirement(phrase, texts, voices, self._composer, self._random, self._progress)
            uses = (use.start() for use in requirement.pattern.finditer(text))
            kept = any(not any(start <= use < end for start, end in leaving) for use in uses)
            self._requirement = None if kept else requirement

    def _lone_focus(self) -> Focus | None:
        return self._composer.focus(self._voices[0]) if len(self._voices) == 1 else None

    def _add(self, sentence: Sentence) -> None:
        self._sentences.append((self._size, sentence))
        for excerpt in sentence.excerpts:
            self._put(excerpt.text, excerpt.voice)

    def _put(self, text: str, voice: int | None = None) -> None:
        """With no voice, it is spacing or a mark, and goes with what is before it."""
        if text:
            voice = (self._parts[-1][1] if self._parts else EVERY_TEXT) if voice is None else voice
            self._parts.append((text, voice))
            self._size += len(text)
            self._supplied[voice] += len(text)

    def _trim(self) -> None:
        while self._text_end().isspace():
            text, voice = self._parts.pop()
            self._size -= len(text)
            self._put(text.rstrip(), voice)

    def _text(self) -> str:
        return "".join(text for text, _ in self._parts)

    def _text_end(self) -> str:
        return self._parts[-1][0][-1] if self._parts else ""

    def _passage(self) -> Passage:
        text = self._text()
        units = word_units(text)
        starts = [*accumulate(map(len, units[:-1]), initial=0)]
        ends = np.cumsum([len(part) for part, _ in self._parts])
        authors = (
            np.array([voice for _, voice in self._parts]).take(ends.searchsorted(starts, "right")).tolist()
        )
        depths = [TYPED if author == EVERY_TEXT else JOINED for author in authors]
        note = " ".join(self._notes)
        return Passage(self._request, text, units, starts, depths, authors, note, tuple(self._sentences))


def _before_report(sentence: Sentence) -> Sentence:
    """With a comma for its full stop, since the words that say who spoke will follow."""
    *others, last = sentence.excerpts
    if last.text.endswith(".") and not last.text.endswith(".."):
        last = replace(last, text=last.text[:-1] + ",")
    return replace(sentence, excerpts=(*others, last))
