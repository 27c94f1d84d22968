import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from markov_gui.core.library.adding import add_files, add_text
from markov_gui.core.library.outlines import Outliner
from markov_gui.core.library.reading.tidying import Cleaning
from markov_gui.core.library.store import Store
from markov_gui.core.library.texts import Library
from markov_gui.core.text.corpus import Shape
from markov_gui.core.text.shapes import shape_of
from markov_gui.core.text.turns import turns_of

TIDY = Cleaning(tidy=True)
CHAT = [("Ann/Lee", "who has the tent"), ("+44 7700 900123", "not me"), ("Ann/Lee", "oh dear")]
WHATSAPP = "".join(f"3/9/24, 9:15 PM - {who}: {said}\n" for who, said in CHAT)
SHEET = "Stars,Town,Comment\n1,Rye,Far too many gulls\n5,Ely,A fine flat place\n"


@pytest.fixture
def launch(tmp_path):
    stores = []

    def library():
        stores.append(Store(tmp_path / "store"))
        return Library(stores[-1])

    yield library
    for store in stores:
        store.close()


def add(library, tmp_path, name, content):
    (tmp_path / name).write_text(content, "utf-8")
    return add_files(library.own, [tmp_path / name]).entries[0]


def test_a_speaker_is_a_text_with_a_key_that_lasts(launch):
    library = launch()
    (chat,) = add_text(library.own, WHATSAPP).entries
    outliner = Outliner(library)
    assert outliner.known(chat) is None
    outline = outliner.outline(chat)
    assert outline.shape is Shape.CHAT
    assert [(entry.title, entry.turns) for entry in outline.speakers] == [
        ("Ann/Lee (Pasted messages)", 2),
        ("Speaker 1 (Pasted messages)", 1),
    ]
    library.own.rename(chat.copy, "Camp")
    assert outliner.known(library.entry(chat.key)).speakers[0].title == "Ann/Lee (Camp)"

    library = launch()
    ann = library.entry(outline.speakers[0].key)
    text = library.read(ann, Cleaning())
    assert (text.key, text.title, text.content) == (ann.key, "Ann/Lee (Camp)", "who has the tent\noh dear\n")
    assert library.read(ann.parent, Cleaning()).content == WHATSAPP


def test_a_collapsed_chat_keeps_its_turns(launch):
    library = launch()
    text = library.read(add_text(library.own, WHATSAPP).entries[0], Cleaning(tidy=True, collapse=True))
    assert [text.content[start:end] for _, start, end in turns_of(text)] == [said for _, said in CHAT]


def test_a_phone_number_stays_out_of_a_chats_title(launch, tmp_path):
    entry = add(launch(), tmp_path, "WhatsApp Chat with +44 7700 900123.txt", WHATSAPP)
    assert entry.title == "WhatsApp Chat with someone.txt"


def test_a_chosen_shape_is_remembered_and_can_be_taken_back(launch):
    library = launch()
    entries = [library.entry("sample:hamlet"), add_text(library.own, WHATSAPP).entries[0]]
    for entry in entries:
        assert library.set_shape(entry, Shape.VERSE).version(TIDY) != entry.version(TIDY)
    library = launch()
    for old, detected in zip(entries, (Shape.SCRIPT, Shape.CHAT), strict=True):
        entry = library.entry(old.key)
        assert (shape_of(library.read(entry, TIDY)), Outliner(library).outline(entry).detected) == (
            Shape.VERSE,
            detected,
        )
        assert Outliner(library).outline(library.set_shape(entry, None)).shape is detected


def test_a_column_can_be_changed_and_outlasts_a_new_title(launch, tmp_path):
    library = launch()
    entry = add(library, tmp_path, "towns.csv", SHEET)
    outline = Outliner(library).outline(entry)
    assert (outline.columns, outline.column) == (("Stars", "Town", "Comment"), "Comment")
    library.set_column(entry, "Town")
    library.own.rename(entry.copy, "Towns")
    library = launch()
    assert library.read(library.entry(entry.key), TIDY).content == "Rye\nEly\n"


@pytest.mark.parametrize(
    ("format", "content"),
    [
        ("plain", WHATSAPP),
        ("pasted", WHATSAPP),
        ("plain", json.dumps({"messages": [{"type": "message", "from": a, "text": b} for a, b in CHAT]})),
        ("html", "Camp\n9 March 2024\n" + "".join(f"{who[0]}\n21:15\n{who}\n{said}\n" for who, said in CHAT)),
        (
            "html",
            "Camp\n"
            + "".join(
                f"{a}\n{b}\n👍Ann/Lee\nMar 09, 2024 9:15:03 pm\n" for a, b in [*CHAT[::-1], ("Ann/Lee", "")]
            ),
        ),
    ],
)
def test_a_chat_stored_by_release_1_has_speakers(launch, tmp_path, format, content):
    folder = shutil.copytree(Path(__file__).parent / "store" / "version1", tmp_path / "store")
    (folder / "texts" / "0123abcd.txt").write_bytes(content.encode())
    with closing(sqlite3.connect(next(folder.glob("*.sqlite*")))) as database, database:
        row = (
            "0123abcd",
            "Camp",
            format,
            "utf-8",
            len(content),
            hashlib.sha256(content.encode()).hexdigest(),
        )
        database.execute("INSERT INTO texts VALUES (?, ?, ?, ?, ?, ?, NULL)", row)
    library = launch()
    speakers = Outliner(library).outline(library.entry("text:0123abcd")).speakers
    assert {entry.speaker: library.read(entry, TIDY).content for entry in speakers} == {
        "Ann/Lee": "who has the tent\noh dear\n",
        "Speaker 1": "not me\n",
    }
