"""A table in the two forms that other programs paste: HTML, and lines of cells between tabs."""

import html
import re
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QMimeData, Qt

from markov_gui.core.library.spreadsheets import inert
from markov_gui.core.progress import Progress, unwatched
from markov_gui.ui.handouts.cells import Cell, Snapshot

_SIDES = {Qt.AlignmentFlag.AlignRight: "right", Qt.AlignmentFlag.AlignHCenter: "center"}
_AS_TEXT = r'sdnum="1033;0;@" style="mso-number-format:\@"'
"""LibreOffice's and Excel's ways to say that a cell is text, so that 1/2 is no date and =1 no formula."""
_BREAKS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_COLLAPSING = re.compile(r"^ | $| (?= )")


def clipboard_forms(snapshot: Snapshot, decimal: str, progress: Progress = unwatched) -> tuple[bytes, str]:
    """The HTML and the plain text, where `decimal` is the decimal mark."""
    headings = [Cell(header) for header in snapshot.headers]
    marked, plain = [], []
    for n, row in enumerate(_with_headings(headings, snapshot.rows)):
        if not n % 256:
            progress(n / (len(snapshot.rows) + 1))
        tag = "th" if row is headings else "td"
        marked.append(
            f"<tr>{''.join(_marked(cell, tag, decimal) for cell in row)}</tr>\n".encode(errors="replace")
        )
        plain.append(plain_row(row, decimal) + "\n")
    opening = (
        b'<html><head><meta charset="utf-8"></head><body><table border="1" cellspacing="0" cellpadding="3">\n'
    )
    return b"".join([opening, *marked, b"</table></body></html>"]), "".join(plain)


def mime_data(marked: bytes, plain: str) -> QMimeData:
    made = QMimeData()
    made.setData("text/html", marked)
    made.setText(plain)
    return made


def plain_row(row: Sequence[Cell], decimal: str) -> str:
    return "\t".join(_plain(cell, decimal) for cell in row)


def _with_headings(headings: list[Cell], rows: Sequence[Sequence[Cell]]) -> Iterator[Sequence[Cell]]:
    if any(heading.text for heading in headings):
        yield headings
    yield from rows


def _plain(cell: Cell, decimal: str) -> str:
    if cell.is_number:
        return cell.local(decimal)
    text = inert(_BREAKS.sub(" ", cell.text))
    # A spreadsheet would read on from an opening quotation mark, through tabs and lines, to its closer.
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text


def _marked(cell: Cell, tag: str, decimal: str) -> str:
    side = _SIDES.get(cell.alignment, "left")
    if cell.is_number and not ("." in cell.text and cell.text.endswith("%")):  # Calc shows 12.5% as 0.125.
        return f'<{tag} align="{side}" {_as_number(cell.text)}>{cell.local(decimal)}</{tag}>'
    text = _COLLAPSING.sub("&nbsp;", html.escape(_BREAKS.sub(" ", cell.local(decimal)), quote=False))
    if inert(text) != text and not cell.is_number:
        text = "&#8203;" + text  # Unseen, for a spreadsheet that knows neither way of marking text.
    return f'<{tag} align="{side}" {_AS_TEXT}>{text}</{tag}>'


def _as_number(text: str) -> str:
    """The value, and the format in which it looks as it does here."""
    digits, percent, _ = text.replace(",", "").partition("%")
    places = len(digits.partition(".")[2])
    form = ("#,##0" if "," in text else "0") + ("." + "0" * places) * (places > 0) + percent
    value = f"{digits}e-2" if percent else digits
    return f'sdval="{value}" sdnum="1033;1033;{form}" style="mso-number-format:\'{form}\'"'
