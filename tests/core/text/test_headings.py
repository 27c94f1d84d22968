import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from markov_gui.core.text.headings import find_headings

BODY = "The ferry left at dawn, and nobody on the quay had thought to wave. " * 30
WRAPPED = textwrap.fill(BODY, 70)


def found(content):
    return [heading.text for heading in find_headings(content)]


def book(headings, body=BODY, gap="\n\n"):
    return "".join(f"{heading}{gap}{body}{gap}" for heading in headings)


SERIES = [
    ["Chapter 1", "Chapter 2", "Chapter 3"],
    ["CHAPTER I. The Quay.", "CHAPTER II. Fog—and After", "Epilogue"],
    ["Chapter One: Leaving", "Chapter Twenty-Two", "CHAPTER THE LAST"],
    ["PART I", "Chapter 1", "Chapter 2", "PART II", "Chapter 1"],
    ["Erstes Kapitel", "Zweites Kapitel", "3. Kapitel"],
    ["CHAPITRE PREMIER", "Chapitre II", "Capítulo tercero. De la niebla"],
    ["Глава 1", "Глава вторая"],
    ["第一回 渡船", "第二回 大霧", "第一○回 歸來"],
    ["STAVE I", "STAVE II"],
    ["I.", "II.", "III."],
    ["1", "2", "3"],
    ["I. A SCANDAL ON THE QUAY", "II. THE FOG"],
]


@pytest.mark.parametrize("headings", SERIES)
@pytest.mark.parametrize("body", [BODY, WRAPPED])
def test_each_kind_of_heading_is_found_as_it_is_written(headings, body):
    assert found(book(headings, body)) == headings


@pytest.mark.parametrize("headings", SERIES[:9])
def test_labels_are_found_where_no_blank_lines_part_the_paragraphs(headings):
    assert found(book(headings, gap="\n")) == headings


@pytest.mark.parametrize("headings", SERIES)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("preface", ["", BODY + "\n\n"])
def test_a_table_of_contents_is_not_taken_for_the_chapters(headings, gap, preface):
    opening = f"Contents\n\n{gap.join(headings)}\n\n{preface}"
    located = find_headings(opening + book(headings))
    assert [heading.text for heading in located] == headings
    assert located[0].start == len(opening)


def test_a_table_of_contents_may_have_summaries_or_come_last():
    headings = SERIES[0]
    summaries = book(headings, "In which the ferry leaves, and a hat is lost overboard.")
    assert find_headings(summaries + book(headings))[0].start == len(summaries)
    assert found(book(headings) + "\n".join(f"{heading} .... 17" for heading in headings)) == headings


def test_a_wrapped_heading_is_one_heading():
    heading = "CHAPTER 7. In Which the Ferry Leaves at Dawn, and Nobody on the Quay Has Thought to Wave."
    assert found(book([textwrap.fill(heading, 70)], WRAPPED)) == [heading]


def test_titles_in_capitals_or_markdown_serve_where_there_are_no_chapters():
    assert found(book(["THE QUAY", "THE FOG", "THE HAT"])) == ["THE QUAY", "THE FOG", "THE HAT"]
    assert found(book(["# Leaving", "## The fog"], "Short.")) == ["Leaving", "The fog"]
    assert found(book(["Chapter 1", "NO SMOKING", "KEEP OUT", "BY ORDER", "Chapter 2"])) == [
        "Chapter 1",
        "Chapter 2",
    ]


@pytest.mark.parametrize(
    "paragraph",
    [
        "Chapter 3 explains why the ferry left.",
        "Part of it was true. Book two seats.",
        "The reasons for all this are given at length in\nChapter 3.",
        "1. Buy eggs\n\n2. Break them\n\n3. Stir",
        textwrap.fill(f"BOOK I. (Large), CHAPTER II. (Ferries).—{BODY}", 70),
        "第三回合他又輸了。",
        "I\n\n" + BODY,
    ],
)
def test_what_only_looks_like_a_heading(paragraph):
    assert found(f"{BODY}\n\n{paragraph}\n\n{BODY}") == []


@given(
    st.lists(
        st.sampled_from(
            ["Chapter 1", "I", "II.", "# ", "#", "ACT", "第1回", "\n", "\n\n", " ", "x", "*", "PART I"]
        )
    )
)
def test_headings_are_in_order_and_on_one_line(parts):
    content = "".join(parts)
    headings = find_headings(content)
    assert [heading.start for heading in headings] == sorted({heading.start for heading in headings})
    assert all(
        heading.label in content[heading.start : heading.end] and "\n" not in heading.text
        for heading in headings
    )


def test_a_word_that_only_begins_like_a_roman_numeral_is_no_number():
    assert found(book(["Book Club", "Lesson Learned", "Letter Carriers Strike", "Part Light"])) == []
