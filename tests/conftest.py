import os
import sys

import pytest
from hypothesis import HealthCheck, settings

# Container images often forbid bytecode files. Each bot, worker and cog that a test starts would then be compiled anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

settings.register_profile("untimed", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("untimed")
pytest.register_assert_rewrite("tests.support")

from bot.runtime import worker  # noqa: E402
from tests.support.processes import LEEWAY, quick_start_method  # noqa: E402
from tests.support.table import CheckedTable  # noqa: E402


@pytest.fixture
async def table(monkeypatch):
    """The real bot on a simulated server, with a database of its own."""
    monkeypatch.setattr(worker, "START_METHOD", quick_start_method())
    monkeypatch.setattr(worker, "SECONDS", worker.SECONDS * LEEWAY)
    async with CheckedTable.checked() as table:
        yield table
