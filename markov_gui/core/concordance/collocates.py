"""Collocates: the words that stand near the hits more often than chance would explain."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from markov_gui.core.concordance.association import Excess, excess
from markov_gui.core.concordance.hits import Hits
from markov_gui.core.concordance.running import running_words, sentence_around, sentence_openers
from markov_gui.core.concordance.vocabulary import Vocabulary
from markov_gui.core.progress import Progress, stage, unwatched
from markov_gui.core.text.symbols import Ints, ranges

SPAN = 4
"""Words on each side, as is usual in corpus linguistics."""
_BLOCK = 1 << 16
_FAR, _NEAR, _HIT = range(3)


def collocates(
    hits: Hits,
    vocabulary: Vocabulary,
    span: int = SPAN,
    hide_function_words: bool = False,
    progress: Progress = unwatched,
) -> Excess:
    """The words that are commoner within `span` words of a hit than in the rest of the texts.

    A window ends with its sentence. A word near two hits counts once, and the hits' own words not at all.
    """
    size, texts = len(vocabulary.keys), len(vocabulary.tallies)
    near, inside = np.zeros((2, size), np.int64)
    for text in np.flatnonzero(np.diff(hits.firsts)).tolist():
        step = stage(progress, text / texts, (text + 1) / texts)
        words = running_words(vocabulary, text, stage(step, 0, 0.3)).words
        states = np.zeros(len(words), np.uint8)
        for mine in _batches(hits, text):
            step(0.3 + 0.6 * (mine.start - hits.firsts[text]) / len(hits))
            lefts, firsts, nexts, rights = _windows(hits, vocabulary, text, mine, span, step)
            around = ranges(lefts, rights - lefts)[1]
            states[around] = np.maximum(states.take(around), _NEAR)
            states[ranges(firsts, nexts - firsts)[1]] = _HIT
        for start in range(0, len(words), 8 * _BLOCK):
            step(0.9)
            stretch = words[start : start + 8 * _BLOCK]
            for state, counts in ((_NEAR, near), (_HIT, inside)):
                counts += np.bincount(stretch[states[start : start + 8 * _BLOCK] == state], minlength=size)
    far, listed = vocabulary.counts - near - inside, vocabulary.alphabetical
    listed = listed[(near > 0).take(listed) & ~(vocabulary.functional.take(listed) & hide_function_words)]
    return excess(listed, near.take(listed), far.take(listed), int(near.sum()), int(far.sum()))


def hits_near(
    hits: Hits, vocabulary: Vocabulary, word: int, span: int = SPAN, progress: Progress = unwatched
) -> Hits:
    """The hits that have this word within `span` words of them, in the order of the texts."""
    kept = np.zeros(len(hits), bool)
    for text in np.flatnonzero(np.diff(hits.firsts)).tolist():
        uses = np.flatnonzero(running_words(vocabulary, text, progress).words == word)
        for mine in _batches(hits, text):
            progress(mine.start / len(hits))
            lefts, firsts, nexts, rights = map(
                uses.searchsorted, _windows(hits, vocabulary, text, mine, span, progress)
            )
            kept[mine] = (lefts < firsts) | (nexts < rights)
    numbers = np.flatnonzero(kept)
    return replace(
        hits,
        starts=hits.starts[kept],
        ends=hits.ends[kept],
        firsts=numbers.searchsorted(hits.firsts),
        order=None,
    )


def _batches(hits: Hits, text: int) -> Iterator[slice]:
    mine = hits.of_text(text)
    return (slice(first, min(first + _BLOCK, mine.stop)) for first in range(mine.start, mine.stop, _BLOCK))


def _windows(
    hits: Hits, vocabulary: Vocabulary, text: int, mine: slice, span: int, progress: Progress
) -> tuple[Ints, Ints, Ints, Ints]:
    """Among the text's running words, the start of each window and of its hit, and then their ends."""
    tally, quiet = vocabulary.tallies[text], stage(progress, 0, 0)
    tokens, running = tally.index.tokens, running_words(vocabulary, text, quiet)
    openers = sentence_openers(tally, quiet)
    first, last = tokens.before(hits.starts[mine]) + 1, tokens.after(hits.ends[mine]) - 1
    opening = running.places(sentence_around(openers, first, len(tokens))[0])
    closing = running.places(sentence_around(openers, last, len(tokens))[1] - 1) + 1
    firsts, nexts = running.places(first), running.places(last) + 1
    return np.clip(opening, firsts - span, firsts), firsts, nexts, np.clip(closing, nexts, nexts + span)
