"""A mistake in its surroundings, for showing it and for knowing it again."""

import re

from markov_gui.core.spelling.mistakes import Kind, Mistake
from markov_gui.core.text.sentences import sentence_ends

_AFTER = 120
_SPACES = re.compile(r"\s+")


def sentence_around(text: str, mistake: Mistake, before: int = 60) -> tuple[str, str]:
    """What comes before the mistake in its sentence up to so many characters, and what comes after."""
    start = max(mistake.start - before, 0)
    left = text[start : mistake.start]
    lead = left[max(sentence_ends(left + mistake.word[:1]), default=0) :].rpartition("\n\n")[2]
    if start and lead == left:
        lead = "…" + lead.partition(" ")[2]
    right = text[mistake.start : mistake.end + _AFTER].partition("\n\n")[0]
    rest = right[len(mistake.word) : next(sentence_ends(right), None)]
    return _SPACES.sub(" ", lead).lstrip(), _SPACES.sub(" ", rest).rstrip()


def identity(text: str, mistake: Mistake) -> str:
    """What stays the same while the text is edited elsewhere. A real word is wrong only where it stands."""
    if mistake.kind not in (Kind.CONFUSED, Kind.APOSTROPHE, Kind.ARTICLE):
        return mistake.word.lower()
    return text[max(mistake.start - 8, 0) : mistake.end + 8]
