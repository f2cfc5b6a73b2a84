import pytest

from tests.support.servers import Server, client
from tests.support.service import service


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """For the tests that neither stop a server nor need settings of their own."""
    with Server(tmp_path_factory.mktemp("web")) as running:
        yield running


@pytest.fixture
def http(server):
    """A new visitor."""
    with client(server.url) as opened:
        yield opened


@pytest.fixture
async def host(tmp_path):
    """The server's services, in this process."""
    async with service(tmp_path / "tables.sqlite") as running:
        yield running
