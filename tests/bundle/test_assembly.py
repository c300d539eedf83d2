import filecmp
import json
import os
import shutil

import pytest

from sidecar.bundle import assembly, output
from sidecar.content import Library
from sidecar.inference import catalog
from sidecar.server.models import Overrides, embedder_name, model_options, routed_options


def state(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


def shipped_models(out):
    return {path.name for path in (out / "models").iterdir()}


def add_settings(game, text):
    with (game / "game.yaml").open("a", encoding="utf-8") as file:
        file.write(text)


def own_model(folder, **files):
    folder.mkdir(parents=True)
    for name, text in {"model.bin": str(folder), **files}.items():
        (folder / name).write_text(text)
    return folder


@pytest.mark.parametrize(("platform", "launcher"), [("linux", "townsfolk"), ("windows", "townsfolk.cmd")])
def test_the_manifest_names_what_is_there(bundle, game, out, platform, launcher):
    bundle("--platform", platform)
    manifest = json.loads((out / "bundle.json").read_bytes())
    assert (out / manifest["command"][0]).is_file()
    assert Library(out / manifest["game"]).snapshot.version == Library(game).snapshot.version
    assert " ".join(manifest["command"][1:]) in (out / launcher).read_text()


@pytest.mark.parametrize(
    ("settings", "options", "expected"),
    [
        ("", [], {"smollm2-1.7b", "smollm2-135m", "embedder-minilm"}),
        ("", ["--model", "smollm2-360m"], {"smollm2-360m", "embedder-minilm"}),
        ("model: smollm2-360m", ["--extra-model", "qwen3-0.6b"], {"smollm2-360m", "qwen3-0.6b", "embedder-minilm"}),
        ("languages: [zh]", [], {"smollm2-1.7b", "smollm2-135m", "qwen3-1.7b", "embedder-minilm-multilingual"}),
        ("engine: scripted", [], {"embedder-minilm"}),
        ("engine: openai\nmodel: llama3", [], {"embedder-minilm"}),
        (
            "model: smollm2-360m\nmodels: {far: smollm2-135m, unused: qwen3-0.6b}\nroutes: [{model: far}]",
            [],
            {"smollm2-360m", "smollm2-135m", "embedder-minilm"},
        ),
    ],
)
def test_each_languages_models_ship_with_their_licences(bundle, game, out, settings, options, expected):
    (game / "game.yaml").write_text(f"title: Greyford\n{settings}\n")
    bundle(*options)
    assert shipped_models(out) == expected
    for name in expected:
        assert f"\n{name} (" in (out / "THIRD-PARTY-NOTICES.txt").read_text()
        assert "TERMS AND CONDITIONS" in (out / "licences" / f"{name}.txt").read_text()


def test_the_chosen_model_is_the_only_setting_that_changes(bundle, game, out):
    settings = 'title: "no"\nsetting: {en: "1.10", zh: "小镇：#1"}\ngeneration: {temperature: 0.25}\n'
    (game / "game.yaml").write_text(settings, "utf-16")
    bundle("--model", "smollm2-360m")
    (game / "game.yaml").write_text(f"{settings}model: smollm2-360m\n", "utf-8")
    assert Library(out / "game").snapshot.settings == Library(game).snapshot.settings


def test_a_developers_own_models_are_found_after_the_bundle_moves(bundle, game, out, tmp_path):
    english = own_model(tmp_path / "a" / "tuned", LICENSE="Only for Greyford.")
    chinese = own_model(game / "tuned")
    embedder = own_model(tmp_path / "meanings", **{"embedder.json": "{}", "README.md": "license: apache-2.0"})
    add_settings(game, f"model: {{en: '{english}', zh: tuned}}\nembedder: '{embedder}'\n")
    add_settings(game, "models: {far: {zh: tuned}}\nroutes: [{model: far, tasks: bark}]\n")
    warnings = [line for line in bundle().splitlines() if line.startswith("Warning")]
    assert len(warnings) == 1
    assert str(chinese) in warnings[0]

    moved = out.rename(tmp_path / "moved")
    settings = Library(moved / "game").snapshot.settings
    for language, source in {"en": english, "zh": chinese}.items():
        found = catalog.find_model(model_options(moved / "game", settings, language, Overrides()).model)
        assert found.is_relative_to(moved)
        assert (found / "model.bin").read_text() == str(source)
    assert routed_options(moved / "game", settings, "zh", Overrides())["far"].model == str(found)
    assert embedder_name(moved / "game", settings, "en").startswith(str(moved))
    assert "Only for Greyford." in (moved / "licences" / "tuned.txt").read_text()
    assert str(tmp_path) not in (moved / "THIRD-PARTY-NOTICES.txt").read_text()


def test_an_authors_other_files_stay_at_home(bundle, game, out):
    (game / "plot twists.txt").write_text("secret")
    (game / "personas" / "chen.yaml.meta").write_text("secret")
    bundle()
    assert b"secret" not in [content for content, _ in state(out).values()]


def test_a_content_only_rebuild_touches_only_that_content(bundle, game, out):
    (game / "personas" / "tom.yaml").write_text("name: Tom")
    bundle()
    (out / "steam_appid.txt").write_text("480")
    before = state(out)
    (game / "personas" / "tom.yaml").rename(game / "personas" / "toby.yaml")
    (game / "personas" / "chen.yaml").write_text("name: Chen")
    bundle()
    touched = {name for name, _ in before.items() ^ state(out).items()}
    assert touched == {f"game/personas/{name}.yaml" for name in ("tom", "toby", "chen")}


def test_a_rebuild_leaves_nothing_of_another_platform_or_model(bundle, out):
    bundle("--platform", "windows")
    bundle("--model", "smollm2-360m")
    assert shipped_models(out) == {"smollm2-360m", "embedder-minilm"}
    assert not [name for name in state(out) if name.endswith((".exe", ".cmd")) or "1.7b" in name]


def test_a_link_in_the_bundle_is_replaced_and_never_followed(bundle, out, models):
    bundle()
    shutil.rmtree(out / "models")
    (out / "models").symlink_to(own_model(models.parent / "precious"))
    bundle()
    assert not (out / "models").is_symlink()
    assert list(state(models.parent / "precious")) == ["model.bin"]


def test_an_interrupted_build_is_no_bundle_and_can_be_finished(bundle, game, out, monkeypatch):
    def full_disk(source, target):
        raise OSError(28, "No space left on device", str(target))

    bundle()
    with monkeypatch.context() as patch:
        patch.setattr(output.shutil, "copyfile", full_disk)
        assert "No space left on device" in bundle("--model", "smollm2-360m", status=1)
    assert not (out / "bundle.json").exists()
    bundle("--model", "smollm2-360m")
    assert (out / "bundle.json").exists()
    assert (out / "models" / "smollm2-360m" / "model.bin").exists()


@pytest.mark.parametrize("file", ["game/notes.txt", "bundle.json"])
def test_a_folder_of_other_files_is_refused(bundle, out, file):
    (out / file).parent.mkdir(parents=True)
    (out / file).write_text('{"mine": true}')
    assert "is not a bundle" in bundle(status=1)
    assert list(state(out)) == [file]


def test_a_bundle_is_not_built_from_inside_itself(bundle, out):
    bundle()
    before = state(out)
    assert "inside the bundle" in bundle("--game", out / "game", status=1)
    assert state(out) == before


def test_broken_content_is_refused_with_its_line(bundle, game, out):
    (game / "personas" / "chen.yaml").write_text("name: Chen\ntraits: [gruff\n")
    assert "chen.yaml:" in bundle(status=1)
    assert not out.exists()


def test_an_unknown_model_is_refused(bundle, out):
    assert "model_missing" in bundle("--model", "smollm3", status=1)
    assert not out.exists()


def test_missing_build_tools_are_named(bundle, monkeypatch):
    monkeypatch.setattr(assembly, "find_spec", lambda name: None)
    assert ".[bundle]" in bundle(status=1)


def test_an_edit_that_keeps_the_size_and_the_date_still_ships(bundle, game, out):
    persona = game / "personas" / "mabel.yaml"
    for name in ("Mabel", "Hazel"):
        persona.write_text(f"name: {name}")
        os.utime(persona, (0, 0))
        bundle()
        filecmp.clear_cache()
    assert (out / "game" / "personas" / "mabel.yaml").read_text() == "name: Hazel"


def test_flows_and_every_file_of_a_skill_ship_as_they_are(bundle, game, out):
    (game / "skills/haggle/prices.csv").write_text("sword,8")
    bundle()
    written, shipped = Library(game).snapshot, Library(out / "game").snapshot
    assert "prices.csv" in shipped.skills["haggle"].files
    assert shipped.skills["haggle"].digest == written.skills["haggle"].digest
    assert shipped.flows == written.flows != {}


@pytest.mark.parametrize("module", ["pytest", "curses.ascii"])
def test_a_skill_that_imports_what_no_player_has_is_refused(bundle, game, out, module):
    optional = "try:\n  import tkinter\nexcept ImportError:\n  import json, skill\n"
    (game / "skills/haggle/extra.py").write_text(f"{optional}def later():\n  import {module}")
    (error,) = [line for line in bundle(status=1).splitlines() if "error: " in line]
    assert "extra.py:6: error: a bundle has no module" in error
    assert not out.exists()
