import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markov_gui.core.errors import UserError
from markov_gui.core.generate.forms import Form, FormRequest, write_form
from markov_gui.core.generate.forms.names.lists import key, list_of
from markov_gui.core.generate.forms.names.morphology import Morphology
from markov_gui.core.generate.forms.names.rude import is_rude
from markov_gui.core.generate.passage import Request
from markov_gui.core.language import english
from markov_gui.core.text.corpus import Corpus, Text


def names(corpus, count=0, shortest=0, longest=0, seed=1, **options):
    request = Request(corpus, seed, **{"auto": True, **options})
    return [
        line.text for line in write_form(FormRequest(request, Form.NAMES, count, shortest, longest)).lines
    ]


def test_thirty_come_at_a_time_and_a_seed_repeats_them(books):
    assert len(names(books("towns"))) == 30
    assert names(books("towns")) == names(books("towns")) != names(books("towns"), seed=2)


@pytest.mark.parametrize("start", ["b", "Mar", "ZO", "q"])
def test_first_letters(books, start):
    made = names(books("girls-names"), start=start)
    assert len(set(made)) == 30
    assert all(name.startswith(start.capitalize()) for name in made)


@pytest.mark.parametrize(("shortest", "longest"), [(0, 5), (6, 6), (13, 0)])
def test_length(books, shortest, longest):
    made = names(books("towns"), 0, shortest, longest)
    assert len(made) == 30
    assert all(shortest <= len(name) <= (longest or 99) for name in made)


def test_two_lists_meet_inside_names_and_a_silent_one_is_not_heard(books):
    def voices(**options):
        request = Request(books("towns", "japanese-towns"), 1, auto=True, **options)
        return [line.voices for line in write_form(FormRequest(request, Form.NAMES)).lines]

    assert sum(len(heard) == 2 for heard in voices()) >= 8
    assert set(voices(weights=(0, 1))) == {(1,)}


def test_an_order_that_could_only_copy_still_gives_new_names(books):
    made = names(books("boys-names"), auto=False, order=7)
    assert len(set(made) - set(books("boys-names").texts[0].content.split("\n"))) == 30


def test_phrases_keep_their_words_whole():
    real = [
        f"The {one} {other}"
        for one, other in [
            ("Red", "Fox"),
            ("Old", "Oak"),
            ("Lost", "Inn"),
            ("Wet", "Hen"),
            ("Tin", "Cup"),
            ("Shy", "Eel"),
        ]
    ]
    made = names(Corpus.of("\n".join(real)), 10)
    assert len(set(made) - set(real)) == 10
    assert {word for name in made for word in name.split()} <= set(" ".join(real).split())


@pytest.mark.parametrize("layout", ["{}\n", "- {}\n", "{}, ", "12. {}\n\n", "  {},\n"])
def test_a_list_as_people_type_it(layout):
    real = ["Arno", "Belka", "Corvin", "Dalia", "Emeric", "Fenna"]
    assert sorted(list_of(Text("", "".join(map(layout.format, real)))).names) == real


def test_a_story_gives_names_like_its_peoples(books):
    assert all(name.istitle() for name in names(books("iliad")))


def test_rude_names_are_known_and_not_written():
    assert all(map(is_rude, ["Shitterby", "Upper Arseley", "Dickon", "Titford", "Fu-ck"]))
    assert not any(map(is_rude, ["Ashford", "Cassandra", "Shelley"]))
    stems, endings = ["Shit", "Cock", "Mar", "Wen", "Hal", "Bros"], ["ford", "ley", "wick", "ton"]
    real = [stem + ending for n, stem in enumerate(stems) for ending in endings if ending != endings[n % 4]]
    assert not any(name.startswith(("Shit", "Cock")) for name in names(Corpus.of("\n".join(real))))


def test_a_rare_dictionary_word_is_no_name(books):
    assert english().never_names.take(english().find(["angina", "juliana"])).tolist() == [True, False]
    written = [name.lower() for seed in range(5) for name in names(books("girls-names"), seed=seed)]
    assert not english().never_names.take(english().find(written)).any()


@settings(max_examples=25)
@given(st.lists(st.text("abéяк山川 -'", min_size=1, max_size=9), min_size=5, max_size=30), st.integers(-5, 5))
def test_any_list_gives_new_and_different_names_or_says_why_not(real, seed):
    try:
        made = names(Corpus.of("\n".join(real)), 5, seed=seed)
    except UserError:
        return
    assert len(set(map(key, made)) - set(map(key, real))) == len(made) > 0


TOWNS = re.findall(
    r"\w+", "Ashfield Brookfield Winchester Colchester Bradford Stratford Oakham Burnham Crowley Henley"
)


@pytest.mark.parametrize("more", [[], ["Market ford", "Chester le Street", "Old chester", "New Brighton"]])
@pytest.mark.parametrize("seed", range(2))
def test_a_list_that_runs_dry_keeps_its_capitals_and_can_be_said(more, seed):
    real = TOWNS + more
    made = names(Corpus.of("\n".join(real)), 100, seed=seed)
    assert len(made) >= 30
    assert all(re.fullmatch("[A-Z][a-z]*( [A-Za-z][a-z]*)*", name) for name in made)
    known = list_of(Text("", "\n".join(real))).morphology.known | set(" ".join(real).lower().split())
    openings = {re.match("[^aeiouy]*", word)[0] for word in known}
    assert {re.match("[^aeiouy]*", name.lower())[0] for name in made} <= openings


def test_names_part_where_their_ending_begins():
    found = Morphology([*TOWNS, "Oxford", "Fulham", "Milford"], [])
    assert {"ash": ["field"], "brad": ["ford"], "oak": ["ham"]}.items() <= found.stems.items()


def test_a_short_list_borrows_from_names_like_its_own_and_writes_none_of_them():
    similar = list_of(Text("", "\n".join(TOWNS))).morphology.similar
    assert {"Sheffield", "Nottingham"} <= set(similar)
    assert not set(names(Corpus.of("\n".join(TOWNS)))) & set(similar)


def test_a_list_like_no_other_borrows_nothing():
    real = [f"{one}{other}xxul" for one in ("Zq", "Vv", "Qh", "Xk") for other in ("oo", "yy", "uu")]
    assert not list_of(Text("", "\n".join(real))).morphology.similar


def test_a_first_letter_that_the_list_lacks_is_followed_as_in_real_names(books):
    assert all(name[1] in "aeiou" for name in names(books("girls-names"), start="q"))


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_names_take_the_case_of_the_list(case):
    assert all(name == case(name) for name in names(Corpus.of(case("\n".join(TOWNS)))))
