"""The package as Unity would import it. Its Unity layer is compiled against stand-ins, and never run."""

import json
import re
import shutil

from sidecar import __version__
from tests.plugins.unity.toolchain import HERE, PACKAGE, REPOSITORY, compile_asmdef, compile_csharp

STAND_INS = ["UnityEngine", "UnityEditor", "UnityEngine.UI", "Unity.TextMeshPro", "Unity.InputSystem"]
WITHOUT_A_BODY = "-nowarn:626,824"


def test_the_unity_layer_compiles_for_a_player_and_for_the_editor(built, tmp_path):
    shutil.copy(built / "Townsfolk.Core.dll", tmp_path)
    earlier = []
    for name in STAND_INS:
        source = HERE / "stand_ins" / f"{name}.cs"
        earlier.append(compile_csharp(tmp_path / f"{name}.dll", [source], earlier, [WITHOUT_A_BODY]))

    compile_asmdef("Runtime", tmp_path)
    compile_asmdef("Samples~/Inn", tmp_path)
    compile_asmdef("Runtime", tmp_path, ["UNITY_EDITOR", "ENABLE_INPUT_SYSTEM", "TOWNSFOLK_INPUT_SYSTEM"])
    compile_asmdef("Editor", tmp_path, ["UNITY_EDITOR"])


def test_every_asset_has_a_meta_with_a_guid_of_its_own():
    metas = set(PACKAGE.rglob("*.meta"))
    # Unity does not import a folder whose name ends in a tilde, and warns of a .meta for one.
    assets = {path for path in PACKAGE.rglob("*") if path not in metas and not path.name.endswith("~")}
    assert {asset.with_name(f"{asset.name}.meta") for asset in assets} == metas, "Run build/unity-metas."
    guids = {re.search(r"^guid: ([0-9a-f]{32})$", meta.read_text("utf-8"), re.MULTILINE)[1] for meta in metas}
    assert len(guids) == len(metas)


def test_the_manifest_matches_the_release():
    manifest = json.loads((PACKAGE / "package.json").read_text("utf-8"))
    assert manifest["version"] == __version__
    assert all((PACKAGE / sample["path"]).is_dir() for sample in manifest["samples"])
    assert (PACKAGE / "LICENSE.md").read_bytes() == (REPOSITORY / "LICENSE").read_bytes()


def test_nothing_needs_reflection_or_a_dll():
    assert not list(PACKAGE.rglob("*.dll"))
    for source in PACKAGE.rglob("*.cs"):
        code = re.sub("//.*", "", source.read_text("utf-8"))
        assert not re.search(r"System\.Reflection|\bGetType\(|Activator|\bdynamic\b|DynamicInvoke", code), source


def test_written_text_reaches_a_label_only_as_plain_text():
    setters = {
        (source.name, label)
        for source in PACKAGE.glob("Runtime/*.cs")
        for label in re.findall(r"(\w+)\)?\.(?:text \+?= |SetText\()", source.read_text("utf-8"))
    }
    fixed_words = {
        ("DefaultLayout.cs", "label"),
        ("DefaultLayout.cs", "placeholder"),
        ("DialoguePanel.cs", "thinkingLabel"),
    }
    assert setters - fixed_words == {("PlainText.cs", "label")}
