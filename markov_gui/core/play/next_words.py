"""The likeliest next words, in the ticked voices."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from markov_gui.core.play.word_models import (
    LINE,
    MARKS,
    WIDTH,
    WordModel,
    english_word_model,
    is_modelled,
    word_model_of,
)
from markov_gui.core.progress import Progress, in_stages, unwatched
from markov_gui.core.text.characters import APOSTROPHES, DASHES, HYPHENS, is_unspaced
from markov_gui.core.text.contacts import contact_spans
from markov_gui.core.text.corpus import Corpus
from markov_gui.core.text.folding import fold
from markov_gui.core.text.sentences import ends_sentence
from markov_gui.core.text.tokens import WORDS, WORDS_AND_MARKS

OFFERS, PAGES = 9, 4
"""So many are on show at a time, and so many such sets can be leafed through."""
REACH = 200
"""How many characters before the cursor are looked at."""
_ENGLISH_WEIGHT = 0.35
"""The part of an English text's volume that goes to general English, which knows what the text lacks."""
_CANDIDATES = (PAGES + 2) * OFFERS
"""The words that each model puts forward. Those beyond add little to any offer."""
_CONTACT_REACH = 40
_CONTACT_START = re.compile(r"(?:[@./]\S*|\d[\s()-]*)$")
_OPENERS = "([{“‘«„¿¡" + DASHES


@dataclass(frozen=True)
class Offer:
    """Picking it replaces the `replaces` characters before the cursor with `insertion`."""

    word: str
    share: float
    replaces: int
    insertion: str


def word_models(corpus: Corpus, progress: Progress = unwatched) -> list[WordModel | None]:
    """Each text's model. This is the slow part of the first `next_words`."""
    models = [word_model_of(text, part) for text, part in in_stages(corpus.texts, progress)]
    if any(model and model.is_english for model in models):
        english_word_model()
    return models


def next_words(
    corpus: Corpus, weights: Sequence[float], before: str, progress: Progress = unwatched
) -> tuple[Offer, ...]:
    """What could come after `before`, likeliest first. If that ends inside a word, the offers complete it."""
    before = before[-REACH:]
    mixture = _with_english(word_models(corpus, progress), weights)
    begun = _begun(before)
    completions = _offers(mixture, before.removesuffix(begun), begun, progress) if begun else ()
    # A word that nothing completes, or only itself, is taken as finished.
    if any(fold(offer.word) != fold(begun) for offer in completions):
        return completions
    return _offers(mixture, before, "", progress)


def _with_english(models: Sequence[WordModel | None], weights: Sequence[float]) -> dict[WordModel, float]:
    """The mixture's weights. English comes last, so that a word takes its form from a text if it can."""
    heard = [(model, weight) for model, weight in zip(models, weights, strict=True) if model and weight]
    mixture = {model: weight * (1 - _ENGLISH_WEIGHT * model.is_english) for model, weight in heard}
    if lent := sum(weight * _ENGLISH_WEIGHT for model, weight in heard if model.is_english):
        mixture[english_word_model()] = lent
    return mixture


def _begun(before: str) -> str:
    """The word that `before` stops in, with any apostrophe or hyphen that may be about to join it to more."""
    joint = before[-1:] if before[-1:] in APOSTROPHES + HYPHENS else ""
    last = "".join(WORDS_AND_MARKS.split(before.removesuffix(joint))[-1:])
    spaced_word = last and is_modelled(last) and last not in MARKS and not is_unspaced(last[0])
    return last + joint if spaced_word and before.endswith(last + joint) else ""


def _offers(
    mixture: dict[WordModel, float], before: str, begun: str, progress: Progress
) -> tuple[Offer, ...]:
    context, opening = _context(before), is_opening(before)
    scores: defaultdict[str, float] = defaultdict(float)
    forms: dict[str, str] = {}
    total = 0.0
    for model, weight in mixture.items():
        progress(0)
        first, probabilities = model.followers(context, fold(begun))
        total += weight * float(probabilities.sum(dtype=float))
        best = np.arange(len(probabilities))
        if len(best) > _CANDIDATES:
            best = np.argpartition(-probabilities, _CANDIDATES)[:_CANDIDATES]
        for place, probability in zip((best + first).tolist(), probabilities[best].tolist(), strict=True):
            scores[model.words[place]] += weight * probability
            forms.setdefault(model.words[place], model.forms[place])
    ranked = sorted(scores, key=lambda word: (-scores[word], word))
    # Marks would crowd out the words, so only the likeliest is offered, and a line break.
    marks = [] if opening or context[-1] in MARKS else [w for w in ranked if w in MARKS and w != LINE][:1]
    unwanted = MARKS - {*marks, LINE if context[-1] != LINE else ""}
    offers: list[Offer] = []
    for word in (word for word in ranked if word not in unwanted):
        form = forms[word]
        if opening or begun[:1].isupper():
            form = form[0].title() + form[1:]
        offer = _placed(form, scores[word] / total, before, begun)
        if not _makes_contact(before, offer):
            offers.append(offer)
        if len(offers) == OFFERS * PAGES:
            break
    return tuple(offers)


def _context(before: str) -> list[str]:
    """The last few words, marks and line breaks. Writing begins as if on a new line."""
    lines = (list(filter(is_modelled, WORDS_AND_MARKS.split(line))) for line in before.split(LINE))
    *earlier, last = lines
    tokens = [LINE, *(token for line in earlier if line for token in (*line, LINE)), *last]
    return [token if token == LINE else fold(token) for token in tokens[1 - WIDTH :]]


def is_opening(before: str) -> bool:
    """Whether what comes next begins a sentence or a line."""
    line = before.rpartition(LINE)[2]
    return not WORDS.split(line) or ends_sentence(line.rstrip(_OPENERS).removesuffix(' "'))


def _makes_contact(before: str, offer: Offer) -> bool:
    """The models have learnt no contact details, but a word or a number could complete one that is typed."""
    typed = before[-_CONTACT_REACH:]
    if offer.word in MARKS or not _CONTACT_START.search(typed):
        return False
    return any(end > len(typed) for _, end in contact_spans(typed + offer.insertion))


def _placed(word: str, share: float, before: str, begun: str) -> Offer:
    """The offer, spaced as a writer would: a mark closes up to its word, and Chinese has no spaces."""
    after = "" if word == LINE or is_unspaced(word[0]) else " "
    if word in MARKS:
        return Offer(word, share, len(before) - len(before.rstrip(" ")), word + after)
    return Offer(word, share, len(begun), ("" if begun else gap_before(word, before)) + word + after)


def gap_before(word: str, before: str) -> str:
    last = before[-1:]
    opened = last in _OPENERS or (last in "\"'" and not before[-2:-1].strip())
    return "" if opened or last.isspace() or is_unspaced(last) or is_unspaced(word[0]) else " "
