import pytest

pytest.register_assert_rewrite("tests.support")

from tests.support.table import CheckedTable  # noqa: E402


@pytest.fixture
async def table():
    """The real bot on a simulated server, with a database of its own."""
    async with CheckedTable.checked() as table:
        yield table
