import csv
import io
import json
import random
import zipfile
from contextlib import suppress

import pytest

from markov_gui.cli.sources import read_path
from markov_gui.core.errors import UserError
from markov_gui.core.library.reading.contents import Origin, tidied
from markov_gui.core.text.corpus import Shape, pieces
from markov_gui.core.text.shapes import shape_of
from markov_gui.core.text.turns import turns_of
from markov_gui.selftest.specimens import write_archive, xlsx

CHAT = [
    ("Zoë Hart", "who’s got the tent: you?"),
    ("Bo", "not me 😂 ask Cy"),
    ("Bo", "see example.com (quite cheap) <3"),
    ("Zoë Hart", "fine & dandy"),
]
SAID = [said for _, said in CHAT]


def messages(text):
    turns = turns_of(text)
    return [(who, text.content[start:end]) for who, start, end in turns] or text.content.splitlines()


def read(content, ending="", size=7, column=""):
    return messages(tidied(pieces(content, size=size), Origin("export", "", ending, column)))


def opened(tmp_path, name, content):
    path = tmp_path / name
    if isinstance(content, dict):
        write_archive(path, content)
    else:
        path.write_text(content, "utf-8")
    return messages(read_path(path, tidy=True))


def whatsapp(stamp="3/9/24, 9:15\u202fPM - ", extra=""):
    return extra + "".join(f"{stamp}{who}: {said}\n" for who, said in CHAT)


@pytest.mark.parametrize(
    "stamp",
    [
        "3/9/24, 9:15\u202fPM - ",
        "09.03.24, 21:15 - ",
        "9/3/24, 9:15 p.\xa0m. - ",
        "09/03/2024 à 21:15 - ",
        "9.3.2024 klo 21.15 - ",
        "09/03/24, 9:15 da noite - ",
        "2024-03-09, 21 h 15 - ",
        "9.03.24 г., 21:15 ч. - ",
        "2024. 3. 9. 오후 9:15 - ",
        "2024/3/9 晚上9:15 - ",
        "21:15, 09/03/2024 - ",
        "٩\u200f/٣\u200f/٢٠٢٤، ٩:١٥ م - ",
        "[09/03/2024, 21:15:03] ",
        "[9.3.24, 9:15:03\u202fPM] ",
        "[2024/3/9 下午9:15:03] ",
        "[21:15, 09/03/2024] ",
        "[9/3, 9:15 pm] ",
        "09.03.24 21:15:03: ",
        "9. 3. 2024. 21:15:03 ",
        "",
    ],
)
def test_whatsapp_in_any_locale_or_pasted(stamp):
    assert read(whatsapp(stamp)) == CHAT


def test_an_attachment_is_dropped_where_the_invisible_marks_were_lost():
    stamp = "[09/03/2024, 21:15:03] "
    extra = f"{stamp}Bo: <attached: 0007-PHOTO.jpg>\n{stamp}Bo: the view <adjunto: 0008-VIDEO.mp4>\n"
    assert read(whatsapp(stamp, extra)) == [("Bo", "the view"), *CHAT]


def test_what_android_adds_is_not_learnt():
    lines = [
        "Messages and calls are end-to-end encrypted.",
        'Bo changed the group name to "Camp: the return"',
        "Bo: <Medien ausgeschlossen>",
        "Bo: Se eliminó este mensaje.",
        "Bo: null",
        "Bo: IMG-20240309-WA0001.jpg (arquivo anexado)\nour pitch",
        "Bo: POLL:\nWhere?\nOPTION: Hill (2 votes)\nOPTION: Lake (0 votes)",
        "Bo: location: https://maps.google.com/?q=1,2",
        "+44 7700 900123: bring\n\npegs: ten <This message was edited>",
        "Bo: why was this message deleted",
    ]
    assert read("".join(f"09/03/2024, 21:15 - {line}\n" for line in lines)) == [
        ("Bo", "our pitch"),
        ("Speaker 1", "bring pegs: ten"),
        ("Bo", "why was this message deleted"),
    ]


