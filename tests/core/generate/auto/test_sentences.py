from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from markov_gui.core.generate.auto.rendering import Half, spaced
from markov_gui.core.generate.auto.source import source_of
from markov_gui.core.generate.excerpts import Excerpt
from markov_gui.core.progress import Cancelled
from markov_gui.core.text.corpus import Text


def cut(content):
    source = source_of(Text("", content))
    bounds = source.sentences.bounds.tolist()
    halves = (Half(source, 0, first, end - 1) for first, end in pairwise(bounds))
    return [(half.whole().text.strip(), half.speech) for half in halves]


@pytest.mark.parametrize("marks", ["“”", '""', "‘’", "''", "«»"])
def test_speech_is_told_from_narration(marks):
    content = "The boys’ kite fell. <We must fetch it,> said Mr. Lund. <It isn’t far!> He ran down the hill."
    assert cut(content.replace("<", marks[0]).replace(">", marks[1])) == [
        ("The boys’ kite fell.", False),
        ("We must fetch it.", True),
        ("It isn’t far!", True),
        ("He ran down the hill.", False),
    ]


def test_the_words_that_say_who_spoke_are_no_sentence():
    content = "“It is late,” I observed, looking up. “We must go,” Anna said at last. The lamp went out."
    assert [text for text, speech in cut(content) if not speech] == ["The lamp went out."]


def test_headings_asides_and_lead_ins_are_left_out():
    content = "CHAPTER ONE.\n\nA Cold Start\n\nThe cat (grey) sat _very_ still. She said:\n\nIt is late."
    assert [text for text, _ in cut(content)] == ["The cat sat very still.", "It is late."]


def test_a_play_loses_its_speakers_and_directions():
    scene = "ANNA.\nThe boat is late.\n\nEnter a sailor with a rope.\n\n"
    scene += "BORIS.\nIt will come. [Sits.] We can wait.\n\n"
    assert set(cut(scene * 6)) == {
        ("The boat is late.", True),
        ("It will come.", True),
        ("We can wait.", True),
    }


def test_lines_without_stops_are_sentences():
    lines = [f"we could meet at {hour} if you like" for hour in range(30)]
    assert [text for text, _ in cut("\n".join(lines))] == lines


def test_a_hyphen_at_the_end_of_a_line_gets_no_space():
    assert cut("He was in an ill-\ntempered mood.") == [("He was in an ill-tempered mood.", False)]


@pytest.mark.parametrize(
    ("before", "end", "whole"),
    [
        ("but", "I ran", "but I ran"),
        ("so--", " I ran", "so--I ran"),
        ("so —", "I ran", "so — I ran"),
        ("他", "来", "他来"),
    ],
)
def test_an_end_is_spaced_to_suit_its_new_start(before, end, whole):
    assert before + spaced(before, Excerpt(end)).text == whole


def test_a_job_that_waits_for_another_to_learn_the_text_can_be_cancelled():
    text, outcomes = Text("", "The cat sat down. The dog ran off."), []

    def cancel(share):
        raise Cancelled

    def meanwhile(share):
        if not outcomes:
            outcomes.append(other.submit(source_of, text, 0, cancel).exception(timeout=20))

    with ThreadPoolExecutor(1) as other:
        source_of(text, 0, meanwhile)
    assert isinstance(outcomes[0], Cancelled)
