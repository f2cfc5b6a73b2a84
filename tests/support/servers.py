"""Real processes for tests, all on loopback: our server, nginx in front of it, and PostgreSQL behind it."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import psutil
import pytest

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "tests" / "samples"
PATIENCE = int(os.environ.get("TEST_PATIENCE", "120"))
"""In seconds. No test depends on a fast machine, but a failing one ends sooner with less."""


def wait_for(condition, what="the condition", seconds=PATIENCE):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s in vain for {what}"
        time.sleep(0.05)
    return value


def free_port():
    """A port below the range from which the system picks, so that nothing takes it while its server is down."""
    while True:
        port = 10_000 + secrets.randbelow(20_000)
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


def accepts(port, host="127.0.0.1"):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


def environment(**variables):
    """Ours, in English, without the user's settings, and with a "home network" that is on loopback."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("WASSERSPIELE_")}
    path = os.pathsep.join((str(ROOT), str(ROOT / "src")))
    return kept | {"LANGUAGE": "en", "PYTHONPATH": path, "WASSERSPIELE_LAN_ADDRESSES": "127.0.0.2"} | variables


class Server:
    """`wasserspiele serve` with its files in `folder`. By default it has no workers, and so warms no kernel.
    Its dice and bots are seeded, unless `module` is `wasserspiele` itself.

    Use it in a `with`. After `kill()` or `stop()`, `start()` brings it back with the same database and port.
    """

    def __init__(self, folder, *args, db=None, workers=0, env=None, module="tests.support.seeded_server"):
        self.folder = Path(folder)
        self.db = str(db or self.folder / "tables.sqlite")
        self.port = free_port()
        self.process = None
        self._log = self.folder / f"server-{self.port}.log"
        self._env = environment(**(env or {}))
        self._command = [sys.executable, "-m", module, "serve", "--no-browser", "--db", self.db]
        self._command += ["--workers", str(workers), *args]

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    @property
    def _starts(self):
        return len(re.findall(r"(Ctrl|Strg)\+C", self.output))

    @property
    def children(self):
        return psutil.Process(self.process.pid).children()

    def start(self):
        with self._log.open("ab") as log:
            begun = self._starts
            command = [*self._command, "--port", str(self.port)]
            self.process = subprocess.Popen(command, env=self._env, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        wait_for(lambda: self.process.poll() is not None or self._starts > begun, "the server")
        assert self.process.poll() is None, self.output
        return self

    def kill(self):
        """`kill -9`."""
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.kill()

    def restart(self):
        self.kill()
        return self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, kind, *_):
        self.kill()
        assert kind or "Traceback" not in self.output, self.output


class Nginx:
    """nginx before a server, with the `location` that docs/hosting.md gives. `url` ends with the prefix."""

    def __init__(self, folder, server, prefix="", idle_seconds=60):
        program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
        if not program:
            pytest.skip("nginx is missing: apt-get install nginx-light")
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}{prefix}"
        folder = Path(folder) / f"nginx-{self.port}"
        folder.mkdir()
        manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
        location = re.search(r"location /games/ \{(.*?)\}", manual, re.DOTALL)[1].replace("8000", str(server.port))
        temporary = " ".join(
            f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (folder / "nginx.conf").write_text(f"""
            daemon off; master_process off; pid nginx.pid; events {{}}
            http {{
                access_log off; {temporary}
                server {{
                    listen 127.0.0.1:{self.port};
                    location {prefix}/ {{ {location} proxy_read_timeout {idle_seconds}s; }}
                }}
            }}""")
        self._command = [program, "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"]

    def __enter__(self):
        self.process = subprocess.Popen(self._command)
        wait_for(lambda: self.process.poll() is not None or accepts(self.port), "nginx")
        assert self.process.poll() is None
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()


class Postgres:
    """A PostgreSQL cluster of its own, in a temporary folder."""

    def __init__(self):
        pytest.importorskip("psycopg", reason="psycopg is missing: pip install wasserspiele[postgres]")
        found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
        if not found:
            pytest.skip("PostgreSQL is missing: apt-get install postgresql")
        self._bin = Path(found).resolve().parent
        self.port = free_port()

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="wasserspiele-postgres-"))
        # PostgreSQL refuses to run as root.
        self._as = {"user": "nobody"} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}
        if self._as:
            shutil.chown(self._folder, "nobody")
        self._run("initdb", "--no-sync", "--auth=trust", "--username=tests", "--encoding=UTF8", "--locale=C")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off"
        self._run("pg_ctl", "start", "--wait", f"--timeout={PATIENCE}", "--log=log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def new_database(self):
        """The address of an empty database."""
        import psycopg

        address, name = f"postgresql://tests@127.0.0.1:{self.port}/", "db" + secrets.token_hex(6)
        with psycopg.connect(address + "postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return address + name

    def _run(self, program, *args):
        command = [self._bin / program, "-D", self._folder / "data", *args]
        done = subprocess.run(command, cwd=self._folder, capture_output=True, text=True, **self._as)
        assert done.returncode == 0, done.stdout + done.stderr


def client(url, **options):
    """An HTTP client that ignores the machine's proxy settings."""
    return httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False, verify=False, **options)
