from contextlib import closing

import pytest

from markov_gui.core import limits
from markov_gui.core.errors import UserError
from markov_gui.core.library.adding import add_files, add_text
from markov_gui.core.library.entries import Entry
from markov_gui.core.library.reading.tidying import Cleaning
from markov_gui.core.library.store import Store
from markov_gui.core.library.texts import Library
from markov_gui.core.progress import Cancelled


@pytest.fixture(params=["on disk", "in memory"])
def library(request, data_folder):
    if request.param == "in memory":
        data_folder.write_text("a file is in the way")
    with closing(Store.open()) as store:
        yield Library(store)


def own(library):
    return {e.title: library.read(e, Cleaning()).content for e in library.entries() if e.copy}


def test_a_text_is_a_copy(library, tmp_path):
    path = tmp_path / "my diary.txt"
    path.write_bytes(b"Dear diary.\r\n")
    add_files(library.own, [path])
    assert path.read_bytes() == b"Dear diary.\r\n"
    path.unlink()
    assert own(library) == {"my diary.txt": "Dear diary.\n"}


def test_the_same_file_joins_once_and_a_changed_one_joins_beside_it(library, tmp_path):
    path = tmp_path / "a.txt"
    for content in ("one", "one", "two", "two", "one"):
        path.write_text(content)
        add_files(library.own, [path])
    assert own(library) == {"a.txt": "one", "a.txt (2)": "two"}


def test_bad_files_do_not_stop_the_batch(library, tmp_path):
    (folder := tmp_path / "batch").mkdir()
    (folder / "a.txt").write_text("")
    (folder / "b.txt").write_text("words")
    added = add_files(library.own, [tmp_path / "gone.txt", folder])
    assert [entry.title for entry in added.entries] == ["b.txt"]
    assert added.problems[:2] == ("gone.txt was not found.", "a.txt is empty.")


def test_rename_remove_and_restore(library):
    library.own.rename(add_text(library.own, "words").entries[0].copy, "  New\nname ")
    copy = library.entries()[-1].copy
    library.own.remove(copy)
    assert own(library) == {}
    assert library.own.safe
    library.own.restore(copy)
    assert own(library) == {"New name": "words"}


def test_another_encoding_is_remembered(library, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"caf\xe9")
    copy = library.own.recode(add_files(library.own, [tmp_path / "a.txt"]).entries[0].copy, "cp1251")
    assert library.entries()[-1] == Entry.of(copy)
    assert own(library) == {"a.txt": "cafй"}


def test_another_encoding_keeps_what_was_changed_while_it_was_read(library, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"caf\xe9")
    [entry] = add_files(library.own, [tmp_path / "a.txt"]).entries
    library.own.recode(entry.copy, "cp1251", lambda _: library.own.rename(entry.copy, "Coffee"))
    assert own(library) == {"Coffee": "cafй"}


def test_a_cancelled_text_does_not_join(library):
    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        add_text(library.own, "words", cancel)
    assert own(library) == {}


def test_a_batch_ticks_as_many_as_fit(library, tmp_path, monkeypatch):
    for name in "abc":
        (tmp_path / name).write_text(name * 4)
    added = add_files(library.own, (tmp_path / name for name in "abc"))
    monkeypatch.setattr(limits, "TEXT_CHARACTERS", 9)
    assert added.fitting() == [entry.key for entry in added.entries[:2]]


def test_a_damaged_copy_is_noticed_and_adding_it_again_mends_it(data_folder):
    with closing(Store.open()) as store:
        library = Library(store)
        add_text(library.own, "the words")
        [path] = (data_folder / "texts").iterdir()
        path.write_text("the wards")
        with pytest.raises(UserError, match="copy of the words is missing or damaged"):
            own(library)
        add_text(library.own, "the words")
        assert own(library) == {"the words": "the words"}


@pytest.mark.parametrize("tidy", [False, True])
@pytest.mark.parametrize(
    ("marker", "author"), [("*** START OF THE PROJECT GUTENBERG EBOOK EMMA ***", "Jane Austen"), ("", "")]
)
def test_only_a_books_header_names_its_author(library, tmp_path, tidy, marker, author):
    path = tmp_path / "pg158.txt"
    path.write_text(f"Title: Emma\n\nAuthor: Jane Austen\n\n{marker}\n\nIt rained all day.\n", newline="\r\n")
    [entry] = add_files(library.own, [path]).entries
    assert library.read(entry, Cleaning(tidy=tidy)).author == author
