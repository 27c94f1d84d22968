"""Where the bundle comes from: the `data` folder, and the packages that the build requires."""

from collections.abc import Mapping
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

DATA = Path(__file__).parents[2] / "data"


def package_folder(package: str) -> Path:
    """Where a package is installed, found without running any of its code."""
    spec = find_spec(package)
    if spec is None or not spec.submodule_search_locations:
        raise ModuleNotFoundError(f"The build needs {package}: see [build-system] in pyproject.toml.")
    return Path(spec.submodule_search_locations[0])


def licence_of(package: str, file: str = "licenses/LICENSE") -> str:
    """The terms that a package is installed with. A missing file stops the build."""
    if not (terms := distribution(package).read_text(file)):
        raise FileNotFoundError(f"{package} has no {file}.")
    return terms


def write_credits(bundle: Path, credits: Mapping[str, str]) -> None:
    """A file for each, in the folder that Help shows."""
    (bundle / "licences").mkdir(exist_ok=True)
    for name, credit in credits.items():
        (bundle / "licences" / f"{name}.txt").write_text(credit, "utf-8")
