"""Poems, checked by the benchmark's own rules of metre and rhyme."""

from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import verse
from markov_gui.core.errors import UserError
from markov_gui.core.generate.excerpts import EVERY_TEXT, Excerpt
from markov_gui.core.generate.forms import Form, FormRequest, Line, offers, reroll, write_again, write_form
from markov_gui.core.generate.forms.poems.metre import words_in
from markov_gui.core.generate.passage import Request
from markov_gui.core.language.orthography import ORTHOGRAPHIES
from markov_gui.core.text.corpus import Corpus

POEMS = [form for form in Form if form.is_poem]


def poem(corpus, form=Form.SONNET, seed=1, **options):
    return write_form(FormRequest(Request(corpus, seed, auto=True, **options), form))


def texts(piece):
    return [line.text for line in piece.lines]


def assert_sonnet(piece):
    lines = texts(piece)
    assert len(lines) == 14
    assert all(map(verse.is_iambic_pentameter, lines))
    assert all(verse.true_rhymes(lines, verse.SONNET_RHYMES))
    assert len({verse.words(line)[-1] for line in lines}) == 14


@pytest.mark.parametrize("names", ["twain", "hamlet", "memos", "hamlet memos"])
def test_a_sonnet_is_three_quatrains_and_a_couplet(books, names):
    piece = poem(books(*names.split()))
    assert_sonnet(piece)
    assert [len(stanza.split("\n")) for stanza in piece.text.split("\n\n")] == [4, 4, 4, 2]
    assert all(line[0].isupper() and line[-1] in ",;.?" for line in texts(piece))
    assert piece.text[-1] in ".?"


@settings(max_examples=8, deadline=None, derandomize=True)
@given(seed=st.integers(-(2**70), 2**70))
def test_any_seed_keeps_each_form(books, seed):
    corpus = books("fairy-tales")
    couplets, limerick, haiku = (texts(poem(corpus, form, seed)) for form in POEMS if form is not Form.SONNET)
    assert all(map(verse.is_iambic_pentameter, couplets))
    assert all(verse.true_rhymes(couplets, [(0, 1), (2, 3), (4, 5), (6, 7)]))
    assert [*map(verse.is_anapaestic, limerick, (3, 3, 2, 2, 3))] == [True] * 5
    assert all(verse.true_rhymes(limerick, verse.LIMERICK_RHYMES))
    assert [*map(verse.has_syllables, haiku, (5, 7, 5))] == [True] * 3


def test_a_request_gives_the_same_poem_from_a_text_that_is_learnt_afresh(books):
    corpus = books("memos")
    again = Corpus((replace(corpus.texts[0]),))
    assert poem(corpus).text == poem(again).text != poem(corpus, seed=2).text


def test_excerpts_point_to_their_words_in_both_texts_of_a_mix(books):
    piece = poem(books("hamlet", "memos"))
    parts = [part for line in piece.lines for part in line.excerpts if part.voice != EVERY_TEXT]
    for part in parts:
        assert verse.words(piece.corpus.texts[part.voice].content[slice(*part.span)]) == verse.words(
            part.text
        )
        assert part.context[0] <= part.span[0] < part.span[1] <= part.context[1]
    assert 0.3 < sum(part.voice for part in parts) / len(parts) < 0.7
    assert all(0 < join.excerpt < len(line.excerpts) for line in piece.lines for join in line.joins)


def test_a_voice_without_a_share_is_not_heard(books):
    piece = poem(books("hamlet", "memos"), weights=(0, 1))
    assert {voice for line in piece.lines for voice in line.voices} == {1}


def test_rerolling_a_line_keeps_its_rhyme_and_the_other_lines(books):
    piece = poem(books("twain"))
    for place in range(14):
        again = reroll(piece, place, seed=place)
        assert_sonnet(again)
        assert [at for at in range(14) if again.lines[at] != piece.lines[at]] == [place]


