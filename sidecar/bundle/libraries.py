"""The Python packages that the sidecar runs on, for either platform, and the sidecar itself."""

import hashlib
import subprocess
import sys
import tempfile
import tomllib
from functools import partial
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import bridge_protocol
import sidecar
from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.bundle.layers import Files, cached, files_in
from sidecar.bundle.notices import LICENCE_FILE, is_copyleft, write_notice
from sidecar.bundle.recipe import PROJECT, PYTHON, Platform, matches, recipe
from sidecar.bundle.shrinking import write_shrunk
from sidecar.paths import BUNDLED_PACKAGES, CONFIGS

_LONGEST_LICENCE_NAME = 80  # some packages put the whole text in that field


def library_files(platform: Platform, cuda: bool) -> Files:
    wanted = requirements(platform, cuda)
    pins = installed_versions(wanted)
    inputs = [platform.wheels, wanted, pins, recipe().libraries, recipe().missing_licences]
    return cached(f"libraries-{platform.conda}", inputs, partial(_make, platform, wanted, pins))


def own_files() -> Files:
    """This very installation of Townsfolk, so that a game ships what it was tested with."""
    folders = {package.__name__: Path(package.__path__[0]) for package in (bridge_protocol, sidecar)}
    folders["sidecar/configs"] = CONFIGS
    found = {f"{top}/{name}": path for top, folder in folders.items() for name, path in files_in(folder).items()}
    files = {name: path for name, path in found.items() if not matches(name, recipe().own_files)}

    def make(folder: Path) -> None:
        write_shrunk(files, folder / BUNDLED_PACKAGES)
        write_notice(folder, "townsfolk", sidecar.__version__, "MIT", [PROJECT / "LICENSE"])

    digests = {name: hashlib.sha256(path.read_bytes()).hexdigest() for name, path in files.items()}
    return cached("townsfolk", digests, make)


def requirements(platform: Platform, cuda: bool) -> list[str]:
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    omissions = recipe().libraries
    wanted = []
    for line in [*project["dependencies"], *(project["optional-dependencies"]["cuda"] if cuda else [])]:
        requirement = Requirement(line)
        name = canonicalize_name(requirement.name)
        if name not in omissions.packages and (not requirement.marker or requirement.marker.evaluate(platform.markers)):
            requirement.name = name if cuda else omissions.without_cuda.get(name, name)
            requirement.marker = None
            wanted.append(str(requirement))
    return wanted


def installed_versions(wanted: list[str]) -> list[str]:
    """Pins for what is installed here, and for all that it needs in turn."""
    omissions = recipe().libraries
    # Which onnxruntime is installed depends on this machine, and not on the player's.
    seen = {*omissions.packages, *omissions.without_cuda, *omissions.without_cuda.values()}
    pins, unvisited = [], list(wanted)
    while unvisited:
        requirement = Requirement(unvisited.pop())
        name = canonicalize_name(requirement.name)
        if name not in seen and (not requirement.marker or requirement.marker.evaluate({"extra": ""})):
            seen.add(name)
            if installed := next(iter(metadata.distributions(name=name)), None):
                pins.append(f"{name}=={installed.version}")
                unvisited += installed.requires or []
    return sorted(pins)


def _make(platform: Platform, wanted: list[str], pins: list[str], folder: Path) -> None:
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        lay_out(_download(platform, wanted, pins, Path(scratch)), folder)


def _download(platform: Platform, wanted: list[str], pins: list[str], scratch: Path) -> Path:
    """With uv, since pip would choose dependencies for this machine and not for the player's."""
    (scratch / "pins.txt").write_text("\n".join(pins), "utf-8")
    (scratch / "excludes.txt").write_text("\n".join(recipe().libraries.packages), "utf-8")
    command = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--target=wheels", "--only-binary=:all:"]
    command += [f"--python={sys.executable}", f"--python-platform={platform.wheels}", f"--python-version={PYTHON}"]
    command += ["--constraints=pins.txt", "--excludes=excludes.txt", *wanted]
    run = subprocess.run(command, cwd=scratch, capture_output=True, encoding="utf-8", errors="replace")
    if run.returncode:
        raise TownsfolkError(
            ErrorCode.BUNDLE_FAILED,
            f"Could not fetch the libraries for {platform.wheels}: {' '.join(run.stderr.split())}",
        )
    return scratch / "wheels"


def lay_out(installed: Path, folder: Path) -> None:
    for distribution in metadata.distributions(path=[str(installed)]):
        name, licence = canonicalize_name(distribution.name), _licence_of(distribution)
        if is_copyleft(licence):
            raise TownsfolkError(
                ErrorCode.BUNDLE_FAILED,
                f"{name} {distribution.version} is under {licence}, which a game cannot ship. Install another release.",
            )
        texts = [
            installed / file
            for file in sorted(distribution.files or [])
            if LICENCE_FILE.match(file.name) or ".dist-info/licenses/" in file.as_posix()
        ]
        write_notice(folder, name, distribution.version, licence, texts)
    rules = recipe().libraries
    write_shrunk(files_in(installed, rules.files), folder / BUNDLED_PACKAGES, rules.unmodified)


def _licence_of(distribution: metadata.Distribution) -> str:
    fields = distribution.metadata
    named = [*fields.get_all("License-Expression", []), *fields.get_all("License", [])]
    classifiers = [line.rpartition(":: ")[2] for line in fields.get_all("Classifier", []) if line.startswith("License")]
    short = (name for name in named if len(name) <= _LONGEST_LICENCE_NAME and "\n" not in name)
    return next(short, "") or " OR ".join(classifiers) or "see the text"
