import os
import shutil
import sys

import pytest

from tests.support.quick import is_left_out
from tests.support.servers import Postgres
from tests.support.sites import build_seeded

_LONG_FOLDERS = ("other_browsers", "setup", "browser", "server")


def pytest_collection_modifyitems(items):
    """The files that take long come first, so that no process is left alone with one at the end."""
    rank = {folder: index for index, folder in enumerate(_LONG_FOLDERS)}
    items.sort(key=lambda item: rank.get(item.path.parent.name, len(rank)))


class _SkipIfNotBuilt:
    """Python asks this finder last. PettingZoo and OpenSpiel often come months after a new Python."""

    @staticmethod
    def find_spec(name, *_):
        if name in ("open_spiel", "pettingzoo", "pyspiel"):
            pytest.skip(f"{name} is missing: pip install wasserspiele[rl]", allow_module_level=True)


sys.meta_path.append(_SkipIfNotBuilt)


def _forbid_skip(report):
    """CI has every program that a test needs, so there a skip hides a fault."""
    skipped = report.skipped and not hasattr(report, "wasxfail") and not is_left_out(report)
    if skipped and os.environ.get("CI", "").lower() == "true":
        report.outcome = "failed"
        report.longrepr = f"With CI=true nothing may be skipped. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(scope="session")
def app_folder(tmp_path_factory):
    """The app with the seeded server's dice. All processes of a run share it, so tests must not change it."""
    from wasserspiele.device.site.supplies import cached

    if not shutil.which("npm"):
        pytest.skip("Node is missing: apt-get install nodejs npm")
    own = tmp_path_factory.getbasetemp()
    return cached((own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "app", build_seeded)


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    """What `--db` takes, for an empty database of each kind."""
    if request.param == "sqlite":
        return str(tmp_path / "tables.sqlite")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def anyio_backend():
    return "asyncio"
