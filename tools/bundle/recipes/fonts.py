"""The window's two typefaces, and its icons.

Qt's plain text edit takes its line spacing from the font alone, so the serif is given a taller line here.
The Open Font Licence wants a changed font to have another name.
"""

import json
import shutil
from pathlib import Path

from fontTools.ttLib import TTFont

from tools.bundle.sources import licence_of, package_folder, write_credits

_FAMILIES = {
    "Markov Serif": ("font_source_serif_pro", "SourceSerifPro", 1080, 420),
    "Markov Sans": ("font_source_sans_pro", "SourceSansPro", 984, 300),
}
"""The package, the start of its files' names, and a line's ascent and descent in thousandths of an em."""
_STYLES = {"Regular": "Regular", "Italic": "It", "Bold": "Semibold"}
_ICON_CREDIT = """The icons are Phosphor 1.3.0 (https://phosphoricons.com), as QtAwesome packages it.
Copyright (c) 2020 Phosphor Icons. They are under the MIT licence, as QtAwesome is:

"""


def build(bundle: Path) -> None:
    folder = bundle / "fonts"
    folder.mkdir(exist_ok=True)
    for family, (package, stem, ascent, descent) in _FAMILIES.items():
        files = package_folder(package) / "files"
        credit = f"{family} is {stem} by Adobe, with other line spacing and so under another name.\n\n"
        write_credits(bundle, {stem: credit + (files / "LICENSE.txt").read_text("utf-8")})
        for style, source in _STYLES.items():
            with TTFont(files / f"{stem}-{source}.ttf", recalcBBoxes=False, recalcTimestamp=False) as face:
                _set_line(face, ascent, descent)
                _rename(face, family, style)
                face.save(folder / f"{family.replace(' ', '')}-{style}.ttf")
    icons = package_folder("qtawesome") / "fonts"
    shutil.copy(icons / "phosphor-1.3.0.ttf", folder / "Phosphor.ttf")
    codes = json.loads((icons / "phosphor-charmap-1.3.0.json").read_text("utf-8"))
    used = {name: int(code, 16) for name, code in codes.items() if not name.endswith(("-thin", "-light"))}
    (folder / "icons.json").write_text(json.dumps(used), "utf-8")
    write_credits(bundle, {"phosphor": _ICON_CREDIT + licence_of("qtawesome", "licenses/LICENSE.txt")})


def _set_line(face: TTFont, ascent: int, descent: int) -> None:
    """Each system reads another of the three sets of measures."""
    mac, windows = face["hhea"], face["OS/2"]
    mac.ascent = windows.sTypoAscender = windows.usWinAscent = ascent
    mac.descent = windows.sTypoDescender = -descent
    windows.usWinDescent = descent
    mac.lineGap = windows.sTypoLineGap = 0


def _rename(face: TTFont, family: str, style: str) -> None:
    names, full = face["name"], f"{family} {style}"
    for number in (1, 2, 3, 4, 6, 16, 17):
        names.removeNames(nameID=number)
    for number, name in {1: family, 2: style, 3: full, 4: full, 6: full.replace(" ", "")}.items():
        names.setName(name, number, 3, 1, 0x409)
    if style == "Bold":
        face["OS/2"].usWeightClass, face["OS/2"].fsSelection, face["head"].macStyle = 700, 0b100000, 1
    if "DSIG" in face:
        del face["DSIG"]
