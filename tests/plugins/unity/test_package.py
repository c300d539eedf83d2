"""The package as Unity would import it. Its Unity layer is compiled against stand-ins, and never run."""

import json
import re
import shutil

from sidecar import __version__
from tests.plugins.unity.toolchain import HERE, PACKAGE, REPOSITORY, compile_asmdef, compile_csharp

STAND_INS = ["UnityEngine", "UnityEditor", "UnityEngine.UI", "Unity.TextMeshPro", "Unity.InputSystem"]
MODULES = {"UnityEngine": ["UnityEngine.AI"]}
WITHOUT_A_BODY = "-nowarn:626,824"
WITHOUT_AN_AWAIT = "-nowarn:1998"

# What the guide's examples take from the game around them.
EXAMPLES = """
using Townsfolk;
using UnityEngine;
public class Save { public string snapshot; }
public class Examples : MonoBehaviour
{
    public TownsfolkClient client;
    public Save save;
    public string savesFolder;
    public double gameSeconds, deltaSeconds;
    public int silver;
    %s
}
"""


def guide_as_a_script(file):
    blocks = re.findall(r"```csharp\n(.*?)```", (REPOSITORY / "docs/unity.md").read_text("utf-8"), re.DOTALL)
    assert blocks
    methods = "".join(f"async void Example{number}() {{\n{block}}}\n" for number, block in enumerate(blocks))
    file.write_text(EXAMPLES % methods, "utf-8")
    return file


def test_the_unity_layer_and_the_guide_compile_for_a_player_and_for_the_editor(built, tmp_path):
    shutil.copy(built / "Townsfolk.Core.dll", tmp_path)
    earlier = []
    for name in STAND_INS:
        sources = [HERE / "stand_ins" / f"{part}.cs" for part in (name, *MODULES.get(name, ()))]
        earlier.append(compile_csharp(tmp_path / f"{name}.dll", sources, earlier, [WITHOUT_A_BODY]))

    compile_asmdef("Runtime", tmp_path)
    compile_asmdef("Samples~/Inn", tmp_path)
    compile_asmdef("Samples~/Town", tmp_path)
    guide = guide_as_a_script(tmp_path / "Examples.cs")
    compile_csharp(tmp_path / "Examples.dll", [guide], tmp_path.glob("*.dll"), [WITHOUT_AN_AWAIT])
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
