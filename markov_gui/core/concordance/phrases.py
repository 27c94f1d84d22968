"""Finding a phrase in an index: scan for one of its words, then sift by the others and by the gaps."""

import fnmatch
import re
from array import array
from collections.abc import Callable, Sequence

import numpy as np

from markov_gui.core.concordance.index import Index
from markov_gui.core.concordance.matching import Matching
from markov_gui.core.concordance.query import TOUCHING, Phrase, has_wildcards, sections
from markov_gui.core.concordance.scanning import batches, scan
from markov_gui.core.progress import Progress, stage
from markov_gui.core.text.characters import is_grapheme_boundary
from markov_gui.core.text.corpus import PIECE
from markov_gui.core.text.folding import plain
from markov_gui.core.text.symbols import Ints, Mask, ranges
from markov_gui.core.text.tokens import Tokens

Spans = tuple[Ints, Ints]
"""The starts and the ends of stretches of a text, in its order, as 32-bit integers."""

_GapTest = Callable[[str], re.Match[str] | None]


def phrase_spans(index: Index, phrase: Phrase, progress: Progress) -> Spans:
    tokens, progress = index.tokens, stage(progress, 0, 0)
    if not phrase.words:
        return _punctuation_spans(tokens, phrase, progress)
    opening, *others = sections(phrase)
    firsts = _first_words(index, opening, progress)
    nexts = firsts + len(opening.words)
    for section in others:
        firsts, nexts = _stretched(tokens, firsts, nexts, _first_words(index, section, progress), progress)
        nexts += len(section.words)
    starts, ends = tokens.bounds.take(2 * firsts + 1), tokens.bounds.take(2 * nexts)
    if leading := _gap_test(opening, 0):
        starts -= _match_lengths(tokens, firsts, leading, progress)
    closing = others[-1] if others else opening
    if trailing := _gap_test(closing, len(closing.words)):
        ends += _match_lengths(tokens, nexts, trailing, progress)
    return starts, ends


def _first_words(index: Index, phrase: Phrase, progress: Progress) -> Ints:
    """Each place at which the phrase's words stand in a row, with the right marks around them."""
    tokens, size = index.tokens, len(phrase.words)
    # A long word without wildcards is likely to be rare, and so to leave little to sift.
    anchor, *others = sorted(
        range(size), key=lambda n: (has_wildcards(phrase.words[n]), -len(phrase.words[n]))
    )
    firsts = scan(tokens.ids, _forms(index, phrase.words[anchor], progress), progress) - anchor
    firsts = firsts[slice(*firsts.searchsorted(np.array([0, len(tokens) - size + 1], np.int32)))]
    for n in others:
        if len(firsts):
            progress(0)
            firsts = firsts[_forms(index, phrase.words[n], progress).take(tokens.ids.take(firsts + n))]
    for n in range(size + 1):
        if len(firsts) and (test := _gap_test(phrase, n)):
            firsts = firsts[_match_lengths(tokens, firsts + n, test, progress) >= 0]
    return firsts


def _forms(index: Index, word: str, progress: Progress) -> Mask:
    """Which forms the word or the pattern of wildcards matches."""
    if index.matching is Matching.EXACT or not has_wildcards(word):
        return index.forms_of(word)
    keys = [_globbed(pattern, index.keys, progress) for pattern in index.keys_for(word)]
    wanted: Mask = np.logical_or.reduce(keys).take(index.key_of_form)
    if "?" in word and index.matching is Matching.LOOSE and not index.tokens.content.isascii():
        # The key of Straße is strasse, but its ß is one letter.
        wanted |= _globbed(plain(word).lower(), _lowered(index.tokens, progress), progress)
    wanted[0] = False
    return wanted


def _lowered(tokens: Tokens, progress: Progress) -> list[str]:
    """The forms in small letters, each of which is still one letter."""

    def build() -> list[str]:
        return [plain(form).lower() for batch in batches(tokens.vocabulary, progress) for form in batch]

    return tokens.memo.get("lowered", build, progress)


def _globbed(pattern: str, words: Sequence[str], progress: Progress) -> Mask:
    expression = fnmatch.translate(pattern)
    matches = re.compile(expression).match
    parts = []
    for batch in batches(words, progress):
        if max(map(len, batch)) < PIECE:
            parts.append(np.fromiter(map(matches, batch), bool))
        else:
            import regex  # Slower to load and to call, but it can let go of the GIL.

            parts.append(np.array([bool(regex.match(expression, word, concurrent=True)) for word in batch]))
    return np.concatenate(parts)


def _gap_test(phrase: Phrase, n: int) -> _GapTest | None:
    pattern = phrase.gap_pattern(n)
    if pattern is None:
        return None
    find = re.compile(pattern).match if n else re.compile(pattern).search
    return lambda gap: match if (match := find(gap)) and _is_whole(match) else None


def _is_whole(match: re.Match[str]) -> bool:
    """Whether it splits no grapheme, as the girl of a family emoji would, or the halves of two flags."""
    return all(is_grapheme_boundary(match.string, offset) for offset in match.span())


def _match_lengths(tokens: Tokens, places: Ints, test: _GapTest, progress: Progress) -> Ints:
    """How much of each of these gaps matches, or -1. Each distinct gap is tried once."""
    gaps = tokens.gaps(progress)
    ids = gaps.ids.take(places)
    present = np.zeros(len(gaps.forms), bool)
    present[ids] = True
    lengths = np.full(len(gaps.forms), -1, np.int32)
    for form in np.flatnonzero(present).tolist():
        progress(0)
        if match := test(gaps.forms[form]):
            lengths[form] = match.end() - match.start()
    return lengths.take(ids)


def _stretched(tokens: Tokens, firsts: Ints, nexts: Ints, resumptions: Ints, progress: Progress) -> Spans:
    """Carry each match on to the nearest resumption, if no space or mark comes before that."""
    gaps = tokens.gaps(progress)
    touching = re.compile(TOUCHING).fullmatch
    breaks = scan(gaps.ids, np.array([not touching(gap) for gap in gaps.forms]), progress)
    beyond = np.array([len(tokens) + 1], np.int32)
    resumed = np.concatenate([resumptions, beyond])[resumptions.searchsorted(nexts)]
    reached = resumed < np.concatenate([breaks, beyond])[breaks.searchsorted(nexts)]
    return firsts[reached], resumed[reached]


def _punctuation_spans(tokens: Tokens, phrase: Phrase, progress: Progress) -> Spans:
    """A query with no words is found inside the gaps, and one gap may hold it several times."""
    gaps = tokens.gaps(progress)
    pattern = re.compile(phrase.gap_pattern(0) or "(?!)")
    within, sizes = array("i"), []
    for gap in gaps.forms:
        before, position = len(within), 0
        while position < len(gap) and (match := pattern.search(gap, position)):
            progress(0)
            position = match.start() + 1
            if match[0] and _is_whole(match):
                within.extend(match.span())
                position = match.end()
        sizes.append((len(within) - before) // 2)
    per_form = np.array(sizes)
    places = scan(gaps.ids, per_form > 0, progress)
    ids = gaps.ids.take(places)
    which, rows = ranges((per_form.cumsum() - per_form).take(ids), per_form.take(ids))
    offsets = tokens.bounds.take(2 * places).take(which)
    spans = np.frombuffer(within, np.int32)
    return offsets + spans.take(2 * rows), offsets + spans.take(2 * rows + 1)
