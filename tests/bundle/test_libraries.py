import pytest
import yaml
from packaging.requirements import Requirement

from bridge_protocol.errors import TownsfolkError
from sidecar.bundle import libraries
from sidecar.bundle.layers import files_in
from sidecar.bundle.notices import is_copyleft
from sidecar.bundle.recipe import recipe


def install(folder, licence):
    files = {
        "herb/__init__.py": "LEAVES = 3",
        "herb/tests/test_herb.py": "",
        "herb/vendored/NOTICE.txt": "Parts are by somebody else.",
        "herb-1.0.dist-info/licenses/TERMS": "Copyright the gardener.",
        "herb-1.0.dist-info/METADATA": f"Name: Herb\nVersion: 1.0\n{licence}\n",
    }
    files["herb-1.0.dist-info/RECORD"] = "".join(f"{name},,\n" for name in files)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.mark.parametrize("platform", ["linux", "windows"])
def test_nvidias_libraries_come_only_when_asked_for(platform):
    cpu, cuda = (
        {Requirement(line).name for line in libraries.requirements(recipe().platforms[platform], wanted)}
        for wanted in (False, True)
    )
    assert cpu - cuda == {"onnxruntime"}
    assert cuda - cpu == {"onnxruntime-gpu", "nvidia-cublas-cu12"}
    assert not cpu & {"huggingface-hub", "safetensors"}


def test_a_bundle_gets_the_releases_that_are_installed():
    pins = libraries.installed_versions(["PyYAML>=1", "jinja2", "not-installed-here"])
    assert [pin.partition("==")[0] for pin in pins] == ["jinja2", "markupsafe", "pyyaml"]
    assert f"pyyaml=={yaml.__version__}" in pins


def test_a_package_ships_as_byte_code_with_all_its_notices(tmp_path):
    libraries.lay_out(install(tmp_path / "wheels", "License-Expression: Apache-2.0"), tmp_path)
    assert set(files_in(tmp_path / "runtime/packages/herb")) == {"__init__.pyc", "vendored/NOTICE.txt"}
    notice = (tmp_path / "licences/herb.txt").read_text()
    assert notice.startswith("herb 1.0: Apache-2.0\n")
    assert all(text in notice for text in ("somebody else", "the gardener", "TERMS AND CONDITIONS"))


@pytest.mark.parametrize(
    "licence",
    [
        "License-Expression: GPL-3.0-only",
        "Classifier: License :: OSI Approved :: GNU General Public License v2 (GPLv2)",
    ],
)
def test_a_gpl_package_stops_the_build(tmp_path, licence):
    with pytest.raises(TownsfolkError, match=r"herb 1\.0 is under"):
        libraries.lay_out(install(tmp_path / "wheels", licence), tmp_path)


def test_a_choice_of_licence_is_no_copyleft():
    assert not is_copyleft("GPL-2.0-only OR MIT")
    assert is_copyleft("GPL-2.0-only AND MIT")
    assert is_copyleft("(MIT OR Apache-2.0) AND GPL-2.0-only")
