"""A text as bare sentences, in flat arrays, without the headings and fragments between them."""

from dataclasses import dataclass

import numpy as np

from markov_gui.core.generate.auto.quotations import Quotations
from markov_gui.core.generate.auto.running_text import LINE, QUOTED, SPACE, RunningText, running_text
from markov_gui.core.generate.auto.words import Words
from markov_gui.core.generate.verse import line_lengths
from markov_gui.core.text.corpus import Shape, Text, sample_of
from markov_gui.core.text.shapes import shape_of
from markov_gui.core.text.symbols import Ints, Mask, ranges

_LONG = 26
"""A sentence of more tokens is cut at its semicolons and colons."""
_LONGEST = 64
_COLONS, _SEMICOLONS = (":", "："), (";", "；", "؛")


@dataclass(frozen=True, eq=False)
class Sentences:
    """Sentence n is the tokens from `bounds[n]` up to `bounds[n + 1]`. Its last is its stop, maybe empty."""

    text: Text
    words: Words
    bounds: Ints

    # An entry a token:
    forms: Ints
    starts: Ints
    ends: Ints
    gaps: Ints
    """What stands before it: `NO_GAP`, `SPACE`, or in verse a `LINE`."""

    # An entry a sentence:
    speech: Ints
    speakers: Ints
    verse: Mask
    whole: Mask
    """Whether the author began a sentence here, and not just a clause."""

    names: list[str]
    quotations: Quotations
    lines: bool

    def __len__(self) -> int:
        return len(self.speech)

    def token(self, place: int) -> str:
        return self.text.content[self.starts[place] : self.ends[place]]


def sentences_in(text: Text, unfinished: bool = False) -> Sentences:
    """With `unfinished`, the text is the start of one sentence, and is kept whatever it is like."""
    running = running_text(text)
    size = len(running.forms)
    firsts, lasts, closed, usable = (
        (np.array([0]), np.array([size - 1]), np.array([False]), np.array([True]))
        if unfinished
        else _cut(running)
    )
    breaks = running.gaps == LINE
    if shape_of(text) == Shape.VERSE:
        verse = np.ones(len(firsts), bool)
    else:  # A play has both. Its prose is wrapped, and so has lines that begin with a small letter.
        capitals = running.words.capitals.take(running.forms) & (
            line_lengths(sample_of(text.content, 15_000)) is not None
        )
        verse = np.logical_or.reduceat(breaks & capitals, firsts) & ~np.logical_or.reduceat(
            breaks & ~capitals, firsts
        )
    firsts, lasts, closed, verse = firsts[usable], lasts[usable], closed[usable], verse[usable]

    sizes = (lasts - firsts + 1 + ~closed).astype(np.int64)
    owners, places = ranges(firsts, sizes)
    added = places > lasts.take(owners)  # The empty stop of a sentence that had none.
    places -= added
    gaps = np.minimum(running.gaps.take(places), np.where(verse.take(owners), LINE, SPACE))
    return Sentences(
        text,
        running.words,
        np.append(0, np.cumsum(sizes)),
        running.forms.take(places) * ~added,
        np.where(added, running.ends.take(places), running.starts.take(places)),
        running.ends.take(places),
        (gaps * ~added).astype(np.uint8),
        running.speech.take(firsts),
        running.speakers.take(firsts),
        verse,
        running.begins.take(firsts),
        running.names,
        running.quotations,
        running.lines,
    )


def _cut(running: RunningText) -> tuple[Ints, Ints, Mask, Mask]:
    """Each stretch's first and last token, whether the last is its stop, and whether it is a sentence."""
    words, forms, speech = running.words, running.forms, running.speech
    begins, dividers = running.begins.copy(), words.among(*_COLONS, *_SEMICOLONS)
    lengths = np.diff(np.flatnonzero(begins), append=len(forms))
    begins[1:] |= (dividers.take(forms) & (lengths > _LONG).repeat(lengths))[:-1]
    firsts = np.flatnonzero(begins)
    lasts = np.append(firsts[1:], len(forms)) - 1
    first, last, following = forms.take(firsts), forms.take(lasts), np.roll(firsts, -1)
    # A colon before a new sentence only leads into it, as in "and then he said:".
    closed = (words.stops | dividers).take(last) & ~(
        words.among(*_COLONS).take(last) & running.begins[following]
    )
    # Speech that ends in a comma is whole if the sentence ends with the words that say who spoke.
    reported = (speech[firsts] == QUOTED) & words.among(",", "，").take(last)
    closed |= reported & np.roll(closed, -1) & (speech[following] != QUOTED)

    def any_of(kind: Mask) -> Mask:
        found: Mask = np.logical_or.reduceat(kind.take(forms), firsts)
        return found

    sizes = lasts - firsts + 1 + ~closed
    ends_line = running.lines & (running.gaps[following] >= LINE)
    usable = (closed | ends_line) & (sizes >= 3) & (sizes <= _LONGEST) & ~any_of(words.unusable)
    usable &= (words.is_word | words.among("¿", "¡")).take(first)
    usable &= ~(np.roll(reported, 1) & (speech[firsts] != QUOTED))  # "I observed", after what was said.
    if words.cased and not running.lines:  # A heading has capitals throughout, and a fragment has none.
        usable &= any_of(words.is_word & ~words.capitals)
        usable &= (words.capitals | ~words.is_word).take(first) | ~running.begins[firsts]
    return firsts, lasts, closed, usable
