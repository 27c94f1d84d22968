"""Known words near each unlikely one. They reach past the beam, which drops a word with several errors."""

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from markov_gui.core.repair.unmarked.channel import Channel
from markov_gui.core.repair.unmarked.edits import Edit, applied, edits_between
from markov_gui.core.repair.unmarked.lattice import Detour
from markov_gui.core.repair.unmarked.page import Page
from markov_gui.core.repair.unmarked.vocabulary import COMMON, Vocabulary
from markov_gui.core.text.folding import fold

_WORD = re.compile(r"[^\W_](?:[^\s—.,;:-]{1,22})(?<=[^\W_])")
"""With any signs within it, which may be misread letters."""
_LISTED, _OWN = 45_000, 20_000
"""So many words of the list, and of the texts, are searched."""
_FARTHEST = 4
_AN_EDIT = 4.0
"""About the surprisal of one, for choosing which words the channel is to judge."""
_JUDGED, _KEPT = 12, 4
_MARGIN = 9.0
_CHANNEL_WEIGHT = 0.7
"""Errors come together, so that each after the first is likelier than the channel says."""
_REPEATED = 8.0
"""The surprisal of a word that the message has twice."""


def neighbour_detours(
    page: Page, best: Sequence[Edit], channel: Channel, vocabulary: Vocabulary, earlier: Counter[str]
) -> Iterator[Detour]:
    """`best` are the edits of the best path, in order. `earlier` counts the words of the pages before."""
    plain, starts = page.plain, [edit.start for edit in best]
    counts = earlier + Counter(map(fold, _WORD.findall(applied(plain, 0, len(plain), best))))
    repeated = {word: _REPEATED for word, count in counts.items() if count > 1 and len(word) > 4}
    unlikely = []
    for match in _WORD.finditer(plain):
        start, end = match.span()
        own = [
            edit
            for edit in best[bisect_left(starts, start) : bisect_left(starts, end + 1)]
            if edit.end <= end
        ]
        mended = applied(plain, start, end, own)
        if not page.locked[start:end].any() and not vocabulary.is_common(mended):
            unlikely.append((match, own, mended))
    if not unlikely:
        return
    words = [*repeated, *islice(vocabulary.own, _OWN), *islice(vocabulary.listed, _LISTED)]
    surprisals = np.array(
        [*repeated.values(), *map(vocabulary.known.__getitem__, words[len(repeated) :])], np.float32
    )
    queries = [fold(form) for match, _, mended in unlikely for form in (match[0], mended)]
    distances = cdist(queries, words, scorer=Levenshtein.distance, score_cutoff=_FARTHEST, dtype=np.uint8)
    presents = vocabulary.features(mended for *_, mended in unlikely)[:, 0].tolist()

    def cost(edits: Sequence[Edit]) -> float:
        return _CHANNEL_WEIGHT * sum(channel.surprisal(*edit[1:]) for edit in edits)

    for n, (match, own, mended) in enumerate(unlikely):
        present = presents[n] + cost(own)
        nearest = np.minimum(distances[2 * n], distances[2 * n + 1] + (mended != match[0]))
        near = np.flatnonzero(nearest <= min(_FARTHEST, len(match[0]) // 2 + 1))
        rough = surprisals.take(near) + _AN_EDIT * nearest.take(near)
        ranked = rough.argsort(kind="stable")[:_JUDGED]
        regrets: dict[frozenset[Edit], float] = {}
        for number in near[ranked[rough.take(ranked) < present + _MARGIN - COMMON / 4]].tolist():
            for form in _cased(words[number], match[0]):
                if form not in (mended, match[0]):
                    edits = edits_between(form, match[0], match.start())
                    regret = float(surprisals[number]) + cost(edits) - present
                    regrets[frozenset(edits)] = min(regret, regrets.get(frozenset(edits), math.inf))
        for way in sorted(regrets, key=regrets.__getitem__)[:_KEPT]:
            if regrets[way] < _MARGIN:
                yield Detour(max(0, 2 + regrets[way] / 2), way.difference(own), frozenset(own) - way)


def _cased(word: str, written: str) -> tuple[str, ...]:
    """How a folded word may have been printed. If its first letter is misread, so may its case be."""
    word = word.replace("ss", "ß") if "ß" in written else word
    if written.isupper():
        return (word.upper(),)
    if word[0] != written[0].lower():
        return word, word.capitalize()
    return (word.capitalize() if written[0].isupper() else word,)
