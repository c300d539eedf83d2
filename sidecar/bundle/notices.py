"""Third-party notices, made of each component's own licence files."""

import re
from collections.abc import Iterable
from pathlib import Path

from sidecar.bundle.recipe import INPUTS, recipe

FOLDER = "licences"
LICENCE_FILE = re.compile(r"(?i)(licen[cs]e|copying|notice|third_?party_?notices|use_policy)(?!.*\.(py|pyi|rtf|docx)$)")
_TEXTS = INPUTS / "licences"
_APACHE = _TEXTS / "Apache-2.0.txt"
_HEADING = """\
Third-party notices

This game's characters are run by Townsfolk, which comes with the software and models below.
Each one's licence is in the file of its name in the `licences` folder.

"""


def is_copyleft(licence: str) -> bool:
    """Whether any part is under a licence of the GPL family, with no other to choose instead."""
    terms = [term.split(" OR ") for term in licence.split(" AND ")]
    return any(all(re.search("GPL|General Public", choice) for choice in term) for term in terms)


def notice(name: str, version: str, licence: str, texts: Iterable[Path], remark: str = "") -> tuple[str, bytes]:
    """A file's path in the bundle and its content, whose first line is the component's line in the summary."""
    supplied = [_TEXTS / file for file in recipe().missing_licences.get(name, ())]
    bodies = {path.read_text("utf-8", "replace").strip(): path.name for path in [*texts, *supplied]}
    # Many who use this licence only point to it, and yet it asks that every recipient gets a copy.
    if licence.startswith("Apache") and not any("TERMS AND CONDITIONS FOR USE" in body for body in bodies):
        bodies[_APACHE.read_text("utf-8")] = _APACHE.name
    parts = [
        f"{name} {version}: {licence}",
        remark,
        *(f"===== {file} =====\n\n{body}" for body, file in bodies.items()),
    ]
    return f"{FOLDER}/{name}.txt", ("\n\n".join(filter(None, parts)) + "\n").encode()


def write_notice(folder: Path, name: str, version: str, licence: str, texts: Iterable[Path]) -> None:
    path, content = notice(name, version, licence, texts)
    (folder / FOLDER).mkdir(exist_ok=True)
    (folder / path).write_bytes(content)


def summary(files: dict[str, Path | bytes]) -> bytes:
    notices = [source for name, source in files.items() if name.startswith(f"{FOLDER}/")]
    contents = [source if isinstance(source, bytes) else source.read_bytes() for source in notices]
    lines = sorted((content.partition(b"\n")[0] + b"\n" for content in contents), key=bytes.lower)
    return _HEADING.encode() + b"".join(lines)
