"""What a whole essay needs: right words left alone, and more kinds of mistake found."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from markov_gui.core.library.samples import sample
from markov_gui.core.spelling.checker import Checker, IncrementalCheck
from markov_gui.core.spelling.corpus_vocabulary import vocabulary_of
from markov_gui.core.spelling.mistakes import fixed
from markov_gui.core.spelling.varieties import Variety, mixed_varieties
from markov_gui.core.text.corpus import Corpus

SLOPPY = "I beleive that my freind was realy suprised, becuase it happend agian.\n"


@pytest.fixture(scope="module")
def checker():
    return Checker()


def fixes(checker, text):
    return [(m.word, m.fix and m.fix.text) for m in checker.check(text)]


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        ("Later i walked home.", "i", "I"),
        ("She ate a orange.", "a", "an"),
        ("It took a hour.", "a", "an"),
        ("An bicycle stood there.", "An", "A"),
        ("It was an useful trick.", "an", "a"),
        ("We ran home.Then it rained.", "home.Then", "home. Then"),
        ("We had soup,bread and tea.", "soup,bread", "soup, bread"),
        ("I borrowed my brothers car.", "brothers", "brother's"),
        ("A childs toy lay there.", "childs", "child's"),
        ("The countrys leader spoke.", "countrys", "country's"),
        ("Many countrys are poor.", "countrys", "countries"),
        ("We stayed at my freinds house.", "freinds", "friend's"),
        ("All my freinds are here.", "freinds", "friends"),
        ("We flew to Amsterdamm in May.", "Amsterdamm", "Amsterdam"),
        ("She admires Beethovan a lot.", "Beethovan", "Beethoven"),
        ("He teaches Philosphy at night.", "Philosphy", "Philosophy"),
        ("Use `grpe -r` and _then_ **recieve** it.", "recieve", "receive"),
        ("```sh\nsudo mkdri biuld\n```\nIt is wierd.", "wierd", "weird"),
        ("It was a qzvxk day.", "qzvxk", None),
    ],
)
def test_finds(checker, text, wrong, right):
    assert fixes(checker, text) == [(wrong, right)]


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        ("They are planing to move next year.", "planing", "planning"),
        ("We should spend less tame on it.", "tame", "time"),
        ("I have never bean to Spain.", "bean", "been"),
        ("It is a matter of grate importance.", "grate", "great"),
    ],
)
def test_finds_a_near_neighbour_of_a_real_word(checker, text, wrong, right):
    assert fixes(checker, SLOPPY + text)[-1] == (wrong, right)


@pytest.mark.parametrize(
    "text",
    [
        "Podcasters and influencers ate ramen through the lockdowns, tbh. Sooo good.",
        "Point (i) is plain, i.e. the letter i has a dot, as in part i.",
        "Plan A is an honest one: a unicorn, a one-off, an MP, a European, and a or b.",
        "Call file.Close() or see the U.S.Army file, with red,green,blue in it.",
        "The dogs ran off, and the boys' coats are in the sports hall.",
        "“Pl-please,” he said. “Wh-wh-why is it br-broken?”",
        "She wrote: nous sommes très contents de votre lettre. Then she left.",
        "He said, la comida es excelente y el hotel es muy moderno, and smiled.",
        "The sign read Das Museum ist am Montag leider geschlossen in red.",
    ],
)
def test_leaves_alone(checker, text):
    assert fixes(checker, text) == []


def test_a_misspelling_beside_another_language_is_still_found(checker):
    assert fixes(checker, "My freind said je ne comprends pas du tout.") == [("freind", "friend")]


def test_a_fence_stays_open_from_line_to_line(checker):
    reading, lines = IncrementalCheck(checker), ["teh\n", "```\n", "teh\n", "teh\n", "```\n", "teh\n"]
    assert [len(list(reading.read(line))) for line in lines] == [1, 0, 0, 0, 0, 1]


def test_fix_all_leaves_rare_words_even_in_a_sloppy_text(checker):
    text = "The lessor may distrain, the spinnaker was reeved, and the bosun's marline parted."
    assert fixed(SLOPPY + text, checker.check(SLOPPY + text)).splitlines() == [
        "I believe that my friend was really surprised, because it happened again.",
        text,
    ]


def test_a_clean_text_makes_a_doubtful_word_less_sure(checker):
    clean, line = sample("iliad").read().content[:60_000] + "\n", "The sailors were gathred on the deck."
    assert checker.check(SLOPPY + line)[-1].sure
    doubtful = checker.check(clean + line)[-1]
    assert (doubtful.word, doubtful.sure) == ("gathred", False)


@pytest.mark.parametrize("opening", ["", SLOPPY])
def test_a_ticked_essay_does_not_vouch_for_itself(checker, opening):
    essay = opening + "The fizzisist saw a ranebow.\nA fizzisist knows that their is no gold in london."
    ticked = Checker(vocabulary_of(Corpus.of(essay.replace("\n", " "))))
    assert [m.word for m in ticked.check(essay)] == [m.word for m in checker.check(essay)]
    assert "fizzisist" in [m.word for m in ticked.check(essay)]


def test_lines_one_at_a_time_meet_the_same_rate_of_errors(checker):
    clean = sample("iliad").read().content[:15_000]
    text = (
        f"{clean}\n{SLOPPY * 3}We saw the dogs bowl and there house.\nIt is a matter of grate importence.\n"
    )
    reading = IncrementalCheck(checker)
    by_line = [mistake for line in text.splitlines(keepends=True) for mistake in reading.read(line)]
    assert [(m.start, m.sure) for m in by_line] == [(m.start, m.sure) for m in checker.check(text)]


def test_a_sloppy_text_vouches_for_no_other():
    ticked = Checker(vocabulary_of(Corpus.of(SLOPPY + "There was a ranebow in the sky.")))
    assert fixes(ticked, "What a fine ranebow!") == [("ranebow", "rainbow")]


@given(
    st.lists(st.sampled_from(["teh ", "freind", " i ", "a ", "egg", ".", "\n", "`", "😀", "The "])).map(
        "".join
    )
)
def test_fixing_all_changes_only_what_is_sure(checker, text):
    mistakes, expected = checker.check(text), text
    for mistake in reversed(mistakes):
        if mistake.sure:
            expected = expected[: mistake.start] + mistake.fix.text + expected[mistake.end :]
    assert fixed(text, mistakes) == expected


def test_mixed_varieties_are_offered_and_never_flagged(checker):
    text = "Colour is my favorite thing to check at Pearl Harbor. We organize the `color` at the centre."
    mixture = mixed_varieties(text)
    assert (checker.check(text), mixture.examples) == ([], ("Colour", "favorite"))
    changes = {variety: [m.fix.text for m in mixture.changes[variety]] for variety in Variety}
    assert changes == {Variety.BRITISH: ["favourite", "organise"], Variety.AMERICAN: ["Color", "center"]}


@pytest.mark.parametrize(
    "text", ["We realize that the colour of the program tires us.", "Four colors for our tour.", ""]
)
def test_one_variety_is_no_mixture(text):
    assert mixed_varieties(text) is None
