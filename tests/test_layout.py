"""The tree keeps the shape that docs/architecture.md describes."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from sidecar.cli import COMMANDS

ROOT = Path(__file__).parents[1]
BASE = {"content", "memory", "inference"}
MAY_IMPORT = {
    **{package: set() for package in BASE},
    "dialogue": BASE,
    "world": BASE | {"dialogue"},
    "server": BASE | {"dialogue", "world"},
    **dict.fromkeys(["qa", "bench", "bundle"], BASE | {"dialogue", "world", "server"}),
}
DOCUMENTS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def sidecar_packages_imported_by(folder):
    nodes = [node for file in folder.rglob("*.py") for node in ast.walk(ast.parse(file.read_bytes()))]
    names = [f"{node.module}.{each.name}" for node in nodes if isinstance(node, ast.ImportFrom) for each in node.names]
    names += [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    return {name.split(".")[1] for name in names if name.startswith("sidecar.")}


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_point_one_way(package):
    allowed = MAY_IMPORT[package] | {package, "paths", "skill", "writing", "numerals", "__version__"}
    assert sidecar_packages_imported_by(ROOT / "sidecar" / package) <= allowed


def test_the_protocol_stands_alone():
    assert sidecar_packages_imported_by(ROOT / "bridge_protocol") == set()


def test_help_imports_nothing_heavy():
    code = "import sys, sidecar.cli; sidecar.cli.main(['--help'], standalone_mode=False); print(*sys.modules)"
    output = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "zmq", "yaml", "rich"} & set(output.splitlines()[-1].split())


def test_every_command_is_documented():
    text = " ".join(page.read_text("utf-8") for page in DOCUMENTS)
    assert [command for command in COMMANDS if f"townsfolk {command}" not in text] == []


@pytest.mark.parametrize("page", DOCUMENTS, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
