"""The bundled texts, cut out of their sources as `catalogue.toml` says."""

import gzip
import hashlib
import re
import tomllib
from pathlib import Path
from typing import Any

from tools.bundle import name_lists
from tools.bundle.sources import DATA, package_folder, write_credits

CATALOGUE = DATA / "catalogue.toml"


def build(bundle: Path) -> None:
    (bundle / "texts").mkdir(exist_ok=True)
    for name, entry in tomllib.loads(CATALOGUE.read_text("utf-8")).items():
        packed = gzip.compress(_content(name, entry).encode(), mtime=0)
        (bundle / "texts" / f"{name}.txt.gz").write_bytes(packed)
    write_credits(bundle, name_lists.credits())


def _content(name: str, entry: dict[str, Any]) -> str:
    match entry:
        case {"text": str(text)}:
            return text
        case {"towns": region}:
            return name_lists.towns(region)
        case {"people": source}:
            return name_lists.people(source)
        case {"package": _}:
            return _assembled(name, entry)
    return (DATA / "texts" / f"{name}.txt").read_text("utf-8")


def _assembled(name: str, entry: dict[str, Any]) -> str:
    paths = sorted(package_folder(entry["package"]).glob(entry["files"]))
    files = [path.read_bytes() for path in paths]
    if (found := hashlib.sha256(b"".join(files)).hexdigest()) != entry["sha256"]:
        raise ValueError(f"The source of {name} has changed: its checksum is now {found}.")
    parts = [_work(file.decode(entry.get("encoding", "utf-8")), entry) for file in files]
    return "\n\n".join(parts) + "\n\n"


def _work(text: str, entry: dict[str, Any]) -> str:
    text = re.sub(r"[ \t]*\r*\n[ \t]*", "\n", text)  # The plays end their lines with CR CR LF.
    if "after" in entry:
        _, text = re.split(entry["after"], text, maxsplit=1)
    if "before" in entry:
        text, _ = re.split(entry["before"], text, maxsplit=1)
    if "skip" in entry:
        text = re.sub(entry["skip"], "", text)
    if entry.get("wrapped"):
        text = re.sub(r"(?<!\n)\n(?!\n)", " ", text)
    return re.sub(r"\n{3,}", "\n\n", re.sub(r"  +", " ", text)).strip()
