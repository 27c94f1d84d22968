"""What follows the hits, or precedes them, as a tree of words."""

from dataclasses import dataclass

import numpy as np

from markov_gui.core.concordance.hits import Hits
from markov_gui.core.concordance.matching import Matching
from markov_gui.core.concordance.query import WILDCARDS, Query, is_unspaced_word
from markov_gui.core.concordance.running import sentence_around, sentence_openers
from markov_gui.core.concordance.scanning import each
from markov_gui.core.concordance.sorting import AFTER, BEFORE, blocks, nearest
from markov_gui.core.concordance.vocabulary import Vocabulary
from markov_gui.core.progress import Progress, stage, unwatched
from markov_gui.core.text.characters import APOSTROPHES
from markov_gui.core.text.symbols import Ints

WIDTHS = (24, 4, 2, 1, 1)
"""The most branches that leave a word, at each distance from the hits."""
_LONGEST = 200
_JOINTS = (" ", "'", "")
"""What to type before a word: a space, an apostrophe within a word, or nothing in a script without spaces."""


@dataclass(frozen=True)
class Branch:
    """A word, how many hits lead on to it, the search for them, and its commonest branches in turn."""

    label: str
    count: int
    query: Query
    branches: tuple["Branch", ...]


def word_tree(hits: Hits, vocabulary: Vocabulary, side: int, progress: Progress = unwatched) -> Branch:
    """The tree of the words `BEFORE` or `AFTER` the hits, within their sentences. Its root is the query."""
    steps = np.zeros((len(WIDTHS), len(hits)), np.min_scalar_type(len(vocabulary.keys) * len(_JOINTS)))
    for text, block in blocks(hits, stage(progress, 0, 0.7)):
        places = nearest(hits, vocabulary, text, block, side)
        tally = vocabulary.tallies[text]
        openers = sentence_openers(tally, stage(progress, 0, 0))
        first, beyond = sentence_around(openers, places - side, len(tally.index.tokens))
        for row in steps:
            progress(0)
            within = (first <= places) & (places < beyond)
            words, places = _step(vocabulary, text, places, side, progress)
            row[block] = words * within

    return Branch(
        hits.query.text.strip(),
        len(hits),
        hits.query,
        _Steps(steps, vocabulary, side, progress).branches(hits.query),
    )


@dataclass(frozen=True, eq=False)
class _Steps:
    """`codes` has a row for each distance from the hits: each hit's word there, with its joint, or 0."""

    codes: Ints
    vocabulary: Vocabulary
    side: int
    progress: Progress

    def branches(self, query: Query, numbers: Ints | None = None, depth: int = 0) -> tuple[Branch, ...]:
        """From the hits of these numbers, or from all of them, which `query` finds."""
        if depth == len(WIDTHS):
            return ()
        self.progress(0.7)
        row = self.codes[depth] if numbers is None else self.codes[depth].take(numbers)
        codes, counts = np.unique(row[row >= len(_JOINTS)], return_counts=True)
        ranks = self.vocabulary.ranks.take(codes // len(_JOINTS))
        edge = query.text.strip()[-1:] if self.side == AFTER else query.text.strip()[:1]
        joinable = depth or (not query.is_regex and (edge.isalnum() or edge in WILDCARDS))
        found = []
        for n in np.lexsort((ranks, -counts))[: WIDTHS[depth]].tolist():
            word, joint = divmod(int(codes[n]), len(_JOINTS))
            spelling, typed = self.vocabulary.spelling(word)[:_LONGEST], _JOINTS[joint] if joinable else " "
            longer, theirs = query.extended(spelling, self.side, typed), np.flatnonzero(row == codes[n])
            onward = self.branches(longer, theirs if numbers is None else numbers.take(theirs), depth + 1)
            found.append(
                Branch("".join([typed.strip(), spelling][:: self.side]), int(counts[n]), longer, onward)
            )
        return tuple(found)


def _step(
    vocabulary: Vocabulary, text: int, places: Ints, side: int, progress: Progress
) -> tuple[Ints, Ints]:
    """The whole word that begins at each of these tokens, coded with its joint, and the token beyond it."""
    tally, word_of_form = vocabulary.tallies[text], vocabulary.word_of_form[text]
    tokens, elisions = tally.index.tokens, tally.elisions
    words, beyond = word_of_form.take(tokens.ids_at(places)).astype(np.int64), places + side
    which = elisions.at(places, side == BEFORE)
    whole = np.flatnonzero(which >= 0)
    words[whole] = word_of_form.take(tally.elided_forms(which[whole]))
    beyond[whole] = (elisions.firsts if side == BEFORE else elisions.lasts).take(which[whole]) + side
    if vocabulary.matching is Matching.EXACT:
        return words * len(_JOINTS), beyond
    gaps, quiet = tokens.gaps(progress), stage(progress, 0, 0)
    joints = tokens.memo.get("joints", lambda: each(_joint, gaps.forms, quiet), progress)
    joints = joints.take(gaps.ids.take(places + (side == BEFORE), mode="clip"))
    if (wrapped := np.flatnonzero(joints < 0)).size:
        unspaced = tokens.memo.get(
            "unspaced", lambda: each(is_unspaced_word, ["a", *tokens.vocabulary[1:]], quiet), progress
        )
        joints[wrapped] = unspaced.take(tokens.ids_at(places[wrapped])) * _JOINTS.index("")
    return words * len(_JOINTS) + joints, beyond


def _joint(gap: str) -> int:
    """Its place in `_JOINTS`; or -1 for the end of a line, which is a space only in some scripts."""
    if gap == "\n":
        return -1
    return _JOINTS.index("" if not gap else "'" if len(gap) == 1 and gap in APOSTROPHES else " ")
