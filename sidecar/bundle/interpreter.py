"""A relocatable Python for either platform, picked out of conda-forge's packages."""

import asyncio
import os
import posixpath
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.bundle.layers import Files, cached, files_in
from sidecar.bundle.notices import is_copyleft, write_notice
from sidecar.bundle.recipe import PYTHON, Platform, matches, recipe
from sidecar.bundle.shrinking import write_shrunk, zip_shrunk
from sidecar.paths import BUNDLED_PACKAGES, BUNDLED_RUNTIME

_STANDARD_LIBRARY = f"{BUNDLED_RUNTIME}/standard-library.zip"


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    licence: str
    folder: Path


def interpreter_files(platform: Platform) -> Files:
    inputs = [platform, recipe().interpreter, recipe().missing_licences]
    return cached(f"python-{platform.conda}", inputs, partial(_make, platform))


def _make(platform: Platform, folder: Path) -> None:
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        _lay_out(asyncio.run(_download(platform, Path(scratch))), platform, folder)


async def _download(platform: Platform, folder: Path) -> list[Package]:
    import rattler
    from rattler.package_streaming import download_and_extract

    system = [
        rattler.GenericVirtualPackage(rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0"))
        for name, version in platform.system.items()
    ]
    specs = [f"python {PYTHON}.*", f"python_abi {PYTHON}.* *_cp{PYTHON.replace('.', '')}"]
    platforms = [rattler.Subdir(platform.conda), rattler.Subdir("noarch")]
    channel = os.environ.get("TOWNSFOLK_CONDA_MIRROR") or "conda-forge"
    packages = []
    try:
        client = rattler.Client.default_client()
        for record in await rattler.solve([channel], specs, platforms=platforms, virtual_packages=system):
            name, licence = record.name.normalized, record.license or "see the text"
            if name not in recipe().interpreter.packages and not is_copyleft(licence):
                await download_and_extract(client, record.url, folder / name, record.sha256)
                packages.append(Package(name, str(record.version), licence, folder / name))
    except Exception as error:  # rattler's errors have no common base
        raise TownsfolkError(
            ErrorCode.BUNDLE_FAILED,
            f"Could not fetch Python {PYTHON} for {platform.conda} from {channel}: {str(error).strip()}. "
            "The first bundle for each platform needs a connection.",
        ) from error
    return packages


def _lay_out(packages: list[Package], platform: Platform, folder: Path) -> None:
    """Nothing is installed, so no file learns a path of this machine."""
    omissions = recipe().interpreter
    python = next(package.folder for package in packages if package.name == "python")
    binaries = {name: python / source for source, name in platform.programs.items()}
    for name, path in files_in(python / platform.extensions, omissions.extensions).items():
        if name.endswith((".so", ".pyd")):
            binaries[f"{platform.extensions}/{name}"] = path
    binaries |= _linked_libraries(list(binaries.values()), packages, platform)
    write_shrunk(binaries, folder / BUNDLED_RUNTIME)
    for name in platform.programs.values():
        (folder / BUNDLED_RUNTIME / name).chmod(0o755)

    modules = files_in(python / platform.standard_library, omissions.files)
    zip_shrunk({name: path for name, path in modules.items() if name.endswith(".py")}, folder / _STANDARD_LIBRARY)
    # With this file beside it, Python takes no path from the environment, the registry or the current folder.
    path_file = f"{BUNDLED_RUNTIME}/{platform.path_file}"
    search = [_STANDARD_LIBRARY, f"{BUNDLED_RUNTIME}/{platform.extensions}", BUNDLED_PACKAGES]
    lines = [posixpath.relpath(f"/{entry}", f"/{posixpath.dirname(path_file)}") + "\n" for entry in search]
    (folder / path_file).write_bytes("".join(lines).encode())

    for package in packages:
        if any(path.is_relative_to(package.folder) for path in binaries.values()):
            texts = files_in(package.folder / "info" / "licenses", ["*.RTF", "*.DOCX"]).values()
            write_notice(folder, package.name, package.version, package.licence, texts)


def _linked_libraries(programs: list[Path], packages: list[Package], platform: Platform) -> dict[str, Path]:
    """The shared libraries that `programs` need, however indirectly. ELF and PE files both name them in C strings."""
    offered = {
        path.name: path
        for package in packages
        for name, path in files_in(package.folder).items()
        if matches(name, [platform.shared_libraries])
    }
    needed = {name: path for name, path in offered.items() if matches(name, platform.always)}
    unread = [*programs, *needed.values()]
    while unread:
        content = unread.pop().read_bytes().lower()
        for name, path in offered.items():
            if name not in needed and name.lower().encode() + b"\0" in content:
                needed[name] = path
                unread.append(path)
    return {f"{platform.shared_library_folder}/{name}": path for name, path in needed.items()}
