import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markov_gui.core.library.samples import sample
from markov_gui.core.progress import Cancelled, unwatched
from markov_gui.core.repair.holes import MARKS
from markov_gui.core.repair.mending import Request, looks_damaged, mend, mending
from markov_gui.core.repair.record import bracketed
from markov_gui.core.repair.unmarked.edits import applied, edits_between
from markov_gui.core.text.corpus import Corpus

TINY = Corpus.of("a")
PAGE = (
    "The farmer came home from the market in the middle of the morning, and told his family that the mill "
    "would be sold before the summer. Nobody made any answer, for they had all been expecting the news for "
    "some months, and the children were sent out to look after the lambs in the lower meadow."
)


def mended(corpus, text, **options):
    return mend(corpus, Request(text, unmarked=True, **options))


@given(st.text("abm rn", max_size=12), st.text("abm rn", max_size=12))
def test_the_edits_between_two_texts_turn_one_into_the_other(meant, written):
    edits = edits_between(meant, written)
    assert applied(written, 0, len(written), edits) == meant
    assert all(len(edit.meant) <= 2 >= len(edit.written) for edit in edits)


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text,
        lambda text: text.replace("m", "rn").replace("l", "1"),
        lambda text: text.replace("e", "3"),
        lambda text: text.replace("h", "#"),
        lambda text: (
            text.replace("from the", "fromthe").replace("family", "fam ily").replace("been", "be.en")
        ),
        lambda text: (
            text.replace("market", "markt").replace("children", "childdren").replace("before", "bcfore")
        ),
        lambda text: text.replace(" ", ""),
    ],
)
def test_it_finds_the_damage_without_being_told(novel, damage):
    assert mended(novel, damage(PAGE)).text == PAGE


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_a_telegram_gets_its_spaces_and_keeps_its_case(novel, case):
    words = case("I shall be in London on Monday please meet me at the station")
    assert mended(novel, words.replace(" ", "")).text == words


def test_layout_numbers_links_and_the_messages_own_marks_stay(novel):
    text = "“Tbe bouse was built in 1864,” he said;\r\n\tit stands near tbe vil-\nlage  church. "
    text += "See www.exarnple.org\n"
    assert mended(novel, text).text == text.replace("Tbe b", "The h").replace("tbe", "the")


@pytest.mark.parametrize("name", ["midsummer", "bible", "group-chat"])
def test_the_ways_of_verse_old_prose_and_chat_are_not_taken_for_damage(novel, name):
    text = sample(name).read().content[6000:9000].partition("\n")[2].rpartition("\n")[0]
    assert mended(novel, text).text == text


def test_emphasis_rules_and_prices_are_not_specks(novel):
    text = "He was (_very_) sure of *that*, and _the whole house_ knew it. ====== Room #3 cost $5 a night. 🎉"
    assert mended(novel, text).text == text


def test_a_stray_double_quotation_mark_is_mended_on_a_damaged_page_only(novel):
    text = """'Come into the house,' she said. "It is going to rain.'"""
    assert mended(novel, text).text == text
    assert mended(novel, text.replace("the", "tbe")).text == text.replace('"', "'")


def test_a_message_with_no_single_quotation_mark_keeps_its_double_one():
    text = 'None of you has the stomach for the fight." Thus did the old man rebuke them.'
    assert mended(Corpus((sample("hamlet").read(),)), text.replace("the ", "tbe ")).text == text


def test_a_quotation_within_a_quotation_keeps_its_double_marks(novel):
    text = (
        """'Come in,' she said. 'He told me, "I am not going out," and sat down by the fire in the hall.'"""
    )
    assert mended(novel, text.replace("the", "tbe")).text == text


def test_quotation_marks_are_made_to_pair(novel):
    text = '"Where is the key?" asked the farmer. "It is on the table," said his wife. "I left it there."'
    scan = text.replace("the ", "tbe ").replace('key?"', "key?").replace("said", "'said")
    assert mended(novel, scan).text == text


def test_a_word_with_several_errors_is_found_in_the_word_list(novel):
    text = PAGE + " It was a magnificent opportunity."
    assert mended(novel, text.replace("the m", "tbe m").replace("magnificent", "mapnthcent")).text == text


