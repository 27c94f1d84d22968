import re
from itertools import pairwise
from statistics import mean

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from markov_gui.core.errors import UserError
from markov_gui.core.generate.forms import Form, FormRequest, Piece, answer, reroll, write_form
from markov_gui.core.generate.forms.chat.cast import Parlance
from markov_gui.core.generate.forms.chat.cue import Cue
from markov_gui.core.generate.forms.chat.nouns import Field, field_of
from markov_gui.core.generate.forms.chat.utterances import telling
from markov_gui.core.generate.freshness import plain_words
from markov_gui.core.generate.passage import Request
from markov_gui.core.text.corpus import Corpus
from markov_gui.core.text.turns import chat_text, spoken_by, turns_of

LOG = """Ines: i left my umbrella on the bus 🌧️
Mr Holt: I have put the ladder in the garage.
Ines: can u bring the speaker to the party 🎉
Mr Holt: Yes, I shall bring the tea to the meeting.
Ines: i think the kettle is broken again 🌧️
Mr Holt: I believe that the garage is locked at night.
Ines: my sister wants to come to the beach
Mr Holt: The kettle was mended on Monday.
Ines: we should get a taxi to the station 🎉
Mr Holt: You ought to take the key to the office.
Ines: lol
Ines: i found my phone in the fridge
Mr Holt: I have left a note on the door.
Ines: i need a new bike for the summer 🎉
Mr Holt: We shall need a plumber for the sink."""
SAID = [tuple(line.split(": ")) for line in LOG.split("\n")]
CHAT = chat_text("Flat", SAID)
PIECES = re.findall(r"\S+", "who what how why is do not let's you I my the a kettle or , ? . Mr. Ines 🎉 没")


def chat(*texts, seed=1, count=8, **options):
    return write_form(
        FormRequest(Request(Corpus(texts), seed, **{"auto": True, **options}), Form.CHAT, count)
    )


def words(text):
    return set(re.findall(r"\w+", text.lower()))


def reply(message, seed, text=CHAT):
    empty = Piece(FormRequest(Request(Corpus((text,)), 1, auto=True), Form.CHAT), ())
    return answer(empty, message, seed).lines[1]


@pytest.mark.parametrize("seed", range(5))
def test_with_few_messages_each_keeps_their_own_ways_and_replays_none(seed):
    piece = chat(CHAT, seed=seed)
    assert not piece.scene
    assert len({line.text for line in piece.lines}) == 8
    assert {line.speaker for line in piece.lines} == {"Ines", "Mr Holt"}
    for line in piece.lines:
        assert (line.speaker, line.text) not in SAID or line.text == "lol"
        pattern = r"[a-z ,?🌧️🎉]+" if line.speaker == "Ines" else r"[A-Z][A-Za-z ,.?]+[.?]"
        assert re.fullmatch(pattern, line.text)


def test_a_speaker_borrows_a_telling_word_only_from_the_line_before():
    for seed in range(5):
        for before, line in pairwise(chat(CHAT, seed=seed).lines):
            own = words(" ".join(text for who, text in SAID if who == line.speaker))
            strange = words(line.text) - own - words(before.text) - {"ines", "holt", "cannot"}
            assert max(telling(list(strange)), default=0) < 0.5


def test_excerpts_stand_in_the_chat_itself():
    piece = chat(CHAT)
    for excerpt in (excerpt for line in piece.lines for excerpt in line.excerpts if excerpt.voice == 0):
        assert words(CHAT.content[slice(*excerpt.span)]) == words(excerpt.text)


@pytest.mark.parametrize(
    ("message", "heard"), [("is the kettle ok?", "kettle"), ("I got a trombone", "trombone")]
)
def test_the_user_is_answered_on_their_matter(message, heard):
    empty = Piece(FormRequest(Request(Corpus((CHAT,)), 1, auto=True), Form.CHAT), ())
    pieces = [answer(empty, message, seed) for seed in range(5)]
    assert all(piece.lines[0].typed and piece.lines[0].text == message for piece in pieces)
    assert sum(heard in piece.lines[1].text for piece in pieces) >= 4


