"""An export that works is played by `python -m tests.benchmarks.godot export`, which CI runs too."""

import json


def test_the_project_opens_without_errors(project):
    assert "ERROR" not in project.import_output, project.import_output


def test_an_export_fails_with_the_cause_when_the_bundle_cannot_be_built(project, game, tmp_path):
    (game / "personas" / "osk.yaml").write_text("name: Osk\ntrates: [gruff]\n")
    project.set("project.godot", "folders/game", json.dumps(str(game)))
    exported = project.export(tmp_path / "out" / "greyford.x86_64")
    assert exported.returncode == 1, exported.stdout
    assert "unknown field `trates`" in exported.stdout
