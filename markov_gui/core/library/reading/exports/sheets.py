"""A column of a sheet, with its speakers if another column names them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from markov_gui.core import limits
from markov_gui.core.library.reading.exports import notices
from markov_gui.core.library.reading.exports.messages import UNNAMED, Message, cleaned, lines_of, one_line
from markov_gui.core.library.reading.formats import SHEETS
from markov_gui.core.text.characters import STOPS
from markov_gui.core.text.contacts import has_contact

Row = Sequence[str]

ENDINGS = ("csv", "tsv", "tab", *SHEETS)
_TRANSCRIPT = "Speaker\tMessage\n"
_DISCORD = ["AuthorID", "Author", "Date", "Content"]
_DELIMITERS = "\t;,|"
_ROWS, _TITLE_ROWS = 500, 6
_SPEAKERS = re.compile(r"(?i)speaker|sender(?:.?name)?|character(?:.?name)?|from|author|user(?:.?name)?|who")
_HEADERS = re.compile(
    r"(?i)(?:\w+[ _])?(?:name|text|title|message|comment|review|quote|line|word|town|city|place|country"
    r"|content|description|answer|response|tweet|post|joke|headline|sentence|feedback|item|surname|nom|nombre)s?"
)
_DATUM = re.compile(r"[\W\d]*\d[\W\dTZ]*(?:\s?[AaPp][Mm])?")
_WORD = re.compile(r"(?<![\w-])[^\W\d_]++(?![\w-]{0,40}\d)")
_NO_DELIMITER = "\x1f"


@dataclass(frozen=True)
class Sheet:
    delimiter: str
    skipped: int
    """The rows above the data: any title, and the header."""
    columns: tuple[str, ...]
    wordiest: int
    speaker: int | None
    chat: bool
    """Whether an app wrote it, so that there is no column to choose."""
    quoted: bool = True
    """Whether quotation marks enclose cells, rather than being part of them."""

    def column(self, name: str) -> str:
        return name if name in self.columns else self.columns[self.wordiest]

    def messages(self, pieces: Iterable[str], name: str, column: str = "") -> Iterator[Message]:
        chosen = self.columns.index(self.column(column))
        speaker = None if self.speaker == chosen else self.speaker
        header = self.columns[chosen]
        for row in islice(_rows(lines_of(pieces), self.delimiter, self.quoted), self.skipped, None):
            if chosen >= len(row) or (row[chosen] == header and tuple(row) == self.columns):
                continue
            if not (self.chat and notices.DISCORD.fullmatch(row[chosen])):
                yield "" if speaker is None else "".join(row[speaker : speaker + 1]) or UNNAMED, row[chosen]


def transcript(messages: Iterable[Message]) -> Iterator[str]:
    """A sheet of speakers and messages. This is what is kept of an export that is mostly markup."""
    yield _TRANSCRIPT
    yield from written(cleaned(messages))


def written(rows: Iterable[Row]) -> Iterator[str]:
    remaining = iter(rows)
    while batch := list(islice(remaining, _ROWS)):
        sheet = io.StringIO()
        csv.writer(sheet, delimiter="\t", lineterminator="\n").writerows(batch)
        yield sheet.getvalue()


def sheet_of(opening: str, ending: str = "") -> Sheet | None:
    """A text is a sheet if its file's ending says so, or if a header stands over regular rows."""
    lines = opening.split("\n")
    if opening.startswith(_TRANSCRIPT):
        named = any(not line.startswith("\t") for line in lines[1:] if line)
        return Sheet("\t", 1, ("Speaker", "Message"), 1, 0 if named else None, chat=True)
    declared = ending in ENDINGS
    delimiter, width, regularity = _delimiter(lines, ending)
    quoted = _is_quoted(lines, delimiter)
    rows = list(islice(_rows(lines, delimiter, quoted), _ROWS))
    if rows and rows[0][:4] == _DISCORD:
        return Sheet(delimiter, 1, tuple(rows[0]), 3, 1, chat=True)
    filled = [0 if _is_hint(row) else sum(bool(cell.strip()) for cell in row) for row in rows]
    if not any(filled) or not (declared or (width > 1 and regularity > 0.95 and len(rows) >= 10)):
        return None
    usual = min(2, _median(filter(None, filled)))
    top = (width == 1 and _below_title(rows)) or next(n for n, count in enumerate(filled) if count >= usual)
    table = [[*map(one_line, row), *[""] * width][:width] for row in rows[top:] if any(row)]
    body = [[cell for cell in cells if cell] for cells in zip(*table[1:], strict=True)] or [[]] * width
    headed = _is_header(table[0], body)
    if headed and len(table) > 3 and _is_second_header(table[1], body):
        top, table[0] = top + 1, [lower or upper for upper, lower in zip(*table[:2], strict=True)]
    if not declared and not (headed and any(map(_are_data, body)) and f"{delimiter} " not in lines[0]):
        return None
    columns = _names(table[0] if headed else [""] * width)
    wordiest = max(range(width), key=lambda n: _wordiness(body[n] or table[0][n : n + 1]))
    speakers = (n for n in range(width) if n != wordiest and _SPEAKERS.fullmatch(columns[n]))
    speaker = next((n for n in speakers if 3 <= 3 * len(set(body[n])) <= len(body[n])), None)
    return Sheet(delimiter, top + headed, columns, wordiest, speaker, chat=False, quoted=quoted)


