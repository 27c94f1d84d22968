"""Hits against a naive scan, which is written here without the index and without NumPy."""

import re
import threading
import unicodedata
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markov_gui.core import limits
from markov_gui.core.concordance import hits as hits_module
from markov_gui.core.concordance import scanning, word_indices
from markov_gui.core.concordance.matching import Matching
from markov_gui.core.concordance.query import Query, without_wildcards
from markov_gui.core.concordance.search import find
from markov_gui.core.errors import UserError
from markov_gui.core.progress import Cancelled
from markov_gui.core.text import numbering, tokens
from markov_gui.core.text.corpus import Corpus

WORDS = [
    "a", "A", "b", "ab", "s", "king", "King", "ki\u00adng", "café", "cafe\u0301", "CAFÉ", "Straße", "STRASSE",
    "İz", "iz", "kingdomcome", "kingdomcomes", "7", "孫", "悟", "空", "𠀀", "は\u3099", "ば",
]  # fmt: skip
GAPS = [
    " ",
    " ",
    " ",
    "",
    "\n",
    "\r\n",
    ", ",
    "'",
    "’",
    "ʼ",
    "-",
    ".",
    "\t",
    "\u00a0",
    "😀",
    "\0",
    " \u0301",
    "。",
]
texts = st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(GAPS)), min_size=1, max_size=60).map(
    lambda pairs: "".join(word + gap for word, gap in pairs)
)
MARKS = "\u00ad\u0301\u3099"
UNSPACED = "孫悟空𠀀はば"
WORD = re.compile(rf"[{UNSPACED}][{MARKS}]*|(?:[^\W_ʼ{UNSPACED}][{MARKS}]*)+")


@pytest.fixture(autouse=True, scope="module")
def tiny_pieces():
    """Every boundary between pieces, and every collision in the cache, happens within a short text."""
    with (
        patch.object(word_indices, "_BLOCK", 64),
        patch.object(tokens, "_BLOCK", 64),
        patch.object(numbering, "_BLOCK", 7),
        patch.object(numbering, "_SLOT_BITS", 2),
        patch.object(scanning, "_SCAN", 5),
        patch.object(scanning, "_FEW_FORMS", 2),
        patch.object(hits_module, "_BATCH", 3),
    ):
        yield


def key(word, matching):
    word = unicodedata.normalize("NFC", word.replace("\u00ad", ""))
    return word if matching is Matching.CASED else word.replace("İ", "i").casefold()


def scanned(text, tests, pattern=WORD):
    """The span of each run of words that pass the tests in turn."""
    words = list(pattern.finditer(text))
    runs = (words[n : n + len(tests)] for n in range(len(words) - len(tests) + 1))
    passing = (run for run in runs if all(test(word[0]) for test, word in zip(tests, run, strict=True)))
    return [(run[0].start(), run[-1].end()) for run in passing]


def spans(text, query, matching=Matching.LOOSE, regex=False):
    return [(hit.start, hit.end) for hit in find(Corpus.of(text), Query(query, matching, regex))]


def matches(text, *query, **options):
    return [text[start:end] for start, end in spans(text, *query, **options)]


@settings(max_examples=300)
@given(texts, st.data(), st.sampled_from([Matching.LOOSE, Matching.CASED]))
def test_words_and_phrases_equal_a_naive_scan(text, data, matching):
    present = WORD.findall(text)
    first = data.draw(st.integers(0, len(present) - 1))
    words = data.draw(
        st.sampled_from([present[first : first + size] for size in (1, 2, 3)] + [[w] for w in WORDS])
    )
    tests = [lambda found, word=word: key(found, matching) == key(word, matching) for word in words]
    assert spans(text, " ".join(words), matching) == scanned(text, tests)


@settings(max_examples=150)
@given(texts, st.lists(st.text("**??abkings", min_size=1, max_size=3), min_size=1, max_size=2))
def test_wildcards_equal_a_naive_scan(text, patterns):
    def passes(pattern):
        matcher = re.compile(pattern.replace("?", ".").replace("*", ".*")).fullmatch
        return lambda word: (
            matcher(key(word, Matching.LOOSE)) or matcher(key(word, Matching.CASED).replace("İ", "i").lower())
        )

    assert spans(text, " ".join(patterns)) == scanned(text, list(map(passes, patterns)))


