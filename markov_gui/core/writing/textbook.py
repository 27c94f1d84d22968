"""The textbook's raw walk, as a passage."""

from markov_gui.core.chain import Chain
from markov_gui.core.learning import textbook_table
from markov_gui.core.model import MarkovModel
from markov_gui.core.progress import Pulse
from markov_gui.core.writing.passage import EVERY_TEXT, OPENING, Passage, Request


def raw_walk(request: Request, pulse: Pulse, kept: str | None = None) -> Passage:
    """The walk from the first text's first k characters, or from the end of what is `kept`."""
    order = request.order
    chain = request.corpus.memo.latest(
        "chain", order, lambda: Chain(textbook_table(request.corpus, order, pulse))
    )
    model = MarkovModel.from_chain(chain, request.seed)
    kept = request.corpus.texts[0].content[:order] if kept is None else kept
    parts = [kept[: len(kept) - order]]
    for part in model.gen_pieces(kept[len(kept) - order :], max(order, request.length - len(parts[0]))):
        pulse(0)
        parts.append(part)
    text = "".join(parts)
    depths = [OPENING] * order + [order] * (len(text) - order)
    return Passage(request, text, text, range(len(text)), depths, [EVERY_TEXT] * len(text))
