"""The people that a text names or gives speeches to, found by their capitals, titles and neighbours."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import regex

from markov_gui.core.errors import UserError
from markov_gui.core.language import english
from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.corpus import Shape, Text, sample_of
from markov_gui.core.text.folding import fold
from markov_gui.core.text.shapes import shape_of
from markov_gui.core.text.tokens import WORDS
from markov_gui.core.text.turns import speakers_of

_SAMPLE = 600_000
_MOST = 400
_MALE = "Mr Mister Master Sir Lord King Prince Duke Count Uncle Father Brother M Monsieur Herr Don Señor Sr"
_FEMALE = "Mrs Madam Lady Queen Princess Duchess Countess Aunt Mother Sister Mme Madame Frau Doña Señora Sra"
_EITHER = "Dr Doctor Professor Captain Colonel Major General Rev Inspector Cousin"
_UNMARRIED = "Miss Ms Mlle Mademoiselle Fräulein Señorita"
_KINDS = {"": _EITHER, "man": _MALE, "woman": _FEMALE, "girl": _UNMARRIED}
TITLES = {title: kind for kind, titles in _KINDS.items() for title in titles.split()}
"""Mr. Bennet, Mrs. Bennet and Miss Bennet are three people."""
_DETERMINERS = """the a an in at into this these those every our next last le la les l un une du au aux en
dans der die das den dem des ein eine einen einem einer im am zum zur sein seine seinen seinem seiner ihre
ihren ihrem ihrer mein meine el los las una il nel"""
_NOT_PEOPLE = """God Heaven Dieu Gott Dios Sie Ihr Ihnen St Chapter Act Scene Christmas English French
January February March September October November December Easter
Monday Tuesday Wednesday Thursday Friday Saturday Sunday"""
_BEFORE_THINGS, _NOBODY = frozenset(_DETERMINERS.split()), frozenset(_NOT_PEOPLE.split())
_CAPITALISED = regex.compile(r"(?<![\w-])\p{Lu}[\p{Ll}\p{M}]++(?:-?\p{Lu}\p{Ll}++)?(?!\w)")
_LAST_WORD = regex.compile(r"(?r)(\p{L}*)(\W*)\Z")
_MOSTLY = 0.75
_AS_THING = 0.15
"""A name that follows "the" or "in" more often than this is a place or a thing."""
_OF = 0.4
"""What "of" counts for in that: there are kings of Israel, but also sons of David."""
_FAMILIAR = 10
"""With fewer uses, Director or Security is more likely an office than a Will or a Hope."""
_SHARED = 0.25
"""Eyre, alone, is Jane, if this share of its uses are in "Jane Eyre"."""


@dataclass(frozen=True)
class Person:
    name: str
    """What they are usually called, without a title."""
    uses: float
    aliases: tuple[str, ...] = ()
    """Other words that mean them alone."""
    parts: tuple[str, ...] = ()
    """Words that are part of their name when they stand beside it."""
    kind: str = ""
    """As in `TITLES`."""
    speaker: str = ""


def person_in(texts: Sequence[Text], role: str, progress: Progress = unwatched) -> Person | None:
    """The person of that name, or whoever appears most. None if the texts name nobody."""
    cast, words = cast_in(texts, progress), [word for word in role.split() if word.rstrip(".") not in TITLES]
    if not role.strip():
        return next(iter(cast), None)
    wanted = {fold(role.strip()), *map(fold, words)}
    for names in (lambda one: [one.name, one.speaker], lambda one: one.aliases):
        for person in cast:
            if not wanted.isdisjoint(map(fold, names(person))):
                return person
    others = f" Try {', '.join(person.name for person in cast[:5])}." if cast else ""
    raise UserError(f"Nobody called {role.strip()} is in the text.{others}")


def is_common_word(name: str) -> bool:
    """As Will and Hope are."""
    number = english().find([fold(name)])[0]
    lower, capital = english().casing[:, number].tolist()
    return bool(number and lower > 3 * capital + 2)


def _may_be_name(word: str) -> bool:
    number = english().find([fold(word)])[0]
    lower, capital = english().casing[:, number].tolist()
    return bool(not number or capital > lower)


def cast_in(texts: Sequence[Text], progress: Progress) -> list[Person]:
    """Whoever appears most comes first."""
    people = [person for text in texts for person in people_in(text, progress)]
    return sorted(people, key=lambda person: -person.uses)


def people_in(text: Text, progress: Progress = unwatched) -> list[Person]:
    def build() -> list[Person]:
        if shape_of(text) is Shape.NAMES:
            return []
        named = {person.name: person for person in _named(text)}
        for speaker in speakers_of(text, progress) if not text.speaker else ():
            name = speaker.name.title() if speaker.name.isupper() else speaker.name
            words = [word for word in name.split() if word.rstrip(".") not in TITLES and word.isalpha()]
            if "and" in words:
                continue
            chat = shape_of(text) is Shape.CHAT and not name.startswith("Speaker ")
            aliases = tuple(words[:1] if chat else [word for word in words if word in named])
            aliases = tuple(word for word in aliases if not (word in named and named[word].speaker))
            mentions = sum(named.pop(word).uses for word in aliases if word in named)
            named[name] = Person(name, speaker.turns + mentions, aliases, tuple(words), speaker=speaker.name)
        return list(named.values())

    return text.memo.get(people_in, build, progress)


def _named(text: Text) -> list[Person]:
    """Words that keep their capital inside a sentence, and are not used as places and things are."""
    sample = sample_of(text.content, _SAMPLE, 24)
    uses, inside, as_thing = Counter[str](), Counter[str](), defaultdict[str, float](float)
    kinds, beside = defaultdict[str, Counter[str]](Counter), defaultdict[str, Counter[str]](Counter)
    thing = False
    for use in _CAPITALISED.finditer(sample, concurrent=True):
        last = _LAST_WORD.search(sample[max(0, use.start() - 24) : use.start()])
        word, (before, gap) = use[0], last.groups() if last else ("", "")
        uses[word] += 1
        titled = before in TITLES and gap.strip() in ("", ".")
        inside[word] += titled or (gap in (" ", ", ") and bool(before))
        goes_on = thing and gap == " " and before[:1].isupper() and not titled  # The Managing Director.
        thing = goes_on or (gap in (" ", "’", "'") and before.lower() in _BEFORE_THINGS)
        as_thing[word] += thing
        as_thing[word] += _OF * (gap == " " and before == "of")
        if titled:
            kinds[word][TITLES[before]] += 1
        elif gap == " " and before[:1].isupper():
            beside[word][before] += 1
            beside[before][word] += 1
    small = Counter(WORDS.split(sample))
    names = {
        word
        for word, count in uses.items()
        if count > _MOSTLY * (count + small[word.lower()]) and word not in TITLES and word not in _NOBODY
        if count >= _FAMILIAR or not is_common_word(word)
        if inside[word] or (count > 1 and _may_be_name(word))
    }
    people = []
    for word in sorted(names):
        if as_thing[word] <= _AS_THING * uses[word]:
            near = {other: n for other, n in beside[word].items() if other in names}
            aliases = [other for other, n in near.items() if n >= _SHARED * uses[other] and n > 1]
            parts = [other for other, n in near.items() if n > 1 or uses[other] <= 5]
            titles = sum((kinds[name] for name in aliases), kinds[word])
            kind = max(titles, key=titles.__getitem__, default="")
            others = sum(n for title, n in kinds[word].items() if title and title != kind)
            size = (uses[word] - others) * len(text.content) / len(sample)
            people.append(Person(word, size, tuple(aliases), tuple(parts), kind))
    people.sort(key=lambda person: -person.uses)
    cast: list[Person] = []
    for person in people[:_MOST]:
        if not any(person.name in other.aliases for other in cast):
            cast.append(person)
    return cast
