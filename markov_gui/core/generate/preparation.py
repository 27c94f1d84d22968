"""The texts as every writer but the textbook learns them: without contact details, and with the star cast.

Changing the texts, and not what is written from them, lets each writer keep its grammar, metre and sources.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from markov_gui.core.errors import UserError
from markov_gui.core.generate.passage import Request
from markov_gui.core.generate.quotes import Edit, edited
from markov_gui.core.generate.schedule import heard_voices
from markov_gui.core.generate.screen import screen_of
from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.contacts import Span, contacts_of
from markov_gui.core.text.corpus import Corpus, Text
from markov_gui.core.text.sentences import sentence_ends
from markov_gui.core.text.shapes import shape_of
from markov_gui.core.text.symbols import Ints
from markov_gui.core.text.turns import turns_of

_REACH = 300
_LEADS_TO_LINK = re.compile(r"(?i)(?::|\b(?:at|on|to|via|is|or|and|from|see|visit|try))\s*$")


@dataclass(frozen=True, eq=False)
class _Prepared(Corpus):
    originals: tuple[Text, ...] = ()


def prepared(request: Request, progress: Progress = unwatched) -> Request:
    """The request that a writer is to meet. Preparing it again changes nothing."""
    if request.textbook:
        return request
    corpus, star = request.corpus, " ".join(request.starring.split())
    originals = corpus.originals if isinstance(corpus, _Prepared) else corpus.texts
    texts = [without_contacts(text, progress) for text in originals]
    if star:
        request, texts = _with_star(request, texts, star, progress)
    for wanted in filter(None, (request.required, star and request.starring)):
        if not screen_of(replace(request, start="")).allows(wanted):
            raise UserError(f"“{wanted}” is both wanted and banned. Take it out of one or the other.")
    if tuple(texts) == corpus.texts:
        return request
    return replace(request, corpus=_Prepared(tuple(texts), originals=originals))


def without_contacts(text: Text, progress: Progress = unwatched) -> Text:
    def build() -> Text | None:
        edits, done = list[Edit](), 0
        for span in contacts_of(text, progress):
            progress(0)
            if span[1] > done:
                start, done = _to_cut(text.content, max(span[0], done), span[1], done)
                while edits and edits[-1].position + edits[-1].removed > start:
                    start = min(start, edits.pop().position)
                run_together = text.content[start - 1 : start].strip() and text.content[done - 1] == " "
                edits.append(Edit(start, done - start, " " if run_together else ""))
        return _revised(text, edits, {}) if edits else None

    clean = text.memo.get(without_contacts, build, progress) or text
    if clean is not text and (clean.content or " ").isspace():
        raise UserError(
            f"{text.title} holds only links, addresses or phone numbers, which are never written."
        )
    return clean


def _to_cut(content: str, start: int, end: int, done: int) -> Span:
    """A contact with its spacing; or its whole sentence, if that would be left as "ring me on"."""
    first, last = _sentence_around(content, start, end)
    before, after, contact = content[max(first, done) : start], content[end:last], content[start:end]
    link = "@" not in contact and any(map(str.isalpha, contact))
    trailing = link and not _LEADS_TO_LINK.search(before) and not after.strip()[:1].isalpha()
    if before.strip() and not trailing and not contact.startswith("@"):
        start, end = first, last
    if content[start - 1 : start] in ("(", "<", "[") and content[end : end + 1] in (")", ">", "]"):
        start, end = start - 1, end + 1
    if start > done and content[start - 1] == " " and content[end - 1] != " ":
        return start - 1, end
    while content[end : end + 1] in (" ", ",", ":"):
        end += 1
    return start, end + (content[start - 1 : start] in ("", "\n") and content[end : end + 1] == "\n")


def _sentence_around(content: str, start: int, end: int) -> Span:
    """Within the line, and with the spaces after it. A side that is out of reach is left where it is."""
    before = content[max(0, start - _REACH) : start].rpartition("\n")[2]
    after = content[end : end + _REACH].partition("\n")[0]
    opening = max(sentence_ends(before), default=0 if len(before) < _REACH else _REACH)
    closing = next(sentence_ends(after), len(after))
    return start - len(before[opening:].lstrip(" ")), end + len(after) - len(after[closing:].lstrip(" "))


def _with_star(
    request: Request, texts: list[Text], name: str, progress: Progress
) -> tuple[Request, list[Text]]:
    # Finding people takes general English, which the plain chain otherwise never loads.
    from markov_gui.core.generate.people import Person, person_in
    from markov_gui.core.generate.starring import billing, recast

    def starred(text: Text, person: Person) -> Text:
        def build() -> Text | None:
            edits, speakers = recast(text, person, star, progress)
            return _revised(text, edits, speakers) if edits or speakers else None

        return text.memo.latest(_with_star, (person, star), build, progress) or text

    star = billing(name)
    heard = [texts[voice] for voice in heard_voices(request)]
    if person := person_in(heard, request.role, progress):
        texts = [starred(text, person) for text in texts]
    return replace(request, starring=star, required=request.required.strip() or star), texts


def _revised(text: Text, edits: list[Edit], renamed: Mapping[str, str]) -> Text:
    """The text after some edits, which are in order and apart. It keeps its shape and its turns."""
    turns = turns_of(text)
    positions, removed, added = np.array([(-1, 0, 0), *((at, cut, len(new)) for at, cut, new in edits)]).T
    shifts = np.cumsum(added - removed)

    def moved(offsets: Ints) -> Ints:
        last = positions.searchsorted(offsets) - 1
        shifted: Ints = (np.maximum(offsets, (positions + removed)[last]) + shifts[last]).astype(np.int32)
        return shifted

    spans: dict[str, Any] = {
        name: moved(getattr(turns, name)) for name in ("label_starts", "label_ends", "starts", "ends")
    }
    speakers = tuple(renamed.get(name, name) for name in turns.speakers)
    return replace(
        text,
        content=edited(text.content, edits),
        shape=shape_of(text),
        turns=replace(turns, speakers=speakers, **spans) if len(turns) else None,
        speaker=renamed.get(text.speaker, text.speaker),
    )
