"""Shuffled sheets for a blind reader.

With `--sheets FOLDER`, a suite writes its sheet there, and a key that the reader is not shown. Once the
reader's marks are beside them, the same command scores them.
"""

import json
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from statistics import mean

from benchmarks.harness import Report

Section = tuple[str, Mapping[str, Sequence[str]]]
"""A question, and the items to ask it of, under the name of their group."""

SENSE = ("Grammatical", "Makes sense")
SENSE_MARKS = "Mark 0 if it is not grammatical, 1 if it is, and 2 if it also makes sense."


def rate(
    folder: Path, sections: Callable[[], Iterable[Section]], grades: Sequence[str], report: Report
) -> None:
    """A mark of 1 is the first of the `grades`, a mark of 2 is the second as well, and 0 is none."""
    if (folder / "marks.txt").exists():
        _score(folder, grades, report)
    else:
        _write(folder, sections())


def _write(folder: Path, sections: Iterable[Section]) -> None:
    key = list[str]()
    sheet = ["Answer each item on a line of marks.txt, with its number, a space and its mark."]
    for question, groups in sections:
        items = [(group, item) for group, some in groups.items() for item in some]
        random.Random(len(key)).shuffle(items)
        sheet.append(f"\n## {question}\n")
        for group, item in items:
            key.append(group)
            sheet.append(f"{len(key)}. {item}")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sheet.txt").write_text("\n".join(sheet) + "\n", "utf-8")
    (folder / "key.json").write_text(json.dumps(key), "utf-8")


def _score(folder: Path, grades: Sequence[str], report: Report) -> None:
    key, marks = json.loads((folder / "key.json").read_text("utf-8")), defaultdict(list)
    for number, mark in map(str.split, (folder / "marks.txt").read_text("utf-8").strip().splitlines()):
        marks[key[int(number) - 1]].append(int(mark))
    report.table("Rated blind", "Items", "Rated", *grades)
    for group, own in sorted(marks.items()):
        shares = (mean(mark > grade for mark in own) for grade in range(len(grades)))
        report.row(group, len(own), *(f"{share:.0%}" for share in shares))
