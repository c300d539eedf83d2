"""Finds Godot, and runs it on a copy of the demo project, so that nothing is written to the checkout."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

ROOT = Path(__file__).parents[3]
DEMO = ROOT / "engine_plugins" / "godot"
GODOT = os.environ.get("GODOT") or shutil.which("godot")
# Debian keeps the export template beside the editor. Without it, Godot uses the templates installed in it.
TEMPLATE = Path(f"{GODOT}-template-release")


class Project:
    def __init__(self, folder, game):
        self.folder = shutil.copytree(DEMO, folder / "project", ignore=shutil.ignore_patterns(".godot"))
        self.environment = os.environ | {
            "XDG_DATA_HOME": str(folder / "data"),
            "XDG_CONFIG_HOME": str(folder / "config"),
            "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"],
        }
        self.set("project.godot", "folders/game", json.dumps(str(game), ensure_ascii=False))
        if TEMPLATE.exists():
            self.set("export_presets.cfg", "custom_template/release", json.dumps(str(TEMPLATE)))

    def set(self, file, key, value):
        path = self.folder / file
        text, count = re.subn(f"(?m)^{key}=.*$", lambda _: f"{key}={value}", path.read_text("utf-8"))
        assert count, f"{file} has no {key}"
        path.write_text(text, "utf-8")

    def append(self, section, key, value):
        with (self.folder / "project.godot").open("a", encoding="utf-8") as settings:
            settings.write(f"\n[{section}]\n{key}={value}\n")

    def run(self, *arguments, before=(), timeout=180):
        """The finished process, with both of its streams in `stdout`."""
        return subprocess.run(
            [*before, GODOT, "--path", self.folder, *arguments],
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
        )

    def export(self, executable, timeout=180):
        executable.parent.mkdir(parents=True, exist_ok=True)
        return self.run("--headless", "--export-release", "Linux", executable, timeout=timeout)
