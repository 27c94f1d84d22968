"""What goes into the frozen app: the pruning of PyInstaller's finds, and the icon."""

import subprocess
import sys
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path

ROOT = Path(__file__).parent.parent
DIST = ROOT / "dist"
APP = DIST / "markov-gui"
WINDOWS_ICON = ROOT / "build" / "icon.ico"

Entry = tuple[str, str, str]
"""PyInstaller's name inside the app, path outside it, and kind."""

UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtOpenGL", "PySide6.QtDBus", "PySide6.QtSvg", "markov_gui.cli"),
    *("ssl", "_ssl", "_hashlib", "readline", "curses", "tkinter", "requests", "setuptools", "pkg_resources"),
    *("bs4", "html5lib", "PIL", "yaml", "pandas", "pytest", "numpy.f2py", "numpy.testing"),
    *(f"lxml.{name}" for name in ("objectify", "html", "isoschematron", "sax", "builder", "cssselect")),
]

_UNUSED_FILES = [
    *("*/translations/*", "*/plugins/egldev*", "*/plugins/generic/*", "*/plugins/xcbgl*", "*/plugins/tls/*"),
    *("*/plugins/wayland-graphics*", "*/plugins/networkinf*", "*qgtk3*", "*virtualkeyboard*", "*opengl32sw*"),
    *(f"*/platforms/*q{name}*" for name in ("eglfs", "linuxfb", "minimal", "vkkhr", "vnc", "direct2d")),
    *(f"*/imageformats/*q{name}.*" for name in ("gif", "icns", "jpeg", "pdf", "tga", "tiff", "wbmp", "webp")),
    *(f"*qt6{name}*" for name in ("network", "opengl", "qml", "quick", "pdf", "eglfs", "egldevice")),
    "rapidfuzz/*x86_64_v3*",  # A second build of each module, which RapidFuzz does without.
    *("*.pyi", "*.pxi", "*.pxd", "*.pyx", "*.h", "*.c", "*/direct_url.json", "markov_gui/bundle/linux/*"),
]

# Of the build machine's own libraries: those that Python needs, and the X helpers that desktops often lack.
# The rest (glib, fontconfig, the C++ library…) must be the user's, to match their drivers and settings.
_KEPT_LIBRARIES = [
    *("libpython*", "libsqlite3*", "libffi*", "libbz2*", "liblzma*", "libexpat*", "libmpdec*", "libuuid*"),
    *(f"libxcb-{name}*" for name in ("cursor", "icccm", "image", "keysyms", "render-util", "util", "xkb")),
    "libxkbcommon*",
]

# Not all of them: strip can break a library that was patched to fit into a wheel, as NumPy's were.
_STRIPPED = [
    "libpython*",
    "*/lib-dynload/*",
    "pydivsufsort/*",
    "regex/*",
    "rapidfuzz/*",
    "chardet/*",
    "selectolax/*",
    "python_calamine/*",
    "*/libpdfium.so",
    "*mypyc*",
]


def size(folder: Path) -> int:
    return sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir())


def pruned(entries: Iterable[Entry]) -> list[Entry]:
    return [
        (name, source, kind)
        for name, source, kind in entries
        if not any(fnmatch(Path(name).as_posix().lower(), pattern) for pattern in _UNUSED_FILES)
        and not (is_system_library(name, source) and not any(fnmatch(name, kept) for kept in _KEPT_LIBRARIES))
    ]


def is_system_library(name: str, source: str) -> bool:
    return sys.platform == "linux" and fnmatch(name, "lib*.so*") and source.startswith(("/lib", "/usr/lib"))


def stripped(entries: Iterable[Entry], folder: Path) -> list[Entry]:
    """On Linux, the libraries without their debugging information, which is a sixth of the app."""
    result = []
    for name, source, kind in entries:
        if sys.platform == "linux" and kind != "SYMLINK" and any(fnmatch(name, big) for big in _STRIPPED):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            subprocess.run(["strip", "--strip-unneeded", "-o", folder / name, source], check=True)
            source = str(folder / name)
        result.append((name, source, kind))
    return result


def icon(path: Path, size: int = 256) -> Path:
    """The app's icon, in the format that the path's suffix names."""
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(ROOT / "resources" / "icon.svg"))
    reader.setScaledSize(QSize(size, size))
    path.parent.mkdir(parents=True, exist_ok=True)
    if not reader.read().save(str(path)):
        raise RuntimeError(f"Qt could not write {path.name}: {reader.errorString()}")
    return path
