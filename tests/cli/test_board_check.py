import json
import subprocess
import sys

from tests.support.boards import BAY
from tests.support.servers import environment


def check(argument, folder, **variables):
    command = [sys.executable, "-m", "wasserspiele", "board", "check", argument]
    return subprocess.run(command, cwd=folder, env=environment(**variables), capture_output=True)


def test_a_windows_file_comes_out_as_clean_utf8_whatever_the_console(tmp_path):
    (tmp_path / "bay.json").write_bytes(("// Oma\r\n" + json.dumps(BAY, ensure_ascii=False)).encode("cp1252"))
    done = check("bay.json", tmp_path, PYTHONIOENCODING="ascii")
    assert done.returncode == 0
    assert json.loads(done.stdout.decode("utf-8")) == BAY


def test_a_shipped_board_is_known_by_name(tmp_path):
    assert json.loads(check("lagoon", tmp_path).stdout)["name"] == "lagoon"


def test_a_fault_names_the_file_the_place_and_the_cause(tmp_path):
    (tmp_path / "bay.json").write_text(json.dumps(BAY | {"spots": ["b9"]}))
    done = check("bay.json", tmp_path)
    assert (done.returncode, done.stdout) == (1, b"")
    assert done.stderr.decode().strip() == "wasserspiele: bay.json: spots[0]: 'b9' is no field of the board"


def test_a_missing_file_is_named_without_a_traceback(tmp_path):
    done = check("lagon", tmp_path)
    assert done.returncode == 1
    assert b"lagon" in done.stderr
    assert b"Traceback" not in done.stderr