def test_kept_lines_stay_and_are_rhymed_with(books):
    piece = poem(books("twain"))
    again = write_again(piece, 9, keep=[0, 5, 13])
    assert_sonnet(again)
    assert [at for at in range(14) if again.lines[at] == piece.lines[at]] == [0, 5, 13]


def edited(piece, written):
    return replace(piece, lines=(Line((Excerpt(written),), typed=True), *piece.lines[1:]))


def test_a_line_that_the_user_typed_is_rhymed_with(books):
    piece = poem(books("twain"), Form.COUPLETS)
    assert verse.rhyme(*texts(reroll(edited(piece, "We ate the cake and stayed awake all NIGHT!"), 1, 2))[:2])
    assert "No rhyme is known for “orange”" in reroll(edited(piece, "I had an orange."), 1, 2).note
    with pytest.raises(UserError, match="rhymes with “month”"):
        reroll(edited(piece, "It took a month."), 1, 2)


@pytest.mark.parametrize("form", POEMS)
@pytest.mark.parametrize("phrase", ["king", "umbrella", "happy birthday", "Priyanka"])
def test_it_includes_what_it_must(books, form, phrase):
    piece = poem(books("fairy-tales"), form, required=phrase)
    assert phrase.lower() in piece.text.lower()
    assert ("syllables are guessed" in piece.note) == (not verse.is_known(phrase))
    if form is Form.SONNET and verse.is_known(phrase):
        assert_sonnet(piece)


def test_a_star_whom_the_dictionary_lacks_scans_and_survives_a_reroll(books):
    piece = poem(books("fairy-tales"), Form.COUPLETS, starring="Tomaszek", required="cake")
    assert "cake" in piece.text
    starred = [place for place, line in enumerate(texts(piece)) if "Tomaszek" in line]
    assert starred
    for place in starred:
        assert verse.is_iambic_pentameter(texts(piece)[place].replace("Tomaszek", "Jonathan"))
        assert "Tomaszek" in reroll(piece, place, 5).text


def test_a_phrase_that_is_longer_than_a_line_is_refused(books):
    with pytest.raises(UserError, match="fits no line of a haiku"):
        poem(books("memos"), Form.HAIKU, required="many happy returns of the day")


def test_banned_words_are_neither_copied_nor_used_as_links(books):
    banned = ("and", "but", "though", "king", "she")
    for seed in range(3):
        piece = poem(books("twain"), seed=seed, banned=banned)
        assert_sonnet(piece)
        assert not set(banned) & set(verse.words(piece.text))


def test_why_gives_the_odds_of_each_way_that_a_line_could_have_ended(books):
    joined = [line for line in poem(books("twain")).lines if line.joins]
    for line in joined:
        (join,) = line.joins
        (taken,) = (choice for choice in join.choices if choice.taken)
        assert line.text[:-1].endswith(taken.excerpt.text)
        assert sum(choice.probability for choice in join.choices) == pytest.approx(1)
    assert any(len(line.joins[0].choices) > 1 for line in joined)


def test_every_line_is_a_main_clause(books):
    lines = [line for seed in range(5) for line in texts(poem(books("twain"), seed=seed))]
    assert not [line for line in lines if line.startswith(("Because", "Although", "Though", "While"))]


def test_a_birthday_poem_greets_its_star_and_is_not_grim(books):
    for seed in range(6):
        lines = texts(poem(books("twain"), Form.COUPLETS, seed, required="Happy birthday", starring="Maya"))
        assert lines[0].startswith("Oh, happy birthday, ")
        assert sum("Maya" in line for line in lines) >= 2
        assert not {"dead", "die", "died", "kill", "killed", "slain"} & set(verse.words(" ".join(lines)))


def test_a_poem_with_a_star_is_not_grim_without_a_greeting_either(books):
    for seed in range(4):
        lines = texts(poem(books("jane-eyre"), Form.COUPLETS, seed, required="birthday", starring="Maya"))
        assert not {"dead", "die", "died", "wrong", "ill"} & set(verse.words(" ".join(lines)))
        assert "present Maya" not in " ".join(lines)


