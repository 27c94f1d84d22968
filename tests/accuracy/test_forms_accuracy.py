"""Floors for names and chats."""

import random
from itertools import pairwise
from statistics import mean

import pytest

from markov_gui.core.generate.forms import Form, FormRequest, write_form
from markov_gui.core.generate.forms.names.judging import forecast
from markov_gui.core.generate.freshness import plain_words
from markov_gui.core.generate.passage import Request
from markov_gui.core.language import english
from markov_gui.core.text.corpus import Corpus
from markov_gui.core.text.turns import turns_of
from tools.train.names import examples


def triples(name):
    return [f"^{name}$"[n : n + 3] for n in range(len(name))]


def test_the_shipped_weights_still_rank_names_as_they_were_rated():
    """On some of the ratings that they were fitted to: this guards against a broken feature."""
    features, ratings = examples("text")
    scores = forecast().score(features)
    assert (scores[ratings == 2, None] > scores[ratings == 0]).mean() > 0.78


@pytest.mark.parametrize("book", ["towns", "japanese-towns", "girls-names"])
def test_a_hundred_names_are_new_and_spelt_like_those_held_out(books, book):
    real = books(book).texts[0].content.strip().split("\n")
    random.Random(0).shuffle(real)
    learnt, held = real[:200], real[200:]
    piece = write_form(FormRequest(Request(Corpus.of("\n".join(learnt)), 0, auto=True), Form.NAMES, 100))
    made = [line.text for line in piece.lines]
    assert len(set(made) - set(learnt)) == 100
    assert mean(map(len, made)) == pytest.approx(mean(map(len, learnt)), rel=0.12)
    unseen = {triple for name in held for triple in triples(name)}

    def familiar(names):
        return mean(triple in unseen for name in names for triple in triples(name))

    assert familiar(made) >= familiar(learnt)


def test_replies_keep_their_speakers_words_and_take_up_the_matter(books):
    corpus = books("group-chat")
    text = corpus.texts[0]
    real = {(turn.speaker, text.content[turn.start : turn.end]) for turn in turns_of(text)}
    pieces = [write_form(FormRequest(Request(corpus, seed, auto=True), Form.CHAT)) for seed in range(5)]
    lines = [line for piece in pieces for line in piece.lines]
    own = {(speaker, word) for speaker, message in real for word in plain_words(message)}
    assert mean((line.speaker, word) in own for line in lines for word in plain_words(line.text)) >= 0.9
    pairs = [pair for piece in pieces for pair in pairwise(piece.lines)]
    said = [
        (line, word)
        for before, line in pairs
        for word in plain_words(line.text)
        if word not in plain_words(before.text)
    ]
    assert mean((line.speaker, word) in own for line, word in said) >= 0.95
    assert not any((line.speaker, line.text) in real for line in lines if len(line.text.split()) > 3)

    def share_a_word(one, other):
        shared = list(set(plain_words(one.text)) & set(plain_words(other.text)))
        return bool((english().surprisals[english().find(shared)] > 8).any())

    assert mean(share_a_word(*pair) for pair in pairs) >= 0.35
