import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QAbstractSlider, QApplication

from markov_gui.core.library.samples import sample
from markov_gui.core.text.corpus import Text
from markov_gui.ui.widgets.source_view import SourceView

TEXTS = {
    "short lines": "".join(f"line {n} 😀\r\n" for n in range(20_000)),
    "paragraphs": "".join(f"word{n}" + (" " if n % 150 else "\n\n") for n in range(30_000)),
    "one line": " ".join(f"word{n}" for n in range(30_000)),
}
Action = QAbstractSlider.SliderAction


@pytest.fixture
def view(qtbot, studio):
    view = SourceView(studio)
    qtbot.addWidget(view)
    view.resize(400, 300)
    view.show()
    return view


@pytest.fixture(params=TEXTS)
def text(request):
    return Text(request.param, TEXTS[request.param])


def highlighted(view):
    QApplication.processEvents()
    return [mark.cursor.selectedText() for mark in view.extraSelections()]


def test_a_span_shows_highlighted_while_little_is_held(qtbot, view, text):
    start = text.content.index("12345")
    view.show_span(text, start, start + 5)
    view.resize(300, 200)
    qtbot.wait(1)
    first, last = view.source_in_view()
    assert first <= start < last
    assert highlighted(view) == ["12345"]
    assert len(view.text()) < 20_000


def test_a_view_too_low_to_centre_a_line_comes_to_rest(qtbot, view):
    text = sample("jane-eyre").read()
    view.resize(300, 40)
    for start in range(10_000, 200_000, 10_000):
        view.show_span(text, start, start + 5)
        qtbot.waitUntil(lambda: not any(timer.isActive() for timer in view.findChildren(QTimer)))


@pytest.mark.parametrize(("action", "sign"), [(Action.SliderPageStepAdd, 1), (Action.SliderPageStepSub, -1)])
def test_paging_goes_on_past_what_was_held_and_skips_nothing(qtbot, view, text, action, sign):
    view.show_span(text, 100_000, 100_005)
    while abs(view.source_in_view()[0] - 100_000) < 8_000:
        before = view.source_in_view()
        view.bar.triggerAction(action)
        qtbot.wait(1)
        after = view.source_in_view()
        assert (after[0] - before[0]) * sign > 0
        assert max(before[0], after[0]) <= min(before[1], after[1]) + 40
        assert view.bar.value() == after[0]


def test_the_bar_and_the_keys_reach_both_ends(qtbot, view, text):
    size = len(text.content)
    view.show_span(text, 1, 4)
    view.bar.setValue(view.bar.maximum())
    assert view.source_in_view()[1] == size
    qtbot.keyClick(view, Qt.Key.Key_Home, Qt.KeyboardModifier.ControlModifier)
    assert view.source_in_view()[0] == 0
    assert highlighted(view) == [text.content[1:4]]
    qtbot.keyClick(view, Qt.Key.Key_End, Qt.KeyboardModifier.ControlModifier)
    assert view.source_in_view()[1] == size


def test_a_short_text_that_reads_leftwards_is_all_in_view(view):
    view.show_span(Text("Hebrew", "יהי אור\nויהי אור"), 0, 3)
    assert view.source_in_view() == (0, 16)


def test_a_short_text_needs_no_scrolling_and_can_be_cleared(view):
    view.show_span(Text("Short", "<b>to be</b>"), 3, 5)
    assert (view.text(), highlighted(view), view.bar.maximum()) == ("<b>to be</b>", ["to"], 0)
    view.clear()
    assert (view.text(), highlighted(view)) == ("", [])