def _is_quoted(lines: list[str], delimiter: str) -> bool:
    """Between tabs, Google Sheets and databases write cells as they are, so one may open with a quotation."""
    try:
        list(csv.reader(lines if delimiter == "\t" else (), delimiter=delimiter, strict=True))
    except csv.Error as error:
        return "expected after" not in str(error)  # Any other error comes of the opening being cut short.
    return True


def _rows(lines: Iterable[str], delimiter: str, quoted: bool) -> Iterator[list[str]]:
    csv.field_size_limit(limits.TEXT_CHARACTERS)
    if delimiter == _NO_DELIMITER:  # One column, perhaps typed, in which a quotation mark may be just that.
        return _single_cells(lines)
    ended = (line + "\n" for line in lines)
    return csv.reader(ended, delimiter=delimiter, skipinitialspace=True, quotechar='"' if quoted else None)


def _single_cells(lines: Iterable[str]) -> Iterator[list[str]]:
    held: list[str] = []
    for line in lines:
        held.append(line)
        cell = "\n".join(held)
        if cell.startswith('"') and cell.count('"') % 2 and len(held) < 50:
            continue
        quoted = re.fullmatch(r'"((?:[^"]|"")*+)"\s*', cell)
        yield from [[quoted[1].replace('""', '"')]] if quoted else ([line] for line in held)
        held = []
    yield from ([line] for line in held)


def _delimiter(lines: list[str], ending: str) -> tuple[str, int, float]:
    """The one that cuts most rows into as many cells, with that number and the share of such rows."""
    best = _NO_DELIMITER, 1, 0.0
    for delimiter in "\t" if ending in SHEETS else _DELIMITERS:
        opening = islice(_rows(lines, delimiter, _is_quoted(lines, delimiter)), _ROWS)
        rows = [row for row in opening if any(row) and not _is_hint(row)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if widths:
            width, count = widths.most_common(1)[0]
            # Rows may lack their last cells, but only prose has more cells than the header.
            first = next(len(row) for row in rows if len(row) > 1)
            ragged = first == max(widths) and len(rows[0]) > 1 and widths.total() > 0.9 * len(rows)
            share = max(count / len(rows), 0.7 * ragged)
            spaced = (
                delimiter == ","
                and len(rows[0]) == 1
                and all(", " in line for line in lines[:50] if "," in line)
            )
            if share > max(0.6, best[2] + 0.05) and not spaced:
                best = delimiter, max(width, first), share
    return best


def _is_hint(row: Row) -> bool:
    """Excel's line that names the delimiter."""
    return bool(row) and re.fullmatch(r"sep=.?", row[0]) is not None and not any(row[1:])


def _below_title(rows: Sequence[Row]) -> int:
    """The row of a single column's header, if it is under comments or under a title and a gap. Or 0."""
    cells = ["".join(row).strip() for row in rows[:_TITLE_ROWS]]
    for n in range(1, len(cells)):
        set_apart = not cells[n - 1] or all(cell.startswith("#") for cell in cells[:n])
        if set_apart and _HEADERS.fullmatch(cells[n]):
            return n
    return 0


def _is_datum(cell: str) -> bool:
    return bool(len(cell) < 60 and _DATUM.fullmatch(cell)) or (" " not in cell and has_contact(cell))


def _are_data(cells: Row) -> bool:
    return 2 * sum(map(_is_datum, cells[:40])) > len(cells[:40])


def _is_header(first: Row, body: Sequence[Row]) -> bool:
    if not any(body):
        return any(map(_HEADERS.fullmatch, first))
    pairs = [(name, cells) for name, cells in zip(first, body, strict=True) if name and cells]
    if data := [name for name, cells in pairs if _are_data(cells)]:
        return not all(map(_is_datum, data))
    return any(
        _HEADERS.fullmatch(name) or (name[-1] not in STOPS and 3 * len(name) < _median(map(len, cells)))
        for name, cells in pairs
    )


def _is_second_header(row: Row, body: Sequence[Row]) -> bool:
    """Whether it has words over every column of dates or numbers, as under a row of group titles."""
    data = [name for name, cells in zip(row, body, strict=True) if _are_data(cells)]
    return len(data) > 1 and all(name and not _is_datum(name) for name in data)


def _median(numbers: Iterable[int]) -> float:
    from statistics import median  # It takes 3 ms to load, and most texts are not sheets.

    return median(numbers)


def _names(header: Row) -> tuple[str, ...]:
    names: dict[str, None] = {}
    for n, name in enumerate(header, 1):
        names[f"{name} ({n})" if name in names else name or f"Column {n}"] = None
    return tuple(names)


def _wordiness(cells: Row) -> int:
    """The letters in its words. A cell that recurs, as a category does, counts once."""
    return sum(len(word) for cell in set(cells) if not _is_datum(cell) for word in _WORD.findall(cell))
