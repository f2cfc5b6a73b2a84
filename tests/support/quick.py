"""A pytest plugin for `--quick`, which leaves out the tests that take long.

Tests sort themselves: one is skipped at the moment when it asks for a browser, imports Numba or starts a process.
A test needs the mark `slow` only if it takes long for another reason, or starts its processes in the background.
"""

import asyncio
import sys
import threading
from collections import Counter

import pytest

_LEFT_OUT = "--quick leaves out what "


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out the tests that take long.")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out by --quick")


def pytest_collection(session):
    # Not earlier, and not in the process that steers xdist, which has to start its workers.
    if session.config.getoption("quick") and not session.config.pluginmanager.has_plugin("dsession"):
        sys.addaudithook(_skip_processes)
        sys.meta_path.insert(0, _SkipNumba)


def _skip_processes(event, args):
    if event == "subprocess.Popen" and not _in_background():
        _leave_out("starts a process, such as a server or an install")


class _SkipNumba:
    """Python asks this finder first, in whichever way Numba or a part of it is imported."""

    @staticmethod
    def find_spec(name, *_):
        if name == "numba":
            _leave_out("needs Numba")


def _in_background():
    """A skip in another thread or in a task would never reach the test, which might wait for it for ever."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return threading.current_thread() is not threading.main_thread()
    return True


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """pytest keeps a module whose import was skipped halfway. Whatever imports that next would fail, not be skipped."""
    report = yield
    if report.skipped:
        for name, module in list(sys.modules.items()):
            if vars(module).get("__file__") == str(collector.path):
                del sys.modules[name]
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if item.config.getoption("quick"):
        if "browser" in getattr(item, "fixturenames", ()):
            _leave_out("needs a browser")
        if item.get_closest_marker("slow"):
            _leave_out("is marked as slow")


def _leave_out(reason):
    pytest.skip(_LEFT_OUT + reason, allow_module_level=True)


def is_left_out(report):
    return _LEFT_OUT in report.longrepr[2]


def pytest_terminal_summary(terminalreporter):
    if terminalreporter.config.getoption("quick"):
        reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", ()))
        for reason, count in reasons.most_common():
            terminalreporter.line(f"{count:5} tests or files: {reason.removeprefix('Skipped: ')}")
