"""A damaged store gives up all that can still be read."""

import random
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from markov_gui.core.library.adding import add_text, adopt_strays
from markov_gui.core.library.own_texts import OwnTexts
from markov_gui.core.library.reading.tidying import Cleaning
from markov_gui.core.library.store import Store
from markov_gui.core.library.store.database import FILE
from markov_gui.core.library.store.salvage import PAGE_SIZE
from markov_gui.core.library.texts import Library

ESSAY = "A long essay, with é and 🙂. " * 600
WORDS = [f"word number {n}" for n in range(500)]
WHOLE = (5, WORDS, {"A star": {"seed": 7}}, ESSAY, ["My only copy."])


def fill(store):
    store.put("order", 5)
    for word in [*WORDS, "erased"]:
        store.add("words", word)
    store.remove("words", "erased")
    store.removed.erase(*store.removed.listed())
    store.add("starred", "A star", {"seed": 7})
    store.draft("spelling").save("An earlier state. " * 2000)
    store.draft("spelling").save(ESSAY)
    add_text(OwnTexts(store), "My only copy.")


def contents(store):
    library = Library(store)
    adopt_strays(store)
    texts = [library.read(entry, Cleaning()).content for entry in library.entries() if entry.copy]
    return (
        store.get("order"),
        store.items("words"),
        store.details("starred"),
        store.draft("spelling").text,
        texts,
    )


@pytest.fixture
def path(data_folder):
    with closing(Store.open()) as store:
        fill(store)
    return data_folder / FILE


def overwrite(path, start, junk):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(junk)


def root(path, name):
    with closing(sqlite3.connect(path)) as connection:
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name])
    return (page - 1) * PAGE_SIZE


HARMS = {
    "settings index": lambda path: overwrite(
        path, root(path, "sqlite_autoindex_settings_1") + 4000, bytes(96)
    ),
    "header": lambda path: overwrite(path, 0, b"\xff" * 100),
    "schema": lambda path: overwrite(path, 0, bytes(PAGE_SIZE)),
    "a column's name": lambda path: path.write_bytes(path.read_bytes().replace(b"revision", b"rewision")),
    "a text's row": lambda path: overwrite(path, root(path, "texts") + PAGE_SIZE - 30, bytes(9)),
    "interior page": lambda path: overwrite(path, root(path, "items"), bytes(PAGE_SIZE)),
    "list of texts": lambda path: overwrite(path, root(path, "texts"), bytes(PAGE_SIZE)),
}


@pytest.mark.parametrize("harm", HARMS)
def test_all_that_is_readable_is_salvaged_and_the_file_is_set_aside(path, harm):
    HARMS[harm](path)
    damaged = path.read_bytes()
    with closing(Store.open()) as store:
        assert (store.problem, contents(store)) == ("", WHOLE)
        assert (store.set_aside / FILE).read_bytes() == damaged
        assert not store.removed.listed()
        store.put("new", 1)
    with closing(Store.open()) as store:
        assert (store.set_aside, store.get("new"), contents(store)) == (None, 1, WHOLE)


def test_a_lost_page_of_words_costs_only_those(path):
    page = path.read_bytes().index(b"wordsword number 250") // PAGE_SIZE * PAGE_SIZE
    overwrite(path, page, bytes(PAGE_SIZE))
    left = path.read_bytes()
    with closing(Store.open()) as store:
        order, words, *rest = contents(store)
    assert (order, *rest) == (WHOLE[0], *WHOLE[2:])
    assert len(words) > 300 and words == [word for word in WORDS if word in words]
    assert all(word.encode() in left for word in words)


@pytest.mark.parametrize(
    "harm", [Path.unlink, lambda p: p.write_bytes(b""), lambda p: p.write_bytes(b"junk" * 999)]
)
def test_the_texts_outlive_their_database(path, harm):
    harm(path)
    with closing(Store.open()) as store:
        assert (store.problem, contents(store)) == ("", (None, [], {}, None, ["My only copy."]))


@pytest.mark.parametrize("harm", [Path.unlink, HARMS["schema"]])
def test_the_log_of_a_killed_app_is_salvaged_too(tmp_path, data_folder, harm):
    with closing(Store(tmp_path / "running")) as store:
        fill(store)
        shutil.copytree(store.folder, data_folder, ignore=shutil.ignore_patterns("*-shm"))
    harm(data_folder / FILE)
    with closing(Store.open()) as store:
        assert contents(store)[2:] == WHOLE[2:]


def test_a_damaged_store_of_the_first_format_is_salvaged(data_folder):
    shutil.copytree(Path(__file__).with_name("version1"), data_folder)
    HARMS["schema"](data_folder / FILE)
    with closing(Store.open()) as store:
        assert [copy.title for copy in store.copies.listed()] == ["été.txt", "letter.docx", "My notes"]
        assert store.items("dictionary") == ["Zoë", "Elsinore"]
        assert store.draft("spelling").text == "My unfinished essay"


def test_a_damaged_store_on_a_full_disk_shows_and_stays_as_it_is(path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    HARMS["header"](path)
    before = path.read_bytes(), set(path.parent.iterdir())
    monkeypatch.setattr(shutil, "copy2", full)
    with closing(Store.open()) as store:
        assert "No space left" in store.problem
        assert contents(store) == WHOLE
    assert (path.read_bytes(), set(path.parent.iterdir())) == before


def test_random_damage_never_stops_the_store_or_hides_a_text(path):
    sound, rng = path.read_bytes(), random.Random(1)
    for _ in range(40):
        start = rng.randrange(len(sound))
        junk = rng.choice([bytes(96), rng.randbytes(96), rng.randbytes(5000), None])
        path.write_bytes(sound[:start] + (junk + sound[start + len(junk) :] if junk else b""))
        with closing(Store.open()) as store:
            assert (store.problem, contents(store)[-1]) == ("", ["My only copy."])


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted there")
def test_a_database_that_is_deleted_under_a_running_app_is_written_again(path):
    with closing(Store.open()) as store:
        path.unlink()
        store.put("new", 1)
        assert store.problem
    with closing(Store.open()) as store:
        assert (store.get("new"), contents(store)) == (1, WHOLE)