def test_what_an_iphone_adds_is_not_learnt():
    lines = [
        "{}Camp: \u200eBo hat die Gruppe erstellt.",
        "\u200e{}Bo: \u200eBild weggelassen",
        "\u200e{}Bo: \u200e<Anhang: 00000042-PHOTO.jpg>",
        "\u200e{}Bo: Plan.pdf • \u200e3 Seiten \u200eDokument weggelassen",
        "\u200e{}Bo: unser Platz \u200eBild weggelassen",
        "{}~\u202fCy: schön \u200e<Diese Nachricht wurde bearbeitet.>",
        "{}\u202a+44\xa07700\xa0900123\u202c: hallo @\u2068Bo\u2069",
    ]
    assert read("\n".join(line.format("[09.03.24, 21:15:03] ") for line in lines)) == [
        ("Bo", "unser Platz"),
        ("Cy", "schön"),
        ("Speaker 1", "hallo @Bo"),
    ]


def telegram():
    own = [{"type": "message", "from": who, "text": [{"text": said[:3]}, said[3:]]} for who, said in CHAT]
    others = [
        {"type": "service", "date": "", "actor": "Bo", "text": ""},
        {"type": "message", "from": "Bo", "forwarded_from": "News", "text": "Storm due"},
    ]
    return {"name": "Camp", "messages": others + own}


def messenger():
    chat = [*CHAT, ("Bo", "Bo sent an attachment."), ("Bo", "Liked a message")]
    records = [{"sender_name": who, "timestamp_ms": n, "content": said} for n, (who, said) in enumerate(chat)]
    whole = json.dumps({"participants": [{"name": "Bo"}], "messages": records[::-1]}, ensure_ascii=False)
    return json.dumps(json.loads(whole.encode().decode("latin-1")))


def discord_text():
    banner = f"{'=' * 62}\nGuild: Camp\nChannel: Text / general\n{'=' * 62}\n\n"
    extras = "{Attachments}\nhttps://example.org/a.png\n\n{Reactions}\n👍 (2)\n\n"
    chat = [("Cy", "Joined the server."), *CHAT]
    body = "".join(f"[3/9/2024 9:15 PM] {who}#0042 (pinned)\n{said}\n\n{extras}" for who, said in chat)
    return f"{banner}{body}{'=' * 62}\nExported 5 message(s)\n{'=' * 62}\n"


