"""The words that a poem leans towards or away from, and the phrases that a haiku has besides a clause."""

from functools import cache

import numpy as np

from markov_gui.core.generate.auto.places import CONTENT, NAME, stems_of
from markov_gui.core.generate.forms.poems.clauses import Clauses, tagged
from markov_gui.core.generate.forms.poems.fragments import Fragments
from markov_gui.core.generate.forms.poems.metre import SETTING
from markov_gui.core.language.grammar import word_hashes
from markov_gui.core.text.symbols import Ints, Mask

_IMAGES = """air apple arrow ashes autumn bank bed bell bird black blood blossom blue boat bone branch bread
breath breeze bridge bright brook brown candle city clay clock cloud coat cold cup curtain dark darkness dawn
day deep desert dew dim distant dog door dream dusk dust earth empty evening eye face field fire fish flame
floor flower fog foot forest frost fruit garden gate glass gloom gold golden grass grave gray green grey
ground hair hand heart hearth heaven hill horse house ice kitchen lake lamp leaf leaves light lip lonely
meadow midnight milk mist moon moonlight morning moss mountain mud night noon ocean old pale path pond quiet
rain red river road rock roof room rose sail salt sand sea shade shadow ship shore silence silent silver sky
sleep smoke snow soft song spring stair star stone storm stream street summer sun sunset sunshine sweet table
tea tear thunder tide tower tree twilight valley voice wall warm water wave wet white wild wind window wine
wing winter wood yellow"""
_GLAD = """beautiful best bless bright cake candle charming cheer cheese clever dance dear delight dream feast
fine fortune friend fun garden gift glad glory gold golden good grand great happy heart honour hope joy kind
king kiss laugh love lovely luck marvel merry music party pleasant pleased pleasure praise present pride
prince prize proud queen rich shine sing smile song splendid star sun sunny sweet tea toast treasure treat
warm welcome win wine wise wish won wonder young"""
_GRIM = """afraid agony alone anger angry ashamed bad beat bitter bled blood buried burn coffin corpse cried
cruel cry curse dead death despair die died disease doom dread dying enemy evil fail fear fever foe funeral
ghost gloom grave grief hate hell horror hurt ill kill killed lonely misery mourn murder pain poison poor sad
shame shot sick sin slain slave slay slew sob sorrow sorry suffer sword tear terrible terror tomb ugly war
weep wept wicked woe worse worst wound wrath wretched wrong"""
_SETTINGS = "above across after against along among at behind below beneath beside beyond in inside near on "
_SETTINGS += "outside over through under upon within"
_POINTING = (
    "same other former latter such very more most first second last next whole own few many least rest"
)


@cache
def image_stems() -> Ints:
    """Of things that can be seen, heard or felt. A poem leans towards them."""
    return stems_of(_IMAGES.split())


@cache
def mood_stems() -> tuple[Ints, Ints]:
    """Of what belongs in a greeting, and of what does not."""
    return stems_of(_GLAD.split()), stems_of(_GRIM.split())


def phrases_of(clauses: Clauses, tails: Fragments, kind: str) -> Fragments:
    """The tails that fill a line with one noun phrase, after a preposition of place if it is a `SETTING`."""
    places, syntax = clauses.source.places, clauses.syntax
    whole = tails.at(np.flatnonzero((tails.start == 0) & (tails.last > tails.first)))

    def among(words: str) -> Mask:
        return np.isin(places.word, word_hashes(words.split()))

    def count(tokens: Mask, skipped: int = 0) -> Ints:
        sums = np.append(0, np.cumsum(tokens))
        counts: Ints = sums.take(whole.last + 1) - sums.take(whole.first + skipped)
        return counts

    articles = among("a an the my his her our their your")
    opens = among(_SETTINGS) & np.roll(articles, -1) if kind == SETTING else articles
    plain = (articles | tagged(syntax, "N NS ADJ OF") | among("and in on")) & ~among(_POINTING)
    kept = opens.take(whole.first) & tagged(syntax, "N NS").take(whole.last) & (count(~plain, 1) == 0)
    costs = 1.0 * count(places.kind == NAME) + 0.8 * (count(places.kind >= CONTENT) < 2)
    costs += clauses.closing_costs.take(places.sentence.take(whole.last)) / 2
    found = Fragments(whole.first, whole.last, whole.start, whole.end, whole.cost + costs)
    return found.at(np.flatnonzero(kept))
