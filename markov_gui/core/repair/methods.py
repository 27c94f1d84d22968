"""Either method, on the ticked texts."""

from collections.abc import Sequence
from dataclasses import replace

from markov_gui.core.learning import textbook_table
from markov_gui.core.progress import Pulse, stage, unwatched
from markov_gui.core.repair import best_guess, textbook
from markov_gui.core.repair.knowledge import knowledge_of
from markov_gui.core.repair.message import Message
from markov_gui.core.repair.results import Restoration, Table
from markov_gui.core.text import Corpus


def repair(
    corpus: Corpus, message: Message, order: int | None = None, pulse: Pulse = unwatched
) -> Restoration:
    """Best guess, or else the textbook's answer at `order`."""
    learning = corpus.size / (corpus.size + 3000 * len(message.gaps))
    first, then = stage(pulse, 0, learning), stage(pulse, learning, 1)
    if order is None:
        return best_guess.restore(knowledge_of(corpus, first), message, then)
    table = corpus.memo.latest("textbook repair", order, lambda: textbook_table(corpus, order, first))
    stretches = set(filter(message.is_stretch, range(len(message.gaps))))
    if not stretches:
        return textbook.restore(table, message, then)

    # The textbook has no rule for a gap of unknown length, so Best guess fills those first.
    guess = repair(corpus, message, None, pulse)
    fixed = {**message.fixed, **{gap: guess.fillings[gap] for gap in stretches}}
    rest = textbook.restore(table, replace(message, fixed=fixed), then)

    def explain(gap: int, pulse: Pulse) -> Sequence[Table]:
        return (guess if gap in stretches else rest).explain(gap, pulse)

    confidences = [(guess if gap in stretches else rest).confidences[gap] for gap in range(len(message.gaps))]
    return Restoration(message, rest.fillings, confidences, rest.readings, explain)
