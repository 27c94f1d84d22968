"""How a text ends, begins and quotes its sentences."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from markov_gui.core.generate.quotes import quote_pairs
from markov_gui.core.generate.verse import LineLengths, line_lengths
from markov_gui.core.text.characters import ATTACHED, CLOSERS, SPACE, STOPS, is_grapheme_boundary, kind
from markov_gui.core.text.corpus import Text, sample_of
from markov_gui.core.text.sentences import SentenceSplitter, after_spacing, splitter_of

_SAMPLE = 15_000
_LONGEST_USUAL_SENTENCE = 1500
_NEARBY = 1200
_SMALL_OPENINGS = 0.3
"""With this share of sentences that begin with a small letter, a passage may too."""
_BREAKS = (re.compile("\n\n+"), re.compile("\n+"))
_FIRST_LETTER = re.compile(r"(?:[\"'“‘„«»¿¡「『—_-] ?){0,2}([^\W\d_])")


@dataclass(frozen=True)
class TextProfile:
    splitter: SentenceSplitter
    has_sentences: bool
    full_stop: str
    """Its commonest, such as . or 。"""
    lower_case: bool
    """Whether its sentences often begin with a small letter."""
    gap: str
    """Where a text without sentences can be broken: after a line, after a word, or ("") anywhere."""
    pairs: dict[str, str]
    """Its opening quotation marks and brackets, and what closes each."""
    lines: LineLengths | None

    def can_stop(self, tail: str) -> bool:
        """Whether a passage may end after this."""
        return self.splitter.ends_sentence(tail) if self.has_sentences else tail.endswith(self.gap)


def profile_of(text: Text) -> TextProfile:
    def study() -> TextProfile:
        sample, splitter = sample_of(text.content, _SAMPLE), splitter_of(text)
        ends = list(splitter.sentence_ends(sample))
        stops = Counter(sample[max(0, end - 4) : end].rstrip(CLOSERS)[-1:] for end in ends)
        full_stops = [stop for stop in STOPS if stop not in "!?…！？؟"]
        starts = splitter.sentence_starts(sample)
        return TextProfile(
            splitter,
            has_sentences=len(ends) * _LONGEST_USUAL_SENTENCE >= len(sample),
            full_stop=max(full_stops, key=stops.__getitem__),
            lower_case=sum(sample[start].islower() for start in starts) >= _SMALL_OPENINGS * len(starts),
            gap=next((gap for gap in "\n " if sample.strip().count(gap) * 200 >= len(sample)), ""),
            pairs=quote_pairs(sample),
            lines=line_lengths(sample),
        )

    return text.memo.get(TextProfile, study)


def shared_profile(profiles: Sequence[TextProfile]) -> TextProfile:
    """What a passage in all these voices keeps to. Where their quotation marks clash, the earlier wins."""
    if len(profiles) == 1:
        return profiles[0]
    pairs: dict[str, str] = {}
    for profile in profiles:
        taken = {*pairs, *pairs.values()}
        pairs |= {opener: closer for opener, closer in profile.pairs.items() if not {opener, closer} & taken}
    return replace(
        max(profiles, key=lambda profile: profile.has_sentences),
        splitter=SentenceSplitter(
            frozenset().union(*(profile.splitter.abbreviations for profile in profiles))
        ),
        pairs=pairs,
        lines=profiles[0].lines if all(profile.lines for profile in profiles) else None,
    )


def random_opening(text: Text, rng: random.Random) -> int:
    """Where some sentence begins: if possible one that also begins a speech, a paragraph or a line.

    In a text that offers none, any line, word or character will do.
    """
    content, profile = text.content, profile_of(text)
    for by_sentence in [True] * (5 * profile.has_sentences) + [False] * 5:
        low = rng.randrange(max(1, len(content) - _NEARBY + 1))
        nearby = content[low : low + _NEARBY]
        if by_sentence:
            start = _sentence_opening(nearby, profile, rng, at_start=not low)
        else:
            found = nearby.find(profile.gap, rng.randrange(len(nearby)))
            start = found + len(profile.gap) if 0 <= found < len(nearby.rstrip()) - 1 else None
        if start is not None:
            return _next_grapheme(content, low + start)
    return _next_grapheme(content, 0)


def _sentence_opening(nearby: str, profile: TextProfile, rng: random.Random, at_start: bool) -> int | None:
    def may_open(start: int) -> bool:
        first = _FIRST_LETTER.match(nearby, start)
        # The first few may only seem to follow a full stop, for want of the words before.
        return bool((at_start or start > 40) and first and (profile.lower_case or not first[1].islower()))

    for before in _BREAKS:
        starts = [found.end() for found in before.finditer(nearby)]
        for start in filter(may_open, rng.sample(starts, len(starts))):
            if profile.splitter.ends_sentence(nearby[:start]) and not _is_heading(nearby, start, profile):
                return start
    found = [after_spacing(nearby, 0)] * at_start + profile.splitter.sentence_starts(nearby)
    starts = list(filter(may_open, found))
    return rng.choice([start for start in starts if start] or starts) if starts else None


def _is_heading(content: str, start: int, profile: TextProfile) -> bool:
    paragraph = content[start : start + 200].partition("\n\n")[0]
    return paragraph.isupper() or (len(paragraph) < 60 and not any(profile.splitter.sentence_ends(paragraph)))


def _next_grapheme(content: str, start: int) -> int:
    """The first place from here, going round the end, at which something visible begins."""
    start = after_spacing(content, start)
    for place in (place % len(content) for place in range(start, start + _NEARBY)):
        if not kind(content[place]) & (ATTACHED | SPACE) and is_grapheme_boundary(content, place):
            return place
    return start % len(content)
