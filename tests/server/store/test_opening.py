import sqlite3
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from tests.support.servers import free_port
from wasserspiele.server.store.opening import UnusableDatabase, read_only
from wasserspiele.server.store.store import Store


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def scribble(path):
    with path.open("r+b") as file:
        file.seek(3 * 4096)
        file.write(b"\xff" * 4096)


def foreign(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("Dear diary, " * 100), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "is damaged"),
        (scribble, "is damaged"),
        (lambda path: sql(path, "DROP TABLE log"), "is damaged"),
        (lambda path: sql(path, "UPDATE alembic_version SET version_num = '9999'"), "newer version"),
        (lambda path: path.chmod(0o444), "read-only"),
        (foreign, "another program"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_untouched(tmp_path, spoil, cause):
    path = tmp_path / "my tables #1?.sqlite"
    Store(str(path)).close()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(UnusableDatabase, match=cause) as caught:
        Store(str(path))
    assert str(path) in str(caught.value)
    assert path.read_bytes() == before


def test_a_place_that_cannot_hold_a_file_is_named(tmp_path):
    (tmp_path / "file").touch()
    for place, cause in [
        (tmp_path, "is a folder"),
        (tmp_path / "file" / "db", "cannot be written"),
        ("mysql://x", "neither"),
    ]:
        with pytest.raises(UnusableDatabase, match=cause):
            Store(str(place))


def test_a_message_about_postgresql_keeps_the_password_to_itself(postgres):
    for place in (f"kim:hush@127.0.0.1:{free_port()}/db", f"tests@127.0.0.1:{postgres.port}/nowhere?password=hush"):
        with pytest.raises(UnusableDatabase, match="cannot be used") as caught:
            Store(f"postgresql://{place}")
        assert "hush" not in str(caught.value)


def test_a_new_file_is_for_its_owner_only(tmp_path):
    path = tmp_path / "new" / "folder" / "db"
    Store(str(path)).close()
    assert path.stat().st_mode & 0o077 == 0


def test_a_commit_waits_for_the_disk_itself_on_macos_too(tmp_path):
    with closing(Store(str(tmp_path / "db"))) as store, store.engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Elsewhere the network path can stand in as a file's name.")
def test_a_windows_network_path_reaches_sqlite_unchanged(tmp_path, monkeypatch):
    class Shared(PureWindowsPath):
        def is_file(self):
            return True

    monkeypatch.chdir(tmp_path)
    path = Shared("//nas/Spiele 100%/Grütze.sqlite")
    sql(Path(str(path)), "CREATE TABLE recipes (name)")
    with closing(read_only(path)) as connection:
        assert connection.execute("SELECT name FROM sqlite_master").fetchall() == [("recipes",)]


@pytest.mark.skipif(sys.platform == "win32", reason="This test sets permission bits.")
def test_a_folder_that_is_marked_as_read_only_is_refused_except_on_windows(tmp_path, monkeypatch):
    path = tmp_path / "db"
    with closing(Store(str(path))):  # While it is open, a second store needs no new file in the folder.
        tmp_path.chmod(0o555)
        try:
            with pytest.raises(UnusableDatabase, match="read-only"):
                Store(str(path))
            with monkeypatch.context() as windows:
                windows.setattr(sys, "platform", "win32")
                Store(str(path)).close()
        finally:
            tmp_path.chmod(0o700)
