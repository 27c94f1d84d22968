"""The places where a query was found, and their lines of context."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import starmap
from typing import TYPE_CHECKING

import numpy as np

from markov_gui.core.concordance.query import Query
from markov_gui.core.concordance.word_indices import textbook_indices
from markov_gui.core.progress import Progress, in_stages, stage, unwatched
from markov_gui.core.text.characters import CharacterMap
from markov_gui.core.text.corpus import Corpus, Text
from markov_gui.core.text.symbols import Ints, characters, code_points

if TYPE_CHECKING:
    from markov_gui.core.concordance.citations import Citations

HEADINGS = ("Text", "Word index", "Left", "Match", "Right", "Section", "Speaker")
REACH = 60
"""Characters of context on each side."""
_CELL = 32_000
"""A spreadsheet's cell holds little more than this."""
_BATCH = 1024

_Fields = tuple[Text, int, str, str, str, int, int]
"""Those of a `Hit`, which takes longer to make than its line does."""

_SPACE, _TAB, _NEWLINE = b" \t\n"
_flattened = CharacterMap(
    lambda c: _SPACE if c.isspace() or c < " " or "\x7f" <= c < "\xa0" else ord(c), np.uint32
)


@dataclass(frozen=True)
class Hit:
    """One place, with its line. `index` is the textbook's word index; `start` and `end` are offsets."""

    text: Text
    index: int
    left: str
    match: str
    right: str
    start: int
    end: int


@dataclass(frozen=True, eq=False)
class Hits:
    """Hits are numbered through the texts in order. Those of text t are `firsts[t]` up to `firsts[t + 1]`.

    Row n shows hit `order[n]`, or hit n if there is no order.
    """

    corpus: Corpus
    query: Query
    starts: Ints
    ends: Ints
    firsts: Ints
    order: Ints | None = None

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[Hit]:
        return starmap(Hit, self._all_fields())

    def rows(self) -> Iterator[tuple[str, int, str, str, str, str, str]]:
        """Each hit under the `HEADINGS` of a spreadsheet."""
        citations = {text: _citations(text) for text in self.corpus.texts}
        for text, index, left, match, right, start, _ in self._all_fields():
            cited = citations[text].at(start)
            yield text.title, index, left, match, right, cited.section, cited.speaker

    def prepare(self, progress: Progress = unwatched) -> None:
        """Build what numbering and citing the hits needs, so that any page of them is then quick to make."""
        for text, step in in_stages(self.corpus.texts, progress):
            textbook_indices(text, stage(step, 0, 0.3))
            _citations(text, stage(step, 0.3, 1))

    def of_text(self, text: int) -> slice:
        return slice(int(self.firsts[text]), int(self.firsts[text + 1]))

    def page(self, first: int, last: int, longest: int, reach: int = REACH) -> list[Hit]:
        """The hits of these rows. Of a match only the first `longest` characters are spelt out."""
        return list(starmap(Hit, self._fields(first, last, longest, reach)))

    def listing(self, text: int, reach: int, where: bool = False) -> Iterator[str]:
        """A text's hits as lines of index, left, match, right and maybe `where`, many lines at a time."""
        source = self.corpus.texts[text]
        for starts, ends in self._batches(text):
            indices = textbook_indices(source)(starts).tolist()
            lines = _lines(source.content, starts, ends, reach)
            if where:
                cited = map(_citations(source).at, starts.tolist())
                lines = [
                    f"{line}\t{place.speaker or place.heading}"
                    for line, place in zip(lines, cited, strict=True)
                ]
            yield "".join([f"{index}\t{line}\n" for index, line in zip(indices, lines, strict=True)])

    def index_lists(self, progress: Progress = unwatched) -> str:
        """The word indices as the textbook prints them, [1, 5]; of several texts, a titled line for each."""

        def parts() -> Iterator[str]:
            for text, source in enumerate(self.corpus.texts):
                yield "\n" * (text > 0) + (f"{source.title}: [" if len(self.corpus.texts) > 1 else "[")
                for number, (starts, _) in enumerate(self._batches(text)):
                    progress((self.firsts[text] + number * _BATCH) / len(self))
                    yield ", " * (number > 0) + str(textbook_indices(source)(starts).tolist())[1:-1]
                yield "]"

        return "".join(parts())

    def row_near(self, text: int, offset: int) -> int | None:
        """The row of the hit that is nearest to this offset of a text, if that text has any."""
        mine = self.of_text(text)
        after = mine.start + int(self.starts[mine].searchsorted(np.int32(offset)))
        nearby = [hit for hit in (after - 1, after) if mine.start <= hit < mine.stop]
        if not nearby:
            return None
        hit = min(nearby, key=lambda hit: abs(int(self.starts[hit]) - offset))
        return hit if self.order is None else int(np.argmax(self.order == hit))

    def _all_fields(self) -> Iterator[_Fields]:
        for row in range(0, len(self), _BATCH):
            yield from self._fields(row, row + _BATCH, _CELL, REACH)

    def _fields(self, first: int, last: int, longest: int, reach: int) -> list[_Fields]:
        numbers = np.arange(first, min(last, len(self))) if self.order is None else self.order[first:last]
        owners = self.firsts.searchsorted(numbers, "right") - 1
        page: dict[int, _Fields] = {}
        for owner in set(owners.tolist()):
            text, rows = self.corpus.texts[owner], np.flatnonzero(owners == owner)
            starts, ends = self.starts[numbers[rows]], self.ends[numbers[rows]]
            lines = _lines(text.content, starts, np.minimum(ends, starts + longest), reach)
            columns = rows.tolist(), textbook_indices(text)(starts).tolist(), starts.tolist(), ends.tolist()
            for line, row, index, start, end in zip(lines, *columns, strict=True):
                left, match, right = line.split("\t")
                if end - start > longest:
                    match, right = match + "…", ""
                page[row] = text, index, left, match, right, start, end
        return [page[row] for row in range(len(page))]

    def _batches(self, text: int) -> Iterator[tuple[Ints, Ints]]:
        starts, ends = self.starts[self.of_text(text)], self.ends[self.of_text(text)]
        for first in range(0, len(starts), _BATCH):
            yield starts[first : first + _BATCH], ends[first : first + _BATCH]


def _citations(text: Text, progress: Progress = unwatched) -> "Citations":
    # A plain search is over before the patterns of headings and speakers would have compiled.
    from markov_gui.core.concordance.citations import citations_of

    return citations_of(text, progress)


def _lines(content: str, starts: Ints, ends: Ints, reach: int) -> list[str]:
    """Each span's left, match and right between tabs. Every run of white space becomes one space."""
    lefts, rights = np.maximum(starts - reach, 0), np.minimum(ends + reach, len(content))
    stretches = [content[left:right] for left, right in zip(lefts.tolist(), rights.tolist(), strict=True)]
    codes = _flattened(code_points("".join(stretches)))
    cell_ends = np.column_stack([starts - lefts, ends - starts, rights - ends]).cumsum()
    codes = np.insert(codes, cell_ends, np.tile([_TAB, _TAB, _NEWLINE], len(starts)))
    blank = codes == _SPACE
    return characters(np.delete(codes, np.flatnonzero(blank[1:] & blank[:-1]))).split("\n")[:-1]
