import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markov_gui.core.language import Language, english
from tools.bundle.language.large_model import BackoffModel, Grams
from tools.bundle.language.models import Lists, write_language


def test_english_knows_todays_words_and_not_their_misspellings():
    numbers, _ = english().encode(["selfie", "Podcast", "emoji", "hashtag", "couldn't", "recieve", "zzqx"])
    assert (numbers > 0).tolist() == [True] * 5 + [False] * 2
    internet, whilom = english().surprisals.take(english().encode(["internet", "whilom"])[0])
    assert internet < whilom - 4


@pytest.mark.parametrize(
    ("context", "wanted"), [("health", "care"), ("the united", "states"), ("once upon", "a")]
)
def test_english_knows_what_comes_next(context, wanted):
    language = english()
    probabilities = language.word_model.distribution(language.encode(context.split())[0])
    assert language.words[probabilities.argmax()] == wanted


def last_word(language, phrase):
    return language.large_model.after(*language.find(phrase.split())[:, None])


@pytest.mark.parametrize(
    ("usual", "odd"),
    [("a light bulb", "a light bulk"), (". thank you", ". thank your"), ("the end .", "of the .")],
)
def test_the_large_model_knows_todays_phrases(usual, odd):
    assert last_word(english(), usual).by_triple < last_word(english(), odd).by_triple - 2


@pytest.fixture
def german(tmp_path):
    def grams(*rows):
        *words, surprisals, backoffs = np.array(rows).T
        return Grams(np.array(words, int), surprisals, backoffs)

    large = BackoffModel(
        ["</s>", "<s>", "die", "katze", "maus", "unlisted"],
        grams((0, 2, 0), (1, 99, 1), (2, 3, 0.5), (3, 5, 0), (4, 6, 0), (5, 7, 0)),
        grams((1, 2, 1, -0.25), (2, 3, 2, 0), (3, 0, 1.5, 0), (2, 5, 1, 0)),
        grams((1, 2, 4, 0.75, 0)),
    )
    prose = ["Der Hund sieht die Katze. Die Katze sieht den Hund. " * 20]
    pairs = [("die", "maus", 2.5), ("x", "y", 1)]
    write_language(tmp_path, prose, Lists(["maus"], {"maus": 0.01}, pairs, large))
    return Language(tmp_path)


@pytest.mark.parametrize(
    ("phrase", "surprisal"),
    [
        (". die maus", 0.75),
        (". die katze", -0.25 + 2),
        (". die die", -0.25 + 0.5 + 3),
        ("katze die maus", 0.5 + 6),
        ("die katze .", 1.5),
        ("maus . katze", 1 + 5),
        ("die unlisted katze", 5),
        ("unlisted die katze", 2),
        (". die unlisted", -0.25 + 0.5 + 18),
    ],
)
def test_the_large_model_backs_off_as_its_source_does(german, phrase, surprisal):
    assert last_word(german, phrase).by_triple == pytest.approx([surprisal])


def test_a_second_language_is_another_folder(german):
    (die, katze, maus, the), capitals = german.encode(["die", "Katze", "Maus", "the"])
    assert (the, capitals.tolist()) == (0, [False, True, True, False])
    assert german.word_model.distribution([die]).argmax() == katze
    assert german.surprisals[maus] == pytest.approx(-np.log(0.01), abs=0.01)
    assert german.casing[:, katze].tolist() == [0, 40]
    listed, pmi = german.pairs.lookup(np.array([die, maus]), np.array([maus, die]))
    assert (listed.tolist(), pmi.tolist()) == ([True, False], [2.5, 0])
    assert english().numbers["the"] > 0


@given(st.lists(st.text(max_size=3) | st.integers(0, 100_000).map(lambda n: english().words[n])))
@settings(deadline=None)
def test_finding_agrees_with_the_dictionary(words):
    assert english().find(words).tolist() == [english().numbers.get(word, 0) for word in words]
