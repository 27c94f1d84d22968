"""Real processes that are killed, run side by side, or run out of disk."""

import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from markov_gui.core.library.adding import add_text
from markov_gui.core.library.own_texts import OwnTexts
from markov_gui.core.library.reading.tidying import Cleaning
from markov_gui.core.library.store import Store
from markov_gui.core.library.texts import Library

PRELUDE = """
import itertools, os, sys, time
from markov_gui.core.library.adding import add_text
from markov_gui.core.library.own_texts import OwnTexts
from markov_gui.core.library.texts import Library
from markov_gui.core.library.store import Store
"""
WINDOW = """
from pathlib import Path
from markov_gui.ui.application import create_application
from markov_gui.ui.window import MainWindow
app = create_application()
window = MainWindow(Store.open())
window.start([])
def settle():
    while not window.studio.jobs.idle:
        app.processEvents()
"""


def start(program, *arguments):
    command = [sys.executable, "-u", "-c", PRELUDE + program, *map(str, arguments)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def kept():
    with closing(Store.open()) as store:
        assert store.problem == ""
        library = Library(store)
        texts = [library.read(entry, Cleaning()).content for entry in library.entries() if entry.copy]
        return texts, store.items("words")


def test_killing_the_app_in_the_middle_of_a_save(data_folder):
    program = """
window.texts.add_text("Saved before.")
settle()
os.fsync = lambda file: (print("half way"), time.sleep(60))
window.texts.add_text("A long text. " * 1_000_000)
settle()
"""
    with start(WINDOW + program) as app:
        assert app.stdout.readline() == "half way\n"
        app.kill()
    [part] = (data_folder / "texts").glob("*.part")
    assert 0 < part.stat().st_size < 13_000_000
    assert kept() == (["Saved before."], [])


@pytest.mark.parametrize("after", [1, 7, 40])
def test_a_kill_at_any_moment_loses_nothing_that_was_saved(after):
    program = """
store = Store.open()
for n in itertools.count():
    store.add("words", str(n))
    add_text(OwnTexts(store), f"{n} " * 20_000)
    print(n)
"""
    with start(program) as writer:
        for _ in range(after):
            writer.stdout.readline()
        writer.kill()
        saved = after + len(writer.stdout.readlines())
    texts, words = kept()
    assert len(texts) >= saved <= len(words)
    assert texts == [f"{n} " * 20_000 for n in range(len(texts))]
    assert words == [str(n) for n in range(len(words))]


def test_two_apps_at_once_from_their_first_launch():
    program = """
name = sys.argv[1]
assert not window.studio.store.problem
for n in range(15):
    window.texts.add_text(f"{name} {n}")
    window.studio.store.add("words", f"{name} {n}")
    settle()
window.close()
window.studio.jobs.close()
window.studio.store.close()
"""
    apps = [start("print(); input()" + WINDOW + program, name) for name in ("one", "two")]
    for app in apps:
        app.stdout.readline()
    for app in apps:
        print(file=app.stdin, flush=True)
    for app in apps:
        app.communicate()
        assert app.returncode == 0
    texts, words = kept()
    assert (
        sorted(texts) == sorted(words) == sorted(f"{name} {n}" for name in ("one", "two") for n in range(15))
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_is_reported_and_loses_nothing():
    program = """
import resource
store = Store.open()
library = Library(store)
add_text(library.own, "Saved before.")
store.add("words", "saved")
resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))
added = add_text(library.own, "long " * 100_000)
print(*added.problems)
print(library.own.safe, [entry.title for entry in library.entries()][-1])
store.add("words", "x" * 300_000)
print(store.problem, store.unstored())
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
store.close()
"""
    with start(program) as writer:
        problem, state, error = writer.stdout.read().splitlines()
    assert "is open, but could not be kept for next time: File too large" in problem
    assert state.startswith("False long long")
    assert "cannot be written to" in error
    assert error.endswith("{'words'}")
    assert kept() == (["Saved before."], ["saved"])


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_launching_on_a_full_disk_still_shows_what_was_saved():
    with closing(Store.open()) as store:
        add_text(OwnTexts(store), "Saved before.")
    program = """
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
store = Store.open()
store.put("order", 3)
print(bool(store.problem), Library(store).entries()[-1].title)
"""
    with start(program) as reader:
        assert reader.stdout.read() == "True Saved before.\n"
    assert kept() == (["Saved before."], [])


def test_a_removed_text_survives_a_kill():
    program = """
window.texts.add_text("Removed by mistake.")
settle()
window.texts.remove_action.trigger()
print("removed")
input()
"""
    with start(WINDOW + program) as app:
        assert app.stdout.readline() == "removed\n"
        app.kill()
    assert kept() == ([], [])
    with closing(Store.open()) as store:
        store.removed.restore(*store.removed.listed())
    assert kept() == (["Removed by mistake."], [])


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files, and a user id")
@pytest.mark.parametrize(
    "obstacle",
    [
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))",
        "os.getuid() or os.setuid(65534)",
    ],
    ids=["full disk", "read-only folder"],
)
@pytest.mark.parametrize("index_kept", [True, False])
def test_what_a_kill_left_in_the_log_shows_though_nothing_can_be_written(obstacle, index_kept):
    with tempfile.TemporaryDirectory() as name:  # Unlike pytest's folders, another user can reach it.
        folder = Path(name)
        opening = f"import pathlib; store = Store(pathlib.Path({name!r}))\n"
        writing = "store.add('words', 'logged'); store.draft('a').save('typed'); "
        writing += "add_text(OwnTexts(store), 'Pasted')"
        with start(f"{opening}{writing}; print(); input()") as writer:
            writer.stdout.readline()
            writer.kill()
        if not index_kept:
            (folder / "store.sqlite-shm").unlink()
        paths = [folder, *folder.rglob("*")]
        for path in paths:
            path.chmod(0o555 if "setuid" in obstacle else 0o755)
        reading = """
store.put("order", 3)
print(bool(store.problem), *store.items("words"), store.draft("a").text, store.copies.listed()[0].title)
store.close()
"""
        with start(f"{obstacle}\n{opening}{reading}") as reader:
            assert reader.stdout.read() == "True logged typed Pasted\n"
        for path in filter(Path.exists, paths):
            path.chmod(0o755)
        with closing(Store(folder)) as store:
            assert (store.items("words"), store.set_aside) == (["logged"], None)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("full_at_launch", [True, False])
