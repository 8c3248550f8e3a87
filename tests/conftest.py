import multiprocessing
import os
import sys

import pytest

# Container images often forbid bytecode files. Each bot, worker and cog that a test starts would then be compiled anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

pytest.register_assert_rewrite("tests.support")

from bot.runtime import worker  # noqa: E402
from tests.support.table import CheckedTable  # noqa: E402


@pytest.fixture
def ready_worker(monkeypatch):
    """Copy worker processes from one that has done their imports, which take longer than most tests do."""
    if "forkserver" in multiprocessing.get_all_start_methods():
        multiprocessing.set_forkserver_preload(["tests.support.preloaded"])
        monkeypatch.setattr(worker, "START_METHOD", "forkserver")


@pytest.fixture
async def table(ready_worker):
    """The real bot on a simulated server, with a database of its own."""
    async with CheckedTable.checked() as table:
        yield table
