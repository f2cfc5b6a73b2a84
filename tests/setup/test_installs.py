"""A wheel and an install from git, each in an environment that knows nothing of the checkout."""

import shutil
import subprocess
import sys
import venv
from zipfile import ZipFile

import pytest

from tests.support.servers import PATIENCE, accepts, client, free_port, wait_for

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="These tests link folders.")


class Home:
    """A new environment with the declared dependencies, in a folder of its own."""

    def __init__(self, folder, dependencies, builders, variables):
        self.folder, self._variables, self._builders = folder, variables, builders
        venv.create(folder, symlinks=True)
        (self.packages,) = folder.glob("lib/*/site-packages")
        (self.packages / "dependencies.pth").write_text(f"{dependencies}\n")

    def start(self, program, *arguments, **variables):
        command, pipe = [self.folder / "bin" / program, *arguments], subprocess.PIPE
        return subprocess.Popen(
            command, cwd=self.folder, env=self._variables | variables, stdout=pipe, stderr=subprocess.STDOUT, text=True
        )

    def run(self, *command, status=0, **variables):
        with self.start(*command, **variables) as process:
            output = process.communicate(timeout=PATIENCE)[0]
        assert process.returncode == status, output
        return output

    def pip(self, *arguments):
        self.run("python", "-m", "pip", *arguments, "--no-deps", PYTHONPATH=str(self._builders))


@pytest.fixture
def home(tmp_path, dependencies, builders, offline):
    return Home(tmp_path / "home", dependencies, builders, offline)


def assert_whole_and_working(home, download):
    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*.*") if "__pycache__" not in path.parts}

    assert files(home.packages / "wasserspiele") == files(download / "src" / "wasserspiele")
    shutil.rmtree(download)
    port = free_port()
    arguments = ["--no-browser", "--port", str(port), "--db", "tables.sqlite", "--workers", "0"]
    with home.start("wasserspiele", "serve", *arguments) as server, client(f"http://127.0.0.1:{port}") as http:
        try:
            wait_for(lambda: server.poll() is not None or accepts(port), "the server")
            assert server.poll() is None, server.stdout.read()
            for language, word in (("de", "Regeln"), ("en", "Rules")):
                assert word in http.get("/", headers={"Accept-Language": language}).text
            table = http.post("/api/tables", json={"game": "meeresart", "seats": ["human"]}).json()
            assert http.get(f"/tables/{table['id']}").status_code == 200
            assert http.get(f"/api/tables/{table['id']}").json()["legal_actions"] == ["alone"]
        finally:
            server.kill()


def test_a_wheel_works_in_both_languages_and_names_the_extras_that_it_lacks(home, download):
    home.pip("wheel", download, "--wheel-dir", home.folder)
    (wheel,) = home.folder.glob("*.whl")
    with ZipFile(wheel) as archive:
        assert {name.partition("/")[0].partition("-")[0] for name in archive.namelist()} == {"wasserspiele"}
    home.pip("install", "--no-compile", wheel)
    assert_whole_and_working(home, download)

    home.run("wasserspiele", "print", "meeresart", "--board", "lagoon", "-o", "kit.pdf")
    assert (home.folder / "kit.pdf").read_bytes().startswith(b"%PDF")
    advice = home.run("wasserspiele", "lab", "meeresart", status=1, LANGUAGE="de")
    assert advice.startswith("wasserspiele: Dafür brauchst du das Extra „lab“.")
    assert advice.endswith(f'{home.folder}/bin/python -m pip install "wasserspiele[lab]"\n')
    for adapter in ("pettingzoo", "openspiel"):
        assert "wasserspiele[rl]" in home.run("python", "-c", f"import wasserspiele.adapters.{adapter}", status=1)


@pytest.mark.skipif(not shutil.which("git"), reason="git is missing: apt-get install git")
def test_an_install_from_git_works_in_both_languages(home, download, offline):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "--no-verify", "--message", "All"]):
        subprocess.run(["git", *arguments], cwd=download, env=offline, check=True, capture_output=True)
    home.pip("install", "--no-compile", f"git+{download.as_uri()}")
    assert_whole_and_working(home, download)
