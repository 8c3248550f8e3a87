import pytest

from tests.loopback.host import TOKEN, Host
from tests.loopback.puppet import Puppet


@pytest.fixture
async def stopped(tmp_path):
    """The loopback Discord, with no bot running yet."""
    async with Host.open(tmp_path) as host:
        yield host
        if host.d.process:
            assert TOKEN not in host.d.log()
            assert "Traceback" not in host.d.log()
            assert not host.d.deprecated


@pytest.fixture
async def host(stopped):
    stopped.pace()
    await stopped.launch()
    return stopped


@pytest.fixture
async def unpaced_host(stopped):
    """For what is about Discord's three seconds themselves."""
    await stopped.launch()
    return stopped


@pytest.fixture
async def puppet(monkeypatch):
    async with Puppet.open(monkeypatch) as puppet:
        yield puppet
