"""Moves that keep a real sentence and change its noun: "who ate my yoghurt" gives "who ate my cake"."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from markov_gui.core.generate.excerpts import Excerpt
from markov_gui.core.generate.forms.chat.acts import Act
from markov_gui.core.generate.forms.chat.clauses import turned_word
from markov_gui.core.generate.forms.chat.moves import Move, Stock, Way, expectedness
from markov_gui.core.generate.forms.chat.nouns import (
    EVENTS,
    MOVABLE,
    OUTINGS,
    PEOPLE,
    TREATS,
    Field,
)
from markov_gui.core.generate.forms.chat.phrasebook import Snippet, Template
from markov_gui.core.generate.forms.chat.utterances import NounPhrase
from markov_gui.core.ngrams.kneser_ney import Floats

_TRIED, _OFFERED = 80, 3
_NOISE = 0.6
_WORTH = {True: 3.2, False: 2.0}
"""In a chat, and in a play, whose sentences are less often parsed rightly."""
_COUNTED = ("a", "an", "the", "my", "your")
_ONE_OF_A_KIND = (Field.ROOM, Field.APPLIANCE, Field.WEATHER, Field.RULER, Field.SPIRIT, Field.LIMB, *PEOPLE)
_ASKED = {"where": MOVABLE | {Field.RULER}, "when": EVENTS}


def remarks(stock: Stock, thing: NounPhrase) -> Iterator[Move]:
    """On this thing. The best sentences for that say little else."""
    pairs = [(template, thing) for template in stock.book.templates if _takes(stock, template, thing)]
    yield from _best(stock, pairs, np.array([one.soundness + one.generality for one, _ in pairs]))


def news(stock: Stock, near: Collection[Field | None] = ()) -> Iterator[Move]:
    """On something else that they have spoken of, at best from one of the fields that are `near`."""
    templates, pairs = stock.book.templates, []
    for number in stock.random.permutation(len(templates))[:_TRIED].tolist():
        others = stock.book.nouns[(template := templates[number]).slot.field]
        if _takes(stock, template, thing := others[stock.random.integers(len(others))]):
            pairs.append((template, thing))
    worths = [
        one.soundness + one.generality / 2 - 0.5 + 2.0 * (bool(thing.field) and thing.field in near)
        for one, thing in pairs
    ]
    yield from _best(stock, pairs, np.array(worths))


def echoes(stock: Stock, thing: NounPhrase) -> Iterator[Move | None]:
    """Questions about it, as its field allows."""
    if not stock.parlance.is_english:
        yield Move(Way.ECHO, 0.8, body=(Excerpt(f"{thing.determiner} {thing.noun}"),), asks=True)
        return
    determiner, noun, field = turned_word(thing.determiner), thing.noun, thing.field
    if thing.determiner in _COUNTED and (field or stock.character.casual or " " not in noun):
        yield stock.move(Way.ECHO, 0.8, determiner, noun, opener=stock.formula(Act.SURPRISE), asks=True)
    if not (field or stock.character.casual):  # On stage, such a noun is most often an abstraction.
        return
    if determiner in ("the", "that", "this") and field not in _ONE_OF_A_KIND:
        yield stock.move(Way.ECHO, 0.8 + bool(field), "which" if field else "what", noun, asks=True)
    if determiner in ("a", "an", "some") and field not in PEOPLE:
        yield stock.move(Way.ECHO, 1.2 + bool(field), "what kind of", noun, asks=True)
    if determiner in ("the", "your", "his", "her", "a"):
        known = "the" if determiner == "a" else determiner
        for asking, fields in _ASKED.items():
            if field in fields:
                verb = "are" if thing.plural else "is"
                yield stock.move(Way.QUERY, 1.8, asking, verb, known, noun, asks=True)


def opinions(stock: Stock, thing: NounPhrase) -> Iterator[Move | None]:
    """Of what people like."""
    if not (stock.character.casual and thing.field in TREATS | OUTINGS):
        return
    if thing.determiner in ("the", "") or thing.plural:
        yield stock.move(Way.OPINION, 2.0, "i love", "the" * (thing.determiner == "the"), thing.noun)
    if thing.determiner in ("a", "an", "some"):
        wish = "i want" if thing.field in TREATS else "i need" if thing.field is Field.TRIP else None
        yield stock.move(Way.OPINION, 2.0, wish, thing.determiner, thing.noun)


def _takes(stock: Stock, template: Template, thing: NounPhrase) -> bool:
    determiner, noun = template.slot.determiner, thing.noun.split()
    if template.slot.plural != thing.plural or noun[-1] in template.utterance.words:
        return False
    if not stock.parlance.is_english:  # The word before a noun tells its gender and its case.
        return determiner == thing.determiner and template.slot.noun[0].isupper() == thing.noun[0].isupper()
    if template.slot.field is not thing.field:
        return False
    if determiner in ("a", "an"):
        sounded = template.slot.head > template.slot.first + 1 or (determiner == "an") == (
            noun[0][0] in "aeiou"
        )
        return thing.determiner in _COUNTED and sounded
    return determiner != "some" or thing.determiner in ("some", "") or thing.plural


def _misfits(stock: Stock, pairs: Sequence[tuple[Template, NounPhrase]]) -> Floats:
    """In nats: how much more the words before each slot call for its own noun, as "iron a" does a shirt."""
    if not (pairs and stock.parlance.is_english):
        return np.zeros(len(pairs))
    leads = [["", "", *one.utterance.words[: one.slot.head]][-2:] for one, _ in pairs]
    own, new = (
        expectedness([[*lead, noun.lower().split()[-1]] for lead, noun in zip(leads, nouns, strict=True)])
        for nouns in ([one.slot.noun for one, _ in pairs], [thing.noun for _, thing in pairs])
    )
    misfits: Floats = (own - new).clip(0, 3)
    return misfits


def _best(stock: Stock, pairs: Sequence[tuple[Template, NounPhrase]], worths: Floats) -> Iterator[Move]:
    worths = worths - _misfits(stock, pairs) + _NOISE * (stock.random.gumbel(size=len(pairs)) - 1)
    for number in np.argsort(-worths)[:_OFFERED].tolist():
        template, thing = pairs[number]
        tokens, message, slot = template.utterance.tokens, template.utterance.message, template.slot
        before = stock.excerpt(Snippet(message, tokens[0].start, tokens[slot.head - 1].end))
        after = stock.excerpt(Snippet(message, tokens[slot.end - 1].end, tokens[-1].end))
        parts = tuple(part for part in (before, Excerpt(f" {thing.noun}"), after) if part.text)
        yield Move(Way.REMARK, _WORTH[stock.character.casual] + worths[number], (), parts, template.asks)