def sheet(rows, delimiter=","):
    written = io.StringIO()
    csv.writer(written, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return written.getvalue()


def telegram_page():
    body, last = '<div class="message service"><div class="body details">9 March 2024</div></div>', ""
    for who, said in CHAT:
        initials = f'<div class="initials">{who[0]}</div>' * (who != last)
        name = f'<div class="from_name">{who} </div>' * (who != last)
        words = said.replace("&", "&amp;").replace("<", "&lt;").replace(" ask", "<br>ask")
        body += (
            f'<div class="message default clearfix">{initials}<div class="body"><div class="date">21:15</div>'
            f'{name}<div class="reply_to">In reply to <a>this message</a></div>'
            f'<div class="text">{words}</div></div></div>'
        )
        last = who
    return f'<!DOCTYPE html><html><body><div class="text bold">Camp</div>{body}</body></html>'


def messenger_page():
    card = '<section class="_a6-g"><h2 class="_a6-h">{}</h2><div class="_a6-p"><div><div></div><div>{}</div>'
    card += "<div><ul><li>👍Cy</li></ul></div></div></div><footer>Mar 09, 2024</footer></section>"
    return "<html><body>" + "".join(card.format(who, said.replace("<", "&lt;")) for who, said in CHAT[::-1])


CHATS = {
    "chat.txt": whatsapp(),
    "result.json": json.dumps(telegram(), indent=1),
    "account.json": json.dumps({"about": "From Telegram", "chats": {"list": [{"messages": []}, telegram()]}}),
    "messages.html": telegram_page(),
    "message_1.json": messenger(),
    "message_1.html": messenger_page(),
    "secret.json": json.dumps({"messages": [{"senderName": a, "text": b, "type": "text"} for a, b in CHAT]}),
    "discord.txt": discord_text(),
    "discord.csv": sheet(
        [("AuthorID", "Author", "Date", "Content", "Attachments", "Reactions")]
        + [("1", who, "2024-03-09", said, "https://example.org/" + "long/" * 30, "") for who, said in CHAT]
    ),
    "discord.json": json.dumps(
        {
            "guild": {"name": "Camp"},
            "messages": [{"type": "GuildMemberJoin", "content": "Hello", "author": {"name": "Cy"}}]
            + [{"type": "Reply", "content": said, "author": {"name": who}} for who, said in CHAT],
        }
    ),
    "from-discord.txt": "".join(f"{who} — Today at 9:15 PM\n{said}\n" for who, said in CHAT),
    "from-telegram.txt": "".join(f"{who}, [09.03.2024 21:15]\n{said}\n\n" for who, said in CHAT),
    "named.vtt": "WEBVTT\n\n"
    + "".join(
        f"NOTE mind this\n\ncue-{n}\n00:01.000 --> 00:02.000\n<v {who}>{said.replace('<', '&lt;')}\n\n"
        for n, (who, said) in enumerate(CHAT)
    ),
}


@pytest.mark.parametrize("name", CHATS)
def test_each_app_gives_the_same_chat(tmp_path, name):
    assert opened(tmp_path, name, CHATS[name]) == CHAT


@pytest.mark.parametrize("name", [name for name in CHATS if not name.endswith(".html")])
def test_a_chat_needs_no_file_name_and_may_come_in_any_pieces(name):
    assert read(CHATS[name], size=random.Random(name).randint(1, 300)) == CHAT


@pytest.mark.parametrize("name", ["chat.txt", "result.json", "messages.html", "message_1.json"])
def test_a_zipped_chat_opens_and_its_pictures_are_never_unpacked(tmp_path, name):
    path = tmp_path / "export.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("photo.jpg", "sound picture")
        archive.writestr("notes.txt", "Somebody attached this.")
        archive.writestr(f"Camp/{name}", CHATS[name])
    path.write_bytes(path.read_bytes().replace(b"sound picture", b"wrong checksum"[:13]))
    assert messages(read_path(path, tidy=True)) == CHAT


@pytest.mark.parametrize(("megabytes", "cause"), [(60, "too long"), (210, "too large")])
def test_an_archive_past_the_limits_is_refused(tmp_path, megabytes, cause):
    path = tmp_path / "huge.zip"
    block = (b"[09/03/2024, 21:15:03] Bo: " + b"a" * 972 + b"\n") * 1000
    archive = zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open("_chat.txt", "w") as member:
        member.writelines([block] * megabytes)
    with pytest.raises(UserError, match=f"huge.zip is {cause}"):
        read_path(path, tidy=True)


def test_an_export_that_is_cut_short_or_says_nothing_is_refused():
    with pytest.raises(UserError, match="is damaged"):
        read(CHATS["result.json"][:-60])
    with pytest.raises(UserError, match="Nothing is said"):
        read("3/9/24, 9:15 PM - Bo: <Media omitted>\n" * 3)


def test_posts_are_ones_own_words():
    tweets = [{"tweet": {"full_text": text}} for text in ("RT @bo: not mine", "fish &amp; chips\nagain")]
    assert read("window.YTD.tweets.part0 = " + json.dumps(tweets)) == ["fish & chips again"]
    toots = [
        {"type": "Announce", "object": "https://example.org/1"},
        {
            "type": "Create",
            "object": {"content": '<p>it&#39;s <a href="x">#<span>wet</span></a></p><p>out</p>'},
        },
    ]
    assert read(json.dumps({"orderedItems": toots})) == ["it's #wet out"]


def srt(*cues):
    return "".join(f"{n}\n00:00:01,000 --> 00:00:02,000\n{cue}\n\n" for n, cue in enumerate(cues, 1))


def test_subtitles_give_sentences_without_sounds_or_styles():
    cues = (
        "{\\an8}<i>We had gone,</i>",
        "and it\nrained.",
        "[thunder]",
        "- No!\n- No!",
        "1984",
        "No!",
        "No!",
    )
    assert read(srt(*cues)) == ["We had gone, and it rained.", "No!", "No!", "1984", "No!", "No!"]
    assert read(srt("ANN: Go.", "TOM: Why\nme?", "Hush.")) == [
        ("Ann", "Go."),
        ("Tom", "Why me?"),
        ("Unnamed", "Hush."),
    ]


def test_rolling_captions_give_each_line_once():
    lines = ["so here we", "go again", "go again", "and that is all"]
    timing, content = "00:00:01.000 --> 00:00:02.000 align:start\n", "WEBVTT\nKind: captions\n\n"
    for before, line in zip([" ", *lines], lines, strict=False):
        content += (
            f"{timing}{before}\n{line.replace(' ', '<00:00:01.500><c> ', 1)}</c>\n\n{timing}{line}\n \n\n"
        )
    assert read(content) == lines


ROWS = [(f"2024-03-0{n + 1}", f"guest{n}@example.org", "Camping trip", said) for n, said in enumerate(SAID)]
HEADER = ("When", "Email", "Kind", "What did you think of it all?")


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "top", [[], [HEADER], [("Survey",), (), HEADER], [("Who", "Contact", "", "Answers"), HEADER]]
)
def test_a_sheet_gives_its_wordiest_column(delimiter, top):
    assert read(sheet(top + ROWS, delimiter), "csv") == SAID


