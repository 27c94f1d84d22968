import pytest

from markov_gui.core.errors import UserError
from markov_gui.core.generate.forms import Form, FormRequest, write_form
from markov_gui.core.generate.passage import Request
from markov_gui.core.generate.preparation import prepared
from markov_gui.core.generate.starring import people_of
from markov_gui.core.generate.writer import write
from markov_gui.core.text.corpus import Corpus
from markov_gui.core.text.turns import chat_text, turns_of

STORY = (
    "They lived in Norwich. Then Mr. Alec Voss came home, and Mr. Voss sat down in Norwich. "
    "Nobody had seen Voss’s hat. It pleased Alec Voss, but it vexed Mrs. Voss. "
    "Soon Alec slept, and Ida sang. All of Norwich heard Ida, in Norwich, as Mr. Voss said."
)


def recast(text, star="sam", **options):
    corpus = Corpus.of(text) if isinstance(text, str) else Corpus((text,))
    return prepared(Request(corpus, 1, starring=star, **options)).corpus.texts[0]


def test_the_star_takes_whole_names_and_possessives_but_not_a_wifes():
    assert recast(STORY).content == (
        "They lived in Norwich. Then Sam came home, and Sam sat down in Norwich. "
        "Nobody had seen Sam’s hat. It pleased Sam, but it vexed Mrs. Voss. Soon Sam slept, and Ida sang. "
        "All of Norwich heard Ida, in Norwich, as Sam said."
    )


@pytest.mark.parametrize(
    ("called", "starred"),
    [
        ("Mr. Ida Voss", "Sam"),
        ("Ida Voss", "Sam"),
        ("Mr. St. Voss", "Sam"),
        ("Lady Ida Voss", "Lady Ida Voss"),
    ],
)
def test_no_given_name_is_left_before_the_star(called, starred):
    story = f"{STORY} So Ida left, and Ida wept, and we missed {called} at tea."
    assert recast(story).content.endswith(f"we missed {starred} at tea.")


def test_people_are_listed_and_places_are_not():
    assert people_of(Corpus.of(STORY)) == ["Voss", "Ida"]


def test_the_role_can_be_chosen():
    assert recast(STORY, role="ida").content == STORY.replace("Ida", "Sam")
    with pytest.raises(UserError, match="Try Voss, Ida"):
        recast(STORY, role="Norwich")


def test_a_bare_apostrophe_gains_its_s():
    assert "took Sam’s oar" in recast("So Tobias rowed, and we took Tobias’ oar from Tobias.").content


def test_in_a_chat_the_star_speaks_and_is_spoken_to():
    said = [("Noor Aziz", "hi all"), ("Will", "hi noor"), ("Noor Aziz", "will you come"), ("Noor Aziz", "do")]
    text = recast(chat_text("", said), "Sam")
    assert [(turn.speaker, text.content[turn.start : turn.end]) for turn in turns_of(text)][:2] == [
        ("Sam", "hi all"),
        ("Will", "hi sam"),
    ]
    assert "will you come" in recast(chat_text("", said), role="Will").content


def test_preparing_twice_changes_nothing():
    once = prepared(Request(Corpus.of(STORY), 1, starring="Sam"))
    assert prepared(once) == once


@pytest.mark.parametrize("writer", [{"auto": True}, {}, {"by_words": True, "order": 2}])
@pytest.mark.parametrize("required", ["", "fire"])
def test_the_star_appears_in_a_passage(books, writer, required):
    for seed in range(4):
        text = write(
            Request(books("jane-eyre"), seed, starring="Zuri Okafor", required=required, **writer)
        ).text
        assert "Zuri Okafor" in text
        assert required in text
        assert "Mr. Rochester" not in text


@pytest.mark.parametrize(
    ("book", "form"),
    [("hamlet", Form.CHAT), ("group-chat", Form.CHAT), ("chekhov", Form.CHAT), ("recipes", Form.LINES),
     ("iliad", Form.LINES), ("towns", Form.NAMES)],
)  # fmt: skip
def test_and_in_each_form(books, book, form):
    for seed in range(3):
        piece = write_form(FormRequest(Request(books(book), seed, auto=True, starring="Zuri"), form, 5))
        assert "zuri" in piece.text.lower()
