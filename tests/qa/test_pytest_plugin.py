import os
import shutil
import subprocess
import sys


def test_pytest_collects_scenarios_and_nothing_else(game, tmp_path, embedder_folder):
    shutil.rmtree(game / "scenarios")
    for path, expected in [
        ("game/scenarios/a/good.YAML", "Chen"),
        ("bad.scenario.yaml", "Bob"),
        ("scenarios/x.yaml", ""),
    ]:
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(f"npc: chen\nsteps:\n- say: Well?\n  expect: {{contains: {expected}}}")
    run = subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            "-p",
            "sidecar.qa.pytest_plugin",
            "--townsfolk-engine=scripted",
            "-m=townsfolk",
        ],
        cwd=tmp_path,
        env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert "1 failed, 1 passed" in run.stdout, run.stdout + run.stderr
    assert 'bad.scenario.yaml:4: contains: "Bob" was not said' in run.stdout


def test_the_plugin_is_light_to_import():
    code = "import sys, pytest; had = set(sys.modules); import sidecar.qa.pytest_plugin; print(*set(sys.modules) - had)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert sorted(imported) == ["sidecar", "sidecar.qa", "sidecar.qa.places", "sidecar.qa.pytest_plugin"]