@given(texts, st.sampled_from(["king's", "a’b", "a-b", "'s", "a,", ".", "😀", "a.b", "'"]))
def test_punctuation_is_literal(text, query):
    text = re.sub(f"[{MARKS}{UNSPACED}]", "", text) + "a'b King’s a-b a, a.b"
    pattern = re.sub("['’]", "['’ʼ]", re.escape(query))
    before = r"(?<![^\W_ʼ])" if query[0].isalpha() else ""
    after = r"(?![^\W_ʼ])" if query[-1].isalpha() else ""
    expected = [match.span(1) for match in re.finditer(f"(?i){before}(?=({pattern}){after})", text)]
    assert spans(text, query) == expected


@given(
    st.text("孫悟空，\n", min_size=1, max_size=150),
    st.text("孫悟空?", min_size=1, max_size=3),
    st.text("孫悟", max_size=2),
)
def test_unspaced_scripts_equal_a_naive_scan(text, opening, closing):
    opening = "空" + opening
    letter = {"?": "[孫悟空]"}
    pattern = "\n*".join(letter.get(character, character) for character in opening)
    if closing:
        pattern += "[孫悟空\n]*?" + "\n*".join(closing)
    expected = [match.span(1) for match in re.finditer(f"(?=({pattern}))", text)]
    assert spans(text, f"{opening}*{closing}") == expected


@given(texts, st.data())
def test_exact_matching_is_the_textbook_s(text, data):
    tokens = text.split()
    first = data.draw(st.integers(0, len(tokens) - 1))
    words = tokens[first : first + data.draw(st.integers(1, 2))]
    hits = find(Corpus.of(text), Query(" ".join(words), Matching.EXACT))
    expected = [n for n in range(len(tokens)) if tokens[n : n + len(words)] == words]
    assert [hit.index for hit in hits] == expected
    assert hits.index_lists() == str(expected)


@given(texts, st.sampled_from([r"k\w+", r"\s+", "a*", "^.", "[孫悟]+", "(?s)a.{1,9}b"]))
def test_regular_expressions_equal_a_naive_scan_and_each_line_is_true(text, expression):
    text = re.sub(f"[{MARKS}]", "", text) or "a"
    hits = find(Corpus.of(text), Query(expression, Matching.CASED, regex=True))
    expected = [match.span() for match in re.finditer(expression, text, re.MULTILINE) if match[0]]
    assert [(hit.start, hit.end) for hit in hits] == expected
    for hit in hits:
        cells = text[: hit.start][-60:], text[hit.start : hit.end], text[hit.end :][:60]
        assert [hit.left, hit.match, hit.right] == [re.sub(r"[\s\0]+", " ", cell) for cell in cells]
        assert hit.index == len(re.findall(r"\S\s", text[: hit.start + 1]))


@given(st.text(min_size=1, max_size=80), st.integers(0, 80), st.integers(1, 5))
def test_whole_words_selected_from_any_text_are_found_there(text, first, size):
    words = list(re.finditer(r"\S+", text))[first % 3 :][:size]
    query = without_wildcards(text[words[0].start() : words[-1].end()]) if words else ""
    if any(map(str.isalnum, query.replace("ʼ", ""))):
        assert spans(text, query)


