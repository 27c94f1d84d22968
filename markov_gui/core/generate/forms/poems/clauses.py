"""A text as clauses that could each stand alone, parsed afresh, with the sound of every word."""

from dataclasses import dataclass, replace

import numpy as np

from markov_gui.core.generate.auto.parsing import parse
from markov_gui.core.generate.auto.places import CONTENT, MARK, QUESTION, beginnings, places_of
from markov_gui.core.generate.auto.source import Source, parsed_source, source_of
from markov_gui.core.generate.auto.syntax import Has, Syntax
from markov_gui.core.generate.forms.poems.metre import UNSPEAKABLE, syllables_of, words_in
from markov_gui.core.language import english
from markov_gui.core.language.grammar import word_hashes
from markov_gui.core.language.pronunciations import ENGLISH, Phonology, Pronunciation, phonology_of
from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.progress import Progress, stage, unwatched
from markov_gui.core.text.corpus import Text, sample_of
from markov_gui.core.text.symbols import Ints, Mask, distinct, latest, ranges

_LONGEST = 26
"""In tokens. Only a few at each end of a clause are used, and a long one is more often parsed wrongly."""
_VARIES = 2.0
"""The cost of a word that a reader may say with other stresses."""
_ABBREVIATIONS = ("mr", "mrs", "ms", "dr", "st", "mme", "etc", "vs", "de", "la", "le", "du")
_RELATIVES = ("whose", "whom")
"""The grammar often takes a line with one of these for a whole sentence."""
_WHOLE = ("complete", "noun", "name", "adjective", "particle", "passive", "verb")
AT_A_PAUSE = 2.5
"""The cost of a clause in another language that begins, or ends, inside its sentence."""
_NEAR, _ASSOCIATION = 30, 4
"""Words within so many tokens of each other, so many times as often as by chance, are associated."""
_UNSAID = Pronunciation(UNSPEAKABLE)


@dataclass(frozen=True, eq=False)
class Clauses:
    """`source` has a sentence for each clause. Clauses may overlap in the text."""

    source: Source
    phonology: Phonology

    # An entry a clause:
    contexts: Ints
    """The span of the sentence that it is from."""
    opening_costs: Floats
    """How doubtful it is that a sentence could begin as it does."""
    closing_costs: Floats

    # An entry a token:
    entries: Ints
    """In the grammar's lexicon, if the text is English."""
    patterns: Ints
    """Which of `syllables` it has."""
    costs: Floats
    rhymes: Ints
    """A hash, or 0 if it has no rhyme."""
    onsets: Ints

    syllables: list[str]
    said: bytes
    """The hashes of all the words of the text's sentences, in order."""

    @property
    def syntax(self) -> Syntax:
        """Only English has any."""
        assert self.source.syntax
        return self.source.syntax

    def keeps_capital(self, token: int) -> bool:
        """Whether it would have one in the middle of a sentence."""
        words, form = self.source.sentences.words, self.source.sentences.forms[token]
        if not self.source.syntax:
            return bool(words.names[form] or not words.lower_too[form])
        named = (
            english().grammar.tags[self.syntax.tag[token]].startswith("NAME") and not words.lower_too[form]
        )
        return bool(words.names[form] or named or words.folded[form].partition("'")[0] in ("i", "o"))

    def has_met(self, name: str, keys: Ints) -> Mask:
        """Whether the text has each of these `word_pairs`, with the first word in the upper 32 bits."""

        def build() -> Ints:
            before, after = word_pairs(self.source)[name]
            return np.sort((before.astype(np.uint64) << 32 | after)[(before != 0) & (after != 0)])

        known = self.source.memo.get((word_pairs, name), build)
        met: Mask = np.searchsorted(known, keys, "right") > np.searchsorted(known, keys)
        return met

    def associates(self, stems: Ints) -> Ints:
        """The stems that the text uses near these far more often than chance would have it."""
        every, counts, which = self.source.memo.get(
            Clauses.associates, lambda: _numbered(self.source.places.stem)
        )
        uses = np.flatnonzero(np.isin(every, stems[stems != 0]).take(which))
        near = distinct((uses[:, None] + np.arange(-_NEAR, _NEAR + 1)).clip(0, len(which) - 1).ravel())
        found = np.bincount(which.take(near), minlength=len(every))
        associated: Ints = every[(found > 2) & (found * len(which) > _ASSOCIATION * counts * len(near))]
        return associated

    def has_said(self, written: str) -> bool:
        """Whether its words stand in a row in the text."""
        return word_hashes(words_in(written)).tobytes() in self.said


