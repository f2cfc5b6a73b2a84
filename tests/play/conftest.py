import pytest

from tests.support.service import service


@pytest.fixture
async def tables(tmp_path):
    async with service(tmp_path / "tables.sqlite") as running:
        yield running
