"""What each format can hold that a simple reader loses, garbles, or takes for damage."""

import plistlib
from email.message import EmailMessage
from io import BytesIO
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markov_gui.core.errors import UserError
from markov_gui.core.library.reading import files_in, read_file
from markov_gui.core.library.reading.documents import extract, rich_text
from markov_gui.core.library.reading.documents.right_to_left import Glyph, rows
from markov_gui.core.library.reading.formats import format_of
from markov_gui.selftest.specimens import docx, epub, odt, pdf, write_archive


def zipped(members):
    write_archive(file := BytesIO(), members)
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def text_of(name, content):
        content = zipped(content) if isinstance(content, dict) else content
        (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return "".join(text for _, text in extract(path, format_of(path, path.read_bytes()))).strip()

    return text_of


PAGES = {
    "a chapter that starts a page": ("<section class=pagebreak><p>Rain fell.</section>", "Rain fell."),
    "a heading that starts a page": ("<h2 class=pagebreak>IV</h2>Rain", "IV\n\nRain"),
    "page numbers": ("Rain <span class=pagenum>[Pg 41]</span>fell<a role=doc-noteref>3</a>.", "Rain fell."),
    "an empty mark in XHTML": ("<p><span epub:type='pagebreak' hidden=''/>Rain<br/>fell", "Rain\nfell"),
    "a menu": ("<nav><a href=a>Home</a> | <a href=b>About</a></nav>Rain", "Rain"),
    "a menu left open": ("<nav><a href=a>Up</a><p>" + "Rain. " * 40, "Up\n\n" + " ".join(["Rain."] * 40)),
    "words after the end": ("<body>Rain</body></html><p>fell", "Rain\n\nfell"),
    "no body tag": ("<title>No</title><main>Rain</main><my-note>fell</my-note>", "Rain\nfell"),
    "a body that a script would show": ("<body style='display:none'>Rain", "Rain"),
    "misnested tags": ("<b>Ra<i>in</b> fe</i>ll<table>here<tr><td>now", "Rain fellhere\n\nnow"),
    "styled line ends": ("<div style='white-space: pre-wrap'>Rain\nfell</div>", "Rain\nfell"),
    "an ornamented letter": ("<img src=r.png alt=R>ain <img alt='A cloud'>fell", "Rain fell"),
    "a formula": ("<math><mfrac><mn>1</mn><mi>n</mi></mfrac><annotation>tex</annotation></math>", "1/n"),
    "CDATA": ("<html xmlns='x'><p><![CDATA[a < b]]></p>", "a < b"),
    "great depth": ("<span>" * 5000 + "Rain", "Rain"),
}


@pytest.mark.parametrize("case", PAGES)
def test_a_web_page(read, case):
    source, words = PAGES[case]
    assert read("a.html", source) == words


@pytest.mark.parametrize(
    ("label", "codec", "words"),
    [
        ("Shift_JIS", "cp932", "㈱﨑"),
        ("gb2312", "gb18030", "镕𠮷"),
        ("euc-kr", "cp949", "똠방"),
        ("iso-8859-1", "cp1252", "“œuf”"),
        ("iso-8859-2", "iso8859-2", "Łódź"),
        ("windows-1251", "utf-8", "Ёжик"),
        ("windows-1251", "utf-16", "Ёжик"),
        ("utf-8", "cp1252", "Un café très fort, déjà sucré."),
        ("utf-16", "utf-8", "Ёжик"),
    ],
)
@pytest.mark.parametrize("padding", [0, 5000])
def test_a_page_is_in_its_declared_encoding_unless_its_bytes_say_otherwise(
    read, label, codec, words, padding
):
    head = f"<!-- <meta charset=koi8-r> {' ' * padding}-->"
    meta = f'<meta http-equiv="Content-Type" content="text/html; charset={label}">'
    assert read("a.html", f"{head}{meta}<p>{words}".encode(codec)) == words


def test_a_stray_byte_does_not_overrule_a_declaration(read):
    assert read("a.html", "<meta charset=utf-8>café ".encode() + b"\x92") == "café \ufffd"


RICH = {
    "a font's own code page": (rb"\deff3{\fonttbl{\f3\fcharset161 A;}{\f4\fcharset204 B;}}"
                               rb"\'e1{\f4\'e1}\'e1\f4\plain\'e1", "αбαα"),
    "fonts without groups": (rb"{\fonttbl\f0\fcharset0 A;\f1\fcharset238 B;}\f1\'b3\f0\'b3", "ł³"),
    "two-byte characters": (rb"\ansicpg932 \'83R\'95\\" + b"\\'82\r\n\\'a0", "コ表あ"),
    "the Mac's code page": (rb"\mac caf\'8e", "café"),
    "Unicode and its stand-ins": (rb"\uc2\u23665\'8e\'52{\uc0\u233}\uc1\u-10179?\u-8704?!", "山é😀!"),
    "changes and hidden text": (rb"a{\deleted b}{\revised c}\v d\v0 e\deleted f\plain g", "aceg"),
    "breaks": (rb"a\column b\line c\cell d", "a\nb\nc\nd"),
    "a picture in raw bytes": (rb"\binfsxn1 a{\pict\bin4 }}\{}b{\pict 00ff}c", "abc"),
    "a text box": (rb"a{\shp{\*\shpinst{\sp{\sn x}{\sv 1}}{\shptxt box\par}}"
                   rb"{\shprslt box}}b\par c", "ab\nbox\nc"),
    "a link": (rb'{\field{\*\fldinst{HYPERLINK "x"}}{\fldrslt here}}', "here"),
    "a symbol": (rb'{\field{\*\fldinst SYMBOL 112 \\f "Symbol"}{\fldrslt\f1}}'
                 rb"{\fonttbl{\f1\fcharset2 Symbol;}}{\f1 q}", "πθ"),
    "an equation": (rb"{\mmath{\*\moMath{\mr y=1}}{\mmathPict{\pict 00}}}", "y=1"),
    "a drop cap": (rb"\pard\dropcapli3\dropcapt1 R\par\pard ain\par fell", "Rain\nfell"),
    "text given twice": (rb"{\upr{?}{\*\ud{\u955?}}}", "λ"),
    "raw UTF-8": ("\\ansicpg1252 Ёжик \\'e9".encode(), "Ёжик é"),
    "a brace too many": (rb"a}\par b", "a\nb"),
}  # fmt: skip


@pytest.mark.parametrize("case", RICH)
def test_rich_text(read, case):
    source, words = RICH[case]
    assert read("a.rtf", rb"{\rtf1\ansi " + source + b"}") == words


@settings(derandomize=True)
@given(st.text(st.characters(exclude_categories=["Cc", "Cs", "Co"])), st.integers(0, 3))
def test_any_text_survives_rich_texts_unicode_escapes(text, fallback):
    units = memoryview(text.encode("utf-16")[2:]).cast("h")
    source = rf"{{\rtf1\uc{fallback} [" + "".join(rf"\u{unit} " + "?" * fallback for unit in units) + "]}"
    assert rich_text.text_of(source.encode(), "") == f"[{text}]\n"


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def linked(members, **links):
    listing = "".join(f'<Relationship Id="{id}" Type="x/{id}" Target="{to}"/>' for id, to in links.items())
    return members | {"word/_rels/document.xml.rels": f"<Relationships>{listing}</Relationships>"}


PARAGRAPHS = {
    "an emoji": (
        "<w:r><AlternateContent><Choice><newer/></Choice><Fallback><w:t>🦉</w:t></Fallback>"
        "</AlternateContent></w:r>",
        "🦉",
    ),
    "symbols": (
        '<w:r><w:sym w:font="Symbol" w:char="F057"/><w:sym w:font="Wingdings" w:char="F04A"/></w:r>'
        + run("m", '<w:rFonts w:ascii="Symbol"/>'),
        "Ω☺μ",
    ),
    "an equation": (
        "<oMath><f><num><r><t>1</t></r></num><den><d><e><r><t>n+1</t></r></e></d></den></f></oMath>",
        "1/(n+1)",
    ),
    "a drop cap": (
        f'<w:pPr><w:framePr w:dropCap="margin"/></w:pPr>{run("R")}</w:p><w:p>{run("ain")}',
        "Rain",
    ),
    "a frame": (f'<w:pPr><w:framePr w:dropCap="none"/></w:pPr>{run("a")}</w:p><w:p>{run("b")}', "a\nb"),
    "a deleted line end": (f"<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('a')}</w:p><w:p>{run('b')}", "ab"),
    "text that is not hidden": (run("a", '<w:vanish w:val="0"/>') + run("b", "<w:vanish/>"), "a"),
}


@pytest.mark.parametrize("case", PARAGRAPHS)
def test_a_word_paragraph(read, case):
    source, words = PARAGRAPHS[case]
    assert read("a.docx", docx(f"<w:p>{source}</w:p>")) == words


def test_a_word_style_can_hide_text(read):
    styles = (
        '<styles><style styleId="A"><rPr><vanish/></rPr></style>'
        '<style styleId="B"><basedOn val="A"/></style></styles>'
    )
    members = docx("<w:p>" + run("no", '<w:rStyle w:val="B"/>') + run("yes") + "</w:p>")
    assert read("a.docx", linked(members, styles="s.xml") | {"word/s.xml": styles}) == "yes"


def test_a_strict_document_with_links_to_nothing(read):
    members = linked(docx(f"<w:p>{run('Rain')}</w:p>"), image="../NULL", footnotes="gone.xml")
    old, new = "schemas.openxmlformats.org/wordprocessingml/2006", "purl.oclc.org/ooxml/wordprocessingml"
    assert read("a.docx", {name: xml.replace(old, new) for name, xml in members.items()}) == "Rain"


def message(subtype):
    mail = EmailMessage()
    mail["Subject"] = "Not this"
    mail.set_content("<p>Grüße" if subtype == "html" else "Grüße", subtype, "iso-8859-1", "base64")
    mail.add_related(b"\x89PNG", "image", "png")
    return mail.as_bytes()


@pytest.mark.parametrize(
    ("member", "content"),
    [
        ("c.htm", "<p>Grüße"),
        ("c.txt", "Grüße"),
        ("c.rtf", r"{\rtf1 Gr\'fc\'dfe}"),
        ("c.mht", message("html")),
        ("c.docx", zipped(docx(f"<w:p>{run('Grüße')}</w:p>"))),
    ],
    ids=lambda value: value if str(value).startswith("c.") else "",
)
def test_a_file_embedded_in_a_word_document_is_read_in_its_place(read, member, content):
    members = docx(f'<w:p>{run("a")}</w:p><w:altChunk id="c"/><w:p>{run("z")}</w:p>')
    assert read("a.docx", linked(members, c=f"/{member}") | {member: content}).split() == ["a", "Grüße", "z"]


def test_a_book_with_a_missing_page_and_loosely_spelt_names(read):
    book = epub("cover", "one", "two")
    del book["book/p3.xhtml"]
    book["Book\\P2.XHTML"] = book.pop("book/p2.xhtml")
    assert read("a.epub", book) == "one\n\ntwo"


def test_a_book_whose_names_are_utf8_without_saying_so(read):
    book = {name.replace("p1.x", "ZZZZ.x"): xml.replace("p1.x", "гл.x") for name, xml in epub("one").items()}
    with ZipFile(file := BytesIO(), "w") as archive:
        for name, content in book.items():
            archive.writestr(name, content)
    assert read("a.epub", file.getvalue().replace(b"ZZZZ", "гл".encode())) == "one"


def test_a_chapter_that_shares_a_page_with_the_contents_is_read(read):
    book = epub("<nav><a>One</a></nav>" + "Rain. " * 50, "End.")
    book["book/book.opf"] = book["book/book.opf"].replace('id="p2"', 'id="p2" properties="nav"')
    assert read("a.epub", book).split() == ["Rain."] * 50 + ["End."]


def test_an_opendocument_formula_is_read_in_its_place(read):
    spaces = 'xmlns:d="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"'
    spaces += ' xmlns:x="http://www.w3.org/1999/xlink"'
    members = odt(f'<text:p>So <d:object {spaces} x:href="./Object 1"/>.</text:p>')
    formula = '<math xmlns="http://www.w3.org/1998/Math/MathML"><mfrac><mn>1</mn><mi>n</mi></mfrac></math>'
    assert read("a.odt", members | {"Object 1/content.xml": formula}) == "So 1/n."


FLAT = odt(
    '<text:p>Grüße</text:p><text:section text:display="none"><text:p>No</text:p></text:section>'
)["content.xml"].replace("document-content", "document")  # fmt: skip
OTHERS = {
    "a.fodt": FLAT,
    "flat.xml": FLAT,
    "a.mht": message("html"),
    "really a page.doc": message("html"),
    "a.eml": message("plain"),
    "a.webarchive": plistlib.dumps(
        {"WebMainResource": {"WebResourceData": "<p>Grüße".encode()}}, fmt=plistlib.FMT_BINARY
    ),
    "a.fb2": "<FictionBook><description><p>No</p></description><body><p>Grüße</p></body></FictionBook>",
    "entities.fb2": "\ufeff\n<?xml version='1.0'?><FictionBook><body><p>Gr&uuml;ße</p></body></FictionBook>",
    "notes.fb2": '<FictionBook><body name="notes"><section><title><p>1</p></title><p>Grüße</p></section>'
    "</body></FictionBook>",
    "page": "<!-- saved -->\n<!DOCTYPE HTML><p>Grüße".encode("utf-16"),
    "marked.rtf": "\ufeff{\\rtf1 Gr\\'fc\\'dfe}",
}


@pytest.mark.parametrize("name", OTHERS)
def test_markup_is_never_taken_for_prose(read, name):
    assert read(name, OTHERS[name]) == "Grüße"


def test_a_pdf_of_one_page_loses_its_number(read):
    assert read("a.pdf", pdf({700: "Rain", 686: "fell.", 40: "1"})) == "Rain\nfell."


ADVICE = {
    "a.pages": ({"Index/Document.iwa": "x"}, "export it as a Word document"),
    "a.key": ({"Index/Document.iwa": "x"}, "save it as a PDF"),
    "a.mobi": (bytes(60) + b"BOOKMOBI", "convert it to EPUB"),
    "a.gdoc": ('{"doc_id": "1"}', "download that"),
    "word.xml": ('<?xml version="1.0"?><w:wordDocument/>', "save it as a Word document"),
    "a.tex": (r"\documentclass{book}", "end its name in .txt"),
}


@pytest.mark.parametrize("name", ADVICE)
def test_what_cannot_be_read_is_refused_with_advice(read, name):
    content, advice = ADVICE[name]
    with pytest.raises(UserError, match=f"^{name} is .*{advice}"):
        read(name, content)


def test_a_pages_document_that_is_a_folder_gets_the_same_advice(tmp_path):
    (tmp_path / "a.pages").mkdir()
    with pytest.raises(UserError, match="export it as a Word document"):
        files_in(tmp_path / "a.pages")


@pytest.mark.parametrize(
    ("name", "text"), [("a.txt", "<html><p>code"), ("chat.log", "<ann> hello"), ("notes", "To: me\n\nhello")]
)
def test_plain_text_that_looks_like_markup_stays_as_it_is(tmp_path, name, text):
    (tmp_path / name).write_text(text, newline="")
    assert read_file(tmp_path / name) == text


def drawn(text, baseline=0, places=None):
    return [Glyph(c, x, baseline, 10) for c, x in zip(text, places or range(99, 0, -1), strict=False)]


@pytest.mark.parametrize(
    ("glyphs", "lines"),
    [
        (drawn("שני ", 0) + drawn("ראשון", 14), ["ראשון", "שני"]),
        (drawn("سالم البيت", places=[20, 19, 19, 18, 17, 16, 15, 14, 13, 12]), ["سلام البيت"]),
        (drawn("גר )כאן( היום"), ["גר (כאן) היום"]),
        (drawn("עם Lee Jo", places=[20, 19, 18, 15, 16, 17, 14, 12, 13]), ["עם Jo Lee"]),
    ],
)
def test_right_to_left_lines_of_a_pdf_are_put_in_reading_order(glyphs, lines):
    assert [text for text, _ in rows(glyphs)] == lines
