import asyncio
import inspect

import pytest

from sidecar.inference.embedder import Embedder, add_embedder
from sidecar.memory.store import Store


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Runs each `async def` test in this folder on a loop of its own."""
    if not inspect.iscoroutinefunction(pyfuncitem.obj):
        return None
    asyncio.run(
        pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in inspect.signature(pyfuncitem.obj).parameters})
    )
    return True


@pytest.fixture(scope="session")
def english():
    return Embedder(add_embedder("minilm"))


@pytest.fixture(scope="session")
def multilingual():
    return Embedder(add_embedder("minilm-multilingual"))


@pytest.fixture
def store(tmp_path):
    opened = Store(tmp_path / "saves", state=tmp_path / "state")
    yield opened
    opened.close()
