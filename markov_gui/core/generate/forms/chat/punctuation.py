"""Setting out the parts of a message: the marks and the capitals between them, and whom it calls by name."""

from collections.abc import Collection
from dataclasses import replace

import regex

from markov_gui.core.generate.excerpts import Excerpt, Sentence
from markov_gui.core.generate.forms.chat.manner import run_on
from markov_gui.core.generate.forms.chat.moves import Move, Stock
from markov_gui.core.text.characters import is_unspaced

_PAUSE = regex.compile(r"[!?]+|,")
_VOCATIVE = regex.compile(r"(?<=, )\w+(?=[,.;!?]|$)|^\w+(?=,)")


def set_out(stock: Stock, move: Move, marks: str, title: Excerpt | None = None) -> Sentence:
    """An opener is followed by the marks that really followed it."""
    manner, parts = stock.manner, [*move.opener, *move.body]
    if move.opener and move.body:
        opener, first = parts[:2]
        own = _PAUSE.match(stock.character.content, opener.span[1]) if opener.span[1] else None
        pause = own[0] if own else "," * (manner.capitals or " " in opener.text)
        first = run_on(first) if pause in ("", ",") else manner.opening(first)
        parts[:2] = replace(opener, text=opener.text + pause), replace(first, text=" " + first.text.lstrip())
    parts[0] = manner.opening(replace(parts[0], text=parts[0].text.lstrip()))
    if title:
        parts.append(replace(title, text=f", {run_on(title).text}"))
    return ended(Sentence(tuple(parts)), marks)


def ended(sentence: Sentence, ending: str) -> Sentence:
    *parts, last = sentence.excerpts
    return replace(sentence, excerpts=(*parts, replace(last, text=last.text + ending)))


def followed(first: Sentence, second: Sentence, mark: str) -> Sentence:
    """The `mark` stands between them if the first ends with none."""
    opening, *rest = second.excerpts
    if is_unspaced(last := first.text[-1]):
        gap = " " * last.isalnum()
    else:
        first, gap = ended(first, mark * last.isalnum()), "\n" if first.verse or second.verse else " "
    joins = (replace(join, excerpt=join.excerpt + len(first.excerpts)) for join in second.joins)
    excerpts = (*first.excerpts, replace(opening, text=gap + opening.text), *rest)
    return Sentence(excerpts, (*first.joins, *joins), verse=second.verse)


def calls(written: str, names: Collection[str]) -> bool:
    """Whether it speaks to someone by one of these names."""
    return any(word.lower() in names for word in _VOCATIVE.findall(written))


def readdressed(sentence: Sentence, names: Collection[str], name: str) -> Sentence:
    """Spoken to this one of the names, in the place of any other."""

    def renamed(found: regex.Match[str]) -> str:
        if found[0].lower() not in names:
            return found[0]
        return name.capitalize() if found[0][0].isupper() else name

    parts = (replace(part, text=_VOCATIVE.sub(renamed, part.text)) for part in sentence.excerpts)
    return replace(sentence, excerpts=tuple(parts))
