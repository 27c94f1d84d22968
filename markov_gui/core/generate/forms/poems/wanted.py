"""Lines that hold the user's words: where a text has them, in the place of a like word, or as an address."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from markov_gui.core.generate.auto.slots import slots_for
from markov_gui.core.generate.excerpts import Excerpt
from markov_gui.core.generate.forms.poems.candidates import Side, VerseLines, copied, joined
from markov_gui.core.generate.forms.poems.clauses import Clauses, sound_hash
from markov_gui.core.generate.forms.poems.fragments import Fragments, heads_of, tails_of
from markov_gui.core.generate.forms.poems.metre import Metre, clashes, scansion, words_in
from markov_gui.core.generate.forms.poems.pool import Pool, distinct
from markov_gui.core.language.grammar import word_hashes
from markov_gui.core.language.pronunciations import ENGLISH
from markov_gui.core.progress import Progress
from markov_gui.core.text.characters import is_unspaced
from markov_gui.core.text.symbols import Ints, Mask

_EFFORT = 30_000
_MOST_SLOTS = 400
_MOST_VOICES = 3
_GREETING = re.compile(
    r"(?i)(?:happy|merry|many happy) \w|thank(?:s| you)|get well|well done"
    r"|good (?:luck|morning|night)|congrat|i love you"
)
_SWAPPED, _SWAPPED_WORD, _ADDRESSED, _OFF_THE_BEAT = 1.5, 2.5, 6.0, 12.0


def is_greeting(phrase: str) -> bool:
    return bool(_GREETING.match(phrase.strip()))


def pools_holding(phrase: str, voices: Mapping[int, Clauses], metre: Metre, progress: Progress) -> list[Pool]:
    pools, size = [], len(words_in(phrase))
    for voice, clauses in list(voices.items())[:_MOST_VOICES]:
        if len(uses := _uses(clauses, phrase)):
            pools.append(_marked(voice, clauses, metre, phrase, uses, size, progress))
        if size and not is_greeting(phrase) and len(slots := slots_for(clauses.source, phrase)):
            pool = _marked(voice, clauses, metre, phrase, slots, 1, progress, swapped=True)
            pools.append(_dearer(pool, _SWAPPED * (1 + 2 * bool(len(uses))) + _SWAPPED_WORD * (size - 1)))
        pools.extend(_addressed(voice, clauses, metre, phrase, progress))
    return [pool for pool in pools if len(pool.lines)]


def _dearer(pool: Pool, cost: float) -> Pool:
    return replace(pool, lines=replace(pool.lines, score=pool.lines.score - cost))


def _uses(clauses: Clauses, phrase: str) -> Ints:
    """The first token of each."""
    words = clauses.source.places.word
    matches = [np.roll(words, -step) == word for step, word in enumerate(word_hashes(words_in(phrase)))]
    return np.flatnonzero(np.all(matches, axis=0)) if matches else np.zeros(0, np.int64)


def _marked(
    voice: int,
    clauses: Clauses,
    metre: Metre,
    phrase: str,
    marks: Ints,
    size: int,
    progress: Progress,
    swapped: bool = False,
) -> Pool:
    """The lines with one of these runs of `size` tokens, each of which is now said as the phrase is."""
    marks = marks[np.unique(clauses.source.places.sentence.take(marks), return_index=True)[1]]
    marks = marks[:: len(marks) // _MOST_SLOTS + 1]
    patterns, costs = clauses.patterns.copy(), clauses.costs.copy()
    rhymes, onsets = clauses.rhymes.copy(), clauses.onsets.copy()
    for step in range(size):
        patterns[marks + step], costs[marks + step] = len(clauses.syllables) + (step > 0), 0
    said = clauses.phonology.pronounce(words_in(phrase)[-1])
    rhymes[marks + size - 1] = sound_hash(said.rhyme if said else "")
    onsets[marks + size - 1] = sound_hash(said.onset if said else "")
    syllables = [*clauses.syllables, scansion(phrase, clauses.phonology), ""]
    own = replace(clauses, patterns=patterns, costs=costs, rhymes=rhymes, onsets=onsets, syllables=syllables)

    def sides(fragments: Fragments) -> tuple[Side, Side]:
        """Those that hold a whole mark, and those that touch none."""

        def hold(first: Ints, last: Ints) -> Mask:
            found: Mask = marks.searchsorted(last, "right") > marks.searchsorted(first)
            return found

        whole, touched = (
            hold(fragments.first, fragments.last - size + 1),
            hold(fragments.first - size + 1, fragments.last),
        )
        return Side(voice, own, fragments.at(np.flatnonzero(whole))), Side(
            voice, own, fragments.at(np.flatnonzero(~touched))
        )

    ends = tails_of(own, metre)
    (heads, other_heads), (tails, other_tails) = sides(heads_of(own, metre)), sides(ends)
    parts = [
        joined(heads, other_tails, _EFFORT, progress),
        joined(other_heads, tails, _EFFORT // 4, progress),
        copied(heads, Side(voice, own, ends), metre, progress),
    ]
    swaps = dict.fromkeys(marks.tolist(), Excerpt(phrase)) if swapped else {}
    return Pool(metre, {voice: own}, distinct(VerseLines.of(parts)), {voice: swaps})


def _addressed(voice: int, clauses: Clauses, metre: Metre, phrase: str, progress: Progress) -> Iterator[Pool]:
    """The phrase, after "Dear" or "Oh" if that puts its stresses on the beat, and then a short clause."""
    name = (
        phrase.istitle()
        and not (is_greeting(phrase) or phrase.startswith("Dear "))
        and len(phrase.split()) < 3
    )
    is_thing = phrase.islower() and len(phrase.split()) == 1
    closed = phrase + ("，" if is_unspaced(phrase[-1]) else ",") * phrase[-1].isalnum()
    openers = () if clauses.phonology is not ENGLISH else ("Dear", "My dear") if name else ("Oh,", "And so,")
    ways = []
    for opener in ("", *openers):
        syllables = "L" * len(opener.split()) + scansion(phrase, clauses.phonology)
        for skipped in range(metre.optional + 1):
            if (start := skipped + len(syllables)) < len(metre) - 1:
                cost = min(clashes(syllables, metre)[skipped], _OFF_THE_BEAT) + 0.3 * len(opener.split())
                said = closed.lower() if opener and is_greeting(phrase) and phrase[:2] != "I " else closed
                ways.append((cost, start, f"{opener} {said[:1]}{closed[1:]}".lstrip()))
    if ways:
        cost, start, address = min(ways)
        heads, tails = (
            Side(voice, clauses, heads_of(clauses, metre, start)),
            Side(voice, clauses, tails_of(clauses, metre)),
        )
        lines = distinct(
            VerseLines.of([joined(heads, tails, _EFFORT, progress), copied(heads, tails, metre, progress)])
        )
        yield _dearer(
            Pool(metre, {voice: clauses}, lines, addresses={start: address}),
            _ADDRESSED * (1 + 2 * is_thing) + cost,
        )
