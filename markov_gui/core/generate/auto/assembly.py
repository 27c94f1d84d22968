"""From a join to the sentence that it makes."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from markov_gui.core.generate.auto.pairing import Pairing
from markov_gui.core.generate.auto.rendering import Half, capitalised, spaced
from markov_gui.core.generate.auto.scoring import Ranking
from markov_gui.core.generate.auto.slots import likeliest, stand_ins
from markov_gui.core.generate.auto.syntax import JOINTS
from markov_gui.core.generate.excerpts import Choice, Excerpt, Join, Sentence
from markov_gui.core.generate.patchwork import COPIED_WORDS
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.text.symbols import among

_SMALL_TEXT = 1200
"""In tokens. So small a text has too few joins to sound new, so some of its words change places too."""
_CHOICES = 8


def assembled(pairing: Pairing, ends: Ranking, taken: int, probabilities: Floats) -> Sentence:
    """The sentence with the `taken` one of these ends, which all follow the same start."""
    joins = ends.joins
    exit, entry = int(joins.exits[taken]), int(joins.entries[taken])
    start, end = _halves(pairing, exit, entry)
    before, after = start.excerpts() if start else [Excerpt(pairing.wish.start)], end.excerpts()
    if start:
        opening = before[0].text.lstrip()
        before[0] = replace(
            before[0], text=capitalised(opening) if start.source.sentences.words.cased else opening
        )
    choices = (
        Choice(end.from_entry(int(joins.entries[n])).whole(), float(probabilities[n]), n == taken)
        for n in range(len(joins))
        if n == taken or (n < _CHOICES and probabilities[n] > 0)
    )
    overlap = int(joins.overlaps[taken])
    shared = replace(end, first=entry - overlap + 1, last=entry).whole().text if overlap else ""
    syntax, lead = joins.first.syntax, start or end
    place = list(JOINTS)[syntax.joint[exit]] if syntax and joins.by_grammar else ""
    return Sentence(
        (*before, spaced(before[-1].text, after[0]), *after[1:]),
        (Join(len(before), shared.strip(), place, tuple(choices)),),
        lead.speech,
        lead.speaker,
        lead.verse,
        float(ends.plausibility[taken]),
    )


def _halves(pairing: Pairing, exit: int, entry: int) -> tuple[Half | None, Half]:
    first, second, wish = pairing.first, pairing.second, pairing.wish
    lined = wish.verse and first in (second, None)
    start = Half.up_to(first.source, first.voice, exit, lined) if first else None
    end = Half.after(second.source, second.voice, entry, lined)
    halves, required = [half for half in (start, end) if half], range(0)
    if anchors := wish.anchors:
        for half in (half for half in halves if half.voice == wish.voices[0]):
            held = anchors.firsts[(anchors.firsts >= half.first) & (anchors.firsts <= half.last)].tolist()
            if held and not required:
                required = range(held[0], held[0] + anchors.size)
                half.swaps.update({held[0]: Excerpt(anchors.instead)} if anchors.instead else {})
    stems = {stem for half in halves for stem in half.source.places.stem[half.first : half.last + 1].tolist()}
    for half in halves:
        if wish.swaps and len(half.source.sentences.forms) < _SMALL_TEXT:
            half.swaps.update(_swaps(half, required, stems, pairing.random))
    return start, end


def _swaps(
    half: Half, required: range, stems: set[int], random: np.random.Generator
) -> Iterator[tuple[int, Excerpt]]:
    """Another word of its kind here and there, so that no long stretch is left as it was.

    `stems` are those that the sentence has, which the new words join.
    """
    since, source = half.first, half.source
    for place in range(half.first + 1, half.last):
        if place - since >= 2 and half.last - since >= COPIED_WORDS - 1 and place not in required:
            others = stand_ins(source, place)
            if len(others := others[~among(source.places.stem.take(others), list(stems))]):
                other, since = likeliest(source, place, others, random), place + 1
                stems.add(int(source.places.stem[other]))
                yield place, Half(source, half.voice, other, other).whole()
