"""One-liners: short sentences that are new and whole, and that each stand alone."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from markov_gui.core.errors import UserError
from markov_gui.core.generate.auto.composer import Composer
from markov_gui.core.generate.auto.required import Requirement
from markov_gui.core.generate.auto.wish import Wish
from markov_gui.core.generate.excerpts import Sentence
from markov_gui.core.generate.forms.piece import Form, FormRequest, Line, Piece, filled
from markov_gui.core.generate.forms.repertoire import (
    MOST_MESSAGES,
    Post,
    Repertoire,
    is_balanced,
    is_resting,
    restored,
)
from markov_gui.core.generate.forms.walks import walked
from markov_gui.core.generate.freshness import plain_words
from markov_gui.core.generate.schedule import shares_of
from markov_gui.core.generate.screen import screen_of
from markov_gui.core.generate.writer import has_words
from markov_gui.core.progress import Progress
from markov_gui.core.text.corpus import Corpus, Shape, Text
from markov_gui.core.text.shapes import shape_of

USUAL_LONGEST = 120
_PROSE_WORDS = (7, 13)
_FEWEST_WORDS = 4
_TRIES = 6
_A_SCENE = 2
"""Lines from one part of a text. One-liners should not hang together."""


def obstacle(corpus: Corpus, form: Form) -> str:
    wordless = next((text for text in corpus.texts if not has_words(text)), None)
    return f"{wordless.title} has no sentences to make one-liners from." if wordless else ""


def write(
    request: FormRequest, kept: Mapping[int, Line], rejected: Sequence[Line], progress: Progress
) -> Piece:
    writer = _Writer(request, [*kept.values()], rejected, progress)
    lines = filled(request, kept, writer.line, progress)
    if not lines:
        advice = "Allow longer lines, or add more text." if request.longest else "Add more text."
        raise UserError(f"The text gives no new line like that. {advice}")
    short = len(lines) < request.size
    return Piece(request, lines, f"The text gives only {len(lines)} new lines like that." * short)


def _repertoire(text: Text) -> Repertoire | None:
    """Its lines, if each stands alone."""

    def build() -> Repertoire:
        lines = [line.span() for line in re.finditer(r"\S.*", text.content)]
        spread = lines[:: len(lines) // (3 * MOST_MESSAGES) + 1]
        return Repertoire(Post.at(text.content, *span) for span in spread)

    return text.memo.get(Repertoire, build) if shape_of(text) in (Shape.LINES, Shape.CHAT) else None


class _Writer:
    def __init__(
        self, request: FormRequest, kept: Sequence[Line], rejected: Sequence[Line], progress: Progress
    ) -> None:
        base = request.base
        self._request = replace(request, longest=request.longest or max(USUAL_LONGEST, 2 * request.shortest))
        self._progress, self._screen = progress, screen_of(base)
        self._random = np.random.default_rng(abs(base.seed))
        self._shares = np.array(shares_of(base))
        heard = np.flatnonzero(self._shares).tolist()
        self._repertoires = {n: (own, n) for n in heard if (own := _repertoire(base.corpus.texts[n]))}
        texts = enumerate(base.corpus.texts)
        self._corpus = Corpus(
            tuple(self._repertoires[n][0].text if n in self._repertoires else t for n, t in texts)
        )
        self._composer = Composer(self._corpus, self._random, progress, sentences=40)
        self._seen = {tuple(plain_words(line.text)) for line in (*kept, *rejected)}
        self._endings = {words[-3:] for words in self._seen}
        self._choosy = True
        self._requirement = None
        if phrase := base.required.strip():
            voices = self._random.permutation(heard).tolist()
            self._requirement = Requirement(
                phrase, self._corpus.texts, voices, self._composer, self._random, progress
            )
        self._owed = bool(self._requirement and not any(self._requirement.is_in(line.text) for line in kept))

    def line(self, place: int) -> Line | None:
        if place % _A_SCENE == 0 and not self._owed:
            self._composer.next_scene()
        for attempt in range(_TRIES):
            voices, self._choosy = self._voices(), attempt < _TRIES // 2
            wish = Wish(
                voices, self._words(voices[0], attempt), start=self._request.base.start.strip(), verse=False
            )
            for sentence in self._sentences(
                replace(wish, accept=self._passes, swaps=attempt >= _TRIES - 2), attempt
            ):
                if sentence and self._request.fits((sentence := restored(sentence, self._repertoires)).text):
                    self._seen.add(tuple(plain_words(sentence.text)))
                    self._endings.add(tuple(plain_words(sentence.text)[-3:]))
                    self._owed = False
                    return Line(sentence.excerpts, joins=sentence.joins)
            self._composer.next_scene()
        return None

    def _voices(self) -> tuple[int, int]:
        """In a mix, a line most often has two."""
        first, second, third = self._random.choice(len(self._shares), 3, p=self._shares).tolist()
        return first, first if self._request.base.start.strip() else third if second == first else second

    def _words(self, voice: int, attempt: int) -> float:
        """As many as one of the text's own lines has, if there is room."""
        words = int(self._random.integers(*_PROSE_WORDS))
        if voice in self._repertoires:
            messages = self._repertoires[voice][0].messages
            words = max(_FEWEST_WORDS + 1, len(messages[self._random.integers(len(messages))].words))
        words += len(self._request.base.start.split())
        return max(min(words, self._request.longest / (6 + attempt / 2)), self._request.shortest / 4.5, 2)

    def _sentences(self, wish: Wish, attempt: int) -> Iterator[Sentence | None]:
        base, requirement = self._request.base, self._requirement
        # What is asked for is in every line. A star who was in every line would be a bore.
        due = self._owed or base.required != base.starring or self._random.random() < 0.4
        if not base.auto:
            yield walked(
                replace(base, required=base.required * due), self._corpus, wish, self._random, self._progress
            )
            return
        if requirement and due and not wish.start:
            held = replace(
                wish, voices=(requirement.voice, wish.voices[1]), accept=self._holding(requirement)
            )
            for anchors in requirement.anchors():
                yield self._composer.sentence(replace(held, anchors=anchors))
        if self._owed and requirement:
            if attempt == _TRIES - 1 or wish.start:  # Nothing has a place for it, so it is spoken to.
                opening = f"{wish.start} {requirement.phrase}" if wish.start else f"{requirement.phrase},"
                yield self._composer.sentence(replace(wish, voices=wish.voices[:1] * 2, start=opening))
        else:
            yield self._composer.sentence(wish)

    def _holding(self, requirement: Requirement) -> Callable[[str], bool]:
        return lambda written: requirement.is_in(written) and self._passes(written)

    def _passes(self, written: str) -> bool:
        words = plain_words(written)
        if not self._request.fits(written) or tuple(words) in self._seen or not self._screen.allows(written):
            return False
        if not is_balanced(written) or (self._choosy and tuple(words[-3:]) in self._endings):
            return False
        base = self._request.base
        if self._choosy and not (base.start or base.required) and is_resting(written, base.seed):
            return False
        if len(words) < min(_FEWEST_WORDS, self._request.longest // 9):
            return False
        # In the text it may lack the capital and the stop. The user's own first word must be there whole.
        inside = written[:-1] if base.start else written[1:-1]
        return not any(
            self._repertoires[n][0].has_said(written) if n in self._repertoires else inside in text.content
            for n, text in enumerate(self._corpus.texts)
        )
