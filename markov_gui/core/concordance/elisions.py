"""Putting together again the words that the index holds in parts: king's, I'd, l'homme."""

from dataclasses import dataclass

import numpy as np

from markov_gui.core.concordance.scanning import each, scan
from markov_gui.core.progress import Progress, stage
from markov_gui.core.text.characters import APOSTROPHES, UNSPACED, kind
from markov_gui.core.text.numbering import Numbered, number_spans
from markov_gui.core.text.symbols import Ints, ranges
from markov_gui.core.text.tokens import Tokens


@dataclass(frozen=True, eq=False)
class Elisions:
    """The words with apostrophes in them, in order. Word n is made of tokens `firsts[n]` to `lasts[n]`."""

    firsts: Ints
    lasts: Ints
    words: Numbered

    def at(self, places: Ints, last: bool) -> Ints:
        """Which of these words begins (with `last`, ends) at each token, or -1."""
        edges = self.lasts if last else self.firsts
        found = edges.searchsorted(places)
        return np.where((found < len(edges)) & (np.append(edges, 0).take(found) == places), found, -1)

    def parts(self) -> Ints:
        """The places of all their tokens."""
        return ranges(self.firsts, self.lasts - self.firsts + 1)[1]


NONE = Elisions(np.zeros(0, np.int32), np.zeros(0, np.int32), Numbered(np.zeros(0, np.uint8), [""]))


def elisions_of(tokens: Tokens, progress: Progress) -> Elisions:
    """What `WORDS` would join among the tokens of `WORD_PARTS`, for far less than a second index."""

    def build() -> Elisions:
        gaps, quiet = tokens.gaps(progress), stage(progress, 1, 1)
        joints = scan(gaps.ids, each(set(APOSTROPHES).__contains__, gaps.forms, quiet) > 0, quiet)
        if not len(joints):
            return NONE
        spaced = each(lambda form: bool(form) and not kind(form[0]) & UNSPACED, tokens.vocabulary, quiet) > 0
        joints = joints[spaced.take(tokens.ids_at(joints - 1)) & spaced.take(tokens.ids_at(joints))]
        firsts = joints[np.diff(joints, prepend=-1) > 1] - 1
        lasts = joints[np.diff(joints, append=len(tokens) + 1) > 1]
        words = number_spans(tokens.content, tokens.starts[firsts], tokens.ends[lasts], quiet)
        return Elisions(firsts, lasts, words)

    return tokens.memo.get(Elisions, build, progress)
