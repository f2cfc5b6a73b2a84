"""`./check`, with stand-ins for the programs that it runs, and the project's plugins for pytest."""

import shutil
import subprocess
import sys

import pytest

from tests.support.servers import PATIENCE, ROOT, environment
from tools import checks


@pytest.mark.parametrize(("ci", "verdict"), [("", "skipped"), ("true", "FAILED")])
def test_without_node_the_scripts_checks_say_how_to_get_it(ci, verdict, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("CI", ci)
    monkeypatch.setattr(checks, "run", lambda *command, **options: checks.Outcome("passed"))
    assert checks.main([]) == bool(ci)
    summary = capsys.readouterr().out.partition("== Summary")[2].splitlines()
    without_node = [line[:24].strip() for line in summary if f"{verdict}: Node is missing. Get" in line]
    assert without_node == ["build the app", "tsc", "npm test", "oldest browsers"]


@pytest.mark.parametrize(("ci", "verdict"), [("", "skipped"), ("true", "FAILED")])
def test_without_actionlint_its_check_says_how_to_get_it(ci, verdict, monkeypatch):
    monkeypatch.setenv("CI", ci)
    monkeypatch.setattr(shutil, "which", lambda program, path=None: None)
    assert checks.actionlint().verdict.startswith(f"{verdict}: actionlint is missing. Get")


@pytest.mark.parametrize(
    "failing",
    [None, "python", "mypy", "types", "test", "compatibility", "lint-imports", "ruff", "actionlint", "pytest"],
)
def test_check_fails_if_any_step_does(failing, monkeypatch):
    real = checks.run

    def stand_in(*command, **options):
        return real(sys.executable, "-S", "-c", "1/0") if failing in command else checks.Outcome("passed")

    monkeypatch.setattr(checks, "run", stand_in)
    monkeypatch.setattr(shutil, "which", lambda program, path=None: program)
    assert checks.main([]) == bool(failing)


def test_a_quick_check_compiles_nothing_and_says_what_it_left_out(monkeypatch, capsys):
    commands = []
    monkeypatch.setattr(checks, "run", lambda *command, **options: commands.append(command) or checks.Outcome("passed"))
    checks.main(["--quick"])
    assert "python" not in [command[0] for command in commands]
    assert (commands[-1][0], commands[-1][-1]) == ("pytest", "--quick")
    assert "Left out: compiling the kernels" in capsys.readouterr().out


def pytest_on(folder, source, *arguments):
    """What pytest prints about these tests, as CI would run them."""
    for file in ("pyproject.toml", "tests/conftest.py"):
        shutil.copy(ROOT / file, folder)
    (folder / "test_sample.py").write_text(source)
    command = [sys.executable, "-m", "pytest", "test_sample.py", "-rA", *arguments]
    variables = environment(CI="true")
    return subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True, timeout=PATIENCE).stdout


SORTED = """
import subprocess, pytest

def test_plain(): pass
def test_kernel(): import numba.core.caching
def test_process(): subprocess.run(["no-such-program"])
def test_page(browser): pass
@pytest.mark.slow
def test_long(): pass
def test_missing_program(): pytest.skip("nginx is missing")
"""


def test_quick_tests_sort_themselves_and_any_other_skip_fails_in_ci(tmp_path):
    output = pytest_on(tmp_path, SORTED, "--quick")
    assert "1 failed, 1 passed, 4 skipped" in output
    assert "nothing may be skipped. Skipped: nginx is missing" in output
    for reason in ("needs Numba", "starts a process", "needs a browser", "is marked as slow"):
        assert f"1 tests or files: --quick leaves out what {reason}" in output


HUNG = """
import asyncio, ctypes, threading, pytest

@pytest.fixture
async def service(): yield

@pytest.mark.timeout(0.5, func_only=True)
def test_waits(): threading.Event().wait()
@pytest.mark.timeout(0.5, func_only=True)
@pytest.mark.anyio
async def test_awaits(service): await asyncio.Event().wait()
def test_holds_the_lock(): ctypes.PyDLL(None).sleep(1000)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="This test calls the C library of Unix.")
def test_a_hung_test_fails_whether_it_waits_awaits_or_never_returns_to_python(tmp_path):
    output = pytest_on(tmp_path, HUNG, "-n1", "--max-worker-restart=0", "-o", "faulthandler_timeout=3")
    assert "3 failed" in output
    assert "crashed while running 'test_sample.py::test_holds_the_lock'" in output
