"""The guide at the top of docs/qa.md, followed word for word."""

import re
import shlex
from pathlib import Path

from sidecar.paths import CONFIGS
from sidecar.qa.chat.commands import COMMANDS
from sidecar.qa.expectations.schema import Expect
from sidecar.qa.schema import Scenario, Step

PAGE = (CONFIGS.parent / "docs" / "qa.md").read_text("utf-8")


def test_the_guide_works(townsfolk, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    guide = PAGE.partition("\n## Scenarios")[0]
    commands = 0
    for name, block in re.findall(r"(?:Save this as `(.+?)`:\n\n)?```\w+\n(.*?)```", guide, re.DOTALL):
        if name:
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(block, "utf-8")
            continue
        for line in block.splitlines():
            piped, _, command = line.removeprefix("echo ").rpartition(" | ")
            result = townsfolk(*shlex.split(command)[1:], input=piped)
            assert result.exit_code == 0, f"{line}\n{result.output}"
            commands += 1
    assert commands == 7
    assert "grind_grain" in Path("village/scenarios/wheat.yaml").read_text("utf-8")


def test_every_field_and_command_is_documented():
    names = [*Scenario.__struct_fields__, *Step.__struct_fields__, *Expect.__struct_fields__]
    names += [f"/{command}" for command in COMMANDS]
    assert [name for name in names if not re.search(rf"`{name}\b", PAGE)] == []