def clauses_of(text: Text, progress: Progress = unwatched) -> Clauses | None:
    """None if it has none whose syllables can be counted. Of a very long text, the first part is used."""

    def build() -> Clauses | None:
        whole = source_of(text, 0, stage(progress, 0, 0.5))
        phonology = phonology_in(text)
        return _cut(whole, phonology, stage(progress, 0.5, 1)) if phonology else None

    return text.memo.get(Clauses, build, progress)


def phonology_in(text: Text) -> Phonology | None:
    def build() -> Phonology | None:
        source = source_of(text)
        if source.syntax or not len(source.sentences):
            return ENGLISH if source.syntax else None
        return phonology_of(sample_of(text.content, 20_000))

    return text.memo.get(Phonology, build)


def tagged(syntax: Syntax, names: str) -> Mask:
    found: Mask = english().grammar.tagged(names).take(syntax.tag)
    return found


def word_pairs(source: Source) -> dict[str, tuple[Ints, Ints]]:
    """For the place after each token: a word before it and a word after it that have to suit each other."""
    places, syntax = source.places, source.syntax
    assert syntax
    return {
        "neighbours": (places.word, places.following),
        "content words": (places.last_content, places.next_content),
        "verb and next word": (syntax.verb, places.following),
        "verb and class of noun": (syntax.verb, syntax.next_noun_class),
        "word and class of noun": (places.word, syntax.next_noun_class),
        "subject and verb": (syntax.subject, syntax.next_verb),
        "classes of subject and verb": (syntax.subject_class, syntax.next_verb_class),
    }


def distinct_pairs(firsts: Ints, seconds: Ints) -> tuple[Ints, Ints]:
    """In order."""
    keys = distinct(firsts.astype(np.int64) << 32 | seconds)
    return keys >> 32, keys & 0xFFFFFFFF