def test_whoever_is_spoken_to_answers_and_earlier_lines_stay():
    piece = chat(CHAT, count=3)
    for seed in range(4):
        longer = answer(piece, "ines where is the key", seed)
        assert (longer.lines[:3], longer.lines[4].speaker) == (piece.lines, "Ines")
    with pytest.raises(UserError, match="Type a message"):
        answer(piece, " ", 1)


@pytest.mark.parametrize(
    ("message", "pattern"),
    [
        ("Hi!", "hi|hello"),
        ("thank u so much", "(you are welcome|u are welcome|that is all right)"),
        ("I got the job!", "well done"),
        ("my bike broke down", "oh no"),
        ("mr holt, have you a ladder?", "yes|no|i have"),
        ("where are you", "(i am )?(in|on|at) the"),
        ("holt when do we leave?", "(we leave )?on monday"),
        ("tea or coffee?", "tea|coffee"),
        ("why?", "because"),
        ("wait, my ladder?", "yes"),
        ("what kind of boat", "a new one"),
        ("who are you, ines?", "i am ines"),
    ],
)
def test_a_first_part_gets_its_second(message, pattern):
    assert (
        sum(bool(re.match(rf"({pattern})\b", reply(message, seed).text.lower())) for seed in range(10)) >= 8
    )


def test_a_line_is_answered_as_a_like_one_really_was_in_any_language():
    said = [("Ute", "alles klar bei dir"), ("Jo", "läuft bestens"), ("Ute", "wir sind im Garten")]
    said += [
        ("Jo", "ich bin noch nicht da"),
        ("Ute", "das ist nicht so schlimm"),
        ("Jo", "ich habe es nicht"),
    ]
    replies = [reply("Jo, alles klar bei dir", seed, chat_text("", said * 3)).text for seed in range(6)]
    assert sum(one.startswith("läuft bestens") for one in replies) >= 4
    assert not words(" ".join(replies)) & {"why", "what", "yes", "the", "i"}


def test_speeches_are_as_long_as_the_speakers_own(books):
    text = books("hamlet").texts[0]
    real = [len(text.content[t.start : t.end].split()) for t in turns_of(text) if t.speaker == "Hamlet"]
    lines = [line for seed in range(6) for line in chat(text, seed=seed, count=12).lines]
    assert mean(len(line.text.split()) for line in lines if line.speaker == "Hamlet") > 0.7 * mean(real)


def test_a_speech_joins_near_clauses_and_quotes_no_sentence_whole(books):
    text = books("hamlet").texts[0]
    real = {tuple(plain_words(one)) for one in re.split(r"[.!?]", text.content)}
    lines = [line for seed in range(4) for line in chat(text, seed=seed, count=12).lines]
    pairs = [
        (one, other)
        for line in lines
        for n, (one, other) in enumerate(pairwise(line.excerpts), 1)
        if one.text.endswith(";") and n not in {join.excerpt for join in line.joins}
    ]
    assert len(pairs) > 20
    for one, other in pairs:
        assert 0 < abs(one.span[0] - other.span[0]) <= 3000
        assert tuple(plain_words(f"{one.text} {other.text}")) not in real


def test_a_conversation_seldom_stays_on_one_word(books):
    pieces = [chat(*books("group-chat").texts, seed=seed, count=12).lines for seed in range(10)]
    runs = [lines[n : n + 4] for lines in pieces for n in range(9)]
    shared = [list(set.intersection(*(words(line.text) for line in run))) for run in runs]
    assert mean(max(telling(some), default=0) > 0.5 for some in shared) < 0.02


def test_another_line_is_the_same_speakers():
    piece = chat(CHAT)
    assert all(reroll(piece, n, 9).lines[n].speaker == piece.lines[n].speaker for n in range(8))


