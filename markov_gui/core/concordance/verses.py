"""The chapters and verses of the bundled Bible, which `tools/bundle/recipes/verses.py` lists."""

import gzip

from markov_gui.core.bundle import BUNDLE
from markov_gui.core.concordance.scanning import batches
from markov_gui.core.progress import Progress
from markov_gui.core.text.corpus import Text
from markov_gui.core.text.headings import Heading, Level
from markov_gui.core.text.tokens import WORD_PARTS, tokens_of

_KEY = "sample:bible"


def verses_of(text: Text, progress: Progress) -> list[Heading]:
    """An empty heading at each verse, or none for any other text. A book's first verse ranks as the book.

    Verses are placed by counting words, so that collapsing the text's white space does not move them.
    """
    path = BUNDLE / "texts" / "bible.verses.gz"
    if text.key != _KEY or not path.exists():
        return []
    size, *lines = gzip.decompress(path.read_bytes()).decode().split("\n")
    starts = tokens_of(text, WORD_PARTS, progress).starts
    found = []
    for batch in batches(lines if int(size) == len(starts) else [], progress):
        for word, _, name in (line.partition("\t") for line in batch):
            start = int(starts[int(word)])
            found.append(
                Heading(start, start, name, name, Level.BOOK if name.endswith(" 1:1") else Level.CHAPTER)
            )
    return found
