import pytest

from markov_gui.core.language.orthography import ORTHOGRAPHIES, Orthography
from markov_gui.core.language.pronunciations import Pronunciation, guessed, phonology_of, pronunciation


def test_a_word_has_its_stresses_and_its_rhyme():
    assert pronunciation("delight") == Pronunciation("01", False, "L", "AY T")
    assert pronunciation("a").stresses == "0"
    assert pronunciation("don't").rhyme == "OW N T"


@pytest.mark.parametrize("word", ["", "deligh", "zzzzzz", "a,0", "Delight"])
def test_only_whole_folded_words_are_found(word):
    assert pronunciation(word) is None


@pytest.mark.parametrize("word", ["window", "wind", "tear", "record", "fire"])
def test_a_word_that_ends_unstressed_or_is_said_in_two_ways_has_no_rhyme(word):
    assert not pronunciation(word).rhyme


def test_the_shortest_pronunciation_is_taken():
    assert pronunciation("every") == Pronunciation("10", varies=True)


@pytest.mark.parametrize(
    ("name", "stresses"),
    [
        ("priya", "10"),
        ("bryn", "1"),
        ("jayde", "1"),
        ("shanika", "010"),
        ("zoltán", "10"),
        ("marigold", "100"),
    ],
)
def test_a_name_is_guessed_from_its_spelling(name, stresses):
    assert guessed(name) == Pronunciation(stresses)


@pytest.mark.parametrize(
    ("language", "word", "syllables"),
    [
        ("German", "freundschaft", 2),
        ("German", "theater", 3),
        ("Spanish", "poeta", 3),
        ("Spanish", "quiero", 2),
        ("Spanish", "país", 2),
        ("French", "fenêtres", 2),
        ("French", "parlaient", 2),
        ("French", "que", 1),
        ("French", "laisse-les", 2),
        ("Russian", "поэзия", 4),
        ("Czech", "vlk", 1),
    ],
)
def test_syllables_are_counted_from_the_spelling(language, word, syllables):
    assert ORTHOGRAPHIES.get(language, Orthography()).read(word)[0] == syllables


@pytest.mark.parametrize(
    ("language", "word", "rhyme", "other"),
    [
        ("German", "sagen", "fragen", "ließen"),
        ("German", "klar", "gefahr", "vater"),
        ("German", "her", "der", "freier"),
        ("Spanish", "míos", "ríos", "dios"),
        ("Spanish", "amor", "dolor", "mujer"),
        ("Spanish", "camino", "vino", "mano"),
        ("French", "chanter", "beauté", "hiver"),
        ("French", "château", "mot", "porte"),
        ("Italian", "amore", "dolore", "mare"),
    ],
)
def test_rhymes_go_by_the_ending(language, word, rhyme, other):
    first, second, third = (ORTHOGRAPHIES[language].read(one)[2] for one in (word, rhyme, other))
    assert first == second != third


def test_mandarin_rhymes_go_by_sound_and_not_by_pinyin():
    say = phonology_of("我们去吃饭").pronounce
    assert say("酒").rhyme == say("口").rhyme
    assert len({say(one).rhyme for one in "去路吃西"}) == 4