def _numbered(stems: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct ones, how often each comes, and which of them each is."""
    every, which, counts = np.unique(stems, return_inverse=True, return_counts=True)
    return every, counts, which


def sound_hash(sounds: str) -> int:
    return int(word_hashes([sounds])[0])


def _edges(whole: Source, syntax: Syntax) -> tuple[Floats, Floats]:
    """For each token, the cost of beginning a sentence with it, and that of ending one with it."""
    grammar, places = english().grammar, whole.places
    described = grammar.described.take(syntax.state)
    place, role, _, gap, pending = map(np.array, zip(*grammar.descriptions, strict=True))
    begins, parsed = beginnings(whole.sentences), whole.parsed.take(places.sentence)

    def after(*names: str) -> Mask:
        return np.roll(np.isin(place, names).take(described), 1)

    whole_clause = (gap == "").take(described) & parsed & (places.kind != MARK)
    joining = tagged(syntax, "AND BUT") | (places.word == sound_hash("for")) & begins
    first = (begins | np.roll(begins & joining | tagged(syntax, "SEMICOLON"), 1)) & ~joining
    pronoun = tagged(syntax, "I HE THEY THOU THERE")
    subject = (role == "subject").take(described) & ~np.roll((role == "subject").take(described), 1)
    inner = after("start", "subordinate", "fronted", "front") & ~np.roll(tagged(syntax, "THAN"), 1)
    opening = np.select([first, inner & pronoun, inner & subject], [0, 0.2, 0.9], np.inf)

    could_end = np.isin(np.char.partition(place, "-")[:, 0], _WHOLE) & ~np.char.startswith(role, "subject")
    could_end &= ~np.isin(role, ("front", "vocative")) & ~np.char.startswith(role, "inverted")
    following = replace(syntax, tag=syntax.following_tag)
    stop = (places.following == 0) | tagged(following, "SEMICOLON")
    main = (pending == "").take(described)
    noun = tagged(syntax, "N NS") & np.roll(tagged(syntax, "THE A ADJ"), 1)
    comma = tagged(following, "COMMA DASH")
    joined, adjunct = tagged(following, "AND BUT IF"), tagged(following, "PREP TO WHO WHOM VG")
    ends = {
        0.0: stop & main,
        0.3: comma & noun,
        0.9: comma,
        1.2: joined & noun,
        1.6: joined & tagged(syntax, "N NS NAME ADV PARTICLE"),
        2.2: adjunct & noun,
        2.6: adjunct & tagged(syntax, "N NS"),
        3.0: (joined | tagged(following, "PREP")) & tagged(syntax, "ADJ VN"),
    }
    closing = np.where(
        could_end.take(described) | ends[0], np.select([*ends.values()], [*ends], np.inf), np.inf
    )
    return np.where(whole_clause, opening, np.inf), np.where(whole_clause, closing, np.inf)


def _pauses(whole: Source) -> tuple[Floats, Floats]:
    """As `_edges`, but with no grammar to go by: a clause is what stands between two pauses."""
    places, begins = whole.places, beginnings(whole.sentences)
    words, pauses = places.kind != MARK, whole.sentences.words.among(*",;，；、").take(whole.sentences.forms)
    opening = np.select([begins, np.roll(pauses, 1)], [0, AT_A_PAUSE], np.inf)
    closing = np.select([places.following == 0, np.roll(pauses, -1)], [0, AT_A_PAUSE], np.inf)
    return np.where(words & (places.mood != QUESTION), opening, np.inf), np.where(words, closing, np.inf)


def _cut(whole: Source, phonology: Phonology, progress: Progress) -> Clauses | None:
    """Each opening is taken as far as the next sure close, and each close back to the last opening."""
    sentences, sentence, syntax = whole.sentences, whole.places.sentence, whole.syntax
    opening, closing = _edges(whole, syntax) if syntax else _pauses(whole)
    openings, closes, sure = (np.flatnonzero(found) for found in (opening < 9, closing < 9, closing < 1))
    if not (len(openings) and len(sure)):
        return None
    firsts: Ints = np.append(openings, latest(opening < 9, np.arange(len(opening))).take(closes))
    lasts: Ints = np.append(sure.take(sure.searchsorted(openings + 1), mode="clip"), closes)
    firsts, lasts = distinct_pairs(firsts, lasts)
    kept = (sentence.take(firsts) == sentence.take(lasts)) & (opening.take(firsts) < 9)
    kept &= (lasts > firsts) & (lasts - firsts < _LONGEST)
    # Part of a question may be a statement, or may have lost what it asks.
    asks, entire = whole.places.mood.take(firsts) == QUESTION, whole.places.following.take(lasts) == 0
    if syntax:
        kept &= ~asks | entire & (opening.take(firsts) == 0) & (syntax.before.take(lasts) & Has.INVERSION > 0)
    firsts, lasts, entire = firsts[kept], lasts[kept], entire[kept]
    if not len(firsts):
        return None

    owners, tokens = ranges(firsts, lasts - firsts + 2)
    added, own = (tokens > lasts.take(owners)) & ~entire.take(owners), sentence.take(firsts)
    cut = replace(
        sentences,
        bounds=np.append(0, np.cumsum(lasts - firsts + 2)),
        forms=sentences.forms.take(tokens) * ~added,
        starts=np.where(added, sentences.ends.take(tokens - 1), sentences.starts.take(tokens)),
        ends=sentences.ends.take(tokens - added),
        gaps=sentences.gaps.take(tokens) * ~added,
        **{name: getattr(sentences, name).take(own) for name in ("speech", "speakers", "verse", "whole")},
    )
    if syntax:
        parsed = parse(cut, english().grammar, progress)
        source, entries = parsed_source(cut, parsed, english(), whole.offset), parsed.entries
    else:
        places, entries = places_of(cut, cut.words.function), np.zeros(0, np.int64)
        source = Source(whole.offset, cut, places, None, np.ones(len(cut), bool))
    spans = sentences.starts.take(sentences.bounds[own]), sentences.ends.take(sentences.bounds[own + 1] - 1)
    contexts = np.stack(spans, axis=1) + whole.offset
    said = whole.places.word[whole.places.kind != MARK].tobytes()
    return Clauses(
        source,
        phonology,
        contexts,
        opening.take(firsts),
        closing.take(lasts),
        entries,
        *_sounds(source, phonology),
        said,
    )


def _sounds(source: Source, phonology: Phonology) -> tuple[Ints, Floats, Ints, Ints, list[str]]:
    sentences, words = source.sentences, source.sentences.words
    forms, tokens, which = np.unique(sentences.forms, return_index=True, return_inverse=True)
    said, syllables = [], []
    for form, token in zip(forms.tolist(), tokens.tolist(), strict=True):
        word, written = words.folded[form], sentences.token(token)
        unfit = written[1:] != written[1:].lower()
        if phonology is ENGLISH:
            unfit |= word in _ABBREVIATIONS + _RELATIVES or (len(word) == 1 and word not in "aio")
        sound = None if unfit else phonology.pronounce(word)
        is_content = source.places.kind[token] >= CONTENT and "'" not in word.removesuffix("'s")
        said.append(sound or _UNSAID)
        syllables.append(syllables_of(word, sound, is_content) if sound else UNSPEAKABLE * (word != ","))
    distinct, patterns = np.unique(syllables, return_inverse=True)
    # An apostrophe may have been glued to a word, as in "i'", which is not the dictionary's "I".
    elided = sentences.ends - sentences.starts > np.array([*map(len, words.folded)]).take(sentences.forms)
    return (
        patterns.take(which),
        np.where(elided, np.inf, np.array([_VARIES * sound.varies for sound in said]).take(which)),
        word_hashes(sound.rhyme for sound in said).take(which),
        word_hashes(sound.onset for sound in said).take(which),
        distinct.tolist(),
    )
