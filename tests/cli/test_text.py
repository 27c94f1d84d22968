import argparse
import io
import subprocess
import sys

import pytest

from markov_gui.cli import sources, standard_input
from markov_gui.core.errors import UserError

WRAPPED = "It was late in the evening when the keeper saw the boat come round\nthe point.\n"


def options(*arguments):
    parser = argparse.ArgumentParser()
    sources.add_source_options(parser)
    return parser.parse_args(list(map(str, arguments)))


@pytest.fixture
def pipe(monkeypatch):
    def pipe(data):
        stream = io.BytesIO(data)
        monkeypatch.setattr(standard_input, "_stream", lambda: stream)

    return pipe


def test_text_prints_a_file_as_it_stands_or_cleaned(markov, tmp_path):
    path = tmp_path / "é a.txt"
    path.write_bytes(WRAPPED.replace("\n", "\r\n").encode("utf-16"))
    assert markov("text", path).stdout == WRAPPED
    assert markov("text", path, "--tidy").stdout == WRAPPED.replace("\n", " ", 1)
    assert markov("text", path, "--collapse").stdout == " ".join(WRAPPED.split())


def test_text_goes_on_past_a_bad_file_and_fails_in_one_line(markov, tmp_path):
    (tmp_path / "b.txt").write_bytes(b"caf\xe9")
    result = markov("text", tmp_path / "a.txt", tmp_path / "b.txt", "--encoding", "cp1251")
    assert (result.returncode, result.stdout, result.stderr) == (
        1,
        "cafй",
        "markov: a.txt was not found.\n",
    )


def test_an_unknown_encoding(markov):
    assert "there is no encoding called 'hex'" in markov("text", "a", "--encoding", "hex").stderr


def test_plain_utf8_loads_no_heavy_library(tmp_path):
    (tmp_path / "a.txt").write_text("café", "utf-8")
    program = "import sys; from markov_gui.cli import main; main(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program, "text", tmp_path / "a.txt"]).split()
    assert {b"chardet", b"lxml", b"numpy", b"sqlite3", b"subprocess"}.isdisjoint(loaded)


def test_files_and_samples_keep_their_order(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("mine")
    corpus = sources.read_corpus(options("--text", path, "--sample", "textbook", "--text", path))
    assert [text.content for text in corpus.texts] == ["mine", "gagggagaggcgagaaa", "mine"]


def test_standard_input_is_read_as_a_file_is(pipe):
    pipe("cafe\u0301\r\n".encode("utf-8-sig"))
    assert ["".join(parts) for parts in sources.stream_texts(options())] == ["café\n"]


def test_a_terminal_is_not_waited_for(pipe, monkeypatch):
    pipe(b"")
    monkeypatch.setattr(standard_input, "_stream", lambda: argparse.Namespace(isatty=lambda: True))
    with pytest.raises(UserError, match="--text FILE"):
        sources.read_corpus(options())


def test_lines_are_normalised_but_offsets_hold_in_the_whole_input(pipe):
    typed = "cafe\u0301\r\n\r\nlast"
    pipe(typed.encode())
    assert list(standard_input.input_lines()) == ["café", "", "last"]
    pipe(typed.encode())
    assert "".join(standard_input.input_blocks()) == typed


CHAT = "".join(
    f"3/9/24, 9:15 PM - {line}\n"
    for line in ("Ann Lee: who has the tent", "Bo: not me", "Ann Roy: <Media omitted>", "Ann Roy: oh dear")
)


def test_a_chat_stands_as_it_is_unless_it_is_tidied_or_a_speaker_is_asked_for(markov, tmp_path):
    (path := tmp_path / "chat.txt").write_text(CHAT)
    assert markov("text", path).stdout == CHAT
    assert markov("text", path, "--tidy").stdout == "who has the tent\nnot me\noh dear\n"
    assert markov("text", path, "--speakers").stdout == "Ann Lee\t1\t4\nBo\t1\t2\nAnn Roy\t1\t2\n"
    assert markov("text", path, "--speaker", "ann roy", "--speaker", "Bo").stdout == "not me\noh dear\n"
    assert "could be Ann Lee or Ann Roy" in markov("text", path, "--speaker", "Ann").stderr
    unknown = markov("text", path, "--speaker", "Cy")
    assert (unknown.returncode, unknown.stdout) == (1, "")
    assert "The speakers are Ann Lee, Ann Roy, Bo." in unknown.stderr


def test_each_speaker_is_a_voice_beside_texts_that_have_none(tmp_path):
    (path := tmp_path / "chat.txt").write_text(CHAT)
    asked = options("--text", path, "--sample", "textbook", "--speaker", "Bo", "--speaker", "Ann Lee")
    bo, ann, other = sources.read_corpus(asked).texts
    assert (bo.content, ann.content, len(other.content)) == ("not me\n", "who has the tent\n", 17)


def test_a_piped_chat_is_streamed_as_what_was_said(pipe):
    pipe(CHAT.encode())
    assert list(map("".join, sources.stream_texts(options("--tidy")))) == [
        "who has the tent\nnot me\noh dear\n"
    ]


def test_a_column_is_chosen_by_its_name(markov, tmp_path):
    (path := tmp_path / "towns.csv").write_text(
        "Stars,Town,Comment\n1,Rye,Too many gulls\n5,Ely,A flat place\n"
    )
    assert markov("text", path, "--column", "Town").stdout == "Rye\nEly\n"
    assert markov("count", 0, "--text", path, "--column", "Town").stdout.startswith("distinct: 6\n")
    for command in (["text"], ["count", 0, "--text"]):
        assert "It has Stars, Town, Comment." in markov(*command, path, "--column", "City").stderr
