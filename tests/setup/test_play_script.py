"""`play` in a folder without git, as someone meets it who has downloaded a ZIP file."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import venv
from zipfile import ZipFile

import pytest

from tests.support.servers import PATIENCE, ROOT, accepts, client, free_port, wait_for
from tools import bootstrap


def play(folder, variables, *arguments):
    command = [sys.executable, folder / "play", *arguments]
    return subprocess.Popen(
        command, cwd=folder.parent, env=variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


@pytest.mark.skipif(sys.platform == "win32", reason="This test links folders.")
def test_play_needs_the_internet_once_and_then_serves(download, dependencies, builders, offline):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        index = {"PIP_NO_INDEX": "false", "PIP_INDEX_URL": f"http://127.0.0.1:{deaf.getsockname()[1]}", "no_proxy": "*"}
        with play(download, offline | index | {"PYTHONPATH": str(builders)}) as cut_off:
            output = cut_off.communicate(timeout=PATIENCE)[0]
    assert cut_off.returncode == 1
    assert "Keine Verbindung zum Internet" in output
    assert "no connection to the internet" in output

    port, supplied = free_port(), offline | {"PYTHONPATH": f"{dependencies}{os.pathsep}{builders}"}
    arguments = ["--no-browser", "--port", str(port), "--db", "tables.sqlite", "--workers", "0"]
    with play(download, supplied, *arguments) as server, client(f"http://127.0.0.1:{port}") as http:
        try:
            wait_for(lambda: server.poll() is not None or accepts(port), "the server")
            assert server.poll() is None, server.stdout.read()
            assert "Entengrütze" in http.get("/").text
            server.send_signal(signal.SIGINT)
            output = server.communicate(timeout=PATIENCE)[0]
        finally:
            server.kill()
    assert "Fetching what the games need" in output
    assert "Traceback" not in output
    assert (download.parent / "tables.sqlite").exists()
    (pointer,) = download.glob(".venv-play/lib/*/site-packages/*wasserspiele.pth")
    assert pointer.read_bytes().isascii()

    pointer.unlink()  # Python skips it if iCloud has flagged it as hidden.
    with play(download, supplied, "--help") as again:
        output = again.communicate(timeout=PATIENCE)[0]
    assert "--no-browser" in output
    assert "Fetching" not in output


def wheel(folder, name, version, *lines):
    with ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as archive:
        info = f"{name}-{version}.dist-info/"
        archive.writestr(
            info + "METADATA", "\n".join(["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}", *lines])
        )
        archive.writestr(info + "WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr(info + "RECORD", "")


@pytest.mark.skipif(sys.platform == "win32", reason="This test links folders.")
def test_a_package_without_a_wheel_costs_only_its_own_pin_or_feature(tmp_path, builders, offline, monkeypatch):
    for version in ("1", "2"):
        wheel(tmp_path, "babel", version)
        wheel(tmp_path, "numpy", version)
    wheel(tmp_path, "numba", "1", "Requires-Dist: numpy<2")
    wheel(tmp_path, "pettingzoo", "1", "Requires-Python: <3")
    venv.create(tmp_path / "home", symlinks=True)
    for name in set(os.environ) - set(offline):
        monkeypatch.delenv(name)
    for name, value in (offline | {"PYTHONPATH": str(builders), "PIP_FIND_LINKS": str(tmp_path)}).items():
        monkeypatch.setenv(name, value)
    python, log = str(tmp_path / "home" / "bin" / "python"), str(tmp_path / "install.log")
    pins = ["# A comment", "babel==1", "numba==2", "numpy==2", "typst==1"]

    done, output = bootstrap.fetch(python, ["babel", "numba", "numpy", "pettingzoo", "typst"], pins, [], log)
    assert (done, output.splitlines()[-1]) == (True, "Successfully installed babel-1 numba-1 numpy-1")
    assert not bootstrap.fetch(python, ["jinja2"], pins, [], log)[0]


def test_an_environment_is_refreshed_after_an_update_and_rebuilt_after_a_move(tmp_path, monkeypatch):
    monkeypatch.setattr(bootstrap, "ROOT", str(tmp_path))
    bootstrap.write_file(tmp_path, "origin", bootstrap.origin())
    bootstrap.write_file(tmp_path, "installed", b" ".join(bootstrap.requirements(["postgres"])))
    assert bootstrap.is_usable(tmp_path, sys.executable)
    assert not bootstrap.is_usable(tmp_path, str(tmp_path / "uninstalled-python"))
    assert bootstrap.is_current(tmp_path, [])
    assert not bootstrap.is_current(tmp_path, ["lab"])
    (tmp_path / "constraints.txt").write_text("numba==99")
    assert not bootstrap.is_current(tmp_path, [])
    monkeypatch.setattr(bootstrap, "ROOT", str(tmp_path / "elsewhere"))
    assert not bootstrap.is_usable(tmp_path, sys.executable)


def test_play_started_from_inside_a_zip_file_says_to_unpack_it(tmp_path, offline):
    shutil.copy(ROOT / "play", tmp_path)
    done = subprocess.run([sys.executable, "-S", tmp_path / "play"], env=offline, capture_output=True, text=True)
    assert (done.returncode, done.stderr.splitlines()[-1]) == (1, "Please unpack the whole ZIP file first.")


def test_an_old_python_is_told_which_one_is_needed(monkeypatch, capsys):
    monkeypatch.setattr(bootstrap, "OLDEST", (3, 90))
    with pytest.raises(SystemExit):
        bootstrap.environment("play", [])
    assert "The games need Python 3.90 or newer" in capsys.readouterr().err
