import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from markov_gui.core.errors import UserError
from markov_gui.core.library.adding import add_text, adopt_strays
from markov_gui.core.library.own_texts import OwnTexts
from markov_gui.core.library.reading.tidying import Cleaning
from markov_gui.core.library.store import Store, removed, schema
from markov_gui.core.library.store.database import FILE
from markov_gui.core.library.texts import Library


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def filled():
    with closing(Store.open()) as store:
        store.put("order", 5)
        for n in range(500):
            store.add("words", f"word number {n}")
        add_text(OwnTexts(store), "My only copy.")


def test_what_is_put_comes_back_after_reopening():
    with closing(Store.open()) as store:
        store.put("layout", {"sizes": [1, 2], "name": "é\ud83d"})
        for item in ("b", "a", "b", "c'); --", "gone"):
            store.add("words", item)
        store.remove("words", "gone")
    with closing(Store.open()) as store:
        assert store.problem == ""
        assert store.get("layout", {}) == {"sizes": [1, 2], "name": "é\ud83d"}
        assert store.get("layout", "another type") == "another type"
        assert store.get("missing", 3) == 3
        assert store.items("words") == ["b", "a", "c'); --"]


def test_two_windows_keep_both_drafts():
    with closing(Store.open()) as one, closing(Store.open()) as two:
        one.draft("repair").save("shared start")
        mine, theirs = one.draft("repair"), two.draft("repair")
        mine.save("mine")
        theirs.save("theirs")
        mine.save("mine, longer")
        later = one.draft("repair")
        assert later.text == "mine, longer"
        [other] = later.earlier(9)
        assert not other.replaced
        assert other.opening == later.take(other.id) == "theirs"
        assert one.draft("spelling").text is None


def test_a_newer_store_is_left_untouched(data_folder):
    filled()
    with closing(sqlite3.connect(data_folder / FILE)) as connection:
        connection.execute(f"PRAGMA user_version = {schema.VERSION + 1}")
    before = snapshot(data_folder)
    with closing(Store.open()) as store:
        assert "newer version" in store.problem
        store.put("order", 6)
        assert store.get("order") == 6
        library = Library(store)
        assert not adopt_strays(store).entries
        assert "could not be kept" in add_text(library.own, "Something new.").problems[0]
        library.own.retry()
    assert snapshot(data_folder) == before


def test_a_folder_that_cannot_be_made(data_folder):
    data_folder.write_text("a file is in the way")
    with closing(Store.open()) as store:
        assert "cannot be written to" in store.problem
        store.add("words", "still works")
        assert store.items("words") == ["still works"]


def remove_one_of_each(store):
    library = Library(store)
    library.own.remove(add_text(library.own, "My diary.").entries[0].copy)
    store.add("starred", "A diary entry", {"seed": 7})
    store.remove("starred", "A diary entry")
    store.draft("repair").keep_replaced("Dear diary")


def test_what_is_removed_can_be_put_back_after_a_restart():
    with closing(Store.open()) as store:
        store.draft("repair").save("Since then")
        remove_one_of_each(store)
        assert (store.items("starred"), store.copies.listed()) == ([], [])
    with closing(Store.open()) as store:
        for thing in store.removed.listed():
            store.removed.restore(thing)
        assert store.details("starred") == {"A diary entry": {"seed": 7}}
        assert store.draft("repair").text == "Dear diary"
        assert [copy.title for copy in store.copies.listed()] == ["My diary."]
        assert [thing.opening for thing in store.removed.listed()] == ["Since then"]


@pytest.mark.parametrize(("days", "left"), [(29.9, 3), (30.1, 0)])
def test_what_is_removed_stays_for_thirty_days(data_folder, monkeypatch, days, left):
    with closing(Store.open()) as store:
        remove_one_of_each(store)
    later = time.time() + days * removed.DAY
    monkeypatch.setattr(removed.time, "time", lambda: later)
    Store.open().close()
    with closing(Store.open()) as store:
        assert len(store.removed.listed()) == left
    assert any(b"diary" in content for content in snapshot(data_folder).values()) == bool(left)


