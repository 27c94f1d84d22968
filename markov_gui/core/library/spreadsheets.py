"""Writing a table so that a spreadsheet opens it in columns, and changes none of its cells."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path

from markov_gui.core.library.saving import replacing
from markov_gui.core.progress import Progress, unwatched

Row = Sequence[object]

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_FRACTION = re.compile(r"\s*\d+/\d+\s*")
_FRACTION_SLASH = "\u2044"


def save_csv(
    path: Path,
    header: Row,
    rows: Iterable[Row],
    total: int,
    progress: Progress = unwatched,
    decimal: str = ".",
) -> None:
    """Write about `total` rows. The byte order mark is how Excel knows UTF-8.

    Where the `decimal` mark is a comma, spreadsheets expect semicolons between the cells.
    """

    def written(cell: object) -> object:
        if isinstance(cell, str):  # With an ordinary slash, 1/2 would be read as a date.
            is_fraction = "/" in cell and _FRACTION.fullmatch(cell)
            return cell.replace("/", _FRACTION_SLASH) if is_fraction else inert(cell)
        return str(cell).replace(".", decimal) if isinstance(cell, float) else cell

    with replacing(path, "utf-8-sig") as file:
        writer = csv.writer(file, delimiter=";" if decimal == "," else ",")
        remaining, done = chain([header], rows), -1
        while batch := list(islice(remaining, 500)):
            writer.writerows([map(written, row) for row in batch])
            done += len(batch)
            progress(min(1, done / max(total, 1)))


def inert(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would otherwise run it as a formula."""
    return "'" + text if _FORMULA.match(text) else text
