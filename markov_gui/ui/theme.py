"""The look's colours, spacing and type sizes, for a light and a dark window."""

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

TIGHT, GAP, WIDE = 4, 8, 16
MARGIN = 11
"""Around the contents of a dialog."""
RADIUS = 8
SANS, SERIF = "Markov Sans", "Markov Serif"

COLOURS = {
    # Surfaces
    "window": ("#f6f4ef", "#1b1c20"),
    "shelf": ("#ece9e0", "#151619"),
    "page": ("#ffffff", "#26282e"),
    "stripe": ("#faf9f6", "#2a2c33"),
    "well": ("#e8e4da", "#111215"),
    "hover": ("#f0ede5", "#32353d"),
    "selection": ("#dbe3fc", "#303c66"),
    "popup": ("#24262c", "#464a56"),
    # Outlines: of a surface, and of what must be seen to be used
    "line": ("#dcd7ca", "#3b3e47"),
    "edge": ("#85827a", "#999daa"),
    "handle": ("#c4c0b4", "#50545f"),
    # Inks
    "text": ("#22242a", "#ebe9e4"),
    "quiet": ("#5b5e67", "#adb0b9"),
    "accent": ("#3350c5", "#9db2ff"),
    "good": ("#17692f", "#7ed99a"),
    "unsure": ("#805300", "#f2c261"),
    "bad": ("#b3261e", "#ff9b93"),
    "disabled": ("#a09e98", "#6c6f79"),
    "on_accent": ("#ffffff", "#12162b"),
    "on_popup": ("#ffffff", "#ffffff"),
}
_VOICES = [
    (("#3350c5", "#9db2ff"), ("#e0e7fd", "#303e6e")),
    (("#b85c00", "#ffb566"), ("#fee8ce", "#62370e")),
    (("#1b7f4b", "#74d6a0"), ("#d8f1e0", "#224636")),
    (("#b0359a", "#f2a0e2"), ("#fae0f3", "#50304c")),
    (("#0b7a8a", "#6fd3e3"), ("#d4f0f4", "#1f434b")),
    (("#c23a3f", "#ff9fa0"), ("#fddfdc", "#573031")),
    (("#7347d0", "#c3a9ff"), ("#ebe1fc", "#403462")),
    (("#756e00", "#d8d05e"), ("#f2f0c4", "#42401e")),
]
"""A strong colour and a calm tint for each voice. Neighbours differ for colour-blind readers too."""

TYPE = {
    "caption": (SANS, 0.82, True),
    "small": (SANS, 0.9, False),
    "body": (SANS, 1.0, False),
    "prose": (SERIF, 1.0, False),
    "heading": (SANS, 1.1, True),
    "reading": (SERIF, 1.26, False),
    "title": (SERIF, 1.5, False),
    "feature": (SERIF, 1.9, False),
    "display": (SERIF, 2.2, True),
}
"""Each role's family, its size beside the body's, and whether it is bold."""


def is_dark() -> bool:
    return QApplication.palette().color(QPalette.ColorRole.Base).lightness() < 128


def colour(name: str, dark: bool | None = None) -> QColor:
    """One of `COLOURS`, in the window's scheme unless one is given. Ask again on a PaletteChange."""
    return _pick(COLOURS[name], dark)


def voice(index: int, dark: bool | None = None) -> QColor:
    """The colour that stands for the ticked text at this index."""
    return _pick(_VOICES[index % len(_VOICES)][0], dark)


def tint(index: int, dark: bool | None = None) -> QColor:
    """The same voice's colour, calm enough to lie behind text."""
    return _pick(_VOICES[index % len(_VOICES)][1], dark)


def _pick(pair: tuple[str, str], dark: bool | None) -> QColor:
    return QColor(pair[is_dark() if dark is None else dark])


def wash(strong: QColor, strength: float = 0.25) -> QColor:
    """A see-through version of a colour, to lie behind text in either scheme."""
    faint = QColor(strong)
    faint.setAlphaF(strength)
    return faint


def palette(dark: bool) -> QPalette:
    """The same with and without the focus, so that a selected row can always be read."""
    role, made = QPalette.ColorRole, QPalette(colour("page", dark), colour("window", dark))
    inks = (role.Text, role.WindowText, role.ButtonText)
    for name, parts in {
        "page": (role.Base,),
        "stripe": (role.AlternateBase,),
        "text": (*inks, role.HighlightedText),
        "selection": (role.Highlight,),
        "quiet": (role.PlaceholderText,),
        "accent": (role.Link, role.LinkVisited, role.Accent),
        "popup": (role.ToolTipBase,),
        "on_popup": (role.ToolTipText,),
    }.items():
        for part in parts:
            made.setColor(part, colour(name, dark))
    for part in inks:
        made.setColor(QPalette.ColorGroup.Disabled, part, colour("disabled", dark))
    return made


def font(role: str = "body") -> QFont:
    """One of `TYPE`, at the window's zoom."""
    family, scale, is_bold = TYPE[role]
    made = QApplication.font()
    made.setFamily(family)
    made.setStyleHint(QFont.StyleHint.Serif if family == SERIF else QFont.StyleHint.SansSerif)
    made.setPointSizeF(made.pointSizeF() * scale)
    made.setBold(is_bold)
    return made


def bold(like: QFont) -> QFont:
    made = QFont(like)
    made.setBold(True)
    return made


def scaled(like: QFont, scale: float) -> QFont:
    made = QFont(like)
    if like.pixelSize() > 0:
        made.setPixelSize(round(like.pixelSize() * scale))
    else:
        made.setPointSizeF(like.pointSizeF() * scale)
    return made


def fixed_font(like: QFont) -> QFont:
    """The system's fixed-width font, at the size of another."""
    fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    fixed.setPointSizeF(like.pointSizeF() * 0.9)  # Beside the window's own faces it looks larger than it is.
    return fixed
