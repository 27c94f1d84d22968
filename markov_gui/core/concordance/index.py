"""A text as a row of word numbers. Searching is a scan of that row, which needs no further structure."""

from dataclasses import dataclass

import numpy as np

from markov_gui.core.concordance.matching import Matching
from markov_gui.core.concordance.scanning import batches
from markov_gui.core.progress import Progress, stage, unwatched
from markov_gui.core.text.corpus import Text
from markov_gui.core.text.folding import uses_dotless_i
from markov_gui.core.text.numbering import SymbolTable
from markov_gui.core.text.symbols import Ints, Mask
from markov_gui.core.text.tokens import TEXTBOOK_WORDS, WORD_PARTS, Tokens, tokens_of


@dataclass(frozen=True, eq=False)
class Index:
    """A text's tokens, and which of their forms are the same word: form n has the key `keys[key_of_form[n]]`.

    The tokens are the parts of words, so that `king` finds the king of king's.
    """

    tokens: Tokens
    matching: Matching
    dotless: bool
    """Whether the text is folded as Turkish is."""
    keys: list[str]
    key_of_form: Ints
    lexicon: SymbolTable

    def keys_for(self, word: str) -> set[str]:
        """What a typed word may mean. Its I may be a Turkish text's ı, and its ı another text's I."""
        other = word if self.dotless else word.replace("ı", "I" if self.matching is Matching.LOOSE else "ı")
        return {self.matching.key(word), self.matching.key(other, self.dotless)}

    def forms_of(self, word: str) -> Mask:
        """Which forms count as this word."""
        wanted = np.zeros(len(self.key_of_form), bool)
        for key in filter(None, map(self.lexicon.find, self.keys_for(word))):
            wanted |= self.key_of_form == key
        return wanted


def index_of(text: Text, matching: Matching, progress: Progress = unwatched) -> Index:
    def build() -> Index:
        tokeniser = TEXTBOOK_WORDS if matching is Matching.EXACT else WORD_PARTS
        tokens = tokens_of(text, tokeniser, stage(progress, 0, 0.9))
        lexicon, dotless = SymbolTable(), uses_dotless_i(tokens.vocabulary)
        forms = batches(tokens.vocabulary, stage(progress, 0.9, 1))
        keys = [lexicon.number([matching.key(form, dotless) for form in batch]) for batch in forms]
        return Index(tokens, matching, dotless, lexicon.words(), np.concatenate(keys), lexicon)

    return text.memo.get((Index, matching), build, progress)
