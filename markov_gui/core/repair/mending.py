"""A whole repair, as the tab and the command ask for it: marks, holes, and then damage that has no mark."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from markov_gui.core.progress import Progress, stage, unwatched
from markov_gui.core.repair import best_guess
from markov_gui.core.repair.advice import is_beyond
from markov_gui.core.repair.corpus_models import models_of
from markov_gui.core.repair.holes import Hole, find_holes
from markov_gui.core.repair.lexicon import Lexicon
from markov_gui.core.repair.methods import repair
from markov_gui.core.repair.unmarked.changes import Change, ChangeFinder
from markov_gui.core.repair.unmarked.vocabulary import Vocabularies
from markov_gui.core.text.corpus import Corpus
from markov_gui.core.textbook.hypotheses import (
    READINGS,
    Alternative,
    Hypothesis,
    Restoration,
    Table,
    next_best,
)
from markov_gui.core.textbook.message import Gap, Marks, Message

_GLANCE = 600
"""So many characters are enough to tell whether a message looks damaged."""
_WELL_MARKED = 50
"""With a gap in so many characters, someone has marked the damage already."""


@dataclass(frozen=True)
class Request:
    """`holes` are the kinds of mark that count besides `marks`. With an `order`, the textbook fills the gaps.
    `choices` are the user's own."""

    text: str
    marks: Marks = field(default_factory=Marks)
    holes: Collection[str] = ()
    unmarked: bool = False
    order: int | None = None
    choices: Mapping[Gap, str] = field(default_factory=dict)


def holes_in(corpus: Corpus, text: str, marks: Marks, progress: Progress = unwatched) -> list[Hole]:
    """Of every kind, apart from any that are just the user's marks."""

    def lexicon() -> Lexicon:
        return corpus.memo.get("repair lexicon", lambda: Lexicon(models_of(corpus, progress)), progress)

    found = corpus.memo.latest("holes", text, lambda: find_holes(lexicon, text), progress)
    return [hole for hole in found if text[hole.gap.start : hole.gap.end] not in marks.both]


def mend(corpus: Corpus, request: Request, progress: Progress = unwatched) -> Restoration:
    return deque(mending(corpus, request, progress), 1)[0]


def mending(corpus: Corpus, request: Request, progress: Progress = unwatched) -> Iterator[Restoration]:
    """As `mend`, after some that are ready only so far if the message is long."""
    message = Message(request.text, request.marks)
    if request.holes:
        holes = holes_in(corpus, request.text, request.marks, progress)
        message = replace(message, holes=[hole.gap for hole in holes if hole.mark in request.holes])
    message = message.with_choices(request.choices)
    if request.unmarked and not is_beyond(corpus, request.text):
        marked = repair(corpus, message, request.order, stage(progress, 0, 0.1))
        kept = _filled(marked)
        finder = corpus.memo.latest(
            "changes",
            (marked.text, kept),
            lambda: ChangeFinder(_vocabularies(corpus, progress), marked.text, kept),
        )
        for last in finder.pages(stage(progress, 0.1, 1)):
            yield _with_changes(marked, finder.changes, request.choices, last)
    elif request.order is None:
        yield from best_guess.restorations(models_of(corpus, progress), message, progress)
    else:
        yield repair(corpus, message, request.order, progress)


def looks_damaged(corpus: Corpus, marked: Restoration, progress: Progress = unwatched) -> bool:
    """Whether the opening of a message has damage that is fairly sure, besides what was marked."""
    text = marked.text
    opening = text if len(text) <= _GLANCE else text[:_GLANCE].rsplit(" ", 1)[0]
    if is_beyond(corpus, text) or len(marked.fillings) * _WELL_MARKED > len(text):
        return False
    finder = ChangeFinder(_vocabularies(corpus, progress), opening, _filled(marked))
    next(finder.pages(progress))
    return sum(change.table.hypotheses[0].share for change in finder.changes) > 0.7 + len(opening) / _GLANCE


def _vocabularies(corpus: Corpus, progress: Progress) -> Vocabularies:
    return corpus.memo.get("repair vocabularies", lambda: Vocabularies(models_of(corpus, progress)), progress)


def _filled(marked: Restoration) -> tuple[tuple[int, int], ...]:
    """Where each filling is."""
    return tuple(
        (start, start + len(text)) for start, text in zip(marked.starts, marked.fillings, strict=True)
    )


def _with_changes(
    marked: Restoration, changes: Sequence[Change], choices: Mapping[Gap, str], last: bool
) -> Restoration:
    """Each change becomes a gap of the message. So does each choice, even if it is no longer doubted."""
    old = marked.message
    ends = [end for _, end in _filled(marked)]
    shifts = [0, *(span.end - end for span, end in zip(old.spans, ends, strict=True))]
    tables: dict[Gap, Table] = {}
    for change in changes:
        shift = shifts[bisect_right(ends, change.start)]
        tables[Gap(change.start + shift, change.end + shift, True)] = change.table
    numbers = {span: n for n, span in enumerate(old.spans)}
    for gap in sorted(choices.keys() - tables.keys() - numbers.keys()):
        if gap.stretch and not _overlaps(gap, old.spans):
            tables = {other: table for other, table in tables.items() if not _overlaps(other, [gap])}
            written = old.text[gap.start : gap.end]
            rows = (
                Hypothesis(text, 0, text == choices[gap]) for text in dict.fromkeys([choices[gap], written])
            )
            tables[gap] = Table("", "", tuple(rows), None, written, 0, "This is your own choice.")
    message = replace(old, holes=[*old.holes, *tables]).with_choices(choices)
    renumbered = {numbers[span]: n for n, span in enumerate(message.spans) if span in numbers}

    fillings, confidences = [], []
    swaps = [
        (-1, Alternative({renumbered[gap]: text for gap, text in reading.changes.items()}, reading.odds))
        for reading in marked.readings
    ]
    for n, span in enumerate(message.spans):
        if span in numbers:
            filling, confidence = marked.fillings[numbers[span]], marked.confidences[numbers[span]]
        elif span in choices:
            filling, confidence = choices[span], 1
        else:
            best, *others = tables[span].hypotheses
            filling, confidence = best.text, min(best.share, best_guess.SUREST)
            swaps += [
                (n, Alternative({n: other.text}, other.share / best.share)) for other in others[:READINGS]
            ]
        fillings.append(filling)
        confidences.append(confidence)

    def explain(gap: int, progress: Progress) -> Sequence[Table]:
        span = message.spans[gap]
        return marked.explain(numbers[span], progress) if span in numbers else [tables[span]]

    unknown = {renumbered[gap] for gap in marked.unknown}
    ready = None if last else len(fillings)
    found = set(range(len(fillings))).difference(renumbered.values())
    return Restoration(message, fillings, confidences, next_best(swaps), explain, unknown, ready, found)


def _overlaps(gap: Gap, spans: Sequence[Gap]) -> bool:
    """`spans` are in order."""
    place = bisect_left(spans, gap)
    return any(span.start < gap.end and gap.start < span.end for span in spans[max(0, place - 1) : place + 1])
