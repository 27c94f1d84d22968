"""What to offer when a query finds nothing, or there is none."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import nsmallest
from itertools import chain, islice, zip_longest

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from markov_gui.core.concordance.matching import Matching
from markov_gui.core.concordance.query import (
    WILDCARDS,
    Phrase,
    Query,
    RelatedQuery,
    has_wildcards,
    parse,
    without_wildcards,
)
from markov_gui.core.concordance.scanning import batches
from markov_gui.core.concordance.search import find
from markov_gui.core.concordance.vocabulary import Vocabulary
from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.corpus import Corpus
from markov_gui.core.text.folding import fold, unaccented

_OFFERED = 12
_TRIED = 40
_DULL = {"said", "says", "like", "just", "well", "come", "came", "went"}
"""Common in any story, and telling of none."""
_LONGEST = 60
"""Of a word to compare, in characters."""


def example(vocabulary: Vocabulary) -> Query:
    """A word worth looking up: a common one that is not a function word and, if possible, not a name."""
    counts = np.where(vocabulary.functional, vocabulary.counts > 0, 2 * vocabulary.counts)
    words = [
        vocabulary.spelling(word)[:_LONGEST]
        for word in np.argsort(-counts, kind="stable")[:_TRIED].tolist()
        if counts[word]
    ]
    plain = (word for word in words if word.islower() and len(word) > 3 and word not in _DULL)
    return Query(next(plain, words[0] if words else "*"), vocabulary.matching)


def suggestions(
    corpus: Corpus, query: Query, vocabulary: Vocabulary, progress: Progress = unwatched
) -> list[RelatedQuery]:
    """Queries close to this one, each of which has hits, the closest first."""
    as_words = [query.text.strip()] if query.is_regex else []
    query = replace(query, regex=False)
    tried: dict[str, RelatedQuery] = {}
    variants = (_variants(parse(each), vocabulary, progress) for each in query.alternatives())
    for text in chain(as_words, islice(filter(None, chain.from_iterable(zip_longest(*variants))), _TRIED)):
        key = query.matching.key(text)
        if text and key not in tried:
            variant = replace(query, text=text)
            tried[key] = RelatedQuery(text, len(find(corpus, variant, progress)), variant)
        if sum(suggestion.count > 0 for suggestion in tried.values()) == _OFFERED:
            break
    return [suggestion for suggestion in tried.values() if suggestion.count]


def _variants(phrase: Phrase, vocabulary: Vocabulary, progress: Progress) -> Iterator[str]:
    """The phrase without its marks, with one word put right, and cut short."""
    words, matching = phrase.words, vocabulary.matching
    if not words:
        return
    if matching is not Matching.EXACT:
        if words[-1].endswith("?"):
            yield without_wildcards(str(phrase))  # It was a question.
        if "".join(phrase.gaps).strip():
            yield str(Phrase(words, ("", *(gap and " " for gap in phrase.gaps[1:-1]), "")))
    literal = [n for n, word in enumerate(words) if not has_wildcards(word)]
    n = next((n for n in literal if vocabulary.lexicon.find(matching.key(words[n])) is None), len(words) - 1)
    for close in close_words(words[n].strip(WILDCARDS), vocabulary, progress)[: _TRIED // 2]:
        yield str(replace(phrase, words=(*words[:n], close, *words[n + 1 :])))
    for size in range(min(len(words) - 1, _TRIED // 4), 0, -1):
        yield str(Phrase(words[:size], (*phrase.gaps[:size], "")))
        yield str(Phrase(words[-size:], ("", *phrase.gaps[-size:])))


def close_words(word: str, vocabulary: Vocabulary, progress: Progress = unwatched) -> list[str]:
    """Words that begin with this one, as it may be half typed, or that are a few edits away from it.

    The fewest edits come first, a completion counting as one, and among those the commonest.
    """
    target = unaccented(fold(word))[:_LONGEST]
    if not target:
        return []
    edits: dict[int, int] = {}
    first = 0
    for batch in batches(vocabulary.keys, progress):
        bare = [unaccented(fold(key[:_LONGEST])) for key in batch]
        edits |= {n: 1 for n, key in enumerate(bare, first) if key.startswith(target)}
        near = process.extract(
            target, bare, scorer=OSA.distance, score_cutoff=min(3, (len(target) + 3) // 4), limit=None
        )
        edits |= {first + n: min(distance, edits.get(first + n, distance)) for _, distance, n in near}
        first += len(batch)
    best = nsmallest(_TRIED, filter(None, edits), key=lambda n: (edits[n], -vocabulary.counts[n]))
    return [vocabulary.spelling(n) for n in best]
