"""The models as they apply to one message."""

import re
from collections import Counter
from itertools import compress

import numpy as np

from markov_gui.core.language.tokens import lowered, tokens
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.ngrams.mixture import Mixture, fit_mixture, mix
from markov_gui.core.repair.corpus_models import CorpusModels
from markov_gui.core.repair.quick import QuickModel
from markov_gui.core.repair.typography import GAP, STRETCH
from markov_gui.core.text.symbols import Ints, code_points

CONDITIONS = ("text", "brief", "general", "mostly general")
"""How far a message is like the texts, their brief model, or the language in general."""

_PRIOR_SYMBOLS = 12
"""What the texts alone suggest counts for as much as this many characters of the message."""
_NEGLIGIBLE = (0.12, 0.04)
"""The weights below which the brief model, and the language, are left out."""
_MOSTLY = 0.3
_DAMAGED_WORD = re.compile(rf"(?<![\w'])[\w']*+[{GAP}{STRETCH}][\w'{GAP}{STRETCH}]*")


class ModelMixture:
    """Weighs the ticked texts against the language by how well each predicts what is left of a message."""

    def __init__(self, models: CorpusModels, message: str, marks: str = "") -> None:
        self.models, self.message = models, message
        sources = (models.letters, models.brief, models.language.letters)
        codes = code_points(message[:10_000])
        surprisals = np.array([model.read(codes).surprisals for model in sources])[:, codes > ord(STRETCH)]
        expected = 0.7 * models.affinity**2 + 1e-3
        weights = fit_mixture(surprisals, _PRIOR_SYMBOLS * np.array([0.97 - expected, 0.03, expected]))
        weights[1:] *= weights[1:] > _NEGLIGIBLE
        shares = (weights / weights.sum()).tolist()
        self.letters = Mixture(list(compress(sources, shares)), list(filter(None, shares)))
        self.general_share: float = shares[2]
        self.weights = dict(zip(CONDITIONS, [*shares, min(1, shares[2] / _MOSTLY) ** 2], strict=True))
        """What a feature's weight depends on."""
        self.own_words = Counter(lowered(tokens(_DAMAGED_WORD.sub(" ", message)))[0])
        """The words that the message holds whole."""
        known = {code for model in self.letters.models for code in np.flatnonzero(model.digits).tolist()}
        self.alphabet: Ints = np.array(sorted(known - set(map(ord, marks))) or [min(known)], np.uint32)
        """What a gap may hold."""

    @property
    def quick(self) -> QuickModel:
        return (
            self.models.quick_with_language if self.general_share > _MOSTLY / 2 else self.models.quick_alone
        )

    def between(self, own: Floats, general: Floats) -> Floats:
        """The mixture of surprisals in the ticked texts and their counterparts in the language."""
        return mix([own, general], [1 - self.general_share, self.general_share])
