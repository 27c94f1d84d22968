"""Passages of the prose with Tesseract's readings of them, which `tools/scan_pages.py` makes.

A line of the file says where a passage is, and how its scan differs from it.
"""

import json
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from rapidfuzz.distance import Levenshtein

from markov_gui.core.language.tokens import plain
from markov_gui.core.repair.unmarked.edits import edits_between
from tools.bundle import prose
from tools.bundle.sources import DATA

PAGES = DATA / "repair" / "pages.jsonl"
AUTHORS = ("The Brontës", "Crane", "Mill", "Tolstoy", "Twain", "Hawthorne", "Webster")
NOT_ENGLISH = {
    "Hugo": "problemI/Isample0[1-4].txt",
    "Hugo, Ninety-Three": "problemI/Itrain02-02.txt",
    "Latin": "problemL/*",
    "Dutch": "problemM/*",
}
STRAIGHT = str.maketrans("‘’“”", "''\"\"")


@cache
def book(name: str) -> str:
    parts = (
        prose.read(*prose.WORKS[name])
        if name in AUTHORS
        else prose.read(NOT_ENGLISH[name], encoding="latin-1")
    )
    return " ".join(parts)[:700_000].translate(STRAIGHT)


def unlearnt(name: str) -> int:
    """Where the part of a book begins that is damaged, and never ticked."""
    return len(book(name)) * 4 // 5


@dataclass(frozen=True)
class Passage:
    book: str
    start: int
    end: int
    single_quotes: bool

    @property
    def text(self) -> str:
        text = book(self.book)[self.start : self.end]
        return text.replace('"', "'") if self.single_quotes else text


Scan = tuple[Passage, str]


def save_scans(scans: Iterable[Scan]) -> None:
    lines = []
    for passage, scan in scans:
        differences = [
            (step.src_start, step.src_end - step.src_start, scan[step.dest_start : step.dest_end])
            for step in Levenshtein.opcodes(passage.text, scan)
            if step.tag != "equal"
        ]
        record = [[*vars(passage).values()], zlib.crc32(scan.encode()), differences]
        lines.append(json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n")
    PAGES.write_text("".join(lines), "utf-8", newline="")


def load_scans() -> list[Scan]:
    scans = []
    for place, checksum, differences in map(json.loads, PAGES.read_text("utf-8").splitlines()):
        passage = Passage(*place)
        scan = passage.text
        for start, length, written in reversed(differences):
            scan = scan[:start] + written + scan[start + length :]
        if zlib.crc32(scan.encode()) != checksum:
            raise ValueError("The prose has changed since it was scanned: run python -m tools.scan_pages.")
        scans.append((passage, scan))
    return scans


def count_confusions(scans: Sequence[Scan]) -> dict[str, dict[str, int]]:
    """For each piece of the truth, how often it occurs, under its own name, and how it was misread."""
    truths = [plain(passage.text) for passage, _ in scans]
    edits = Counter(
        edit[1:]
        for truth, (_, scan) in zip(truths, scans, strict=True)
        for edit in edits_between(truth, plain(scan))
    )
    whole = "".join(truths)
    counts = {meant: {meant: whole.count(meant)} for meant in sorted({meant for meant, _ in edits})}
    for (meant, written), times in edits.most_common():
        counts[meant][written] = times
    return counts
