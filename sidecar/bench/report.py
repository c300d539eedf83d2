"""Prints a report for a person or for a program."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml


def format_report(report: Mapping[str, Any], as_json: bool) -> str:
    if as_json:
        return _without_home(json.dumps(report, indent=2, ensure_ascii=False))
    shown = {name.replace("_", " "): value for name, value in report.items() if value not in (None, [])}
    return _without_home(yaml.safe_dump(shown, sort_keys=False, allow_unicode=True, width=1000).rstrip())


def _without_home(text: str) -> str:
    """A path's user name is nothing that a studio needs."""
    home = str(Path.home())
    return text.replace(home.replace("\\", "\\\\"), "~").replace(home, "~") if len(home) > 3 else text