@pytest.mark.parametrize("form", POEMS)
def test_french_is_counted_and_rhymed_by_its_spelling_and_says_so(books, form):
    piece = poem(books("dumas"), form)
    read = [[ORTHOGRAPHIES["French"].read(word) for word in words_in(line)] for line in texts(piece)]
    sizes = {Form.HAIKU: [5, 7, 5], Form.LIMERICK: [9, 9, 6, 6, 9], Form.COUPLETS: [10] * 8}
    assert [sum(word[0] for word in line) for line in read] == sizes.get(form, [10] * 14)
    assert form is Form.HAIKU or read[0][-1][2] == read[1 + (form is Form.SONNET)][-1][2]
    assert piece.note.startswith("There is no pronouncing dictionary for French, so")
    assert not {"and", "but", "now", "perhaps"} & set(words_in(piece.text))


def test_a_french_line_is_rerolled_with_its_rhyme_and_can_hold_a_star(books):
    piece = poem(books("dumas"), Form.COUPLETS, starring="Maya")
    lines = texts(reroll(piece, 3, 5))
    assert "Maya" in piece.text
    assert lines[3] != texts(piece)[3]
    assert len({ORTHOGRAPHIES["French"].read(words_in(line)[-1])[2] for line in lines[2:4]}) == 1


def sentences(*parts):
    return "".join(map("".join, list(product(*parts))[::5]))


def test_chinese_lines_have_seven_characters_and_rhyme():
    subjects = ["老师", "小猫", "妈妈", "将军", "农夫", "孩子", "书生", "渔翁"]
    rhymes = ["山船天", "江房", "楼沟", "家花", "湖屋", "城风"]
    content = sentences(subjects, ["看着那座", "想起一个", "走过了小", "画了大大"], "".join(rhymes), "。")
    piece = poem(Corpus.of(content), Form.COUPLETS)
    lines = texts(piece)
    assert [len(line) for line in lines] == [8] * 8
    assert "".join(line[-1] for line in lines) == "，。" * 4
    assert all(
        any({a[-2], b[-2]} <= set(one) for one in rhymes)
        for a, b in zip(lines[::2], lines[1::2], strict=True)
    )
    assert "Mandarin" in piece.note


def test_japanese_gives_a_haiku_and_says_why_it_gives_no_more():
    content = sentences(
        ["ねこ", "とり", "こども", "わたし", "さかな"], "がはも", ["なく", "ねる", "あるく", "ねむれる"], "。"
    )
    offered = offers(Corpus.of(content))
    assert offered[Form.SONNET].endswith("Try a haiku.")
    piece = poem(Corpus.of(content), Form.HAIKU)
    assert [len(line) - 1 for line in texts(piece)] == [5, 7, 5]
    assert "kanji" in piece.note


def test_a_script_without_vowels_is_told_why_and_another_language_is_left_out_of_a_mix(books):
    offered = offers(Corpus.of("ذهب الولد الى المدرسة. ذهبت البنت الى السوق. " * 20))
    assert all("syllables can be counted" in offered[form] for form in POEMS)
    assert "is left out" in poem(books("dumas", "memos"), Form.HAIKU).note


def test_a_small_text_is_offered_what_it_can_give(books):
    corpus = Corpus.of(books("fairy-tales").texts[0].content[:1500])
    offered = offers(corpus)
    assert offered[Form.SONNET].endswith("too few rhymes for a sonnet. Add more text, or try a haiku.")
    assert not offered[Form.HAIKU]
    assert len(poem(corpus, Form.HAIKU).lines) == 3


@pytest.mark.parametrize("content", ["a", "Go home.", "It is. It was.", "ACGT" * 50, "我们去吃饭。" * 9])
def test_a_text_without_verse_in_it_is_refused_in_words(content):
    for form in POEMS:
        with pytest.raises(UserError, match="Passage"):
            poem(Corpus.of(content), form)
