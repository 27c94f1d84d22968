"""What a text shows of each of its distinct tokens, in any language."""

from dataclasses import dataclass

import numpy as np

from markov_gui.core.language.grammar import word_hashes
from markov_gui.core.text.characters import APOSTROPHE, OTHER, PAUSE, QUOTE, STOP, UPPER, WORD, kinds
from markov_gui.core.text.folding import fold
from markov_gui.core.text.symbols import Ints, Mask, among, code_points
from markov_gui.core.text.tokens import Tokens

_FUNCTION_SHARE = 0.5
"""The commonest words, which together make this share of a text, are taken for its function words."""
_MOST_FUNCTION_WORDS = 120


@dataclass(frozen=True, eq=False)
class Words:
    """Each array has an entry for each form: each token of the vocabulary, as it is written."""

    folded: list[str]
    hashes: Ints
    counts: Ints
    """Of the word in all its forms."""
    is_word: Mask
    stops: Mask
    capitals: Mask
    lower_too: Mask
    """The text also has the word without a capital."""
    names: Mask
    """Has its capital wherever it stands."""
    function: Mask
    unusable: Mask
    """A quotation mark or a bracket that is left over, or a sign such as @ that is part of something else."""
    cased: bool
    """Whether the text begins its sentences with capitals."""

    def among(self, *folded: str) -> Mask:
        found: Mask = (self.hashes == word_hashes(folded)[:, None]).any(axis=0)
        return found


def words_of(tokens: Tokens, spaced: Mask) -> Words:
    """`spaced` says which tokens have just a space before them."""
    folded = list(map(fold, tokens.vocabulary))
    hashes, ids = word_hashes(folded), tokens.ids
    initials = code_points("".join([form[:1] or " " for form in tokens.vocabulary]))
    kind = kinds(initials)
    is_word, stops, capitals = kind & WORD > 0, kind & STOP > 0, kind & UPPER > 0
    uses = np.bincount(ids, minlength=len(folded))
    word_of = np.unique(hashes, return_inverse=True)[1]
    counts = np.bincount(word_of, uses).astype(np.int64)
    in_lower_case = np.bincount(word_of, uses * ~capitals).take(word_of)
    after_word = np.bincount(ids[1:][is_word.take(ids[:-1]) & spaced[1:-1]], minlength=len(folded))
    names = capitals & (after_word > 0) & (after_word * 3 > in_lower_case)

    ranked = np.sort(counts * (np.bincount(word_of, is_word) > 0))[::-1]
    enough = min(int(ranked.cumsum().searchsorted(_FUNCTION_SHARE * ranked.sum())), _MOST_FUNCTION_WORDS)
    function = is_word & ~names & (counts.take(word_of) > ranked[min(enough, len(ranked) - 1)])
    signs = (kind & OTHER > 0) & (initials < 128) & ~among(initials, list(b"&$%"))
    brackets = (kind & PAUSE > 0) & among(initials, code_points("()（）"))
    unusable = (kind & (QUOTE | APOSTROPHE) > 0) | signs | brackets
    # Where few sentences have a stop, a line's first word opens one. In a wrapped book it does not.
    ends = stops.take(ids[:-1])
    lines = ~spaced[1:-1] & is_word.take(ids[:-1])
    openers = ids[np.append(True, ends | lines & (4 * ends.sum() < lines.sum())) & is_word.take(ids)]
    cased = bool(capitals.take(openers).sum() * 2 > len(openers))
    return Words(
        folded,
        hashes,
        counts.take(word_of),
        is_word,
        stops,
        capitals,
        in_lower_case > 0,
        names,
        function,
        unusable,
        cased,
    )