def test_all_that_a_full_disk_refused_is_stored_once_there_is_room(full_at_launch):
    with closing(Store.open()) as store:
        store.add("words", "before")
        store.add("words", "unwanted")
        store.draft("repair").save("shared start")
    program = f"""
import resource
limit = lambda size: resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
limit({0 if full_at_launch else "resource.RLIM_INFINITY"})
store = Store.open()
limit(0)
library = Library(store)
add_text(library.own, "Pasted meanwhile.")
store.add("words", "meanwhile")
store.remove("words", "unwanted")
store.draft("repair").save("mine")
library.own.retry()
print(library.own.safe, *sorted(store.unstored()))
input()
limit(resource.RLIM_INFINITY)
library.own.retry()
print(library.own.safe, store.problem == "")
"""
    with start(program) as app:
        assert app.stdout.readline() == "False repair words\n"
        with closing(Store.open()) as other:
            other.add("words", "from another window")
            other.draft("repair").save("theirs")
        assert app.communicate("\n")[0] == "True True\n"
    assert kept() == (["Pasted meanwhile."], ["before", "from another window", "meanwhile"])
    with closing(Store.open()) as store:
        draft = store.draft("repair")
        assert {draft.text, *(earlier.opening for earlier in draft.earlier(9))} == {"mine", "theirs"}


@pytest.mark.parametrize(
    ("name", "typed", "click"),
    [
        ("repair", "Meet me at 5~6 by the old mill", "tab.controls.damage.click()"),
        ("repair", "Meet me at five by the old mill", "tab.controls.damage.click()"),
        ("spelling", "My only copy of this essay", "tab.open_button.click()"),
    ],
)
def test_a_draft_that_a_click_replaced_survives_a_kill(tmp_path, name, typed, click):
    (tmp_path / "other.txt").write_text("Another text.")
    program = f"""
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog
QFileDialog.getOpenFileName = lambda *_: ({str(tmp_path / "other.txt")!r}, "")
tab = window.pages.open({name!r})
settle()
tab.editor.selectAll()
QTest.keyClicks(tab.editor, {typed!r})
{click}
settle()
QTest.keyClicks(tab.editor, "x")
deadline = time.monotonic() + 30
while window.studio.store.draft({name!r}).text != tab.editor.text() and time.monotonic() < deadline:
    QTest.qWait(50)
print("stored")
input()
"""
    with start(WINDOW + program) as app:
        assert app.stdout.readline() == "stored\n"
        app.kill()
    with closing(Store.open()) as store:
        draft = store.draft(name)
        assert typed in {draft.text.replace("x", "", 1), *(earlier.opening for earlier in draft.earlier(9))}
