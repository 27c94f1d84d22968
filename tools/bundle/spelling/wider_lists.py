"""Lists of words that are too rare for the lexicon."""

import gzip
import re
from functools import cache

from tools.bundle.frequencies import book_counts, speech_counts
from tools.bundle.sources import package_folder
from tools.bundle.spelling.lists import codespell_pairs


@cache
def inflections() -> list[tuple[str, str]]:
    """Each form of a word in the SPECIALIST lexicon, by way of LemmInflect, with its part of speech."""
    path = package_folder("lemminflect") / "resources" / "lemma_lu.csv.gz"
    return re.findall(r"(?m)^([a-z]+),(\w+),", gzip.decompress(path.read_bytes()).decode())


def larger_dictionary() -> set[str]:
    """The words of every list that has had an editor."""
    words = {*book_counts(), *speech_counts(), *(word for word, _ in inflections())}
    return words - {wrong for wrong, _ in codespell_pairs()}
