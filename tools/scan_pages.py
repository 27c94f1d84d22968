"""Have Tesseract misread pages of the bundled prose, and keep them and their confusions in `data/repair`.

`python -m tools.scan_pages` needs the `tesseract` program with English and French, Pillow, and the DejaVu and
Liberation fonts. Nothing else does: training reads what is kept.
"""

import io
import json
import os
import random
import subprocess
import textwrap
from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from rapidfuzz.distance import Levenshtein

from tools.bundle.sources import DATA
from tools.train.unmarked.scans import (
    AUTHORS,
    NOT_ENGLISH,
    STRAIGHT,
    Passage,
    Scan,
    book,
    count_confusions,
    save_scans,
    unlearnt,
)

PAGES, PAGE = 349, 1400
BOOKS = dict(zip([*AUTHORS, *NOT_ENGLISH], (5, 2, 1, 1, 3, 2, 4, 2.5, 1.5, 0.5, 1.5), strict=True))
"""How often each is scanned. Those that are rich in dialogue count most."""
FONTS = (
    "LiberationSerif-Regular",
    "DejaVuSerif",
    "LiberationSans-Regular",
    "DejaVuSans",
    "LiberationSerif-Italic",
)
_WORST = 0.1
"""A page with more than this share of errors is past reading, and teaches nothing."""


def scanned(text: str, seed: int, language: str = "eng") -> str:
    """What Tesseract reads in a picture of the text that is as worn as it can be and still be read."""
    wear = 1.0
    while (
        errors := Levenshtein.normalized_distance(scan := _read(text, seed, language, wear), text)
    ) > _WORST:
        wear *= 0.92 if errors < 2 * _WORST else 0.84
        if wear < 0.5:
            break
    return scan


def _read(text: str, seed: int, language: str, wear: float) -> str:
    rng = random.Random(seed)
    size = rng.randint(15, 26)
    font = ImageFont.truetype(rng.choices(FONTS, (4, 4, 1, 1, 1))[0] + ".ttf", size)
    lines = textwrap.wrap(text, 64, break_on_hyphens=False)
    width = int(max(map(font.getlength, lines))) + 2 * size
    page = Image.new("L", (width, int(size * 1.4 * (len(lines) + 2))), 255)
    for n, line in enumerate(lines, 1):
        ImageDraw.Draw(page).text((size, n * size * 1.4), line, font=font, fill=0)
    noise = np.random.default_rng(rng.getrandbits(32))
    grey = np.array(page.filter(ImageFilter.GaussianBlur(wear * size * rng.uniform(0.052, 0.072))), float)
    grey += noise.normal(0, wear * rng.uniform(8, 26), grey.shape)
    grey[noise.random(grey.shape) < wear**3 * rng.choice((0, 0, 0, 0.001, 0.003))] = 0
    if rng.random() < 0.25:
        grey = 255.0 * (grey > rng.uniform(140, 195))
    picture = io.BytesIO()
    Image.fromarray(grey.clip(0, 255).astype(np.uint8)).save(picture, "PNG")
    command = ["tesseract", "-", "-", "--psm", "6", "-l", language, "-c", "tessedit_do_invert=0"]
    one_thread = os.environ | {"OMP_THREAD_LIMIT": "1"}
    read = subprocess.run(command, input=picture.getvalue(), capture_output=True, check=True, env=one_thread)
    return " ".join(read.stdout.decode().split()).translate(STRAIGHT)


def pages() -> Iterator[Scan]:
    rng = random.Random(1)
    for seed in range(PAGES):
        name = rng.choices(list(BOOKS), list(BOOKS.values()))[0]
        text = book(name)
        start = text.index(" ", rng.randrange(unlearnt(name), len(text) - PAGE - 100)) + 1
        passage = Passage(
            name, start, text.rindex(" ", 0, start + PAGE), name in AUTHORS and rng.random() < 0.35
        )
        language = "fra" if name.startswith("Hugo") and rng.random() < 0.6 else "eng"
        yield passage, scanned(passage.text, seed, language)


def keep(scans: Sequence[Scan]) -> None:
    save_scans(scans)
    rows = (
        f" {json.dumps(k, ensure_ascii=False)}: {json.dumps(v, ensure_ascii=False)}"
        for k, v in count_confusions(scans).items()
    )
    (DATA / "repair" / "scans.json").write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8", newline="")


if __name__ == "__main__":
    keep(list(pages()))