def test_a_workbook_gives_its_wordiest_sheet(tmp_path):
    assert opened(tmp_path, "survey.xlsx", xlsx([["Total", 4]], [HEADER, *ROWS])) == SAID


def test_a_workbook_with_a_far_cell_is_refused(tmp_path):
    far = '<worksheet><sheetData><row><c r="BZ1048576"><v>1</v></c></row></sheetData></worksheet>'
    with pytest.raises(UserError, match="spans over"):
        opened(tmp_path, "far.xlsx", xlsx([]) | {"xl/worksheets/s0.xml": far})


def test_one_column_keeps_its_commas_and_may_be_names():
    lines = ["Well, well, well", "No, thanks", '"Go," he said', "Fine"]
    assert read("\n".join(lines), "csv") == read(sheet([[line] for line in lines]), "csv") == lines
    towns = tidied(
        [sheet([("Town", "People")] + [(f"Ash{end}", 9) for end in "abcdefghij"])], Origin("", "", "csv")
    )
    assert (shape_of(towns), towns.content[:5]) == (Shape.NAMES, "Asha\n")


@pytest.mark.parametrize("top", ['Our parish\n""\n', "Our parish\n\n", "# Made in May\n# By the clerk\n"])
def test_one_column_loses_the_title_above_its_header(top):
    assert read(f"{top}Place\nAshby\nElstow\n", "csv") == ["Ashby", "Elstow"]


@pytest.mark.parametrize("header", ["id,date,review\n", "Town\n"])
def test_a_header_alone_says_nothing(header):
    with pytest.raises(UserError, match="Nothing is said"):
        read(header, "csv")


def test_cells_between_tabs_may_open_with_a_quotation_mark():
    said = ['"Go," he said at last', '"Stop it at once', "Never mind all that", '"Not now"']
    assert read("quote\tpage\n" + "".join(f"{cell}\t4\n" for cell in said), "tsv") == said
    assert read(sheet([("quote", "page"), *((cell, 4) for cell in said)], "\t"), "tsv") == said


def test_a_nul_in_markdown_leaves_no_mark():
    assert read("A *short* note\0", "md") == ["A short note"]


def test_markdown_gives_its_words():
    source = (
        "---\ntitle: Notes\n---\n# Day *one*\n\nWe **left** [early][a][^1], 2 * 3 of us. ![map](m.png)\n\n"
        "```\nx = 1\n```\n\n- [x] pegs\n- `rope`\n\n> It ~~hailed~~ rained.\n\n[a]: https://example.org\n"
    )
    assert list(filter(None, read(source, "md"))) == [
        "Day one",
        "We left early, 2 * 3 of us.",
        "pegs",
        "rope",
        "It hailed rained.",
    ]


@pytest.mark.parametrize(
    "content",
    [
        "".join(f"09/03/2024, 21:1{n} - Walked to the {n}th stone{': far' * (n == 3)}\n" for n in range(9)),
        "One, two, three,\nFour, five, six,\n" * 10,
        '{"messages": [{"level": 3}]}\n',
        "Note: bring pegs.\nIt may rain.\n",
    ],
)
def test_what_only_looks_like_an_export_is_left_alone(content):
    assert read(content) == content.splitlines()


@pytest.mark.parametrize("seed", range(4))
def test_a_mangled_export_is_read_or_refused_and_its_turns_are_its_lines(seed):
    draw = random.Random(seed)
    sources = [*CHATS.values(), sheet([HEADER, *ROWS]), srt("ANN: Go.", "- No\n- Yes"), "sep=;\n", ",,\n"]
    for _ in range(250):
        content = draw.choice(sources)
        for _ in range(draw.randint(0, 4)):
            at = draw.randrange(len(content) + 1)
            content = (
                content[:at]
                + draw.choice(["", *'\n\t ",:[]{}<>1\u200e'])
                + content[at + draw.choice([0, 1, 30]) :]
            )
        with suppress(UserError):
            text = tidied([content], Origin("export", "", draw.choice(["", "csv", "md"])))
            if text.turns is not None:
                assert [said for _, said in messages(text)] == text.content.splitlines()
