"""The letter tables of texts, counted once and shared by every tab."""

from markov_gui.core import limits
from markov_gui.core.counting import GramTable, count_grams, merge
from markov_gui.core.errors import UserError
from markov_gui.core.progress import Pulse, stage, unwatched
from markov_gui.core.symbols import code_point_pieces
from markov_gui.core.text import Corpus, Text

_QUICK_ORDER = 8
"""Nine letters of most alphabets fit 64 bits, and are counted several times faster than thirteen."""


def check_order(order: int, most: int = limits.LETTER_ORDER) -> None:
    if not 0 <= order <= most:
        raise UserError(f"The order must be from 0 to {most}, not {order}.")


def count_letters(content: str, order: int, pulse: Pulse = unwatched) -> GramTable:
    """The (order + 1)-grams of a text read as a circle."""
    chunks = code_point_pieces(content, stage(pulse, 0, 0.8))
    return count_grams(chunks, order + 1, circular=True, pulse=pulse)


def letter_table(text: Text, order: int, pulse: Pulse = unwatched) -> GramTable:
    """A table of at least that order, so that most moves of the slider need no counting."""
    check_order(order)
    counted = _QUICK_ORDER if order <= _QUICK_ORDER else max(order, limits.SLIDER_ORDER)
    return text.memo.get(("letters", counted), lambda: count_letters(text.content, counted, pulse), pulse)


def textbook_table(corpus: Corpus, order: int, pulse: Pulse = unwatched) -> GramTable:
    """The table of exactly that order: each text is its own circle, and their counts add."""
    tables = []
    for n, text in enumerate(corpus.texts):
        if len(text.content) < order:
            raise UserError(
                f"{text.title} has only {len(text.content)} characters, too few for order {order}."
            )
        part = stage(pulse, n / len(corpus.texts), (n + 1) / len(corpus.texts))
        tables.append(letter_table(text, order, part).shortened(order + 1))
    return merge(tables, pulse)
