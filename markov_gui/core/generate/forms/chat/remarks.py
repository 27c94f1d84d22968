"""Moves that keep a real sentence and change its noun: "the crab stays" gives "the trombone stays"."""

from collections.abc import Iterator, Sequence

import numpy as np

from markov_gui.core.generate.excerpts import Excerpt
from markov_gui.core.generate.forms.chat.acts import Act
from markov_gui.core.generate.forms.chat.clauses import PEOPLE
from markov_gui.core.generate.forms.chat.moves import Gap, Move, Stock, Way, fits
from markov_gui.core.generate.forms.chat.phrasebook import Snippet, Template
from markov_gui.core.generate.forms.chat.utterances import NounPhrase
from markov_gui.core.ngrams.kneser_ney import Floats

_TRIED, _OFFERED = 20, 3
_NOISE = 0.9
_WORTH = {True: 2.4, False: 1.4}
"""In a chat, and in a play, whose sentences are less often parsed rightly."""
_COUNTED = ("a", "an", "the", "my", "your")


def remarks(stock: Stock, thing: NounPhrase) -> Iterator[Move]:
    """On this thing. The best sentences for that say little else."""
    templates = [template for template in stock.book.templates if _takes(stock, template, thing)]
    worths = np.array([template.soundness + template.generality for template in templates])
    worths += _NOISE * (stock.random.gumbel(size=len(templates)) - 2)
    tried = np.argsort(-worths)[:_TRIED].tolist()
    yield from _best(stock, [(templates[n], thing) for n in tried], worths[tried] - 0.3)


def news(stock: Stock) -> Iterator[Move]:
    """On something else that they have spoken of: of many pairs of a sentence and a noun, the aptest."""
    templates = stock.book.templates
    drawn = stock.random.integers(len(templates), size=(4 * _TRIED, 2)).tolist() if templates else []
    pairs = [(templates[one], templates[other].slot) for one, other in drawn]
    pairs = [(template, thing) for template, thing in pairs if _takes(stock, template, thing)]
    yield from _best(stock, pairs, np.array([template.soundness - 0.8 for template, _ in pairs]))


def echoes(stock: Stock, thing: NounPhrase) -> Iterator[Move | None]:
    if not stock.parlance.is_english:
        yield Move(Way.ECHO, 0.8, body=(Excerpt(f"{thing.determiner} {thing.noun}"),), asks=True)
    elif thing.determiner in _COUNTED:
        determiner = {"my": "your", "your": "my"}.get(thing.determiner, thing.determiner)
        yield stock.move(Way.ECHO, 1.8, determiner, thing.noun, opener=stock.formula(Act.SURPRISE), asks=True)
    if stock.parlance.is_english and thing.determiner in ("the", "that", "this", "his", "her"):
        yield stock.move(Way.ECHO, 2.0, "what", thing.noun, asks=True)


def _takes(stock: Stock, template: Template, thing: NounPhrase) -> bool:
    determiner, noun = template.slot.determiner, thing.noun.split()
    if template.slot.plural != thing.plural or noun[-1] in template.utterance.words:
        return False
    if not stock.parlance.is_english:  # The word before a noun tells its gender and its case.
        return determiner == thing.determiner and template.slot.noun[0].isupper() == thing.noun[0].isupper()
    if determiner in ("a", "an"):
        sounded = template.slot.head > template.slot.first + 1 or (determiner == "an") == (
            noun[0][0] in "aeiou"
        )
        return thing.determiner in _COUNTED and sounded
    return determiner != "some" or thing.determiner in ("some", "") or thing.plural


def _best(stock: Stock, pairs: Sequence[tuple[Template, NounPhrase]], worths: Floats) -> Iterator[Move]:
    """A pair gains if English expects the new noun there, and loses if it needs the old one."""
    if pairs and stock.parlance.is_english:
        new, old = (
            fits([_gap(*pair) for pair in pairs]),
            fits([_gap(template, template.slot) for template, _ in pairs]),
        )
        unlike = [_is_person(template.slot) != _is_person(thing) for template, thing in pairs]
        worths = worths + 0.35 * np.minimum(new, 6) - 0.2 * np.maximum(0, old - 2.5) - 1.5 * np.array(unlike)
    for number in np.argsort(-worths)[:_OFFERED].tolist():
        template, thing = pairs[number]
        tokens, message, slot = template.utterance.tokens, template.utterance.message, template.slot
        before = stock.excerpt(Snippet(message, tokens[0].start, tokens[slot.head - 1].end))
        after = stock.excerpt(Snippet(message, tokens[slot.end - 1].end, tokens[-1].end))
        parts = tuple(part for part in (before, Excerpt(f" {thing.noun}"), after) if part.text)
        yield Move(Way.REMARK, _WORTH[stock.character.casual] + worths[number], (), parts, template.asks)


def _gap(template: Template, thing: NounPhrase) -> Gap:
    words = template.utterance.words
    return words[: template.slot.head], thing.noun.split(), words[template.slot.end :]


def _is_person(thing: NounPhrase) -> bool:
    return thing.noun.split()[-1] in PEOPLE
