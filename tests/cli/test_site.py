import pytest


@pytest.mark.parametrize("server", ["games.test", "javascript:alert(1)", "https://games.test/#x", "https://a b"])
def test_a_server_that_is_no_web_address_is_refused_before_anything_is_written(command, tmp_path, server):
    status, _, told = command("site", "-o", tmp_path / "app", "--server", server)
    assert (status, "--server: must be an address" in told) == (1, True)
    assert not (tmp_path / "app").exists()


def test_another_site_is_not_overwritten(command, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    status, _, told = command("site", "-o", tmp_path)
    assert (status, "holds another site" in told) == (1, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_without_node_the_command_says_what_to_install(command, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("WASSERSPIELE_SITE_CACHE", str(tmp_path / "cache"))
    status, _, told = command("site", "-o", tmp_path / "app")
    assert (status, "Install Node.js" in told) == (1, True)
