"""What goes into a runtime for each platform, from build/bundle/recipe.yaml."""

import sys
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cache

import msgspec
import yaml

from sidecar.paths import CONFIGS

# The checkout, or the installed package, into which the wheel copies what a bundle is made from.
PROJECT = CONFIGS.parent
INPUTS = PROJECT / "build" / "bundle"
# A bundle gets the Python release that builds it, so that byte code can be compiled here for any platform.
PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"


class Platform(msgspec.Struct, frozen=True):
    conda: str
    system: dict[str, str]
    wheels: str
    markers: dict[str, str]
    standard_library: str
    extensions: str
    programs: dict[str, str]
    sidecar: str
    path_file: str
    shared_libraries: str
    shared_library_folder: str
    launcher: str
    always: tuple[str, ...] = ()


class InterpreterOmissions(msgspec.Struct, frozen=True):
    packages: tuple[str, ...]
    files: tuple[str, ...]
    extensions: tuple[str, ...]


class LibraryOmissions(msgspec.Struct, frozen=True):
    packages: tuple[str, ...]
    files: tuple[str, ...]
    without_cuda: dict[str, str]
    unmodified: tuple[str, ...]


class Recipe(msgspec.Struct, frozen=True):
    platforms: dict[str, Platform]
    interpreter: InterpreterOmissions
    libraries: LibraryOmissions
    own_files: tuple[str, ...]
    missing_licences: dict[str, tuple[str, ...]]


@cache
def recipe() -> Recipe:
    text = (INPUTS / "recipe.yaml").read_text("utf-8")
    text = text.replace("{version}", PYTHON).replace("{digits}", PYTHON.replace(".", ""))
    return msgspec.convert(yaml.safe_load(text), Recipe)


def matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)
