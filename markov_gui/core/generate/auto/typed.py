"""The start of a sentence that the user has typed, made ready to be joined like any other."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from markov_gui.core.generate.auto.parsing import Parse, entries_of
from markov_gui.core.generate.auto.places import QUESTION, places_of
from markov_gui.core.generate.auto.sentences import sentences_in
from markov_gui.core.generate.auto.source import Source, parsed_source
from markov_gui.core.generate.auto.syntax import Has
from markov_gui.core.language import english
from markov_gui.core.ngrams.hmm import Paths
from markov_gui.core.text.corpus import Shape, Text
from markov_gui.core.text.symbols import among

_READINGS, _FURTHEST = 3, 3.0
_LONGEST = 300
"""Characters. No more of a start than this bears on how it may go on."""


def readings_of(start: str, like: Source) -> Iterator[tuple[Source, float]]:
    """The likeliest parses of the start, each with its lag behind the best, and last the start with none.

    In each, the last token but one is the last that was typed. `like` is a source in the same language.
    """
    sentences = sentences_in(Text("", start[-_LONGEST:], shape=Shape.PROSE), unfinished=True)
    words = sentences.words
    # One start shows too little to tell its names by, but general English has seen most of them.
    lower, upper = english().casing[:, english().encode(words.folded)[0]]
    names = words.names | words.capitals & (upper >= lower)
    sentences = replace(sentences, words=replace(words, names=names))
    known = like.sentences.words
    function = among(sentences.words.hashes, known.hashes[known.function])
    if like.syntax is not None:
        grammar, size = english().grammar, len(sentences.forms)
        entries = entries_of(sentences, grammar)
        bounds = np.arange(_READINGS + 1) * (size - 1)
        paths = grammar.model.decode(
            grammar.emissions, np.tile(entries[:-1], _READINGS), bounds, np.arange(_READINGS)
        )
        arcs, surprisals, lags = (
            np.pad(path.reshape(_READINGS, -1), ((0, 0), (0, 1)))
            for path in (paths.arcs, paths.surprisals, paths.lags)
        )
        behind = surprisals.sum(axis=1) - surprisals[0].sum()
        for rank in np.flatnonzero(paths.found & (behind < _FURTHEST)).tolist():
            parse = Parse(grammar, entries, Paths(arcs[rank], surprisals[rank], lags[rank], np.ones(1, bool)))
            source = parsed_source(sentences, parse, english())
            assert source.syntax
            if (
                source.syntax.before[min(3, size - 2)] & Has.INVERSION
                or grammar.tagged("WHAT HOW")[parse.tags[0]]
            ):
                source = replace(source, places=replace(source.places, mood=np.full(size, QUESTION)))
            yield source, float(behind[rank])
    yield Source(0, sentences, places_of(sentences, function), None, np.zeros(1, bool)), 0.0