def test_erasing_leaves_no_trace_even_before_closing(data_folder):
    with closing(Store.open()) as store:
        remove_one_of_each(store)
        store.removed.erase(*store.removed.listed())
        assert not any(b"diary" in content for content in snapshot(data_folder).values())


def half_read(store, text):
    """The copy of a text, its first chunk, and the reader that is paused after it."""
    add_text(OwnTexts(store), text)
    (copy,) = store.copies.listed()
    reader = store.copies.chunks(copy)
    return copy, next(reader), reader


def test_a_text_is_erased_even_while_it_is_being_read():
    with closing(Store.open()) as store:
        copy, _, reader = half_read(store, "Dear diary, it rained.\n" * 100_000)
        store.copies.hide(copy.id)
        store.removed.erase(*store.removed.listed())
        assert list(store.copies.folder.iterdir()) == []
        with pytest.raises(UserError, match="missing"):
            list(reader)


def test_a_text_is_written_again_even_while_it_is_being_read():
    text = "".join(f"Dear diary, it rained on day {n}.\n" for n in range(100_000)) + "The end."
    with closing(Store.open()) as store:
        copy, first, reader = half_read(store, text)
        store.copies.add(copy, [text.encode()])
        assert b"".join([first, *reader]) == text.encode()


def test_erasing_spares_what_another_window_has_put_back():
    with closing(Store.open()) as one, closing(Store.open()) as two:
        remove_one_of_each(one)
        listed = one.removed.listed()
        for thing in listed:
            two.removed.restore(thing)
        one.removed.erase(*listed)
        assert Library(one).read(Library(one).entries()[-1], Cleaning()).content == "My diary."
        assert (one.items("starred"), one.draft("repair").text) == (["A diary entry"], "Dear diary")


def test_a_migration_that_fails_half_way_changes_nothing(data_folder, monkeypatch):
    shutil.copytree(Path(__file__).with_name("version1"), data_folder)
    with closing(sqlite3.connect(data_folder / FILE, isolation_level=None)) as connection:
        before = list(connection.iterdump())
        monkeypatch.setattr(schema, "_MIGRATIONS", ((), (*schema._FORMAT_2[:2], "no statement")))
        with pytest.raises(sqlite3.Error):
            schema.migrate(connection)
        assert list(connection.iterdump()) == before
        assert connection.execute("PRAGMA user_version").fetchone() == (1,)


@pytest.mark.parametrize("version", range(1, schema.VERSION + 1))
def test_a_store_written_in_each_format_opens(data_folder, version):
    """Each specimen was written by its own version's code. Never write one again."""
    shutil.copytree(Path(__file__).with_name(f"version{version}"), data_folder)
    with closing(Store.open()) as store:
        assert (store.problem, store.set_aside) == ("", None)
        library = Library(store)
        own = [entry for entry in library.entries() if entry.copy]
        assert [(entry.title, library.read(entry, Cleaning()).content) for entry in own] == [
            ("été.txt", "Le garçon était très fatigué.\n"),
            ("letter.docx", "Dear Zoë,\n"),
            ("My notes", "Pasted words 🙂"),
        ]
        assert store.get("texts.ticked") == ["sample:hamlet", own[2].key]
        assert store.get("memory.order") == 5
        assert store.items("dictionary") == ["Zoë", "Elsinore"]
        assert store.draft("spelling").text == "My unfinished essay"
        if version >= 2:
            assert own[2].copy.details == {"shape": "lines"}
            assert store.details("starred") == {"To be, or not to sleep": {"seed": 7}}
            assert {thing.opening for thing in store.removed.listed()} == {
                "Old notes",
                "An older essay",
                "teh",
            }
        store.add("starred", "New", {"order": 3})
        library.own.set_details(own[0].copy, {"column": "Comment"})
    with closing(Store.open()) as store:
        assert store.details("starred")["New"] == {"order": 3}
        assert store.copies.listed()[0].details == {"column": "Comment"}
