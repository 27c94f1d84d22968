"""Either method, on the ticked texts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from markov_gui.core.ngrams.letters import textbook_table
from markov_gui.core.progress import Progress, stage, unwatched
from markov_gui.core.repair import best_guess
from markov_gui.core.repair.corpus_models import models_of
from markov_gui.core.text.corpus import Corpus
from markov_gui.core.textbook import repair as textbook
from markov_gui.core.textbook.hypotheses import Restoration, Table
from markov_gui.core.textbook.message import Message


def repair(
    corpus: Corpus, message: Message, order: int | None = None, progress: Progress = unwatched
) -> Restoration:
    """Best guess, or else the textbook's answer at `order`."""
    learning = corpus.size / (corpus.size + 3000 * len(message.gaps))
    first, then = stage(progress, 0, learning), stage(progress, learning, 1)
    if order is None:
        return best_guess.restore(models_of(corpus, first), message, then)
    table = corpus.memo.latest("textbook repair", order, lambda: textbook_table(corpus, order, first), first)
    stretches = set(filter(message.is_stretch, range(len(message.gaps))))
    if not stretches:
        return textbook.restore(table, message, then)

    # The textbook has no rule for a gap of unknown length, so Best guess fills those first.
    guess = repair(corpus, message, None, progress)
    fixed = {**message.fixed, **{gap: guess.fillings[gap] for gap in stretches}}
    rest = textbook.restore(table, replace(message, fixed=fixed), then)

    def explain(gap: int, progress: Progress) -> Sequence[Table]:
        return (guess if gap in stretches else rest).explain(gap, progress)

    confidences = [(guess if gap in stretches else rest).confidences[gap] for gap in range(len(message.gaps))]
    return Restoration(message, rest.fillings, confidences, rest.readings, explain)


def at_order(corpus: Corpus, restoration: Restoration, gap: int, order: int, progress: Progress) -> Table:
    """What the textbook makes of one gap at a further order, to set beside the order that filled it."""
    build = partial(textbook_table, corpus, order, progress)
    return textbook.table_at(corpus.memo.latest("compared repair", order, build, progress), restoration, gap)
