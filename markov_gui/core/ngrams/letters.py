"""The letter tables of texts, counted once and shared by every tab."""

from collections.abc import Callable
from itertools import chain

from markov_gui.core import limits
from markov_gui.core.errors import UserError
from markov_gui.core.ngrams.counting import GramTable, count_grams, merge
from markov_gui.core.progress import Progress, in_stages, stage, unwatched
from markov_gui.core.text.corpus import Corpus, Text, check_size
from markov_gui.core.text.symbols import code_point_pieces

_QUICK_ORDER = 8
"""Nine letters of most alphabets fit 64 bits, and are counted several times faster than thirteen."""


def check_order(order: int, most: int = limits.LETTER_ORDER) -> None:
    if not 0 <= order <= most:
        raise UserError(f"The order must be from 0 to {most}, not {order}.")


def check_learnable(size: int, order: int, title: str = "The text") -> None:
    check_order(order)
    check_size(size)
    if not size:
        raise UserError(f"{title} is empty, so there is nothing to learn from.")
    if size < order:
        raise UserError(f"{title} has only {size} characters, too few for order {order}.")


def count_letters(content: str, order: int, progress: Progress = unwatched, seam: str = "") -> GramTable:
    """The (order + 1)-grams of a text read as a circle, with `seam` between its end and its start."""
    chunks = chain(code_point_pieces(content, stage(progress, 0, 0.8)), code_point_pieces(seam))
    return count_grams(chunks, order + 1, circular=True, progress=progress)


def letter_table(text: Text, order: int, progress: Progress = unwatched, seam: str = "") -> GramTable:
    """A table of at least that order, so that most moves of the slider need no counting.

    A text keeps one table for the slider: that of its top order replaces the quick one.
    """
    check_order(order)
    widest = max(order, limits.SLIDER_ORDER)
    counted = _QUICK_ORDER if order <= _QUICK_ORDER else widest
    return text.memo.latest(
        ("letters", widest, seam),
        counted,
        lambda: count_letters(text.content, counted, progress, seam),
        progress,
        or_else=widest,
    )


def textbook_table(corpus: Corpus, order: int, progress: Progress = unwatched) -> GramTable:
    """The table of exactly that order: each text is its own circle, and their counts add."""
    return _added(
        corpus, order, progress, lambda text, part: letter_table(text, order, part).shortened(order + 1)
    )


def exact_table(corpus: Corpus, order: int) -> GramTable:
    """The same as `textbook_table`, and quicker where no other order will be wanted."""
    return _added(corpus, order, unwatched, lambda text, _: count_letters(text.content, order))


def _added(
    corpus: Corpus, order: int, progress: Progress, count: Callable[[Text, Progress], GramTable]
) -> GramTable:
    for text in corpus.texts:
        check_learnable(len(text.content), order, text.title)
    return merge([count(text, part) for text, part in in_stages(corpus.texts, progress)], progress)
