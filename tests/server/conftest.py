import pytest

from tests.support.servers import Server, client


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
