"""Putting a name of the user's in the place of one of a text's people."""

import regex

from markov_gui.core.generate.people import TITLES, Person, cast_in, is_common_word, people_in
from markov_gui.core.generate.profile import profile_of
from markov_gui.core.generate.quotes import Edit
from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.corpus import Corpus, Shape, Text
from markov_gui.core.text.folding import fold
from markov_gui.core.text.shapes import shape_of
from markov_gui.core.text.turns import turns_of

_ROLES = 20


def people_of(corpus: Corpus, progress: Progress = unwatched) -> list[str]:
    """Those whom a star could replace. Whoever appears most comes first."""
    return list(dict.fromkeys(person.name for person in cast_in(corpus.texts, progress)))[:_ROLES]


def billing(star: str) -> str:
    """The star's name with its capitals, if it was typed without any."""
    return " ".join(word.capitalize() for word in star.split()) if star.islower() else star


def recast(text: Text, person: Person, star: str, progress: Progress) -> tuple[list[Edit], dict[str, str]]:
    """The edits that put the star in the person's place, and the speakers who are renamed."""
    casual = shape_of(text) in (Shape.CHAT, Shape.LINES) or profile_of(text).lower_case
    own = [person.name, *person.aliases]
    spellings = {spelling for name in own for spelling in (name, name.upper(), name.title())}
    spellings |= {name.lower() for name in own if casual and not is_common_word(name)}
    parts = [
        form
        for part in (*own, *person.parts)
        for form in (part, part.upper(), part.lower())
        if form != part.lower() or fold(part) in map(fold, person.speaker.split())
    ]
    gap = r"(?:[^\S\n]+|\n)"
    name = regex.compile(r"\b\L<names>\b(?!['’]t\b)", names=sorted(spellings))
    after = regex.compile(r"(?: \L<parts>\b)*", parts=parts)
    before = regex.compile(
        rf"(?r)(?:\b[Tt]he{gap}(?:(?:present|late|elder|younger){gap})?)?"
        rf"(?:\b(?P<title>\L<titles>)\.?{gap})?(?:\b\L<parts> )*(?:\b\L<given> )?",
        titles=[*TITLES, *map(str.upper, TITLES)],
        parts=parts,
        given=["St.", *(one.name for one in people_in(text, progress) if one.name not in TITLES)],
    )
    edits, done, content = [], 0, text.content
    for use in name.finditer(content, concurrent=True):
        progress(0)
        if use.start() < done:
            continue
        lead, rest = (
            before.match(content, max(done, use.start() - 80), use.start()),
            after.match(content, use.end()),
        )
        assert lead and rest
        kind = TITLES.get((lead["title"] or "").title(), "")
        if kind and person.kind and kind != person.kind:
            continue
        start, done = lead.start(), rest.end()
        if content[done : done + 2] in ("’ ", "' ") and content[done - 1] == "s" and not star.endswith("s"):
            edits.append(Edit(start, done + 1 - start, f"{star}{content[done]}s"))  # Achilles’ becomes Sam’s.
        else:
            edits.append(Edit(start, done - start, _in_case_of(use[0], star)))
    speakers = [text.speaker, *turns_of(text).speakers]
    theirs = [one for one in speakers if one and fold(one) in (fold(person.speaker), fold(person.name))]
    return edits, {speaker: star.upper() if speaker.isupper() else star for speaker in theirs}


def _in_case_of(model: str, star: str) -> str:
    return star.upper() if model.isupper() else star.lower() if model.islower() else star
