"""Colours that suit a light and a dark window, and the fonts."""

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

_INKS = {
    "good": ("#1a7336", "#7ed99a"),
    "unsure": ("#8a5a00", "#f2c261"),
    "bad": ("#b3261e", "#ff9b93"),
    "accent": ("#2450c7", "#93b2ff"),
    "quiet": ("#5c5f66", "#aeb2ba"),
}
_VOICES = ["#3d7bff", "#ff8c1a", "#1fae63", "#d94fc4", "#14b5c9", "#e5484d", "#8e63f0", "#b0a800"]


def is_dark() -> bool:
    return QApplication.palette().color(QPalette.ColorRole.Base).lightness() < 128


def palette(dark: bool) -> QPalette:
    """A whole palette, for a desktop that offers none in this scheme."""
    role, made = QPalette.ColorRole, QPalette(QColor("#1e1f22" if dark else "#efefef"))
    # Qt outlines a check box darker than the window, so in the dark the inside must be the lighter.
    for part, light_colour, dark_colour in [
        (role.Base, "#ffffff", "#3a3c43"),
        (role.AlternateBase, "#f7f7f7", "#3e4047"),
        (role.Button, "#efefef", "#3b3d43"),
        (role.Highlight, "#2f74c0", "#3568b5"),
        (role.HighlightedText, "#ffffff", "#ffffff"),
        (role.PlaceholderText, *_INKS["quiet"]),
        (role.Link, *_INKS["accent"]),
    ]:
        made.setColor(part, QColor(dark_colour if dark else light_colour))
    for part in (role.Text, role.WindowText, role.ButtonText):
        made.setColor(QPalette.ColorGroup.Disabled, part, QColor("#85888e"))
    return made


def ink(meaning: str) -> QColor:
    """A colour for text or lines: good, unsure, bad, accent or quiet. Ask again on a PaletteChange."""
    return QColor(_INKS[meaning][is_dark()])


def voice(index: int) -> QColor:
    """The colour that stands for the ticked text at this index."""
    return QColor(_VOICES[index % len(_VOICES)])


def wash(colour: QColor, strength: float = 0.25) -> QColor:
    """A see-through version of a colour, to lie behind text in either scheme."""
    faint = QColor(colour)
    faint.setAlphaF(strength)
    return faint


def fixed_font(like: QFont) -> QFont:
    """The system's fixed-width font, at the size of another."""
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setPointSizeF(like.pointSizeF())
    return font
