"""Contact details and banned words, in every writer."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from markov_gui.core.errors import UserError
from markov_gui.core.generate.forms import Form, FormRequest, write_form
from markov_gui.core.generate.passage import Request
from markov_gui.core.generate.preparation import prepared, without_contacts
from markov_gui.core.generate.screen import screen_of
from markov_gui.core.generate.writer import regrow, rewrite, write
from markov_gui.core.text.contacts import has_contact
from markov_gui.core.text.corpus import Corpus, Text
from markov_gui.core.text.turns import chat_text, turns_of

WRITERS = [{"auto": True}, {}, {"order": 2}, {"by_words": True, "order": 1}]
CONTACT = re.compile(r"@\w|https?:|www\.|\.example|\d{3} ?\d{4}")


def posts():
    rng = random.Random(0)
    who, did = ["my aunt", "the baker", "our dog", "a stranger"], ["found", "lost", "painted", "sold"]
    what, when = ["the boat", "a red kite", "my hat", "the gate"], ["today", "last night", "at noon"]
    for n in range(300):
        post = " ".join(map(rng.choice, (who, did, what, when))).capitalize() + "."
        extras = [f"@pal{n} {post}", f"{post} https://x.example/{n}", f"{post} Ring 07700 900{n:03}."]
        yield rng.choice([*extras, f"{post} Write to pal{n}@mail.example soon.", post])


@pytest.fixture(scope="module")
def corpus():
    return Corpus.of("\n".join(posts()))


@pytest.mark.parametrize("writer", WRITERS)
def test_a_passage_has_no_contact(corpus, writer):
    for seed in range(5):
        passage = write(Request(corpus, seed, **writer))
        assert not CONTACT.search(passage.text + regrow(passage, 5, seed + 1).text)
        assert not CONTACT.search(rewrite(passage.request, passage.text, [(0, 30)])[0].text)


@pytest.mark.parametrize("form", [Form.LINES, Form.CHAT])
def test_nor_has_a_form(corpus, form):
    assert not CONTACT.search(write_form(FormRequest(Request(corpus, 1, auto=True), form)).text)


def test_the_textbook_is_left_alone(corpus):
    assert CONTACT.search(write(Request(corpus, 1, textbook=True, length=2000)).text)


@pytest.mark.parametrize("order", [0, 1, 2])
def test_the_chain_cannot_assemble_one(order):
    corpus = Corpus.of("we met @ 5 or at 123 or 456 or 789, at 3415 or 9217. a.c com.a b@ c.co1 " * 20)
    assert not any(has_contact(write(Request(corpus, seed, order=order)).text) for seed in range(20))


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("@ana @bo see you there", "see you there"),
        ("thanks @ana for the lift", "thanks for the lift"),
        ("lovely day out https://x.example/a", "lovely day out"),
        ("It works. Ring me on 020 7946 0018 tonight. Bye.", "It works. Bye."),
        ("It works. Ring Dr. Ray on 020 7946 018. Bye.", "It works. Bye."),
        ("ठीक है। मुझे 020 7946 0018 पर बुलाओ। फिर मिलेंगे।", "ठीक है। फिर मिलेंगे।"),
        ("Good news! Read it at www.x.example", "Good news!"),
    ],
)
def test_what_is_left_still_reads(line, left):
    assert without_contacts(Text("", f"one\n{line}\ntwo\n")).content == f"one\n{left}\ntwo\n"


@given(st.lists(st.lists(st.sampled_from(["hi", "so", "@al", "www.x.example", "."]), min_size=1), max_size=6))
def test_each_message_keeps_its_speaker(messages):
    said = [(f"P{n}", " ".join([f"m{n} ."] * (n % 2) + words)) for n, words in enumerate(messages)]
    text = without_contacts(chat_text("", [*said, ("Last", "bye")]))
    assert not has_contact(text.content)
    for turn, (speaker, message) in zip(turns_of(text), [*said, ("Last", "bye")], strict=True):
        assert turn.speaker == speaker
        assert set(text.content[turn.start : turn.end].split()) <= set(message.split())


def test_a_text_of_nothing_else_is_refused():
    with pytest.raises(UserError, match="only links"):
        write(Request(Corpus.of("https://x.example/a\nhttps://x.example/b\n"), 1))


def test_digits_without_end_are_no_phone_number():
    digits = "".join(random.Random(0).choices("0123456789", k=3000))
    assert write(Request(Corpus.of(digits), 1, auto=True)).text.isdigit()


def test_the_users_own_words_may_hold_a_link(corpus):
    for writer in WRITERS:
        assert write(Request(corpus, 1, start="See www.x.example now", **writer)).text.startswith("See www.x")


@pytest.mark.parametrize("writer", WRITERS)
def test_banned_words_are_never_written(books, writer):
    for seed in range(4):
        text = write(Request(books("jane-eyre"), seed, banned=("SHE", "rochester", "of the"), **writer)).text
        assert len(text) > 400
        assert not re.search(r"(?i)\b(she|rochester|of\s+the)\b", text)


def test_a_ban_is_of_whole_words_however_they_are_spelt():
    screen = screen_of(Request(Corpus.of("a"), 1, banned=("cat", "don't", "café"), start="My dog is"))
    assert screen.allows("a catalogue of cats")
    for written in ("the Cat’s bowl", "I don’t", "CAFE\u0301", "c\u00adat", "cat"):
        assert not screen.allows(written)


def test_a_word_that_cannot_be_avoided_is_left_out():
    assert "spam" not in write(Request(Corpus.of("spam " * 200), 1, banned=("spam",))).text


def test_a_word_cannot_be_both_wanted_and_banned(corpus):
    with pytest.raises(UserError, match="both wanted and banned"):
        prepared(Request(corpus, 1, required="boat", banned=("Boat",)))


def test_auto_avoids_the_coarse_words_of_bundled_books_alone(books):
    bundled, line = books("hamlet", "memos"), "By Cock, a whoreson memo."
    assert not screen_of(Request(bundled, 0, auto=True)).allows(line)
    assert screen_of(Request(bundled, 0, auto=True, required="whoreson cock")).allows(line)
    assert screen_of(Request(Corpus((*bundled.texts, Text("Mine", line))), 0, auto=True)).allows(line)
    assert screen_of(Request(bundled, 0)).allows(line)
