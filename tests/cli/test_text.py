import argparse
import io
import subprocess
import sys

import pytest

from markov_gui.cli import sources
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
        monkeypatch.setattr(sources, "_input", lambda: stream)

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
    monkeypatch.setattr(sources, "_input", lambda: argparse.Namespace(isatty=lambda: True))
    with pytest.raises(UserError, match="--text FILE"):
        sources.read_corpus(options())


def test_lines_are_normalised_but_offsets_hold_in_the_whole_input(pipe):
    typed = "cafe\u0301\r\n\r\nlast"
    pipe(typed.encode())
    assert list(sources.input_lines()) == ["café", "", "last"]
    pipe(typed.encode())
    assert "".join(sources.input_blocks()) == typed
