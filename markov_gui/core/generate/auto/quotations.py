"""Which tokens of a text are speech, and how the text says who spoke."""

from dataclasses import dataclass

import numpy as np

from markov_gui.core.generate.quotes import quote_pairs
from markov_gui.core.text.characters import APOSTROPHE, DASHES, QUOTE, UPPER, WORD, kind, kinds
from markov_gui.core.text.symbols import Ints, Mask, among, code_points, latest
from markov_gui.core.text.tokens import Tokens


@dataclass(frozen=True)
class Quotations:
    """The text's marks around speech, with any spacing inside them, and where each speech ends."""

    opener: str
    closer: str
    closings: Ints


def quotations_in(
    tokens: Tokens, spaced: Mask, paragraphs: Mask, sample: str
) -> tuple[Quotations, Mask, Mask]:
    """The quotations, the tokens that are their marks, and the tokens that are inside them.

    `spaced` and `paragraphs` say what stands before each token, and after the last. Only the commonest
    pair of marks counts. A quotation ends with its paragraph at the latest.
    """
    initials = code_points("".join([form[:1] or " " for form in tokens.vocabulary])).take(tokens.ids)
    kind_of = np.pad(kinds(initials), 1)
    before, after = kind_of[:-2], kind_of[2:]
    free = spaced[:-1] | among(np.roll(initials, 1), code_points("-([" + DASHES))
    found = []
    for opener, closer in quote_pairs(sample).items():
        if kind(opener) & (QUOTE | APOSTROPHE):
            opens, closes = initials == ord(opener), initials == ord(closer)
            if opener == closer:
                opens &= free & ~spaced[1:]
                closes &= ~opens
            if kind(closer) & APOSTROPHE:  # Not those of 'tis, boys' and ’em.
                opens &= (opener != closer) | (after & UPPER > 0) | (before & WORD == 0)
                closes &= (before & WORD == 0) & (spaced[1:] | ~spaced[:-1] & (after & WORD == 0))
            found.append((min(opens.sum(), closes.sum()), opens.sum(), opener, closer, opens, closes))
    _, _, opener, closer, opens, closes = max(found, key=lambda pair: pair[:2])
    space = "\u00a0" * bool(opens.any() and spaced[1:][opens].mean() > 0.5)
    inside = latest(opens | closes | paragraphs[:-1], opens)
    return Quotations(opener + space, space + closer, tokens.ends[closes]), opens | closes, inside
