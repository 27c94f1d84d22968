"""British and American spelling. Both are right, so a text that mixes them is only offered a choice."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cache

from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.spelling.code import CodeFinder
from markov_gui.core.spelling.lexicon import FOLDER
from markov_gui.core.spelling.mistakes import Kind, Mistake, Suggestion
from markov_gui.core.spelling.words import PIECE, find_words, line_pieces, owner


class Variety(Enum):
    BRITISH = "British"
    AMERICAN = "American"


@dataclass(frozen=True)
class MixedVarieties:
    changes: dict[Variety, list[Mistake]]
    """What would make the text all of each variety, in the order of the text."""
    examples: tuple[str, str]
    """A British spelling and an American one that it uses."""


@cache
def _counterparts() -> dict[str, tuple[Variety, str]]:
    """For each spelling that one variety would not use: that variety, and its own spelling.

    A line has the British and the American form. A star marks one that both use, such as "tire".
    """
    counterparts = {}
    for british, american in map(str.split, (FOLDER / "varieties.txt").read_text("utf-8").splitlines()):
        counterparts[british] = Variety.AMERICAN, american.rstrip("*")
        counterparts[american] = Variety.BRITISH, british.rstrip("*")
    return counterparts


def _changes(text: str, progress: Progress, size: int) -> Iterator[tuple[Variety, Mistake]]:
    counterparts, finder, offset = _counterparts(), CodeFinder(), 0
    for piece in line_pieces(text, progress, size):
        words = find_words(piece)
        literal = words.literal | finder.within_code(words, 0)
        for n, spelling in enumerate(words.spellings):
            if (found := counterparts.get((stem := owner(spelling)).lower())) and not literal[n]:
                following = words.following(n)
                if stem.istitle() and (not words.opens_sentence(n) or following.istitle()):
                    continue  # Pearl Harbor and the Labour Party keep their names.
                start, other = int(words.starts[n]), Suggestion(words.styled(0, stem, found[1]), 1.0)
                yield found[0], Mistake(stem, start + offset, Kind.VARIETY, (other,))
        offset += len(piece)


def mixed_varieties(text: str, progress: Progress = unwatched, size: int = PIECE) -> MixedVarieties | None:
    """None if the text keeps to one variety. Oxford's "realize" is British too, so it shows neither."""
    changes: dict[Variety, list[Mistake]] = {variety: [] for variety in Variety}
    for variety, change in _changes(text, progress, size):
        changes[variety].append(change)
    british = [change.word for change in changes[Variety.AMERICAN]]
    spelt = {word.lower() for word in british}
    american = [
        change.word
        for change in changes[Variety.BRITISH]
        if "iz" not in change.word.lower() or change.suggestions[0].text.lower() in spelt
    ]
    return MixedVarieties(changes, (british[0], american[0])) if british and american else None
