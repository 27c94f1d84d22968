import pytest
from PySide6.QtGui import QFontMetrics

from markov_gui.ui import theme
from markov_gui.ui.painting import two_lines


@pytest.mark.parametrize(
    "lines",
    [["Short"], ["The long", "winter"], ["minutes_of_", "may.txt"]],
    ids=["one", "words", "no spaces"],
)
def test_a_text_takes_a_second_line_only_for_what_does_not_fit(qapp, lines):
    metrics = QFontMetrics(theme.font())
    text = ("" if "_" in lines[0] else " ").join(lines)
    assert two_lines(text, metrics, metrics.horizontalAdvance(lines[0]) + 1) == lines
