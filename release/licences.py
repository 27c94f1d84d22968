"""The licences that the frozen app carries."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from release.contents import ROOT, Entry, is_system_library
from tools.bundle.sources import package_folder


def licences(shipped: list[Entry], folder: Path) -> list[Entry]:
    """Gather the terms of all that is shipped into a folder, and return its entries."""
    shutil.rmtree(folder, ignore_errors=True)
    _copy(ROOT / "LICENSE", folder / "Markov Studio.txt")
    pythons = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    _copy(next(file for home in pythons if (file := home / "LICENSE.txt").exists()), folder / "Python.txt")
    # Qt's wheels carry no licence text.
    for name in ("LGPL-3.0", "GPL-3.0", "ICU"):
        _copy_standard(name, folder / "Qt")
    _copy(ROOT / "release" / "qt-notice.txt", folder / "Qt" / "README.txt")
    # Nor does selectolax's, for the parser that is compiled into it.
    _copy_standard("Apache-2.0", folder / "Lexbor")
    (folder / "Lexbor" / "NOTICE.txt").write_text("Lexbor. Copyright 2018 Alexander Borisov.\n", "utf-8")

    owners = metadata.packages_distributions()
    tops = {Path(name).parts[0].partition(".")[0] for name, _, _ in shipped} - {"markov_gui"}
    for owner in {"pyinstaller", *(owner for top in tops for owner in owners.get(top, []))}:
        _copy_terms(distribution := metadata.distribution(owner), folder)
        _list_crates(distribution, folder / distribution.name / "compiled in")
    for name, source, _ in shipped:
        if is_system_library(name, source) and shutil.which("dpkg"):
            found = subprocess.check_output(["dpkg", "--search", f"*/{name}"], text=True)
            package = found.partition(":")[0]
            _copy(Path("/usr/share/doc", package, "copyright"), folder / f"{package}.txt")
    files = (path for path in folder.rglob("*") if path.is_file())
    return [(str("markov_gui/bundle/licences" / p.relative_to(folder)), str(p), "DATA") for p in files]


def _copy_terms(distribution: metadata.Distribution, folder: Path) -> None:
    words = ("licen", "copying", "notice", "authors")
    files = [file for file in distribution.files or [] if file.parts[0].endswith(".dist-info")]
    terms = [file for file in files if any(word in str(file).lower() for word in words)]
    # A package with no licence file states its terms in its description.
    for file in terms or [file for file in files if file.name == "METADATA"]:
        _copy(Path(file.locate()), folder.joinpath(distribution.name, *file.parts[1:]))


def _list_crates(distribution: metadata.Distribution, folder: Path) -> None:
    """A package that is written in Rust holds other people's libraries, which its bill of materials names."""
    lines = []
    for file in distribution.files or []:
        if file.name.endswith(".cyclonedx.json"):
            for crate in json.loads(file.read_text("utf-8"))["components"]:
                terms = " AND ".join(licence["expression"] for licence in crate["licenses"])
                authors = crate.get("author", "its authors")
                lines.append(f"{crate['name']} {crate['version']}. Copyright {authors}. {terms}.\n")
                for name in re.sub(r"[()]|\b(?:AND|OR|WITH +\S+)", " ", terms).split():
                    _copy_standard(name, folder)
    if lines:
        (folder / "NOTICE.txt").write_text("".join(lines), "utf-8")


def _copy_standard(licence: str, folder: Path) -> None:
    """A licence whose text is not at hand stops the build."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{licence}.txt").write_text(standard_text(licence), "utf-8")


def standard_text(licence: str) -> str:
    if licence != "Unicode-3.0":
        return (package_folder("spdx") / "data" / f"{licence}.txt").read_text("utf-8")
    # It is newer than the spdx package. PDFium ships ICU's terms, which open with it.
    terms = next(file for file in metadata.files("pypdfium2") or [] if file.name == "icu.txt")
    return terms.read_text("utf-8").partition("\n-----")[0]


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
