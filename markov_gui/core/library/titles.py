"""What to call a text."""

import re
from pathlib import Path

_TITLE_CHARACTERS = 200
_PHONE = re.compile(r"\+\d[\d\s()‑-]{6,}\d")


def file_title(path: Path) -> str:
    """WhatsApp may name a chat after a phone number, and a title is shown with what is shared."""
    return _PHONE.sub("someone", path.name) if "whatsapp" in path.name.lower() else path.name


def first_words(content: str, most: int) -> str:
    words = " ".join(content[:1000].split())
    return words if len(words) <= most else words[:most].rsplit(" ", 1)[0] + "…"


def tidy_title(title: str) -> str:
    return " ".join(title.encode(errors="replace").decode().split())[:_TITLE_CHARACTERS]