@pytest.mark.parametrize(
    ("text", "query", "expected"),
    [
        ("The king's kingdom, a KING-maker, _king_", "king", ["king", "KING", "king"]),
        ("king’s king's kings king s", "king's", ["king’s", "king's"]),
        ("To be, or\nnot to be", "to be or not", ["To be, or\nnot"]),
        ("be or; be, or; be,” or", "be, or", ["be, or", "be,” or"]),
        ("well-\n  known well known well‐known", "well-known", ["well-\n  known", "well‐known"]),
        ("3.5 3. 5 3.\n5 315", "3.5", ["3.5"]),
        ("C++ c+ (c++)", "c++", ["C++", "c++"]),
        ("b, (c) c, c c", ", c", [", (c", ", c"]),
        ("(c) , c, c", "c ,", ["c) ,", "c,"]),
        ("ha ha ha", "ha ha", ["ha ha", "ha ha"]),
        ("a.... b...", "...", ["...", "..."]),
        ("Straße Strasse", "stra?e", ["Straße"]),
        ("Straße Strasse", "STRASSE", ["Straße", "Strasse"]),
        ("İstanbul ISTANBUL", "istanbul", ["İstanbul", "ISTANBUL"]),
        ("ΟΔΟΣ οδος", "οδοσ", ["ΟΔΟΣ", "οδος"]),
        ("cafe\u0301 cafe caf\u00adé", "caf?", ["cafe\u0301", "cafe", "caf\u00adé"]),
        ("cafe\u0301 cafe", "cafe", ["cafe"]),
        ("a ≠ b =\u0338 c", "≠", ["≠", "=\u0338"]),
        ("❤\ufe0f ❤", "❤", ["❤\ufe0f", "❤"]),
        ("道：「悟\n空」悟，空", "悟空", ["悟\n空"]),
        ("道：\n「悟空」", "道：「悟", ["道：\n「悟"]),
        ("用Python写第12回", "python", ["Python"]),
        ("ฉันกินข้าวกับแมว", "ข้าว", ["ข้าว"]),
        ("コーヒーを飲む", "ヒー", ["ヒー"]),
        ("किताब और किताबें", "किताब", ["किताब"]),
        ("Ilık su, ILIK süt, ılık ilik, İLİK", "ılık", ["Ilık", "ILIK", "ılık"]),
        ("Ilık su, ILIK süt, ılık ilik, İLİK", "ilik", ["ilik", "İLİK"]),
        ("Iğdır ve İzmir", "Izmir", ["İzmir"]),
        ("كتاب كِتَابٌ كتـــاب كتب", "كتاب", ["كتاب", "كِتَابٌ", "كتـــاب"]),
        ("🇫🇮🇹🇷 🇮🇹!", "🇮🇹", ["🇮🇹"]),
        ("👋 👋🏿", "👋", ["👋", "👋🏿"]),
        ("👋 👋🏿", "👋🏿", ["👋🏿"]),
        ("🇩🇪🇪🇪", "🇪🇪", ["🇪🇪"]),
        ("👨‍👩‍👦 and 👦", "👦", ["👦"]),
        ("👨‍👩‍👦 and 👦", "👨‍👩‍👦", ["👨‍👩‍👦"]),
        ("my 👨‍👩‍👦, my 👨", "my 👨", ["my 👨"]),
        ("a" * 300, "*a*a*a*a*a*a*a*a*a*a*b", []),
        ("...", "word", []),
        ("word", "\u00ad", []),
        ("word", "a long phrase of words", []),
    ],
)
def test_examples(text, query, expected):
    assert matches(text, query) == expected


def test_an_exact_query_is_never_a_pattern():
    assert matches("be be. Be b? b* .*", "b?", Matching.EXACT) == ["b?"]
    assert matches("be be. Be b? b* .*", ".*", Matching.EXACT, regex=True) == [".*"]


def test_a_phrase_never_spans_two_texts():
    hits = find(Corpus.of("to be to", "be", "not to be"), Query("to be"))
    assert [(hit.text.title, hit.index) for hit in hits] == [("Text 1", 0), ("Text 3", 1)]
    assert [hits.row_near(text, 99) for text in range(3)] == [0, None, 1]


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("(a", r"not a valid regular expression: missing \)\.$"),
        ("*a", "nothing to repeat"),
        ("(" * 2000 + ")" * 2000, "too tangled"),
        ("(?aL)x", "too tangled|not a valid"),
        ("((a{999}){999}){999}", "too many repeats"),
        ("(" * 40 + "a" + ")+" * 40, "too many repeats"),
    ],
)
def test_a_bad_expression_gets_a_plain_message(expression, message):
    with pytest.raises(UserError, match=message):
        spans("a", expression, regex=True)


def test_expressions_ignore_case_and_come_in_order():
    assert matches("Ab aB", r"(?r)a\w{1}", regex=True) == ["Ab", "aB"]


def test_a_runaway_expression_is_stopped_while_other_threads_run(monkeypatch):
    monkeypatch.setattr(limits, "REGEX_SECONDS", 0.3)
    reports, runaway = [], (Corpus.of("a" * 60 + "!"), Query("(a|aa)+$", regex=True))
    with pytest.raises(UserError, match="stopped at the limit"):
        find(*runaway, reports.append)
    assert len(reports) > 2

    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        find(*runaway, cancel)
    for thread in threading.enumerate():
        if thread.name == "regular expression":
            thread.join(60)
            assert not thread.is_alive()


def test_a_word_longer_than_a_piece_is_searched_and_shown_cut_short():
    hits = find(Corpus.of("ga" * 300_000 + "ttaca and more"), Query("*gattaca*"))
    (hit,) = hits.page(0, 9, longest=4)
    assert (hit.match, hit.right, hit.end) == ("gaga…", "", 600_005)
