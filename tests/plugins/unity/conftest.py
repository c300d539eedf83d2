import os

import pytest

from tests.plugins.unity import toolchain


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A folder with the core and the driver compiled into it."""
    if not toolchain.IS_INSTALLED and os.environ.get("CI") != "true":
        pytest.skip("there is no C# compiler; run build/get-csharp")
    assert toolchain.IS_INSTALLED, "Run build/get-csharp."
    return toolchain.build_driver(tmp_path_factory.mktemp("csharp")).parent
