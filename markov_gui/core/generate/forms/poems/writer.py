"""Writing a poem, and saying why one cannot be written."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from markov_gui.core.errors import UserError
from markov_gui.core.generate.forms.piece import Form, FormRequest, Line, Piece
from markov_gui.core.generate.forms.poems.clauses import Clauses, clauses_of, phonology_in
from markov_gui.core.generate.forms.poems.linking import linked
from markov_gui.core.generate.forms.poems.metre import SCHEMES, Scheme, words_in
from markov_gui.core.generate.forms.poems.poet import Poet, sound_of
from markov_gui.core.generate.forms.poems.pool import pool_of
from markov_gui.core.generate.forms.poems.theme import Theme
from markov_gui.core.generate.forms.poems.wanted import is_greeting, pools_holding
from markov_gui.core.generate.passage import Request
from markov_gui.core.generate.schedule import shares_of
from markov_gui.core.generate.screen import screen_of
from markov_gui.core.generate.steering import phrase_patterns
from markov_gui.core.language.pronunciations import ENGLISH, Measure, Phonology
from markov_gui.core.progress import Progress, stage, unwatched
from markov_gui.core.text.corpus import Corpus, Text

_NAMES = {
    Form.COUPLETS: "couplets",
    Form.SONNET: "a sonnet",
    Form.LIMERICK: "a limerick",
    Form.HAIKU: "a haiku",
}
_LIMITS = {
    Measure.STRESSES: ("", ""),
    Measure.SYLLABLES: (
        "There is no pronouncing dictionary for {}, so the lines keep no beat, and their syllables and "
        "rhymes go by the spelling.",
        "There is no pronouncing dictionary for {}, so the syllables are counted from the spelling.",
    ),
    Measure.CHARACTERS: (
        "Chinese lines are counted in characters and rhyme as in today’s Mandarin, with no pattern of tones, "
        "since a character’s tone depends on its word.",
        "Chinese has no beat to keep, so the lines are counted in characters.",
    ),
    Measure.MORAE: ("", "The readings of kanji are not known here, so each is counted as two morae."),
}
"""What could not be done with each measure, and why: in a poem that rhymes, and in a haiku."""
_SMALL = 6000
"""In characters. Whether less than this has rhymes enough is found by trying, which is quick."""
_LINES_A_STAR = 7


class _TooFewLines(UserError):
    pass


def obstacle(corpus: Corpus, form: Form) -> str:
    if not (phonology := _phonology(corpus.texts)):
        return _uncountable(corpus.texts)
    if form not in SCHEMES[phonology.measure]:
        return f"{phonology.language} verse does not rhyme, and its readings are not known here. Try a haiku."
    if sum(len(text.content) for text in corpus.texts) > _SMALL or _can_write(corpus, form):
        return ""
    others = (other for other in SCHEMES[phonology.measure] if other is not form)
    possible = [_NAMES[other] for other in others if _can_write(corpus, other)]
    advice = f"Add more text, or try {' or '.join(possible) or 'Passage'}."
    lack = "rhymes" if form is not Form.HAIKU else "short clauses"
    return f"{_subject(corpus.texts)} too few {lack} for {_NAMES[form]}. {advice}"


def _phonology(texts: Iterable[Text]) -> Phonology | None:
    """A poem is in one language: English if any of the texts is, and otherwise that of the first."""
    found = [phonology for text in texts if (phonology := phonology_in(text))]
    return ENGLISH if ENGLISH in found else next(iter(found), None)


def _uncountable(texts: Sequence[Text]) -> str:
    return (
        f"{_subject(texts)} no sentences whose syllables can be counted. That takes an alphabet that "
        "writes its vowels, or Chinese, Japanese or Korean. One-liners and Passage work in any language."
    )


def _subject(texts: Sequence[Text]) -> str:
    return f"{texts[0].title or 'The text'} has" if len(texts) == 1 else "These texts have"


def _can_write(corpus: Corpus, form: Form) -> bool:
    try:
        write(FormRequest(Request(corpus, 0), form), {}, (), unwatched)
    except _TooFewLines:
        return False
    return True


def write(
    request: FormRequest, kept: Mapping[int, Line], rejected: Sequence[Line], progress: Progress
) -> Piece:
    base = request.base
    random, screen, shares = np.random.default_rng(abs(base.seed)), screen_of(base), np.array(shares_of(base))
    heard = {voice: base.corpus.texts[voice] for voice in np.flatnonzero(shares).tolist()}
    learnt = {voice: clauses_of(text, stage(progress, 0, 0.6)) for voice, text in heard.items()}
    phonology = _phonology(heard[voice] for voice, clauses in learnt.items() if clauses)
    if not phonology or not (scheme := SCHEMES[phonology.measure].get(request.form)):
        raise _TooFewLines(_uncountable([*heard.values()]))
    voices = {n: own for n, own in learnt.items() if own and own.phonology.language == phonology.language}
    kept = {place: line for place, line in kept.items() if place < len(scheme.metres)}
    pools = {
        metre: pool_of(voices, metre, stage(progress, 0.6, 0.9)) for metre in dict.fromkeys(scheme.metres)
    }

    theme = Theme(
        shares / shares[list(voices)].sum(),
        len(scheme.metres) - len(kept),
        base.seed,
        bool(base.starring) or is_greeting(base.required),
        phonology is ENGLISH,
    )
    for line in kept.values():
        theme.notice(line.text)
    for line in (*kept.values(), *rejected):
        theme.avoid(line.text)
    seen = [" ".join(words_in(line.text)) for line in (*kept.values(), *rejected)]

    def passes(written: str) -> bool:
        words = " ".join(words_in(written))
        return screen.allows(written) and not any(line.endswith(words) for line in seen)

    def is_copy(written: str) -> bool:
        return any(clauses.has_said(written) for clauses in voices.values())

    poet = Poet(scheme, pools, kept, theme, passes, is_copy, random)
    for phrase in dict.fromkeys(" ".join(phrase.split()) for phrase in (base.required, base.starring)):
        if phrase:
            _include(phrase, request, scheme, poet, voices, kept, progress)
    # The rhyme that most lines share is the hardest to find, so it has first choice.
    for place in (place for group in sorted(scheme.groups, key=len, reverse=True) for place in group):
        progress(0.9 + 0.1 * place / len(scheme.metres))
        if poet.is_free(place) and not poet.fill(place):
            raise _TooFewLines(_shortage(request.form, scheme, phonology, kept, place))
    lines = linked(scheme, kept, poet.verses, phonology, screen.allows, random)
    left_out = [text for voice, text in heard.items() if voice not in voices]
    return Piece(request, lines, " ".join(_notes(request, scheme, phonology, kept, left_out)))


def _include(
    phrase: str,
    request: FormRequest,
    scheme: Scheme,
    poet: Poet,
    voices: Mapping[int, Clauses],
    kept: Mapping[int, Line],
    progress: Progress,
) -> None:
    """In the first line that can take it. A star comes back towards the end of a long poem."""
    metres = scheme.metres
    pattern = phrase_patterns(phrase, (), progress)[1]
    written = [line.text for line in kept.values()] + [verse.clause.text for verse in poet.verses.values()]
    if any(pattern.search(line) for line in written) or len(written) == len(metres):
        return
    pools = {metre: pools_holding(phrase, voices, metre, progress) for metre in dict.fromkeys(metres)}

    def placed(places: Sequence[int]) -> bool:
        return any(
            poet.is_free(at) and pools[metres[at]] and poet.fill(at, pools[metres[at]]) for at in places
        )

    if not placed(range(len(metres))):
        advice = "Keep fewer lines" if kept and any(pools.values()) else "Try fewer words, or another form"
        raise UserError(f"“{phrase}” fits no line of {_NAMES[request.form]} from this text. {advice}.")
    if phrase == request.base.starring and len(metres) > _LINES_A_STAR and not kept:
        pools = {metre: [pool for pool in own if not pool.addresses] for metre, own in pools.items()}
        placed([len(metres) - 2])


def _shortage(form: Form, scheme: Scheme, phonology: Phonology, kept: Mapping[int, Line], place: int) -> str:
    partners = [kept[other].text for other in scheme.group_of(place) if other in kept]
    if rhymed := [line for line in partners if sound_of(line, phonology)]:
        return f"The text has no other line that rhymes with “{words_in(rhymed[0])[-1]}”."
    return f"The text has too few lines that would fit {_NAMES[form]}. Add more text, or try a shorter poem."


def _notes(
    request: FormRequest,
    scheme: Scheme,
    phonology: Phonology,
    kept: Mapping[int, Line],
    left_out: Sequence[Text],
) -> list[str]:
    language = phonology.language or "this language"
    notes = [_LIMITS[phonology.measure][request.form is Form.HAIKU].format(language)]
    notes += [f"{text.title} is left out, since it has no sentences in {language}." for text in left_out]
    for place, line in kept.items():
        unrhymed = not sound_of(line.text, phonology) and not set(scheme.group_of(place)) <= set(kept)
        if unrhymed and words_in(line.text):
            notes.append(f"No rhyme is known for “{words_in(line.text)[-1]}”.")
    wanted = dict.fromkeys(f"{request.base.required} {request.base.starring}".split())
    if strange := [word for word in wanted if not all(map(phonology.pronounce, words_in(word)))]:
        notes.append(f"The dictionary lacks “{' '.join(strange)}”, so its syllables are guessed.")
    return [*filter(None, notes)]
