from contextlib import closing

import pytest

from tests.support.memory import MemoryKeeper
from tests.support.storage import DictStorage
from wasserspiele.device.keeper import DeviceKeeper
from wasserspiele.server.store.keeper import SqlKeeper
from wasserspiele.server.store.store import Store


@pytest.fixture(params=["memory", "device", "sqlite", "postgres"])
def keeper(request, tmp_path):
    """An empty one of each kind."""
    if request.param in ("memory", "device"):
        yield MemoryKeeper() if request.param == "memory" else DeviceKeeper(DictStorage())
        return
    place = tmp_path / "db" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()
    with closing(Store(str(place))) as store:
        yield SqlKeeper(store, lambda: 0)
