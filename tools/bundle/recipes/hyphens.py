"""The English words by which tidying tells "exam-ple" from "well-known" at the end of a line.

General English's longer list will not do: it has so many compounds written solid that more hyphens are lost.
"""

from pathlib import Path

from tools.bundle.frequencies import book_counts


def build(bundle: Path) -> None:
    (bundle / "whole-words.txt").write_text("\n".join(sorted(book_counts())), "utf-8", newline="")