def test_one_friend_alone():
    assert {line.speaker for line in chat(spoken_by(CHAT, ["Ines"]), count=4).lines} == {"Ines"}


def test_a_play_gives_a_scene_for_a_few(books):
    piece = chat(*books("hamlet").texts, count=12)
    speakers = [line.speaker for line in piece.lines]
    assert piece.scene
    assert not re.search("horatio|barnardo", chat(*books("hamlet").texts, count=12, seed=0).text)
    assert 2 <= len(set(speakers)) <= 4
    assert all(one != other for one, other in pairwise(speakers))
    assert piece.text.startswith(f"{speakers[0].upper()}.\n{piece.lines[0].text}\n\n")


def test_a_pasted_log_is_a_chat_and_not_a_scene():
    assert chat(*Corpus.of(LOG).texts).text.startswith(("Ines: ", "Mr Holt: "))


def test_no_speaker_goes_by_a_number_or_a_banned_name():
    text = chat_text("", [("+44 7700 900123" if who == "Ines" else who, said) for who, said in SAID])
    speakers = {line.speaker for line in chat(text, banned=("holt",)).lines}
    assert len(speakers) == 2
    assert all(re.fullmatch(r"Speaker \d", speaker) for speaker in speakers)


def test_the_plain_chain_can_speak_too(books):
    assert len(chat(*books("group-chat").texts, auto=False, by_words=True, order=1).lines) == 8


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("wait where are you", "where"),
        ("can u come", "whether"),
        ("you came?", "whether"),
        ("no reason, how do you cook rice", "how"),
        ("what a day", ""),
        ("is fine", ""),
        ("so was i", ""),
    ],
)
def test_questions_need_no_mark(text, kind):
    assert Cue.of([text], Parlance()).question == kind


@pytest.mark.parametrize(
    ("text", "stated", "inverted"),
    [
        ("omg i bought a dog", "you bought a dog", "did you buy a dog"),
        ("Did you see my keys?", "i saw your keys", "did i see your keys"),
        ("ok but ur dog likes me", "my dog likes you", "does my dog like you"),
        ("Thou hast lost thy wits.", "i have lost my wits", "have i lost my wits"),
        ("I think you're late", "i am late", "am i late"),
        ("Feed the cat.", "i will feed the cat", "will i feed the cat"),
    ],
)
def test_a_clause_is_turned_round(text, stated, inverted):
    clause = Cue.of([text], Parlance()).clause.turned(())
    assert (clause.stated(), clause.inverted()) == (stated, inverted)


@pytest.mark.parametrize(
    ("text", "denied"),
    [
        ("we need something", "we do not need anything"),
        ("Go not to Wittenberg.", "i will not go to Wittenberg"),
    ],
)
def test_a_clause_is_denied(text, denied):
    assert Cue.of([text], Parlance()).clause.turned(()).stated(negative=True) == denied


@pytest.mark.parametrize("text", ["I have no daughters.", "they can eat what", "I lov’d Ophelia."])
def test_a_clause_that_would_go_wrong_is_not_said_again(text):
    clause = Cue.of([text], Parlance()).clause
    assert not (clause and clause.is_whole)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), min_size=1, max_size=7).map(" ".join))
def test_any_message_is_answered(message):
    assume(message.split())
    assert reply(message, 1).text.strip()


def test_a_noun_takes_the_place_only_of_one_from_its_field():
    replies = [reply("the laptop", seed).text for seed in range(12)]
    assert "i found my laptop in the fridge" in [one.rstrip(" 🎉🌧️") for one in replies]
    assert not [one for one in replies if re.search("(to|on|in|for) the laptop", one)]


@pytest.mark.parametrize(
    ("noun", "field"), [("Puppies", Field.PET), ("night buses", Field.TRANSPORT), ("justice", None)]
)
def test_a_plural_or_a_compound_has_its_nouns_field(noun, field):
    assert field_of(noun) is field