def test_rare_words_and_latin_names_are_not_damage(novel):
    text = (
        "The Dartford Warbler (Sylvia undata, Bodd.) keeps to the furze of Hants and Dorset; its upper "
        "parts are slaty-brown, the lores and ear-coverts greyer, and the irides orange-red. Mr. J. H. "
        "Gurney (Zool., 1884, p. 31) "
        "found it feeding on Geometridae and small Coleoptera, with seeds of Ulex nanus. "
    )
    assert mended(novel, PAGE + " " + text).text == PAGE + " " + text


def test_another_language_has_words_that_its_ticked_text_lacks():
    french = Corpus.of(sample("dumas").read().content[:40_000])
    text = "Le gouvernement décida que la bibliothèque de la ville serait fermée pendant toute la semaine."
    assert "bibliothèque" not in french.texts[0].content
    assert mended(french, text.replace("bibliothèque", "bibliotbèque").replace("toute", "toutc")).text == text


def test_each_change_has_a_table_with_as_written_in_it(novel):
    restoration = mended(novel, "They walked slowly tlirough the garden towards tbe house.")
    assert bracketed(restoration) == "They walked slowly t[h]rough the garden towards t[h]e house."
    for gap, written in enumerate(["tlirough", "tbe"]):
        (table,) = restoration.explain(gap, unwatched)
        assert table.written == written in [row.text for row in table.hypotheses[1:]]
        assert table.hypotheses[0].text == restoration.fillings[gap]
        assert table.hypotheses[0].share == pytest.approx(restoration.confidences[gap], abs=1e-3)
        assert sum(row.share for row in table.hypotheses) + table.otherwise == pytest.approx(1)


def test_marks_holes_and_choices_go_together(novel):
    text = "They wa~ked [...] the garden towards tbe house, and opened tbe door."
    first = mended(novel, text, holes=MARKS)
    assert re.fullmatch(r"They walked \w+ the garden towards the house, and opened the door\.", first.text)
    second = mended(novel, text, holes=MARKS, choices={first.message.spans[2]: "tbe"})
    assert (second.text, second.message.fixed) == (first.text.replace("the house", "tbe house"), {2: "tbe"})


def test_a_language_that_no_model_knows_is_left_alone(novel):
    text = "Wir haben den ganzen Tag auf dich gewartet, aber du bist nicht gekommen, und das war sehr schade."
    assert mended(novel, text).text == text


def test_it_is_offered_only_for_what_looks_damaged(novel):
    texts = PAGE, PAGE.replace("m", "rn"), PAGE.replace(" ", "")
    assert [looks_damaged(novel, mend(novel, Request(text))) for text in texts] == [False, True, True]


def test_a_long_message_comes_a_page_at_a_time_and_goes_on_after_it_is_cancelled(novel):
    request = Request("\n".join([PAGE.replace("the m", "tbe m")] * 16), unmarked=True)

    def stop_late(share):
        if share > 0.8:
            raise Cancelled

    parts = mending(novel, request, stop_late)
    first = next(parts)
    with pytest.raises(Cancelled):
        next(parts)
    (last,) = mending(novel, request)
    assert 0 < first.ready < len(last.fillings)
    assert (last.ready, last.text) == (None, "\n".join([PAGE] * 16))


@settings(max_examples=40, deadline=None)
@given(
    st.lists(
        st.sampled_from([*"aeI1 .'-\n\r~?_…好İß😀\0\u0301\u00ad", "tbe ", "[...]", "ROOM", "rn"]), max_size=25
    )
)
def test_any_message_keeps_its_lines_and_all_that_is_not_reported(novel, pieces):
    text = "".join(pieces)
    for corpus in (novel, TINY):
        restoration = mended(corpus, text, holes=MARKS)
        message = restoration.message
        assert restoration.text.count("\n") == text.count("\n")
        assert message.filled([message.written(gap) for gap in range(len(message.gaps))]) == text
        assert all(0 <= sure <= 1 for sure in restoration.confidences)
