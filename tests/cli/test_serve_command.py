import re
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from tests.support.api import RemoteTable, next_view
from tests.support.servers import PATIENCE, Server, accepts, client, environment, free_port, wait_for
from wasserspiele.server import running as server


def listening(process):
    return {each.laddr.ip for each in psutil.Process(process.pid).net_connections() if each.status == "LISTEN"}


@pytest.mark.skipif(sys.platform != "linux", reason="The data folder and the browser are chosen in Linux's way.")
def test_the_bare_command_finds_a_port_and_a_folder_opens_the_browser_and_ends_quietly(tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opening; mv {tmp_path}/opening {tmp_path}/opened\n')
    browser.chmod(0o700)
    env = environment(XDG_DATA_HOME=str(tmp_path), BROWSER=str(browser), LANGUAGE="de", THINKING=str(tmp_path))
    with socket.socket() as squatter:
        with suppress(OSError):  # Then it is busy anyway.
            squatter.bind(("127.0.0.1", server.DEFAULT_PORT))
            squatter.listen()
        with subprocess.Popen(
            [sys.executable, "-m", "tests.support.cold_server"],
            env=env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        ) as process:
            try:
                wait_for(lambda: (tmp_path / "opened").exists() and any(tmp_path.glob("warm-*")), "browser and worker")
                url, workers = (tmp_path / "opened").read_text().strip(), psutil.Process(process.pid).children()
                assert listening(process) == {"127.0.0.1"}
                with client(url) as http, RemoteTable(http).live() as live:
                    next_view(live)
                    process.send_signal(signal.SIGINT)
                    said = process.communicate(timeout=PATIENCE)[0].splitlines()
            finally:
                process.kill()
    assert int(re.fullmatch(r"http://127\.0\.0\.1:(\d+)/", url)[1]) > server.DEFAULT_PORT
    assert (process.returncode, said[0], len(said)) == (0, f"wasserspiele ist bereit unter {url}", 3), said
    assert said[1].endswith(str(tmp_path / "wasserspiele" / "tables.sqlite"))
    assert not any(worker.is_running() and worker.status() != "zombie" for worker in workers)


def test_lan_prints_the_address_and_its_code_and_serves_there(tmp_path):
    with Server(tmp_path, "--lan") as running, client(f"http://127.0.0.2:{running.port}") as http:
        assert f"In the home network: http://127.0.0.2:{running.port}/" in running.output
        assert "█ ▄▄▄▄▄ █" in running.output
        assert listening(running.process) == {"127.0.0.1", "127.0.0.2"}
        assert RemoteTable(http).view()["status"] == "playing"
    with Server(tmp_path) as without_the_flag:
        assert listening(without_the_flag.process) == {"127.0.0.1"}


def test_an_output_without_block_characters_gets_the_address_alone(tmp_path):
    with Server(tmp_path, "--lan", env={"PYTHONIOENCODING": "cp1252"}) as running:
        assert f"http://127.0.0.2:{running.port}/\nIf a phone" in running.output


@pytest.mark.parametrize(
    ("args", "variables", "message"),
    [
        (["--host", "2001:db8::1"], {}, "--host: '2001:db8::1' is no address of this computer"),
        (["--root-path", "/a b"], {}, "--root-path: must be a path such as /games"),
        (["--db", "mysql://kim:hush@db"], {}, "mysql://… is neither a file nor a PostgreSQL address"),
        (["--db", "letter.txt"], {}, "letter.txt is damaged"),
        ([], {"LIMIT_SOKETS": "1"}, "WASSERSPIELE_LIMIT_SOKETS: is not a known key. Did you mean 'sockets'?"),
        ([], {"LIMIT_SOCKETS": "many"}, "WASSERSPIELE_LIMIT_SOCKETS: must be a whole number above 0"),
        ([], {"PROXIES": "nginx"}, "WASSERSPIELE_PROXIES: must hold IP addresses"),
        ([], {"HOSTS": "https://games.example.org"}, "WASSERSPIELE_HOSTS: must hold names such as"),
    ],
    ids=lambda each: each[:24] if isinstance(each, str) else "",
)
def test_a_mistake_is_named_and_nothing_is_served(command, tmp_path, monkeypatch, args, variables, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "letter.txt").write_text("Dear Kim, " * 100)
    for name, value in variables.items():
        monkeypatch.setenv(f"WASSERSPIELE_{name}", value)
    port = free_port()
    done = command("serve", "--no-browser", "--port", port, "--db", "new.sqlite", *args)
    assert (done.status, message in done.err, accepts(port)) == (1, True, False), done.err
    assert [path.name for path in tmp_path.iterdir()] == ["letter.txt"]


def test_a_busy_port_that_was_asked_for_is_not_swapped_for_another(command, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = squatter.getsockname()[1]
        done = command("serve", "--no-browser", "--port", port, "--db", tmp_path / "db")
    assert (done.status, done.err) == (1, f"wasserspiele: --port: {port} is in use or not allowed: choose another")
