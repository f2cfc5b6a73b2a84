"""A game is one folder: Pig is dropped into `games/` of a copy of the package, and nothing else is changed.

Only subprocesses get that copy on their path, so no other test ever meets Pig.
"""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browsers import new_device
from tests.support.playing import click, settled, shown_version
from tests.support.servers import ROOT, Server, client, environment, wait_for
from tools import catalogue
from wasserspiele.games import GAMES


def with_pig(folder, without=()):
    """Copy the package into the folder, and give the variables with which a process uses that copy."""
    package = folder / "wasserspiele"
    shutil.copytree(ROOT / "src" / "wasserspiele", package, ignore=shutil.ignore_patterns("*.nb?", *without))
    shutil.copytree(Path(__file__).with_name("pig"), package / "games" / "pig")
    return {"PYTHONPATH": os.pathsep.join((str(folder), str(ROOT)))}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return tmp_path_factory.mktemp("source")


@pytest.fixture(scope="module")
def variables(source):
    return with_pig(source)


@pytest.fixture
def python(variables):
    def run(*arguments):
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(command, cwd=ROOT, env=environment(**variables), capture_output=True, encoding="utf-8")

    return run


def test_pig_passes_the_conformance_suite(python):
    done = python("-m", "pytest", "-v", "-p", "no:cacheprovider", "tests/games/test_conformance.py", "-k", "pig")
    assert done.returncode == 0, done.stdout
    suite = (ROOT / "tests" / "games" / "test_conformance.py").read_text(encoding="utf-8")
    assert set(re.findall(r"::(\w+)\[pig.* PASSED", done.stdout)) == set(re.findall(r"def (test_\w+)", suite))


@pytest.mark.slow
def test_pig_brings_its_own_german(source, variables):
    assert [problem for problem in catalogue.problems(source / "wasserspiele") if "pig" in problem[0]] == []


def test_the_lab_plays_pig_on_workers_and_counts_its_length_in_actions(python, tmp_path):
    rows, report = tmp_path / "games.csv", tmp_path / "report.html"
    lab = ["-m", "wasserspiele", "lab", "pig", "--bots", "easy,random", "--games", 30, "--option", "players=2,3"]
    done = python(*lab, "--workers", 2, "--json", "--csv", rows, "--html", report)
    assert done.returncode == 0, done.stderr
    variants = json.loads(done.stdout)["variants"]
    assert [(variant["finished"], *variant["measures"]) for variant in variants] == [(30, "actions")] * 2
    header, *games = csv.reader(rows.read_text(encoding="utf-8").splitlines())
    assert header[-4:] == ["winner", "winner_bot", "actions", "dice"]
    lengths = [int(game[-2]) for game in games if game[0] == "0"]
    assert variants[0]["measures"]["actions"]["mean"] == pytest.approx(sum(lengths) / 30, abs=1e-4)
    assert "Lab report: Pig" in report.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("command", "part"),
    [("lab pig --bots strong", "engine"), ("print pig -o {}", "sheets"), ("lab pig --option players={}", "editor")],
)
def test_a_command_that_needs_a_missing_part_names_it(python, tmp_path, command, part):
    file = tmp_path / "some.file"
    file.touch()
    done = python("-m", "wasserspiele", *(word.format(file) for word in command.split()))
    assert done.returncode == 1
    assert done.stderr == f"wasserspiele: This needs the part “{part}”, which the game Pig does not have.\n"


def test_openspiel_is_not_given_a_game_without_an_encoding(python):
    """It has a Pig of its own, which stays in its place."""
    pytest.importorskip("pyspiel")
    code = "import pyspiel, wasserspiele.adapters.openspiel; print(type(pyspiel.load_game('pig')).__module__)"
    done = python("-c", code)
    assert done.stdout.strip() == "pyspiel", done.stderr


def test_a_server_with_workers_needs_no_game_but_pig(tmp_path):
    only_pig = with_pig(tmp_path, without=GAMES)
    with Server(tmp_path, workers=1, env=only_pig) as server, client(server.url) as api:
        table = api.post("/api/tables", json={"game": "pig", "seats": ["human", "easy"]}).raise_for_status().json()
        address = f"/api/tables/{table['id']}"

        def my_turn():
            view = api.get(address).json()
            return view if view["actor"] in (0, None) else None

        while (view := wait_for(my_turn, "the bot"))["actor"] == 0:
            move = {"version": view["version"], "action": cautious(view["position"])}
            api.post(f"{address}/actions", json=move, headers={"Authorization": f"Bearer {table['token']}"})
        assert max(view["position"]["scores"]) >= 50


def cautious(position):
    return "hold" if position["pot"] >= 15 else "roll"


@pytest.fixture
def site(variables, tmp_path):
    with Server(tmp_path, env=variables) as server, client(server.url, follow_redirects=True) as api:
        yield api


@pytest.fixture
def page(browser, site):
    opened = new_device(browser, str(site.base_url))
    opened.add_init_script("localStorage.speed = 'instant'")
    yield opened
    opened.context.close()
    assert opened.complaints == []


def test_pig_is_played_from_the_start_page_to_its_end(page, site):
    page.goto("/")
    assert dead_links(page, site) == []
    page.locator('[data-play="pig"]').click()
    page.wait_for_url("**/tables/*")
    address = page.url.replace("/tables/", "/api/tables/")
    while settled(page) == "deciding":
        version = shown_version(page)
        click(page, cautious(site.get(address).json()["position"]))
        expect(page.locator(".stage")).not_to_have_attribute("data-version", str(version))
    expect(page.get_by_text(re.compile("(Pink|Pinch) has won!")).first).to_be_visible()
    scores = site.get(address).json()["position"]["scores"]
    expect(page.locator(".seat .figure")).to_have_text([str(score) for score in scores])
    assert dead_links(page, site) == []
    page.get_by_role("link", name="Step through").first.click()
    expect(page.locator(".stage[data-ply] .pig-board")).to_be_visible()


def test_the_plain_form_starts_pig_for_three(page, site):
    page.goto("/games/pig")
    page.get_by_label("3 players").check()
    expect(page.get_by_text(re.compile("Allow hints|The minutes|^The game$"))).to_have_count(0)
    assert dead_links(page, site) == []
    page.locator("#begin").click()
    expect(page.locator(".stage .seat")).to_have_count(3)


def dead_links(page, site):
    """The page's links for Pig that lead nowhere, as one to a part that Pig leaves out would."""
    links = page.locator('a[href*="pig"], a[href*="/tables/"]').evaluate_all("(all) => all.map((link) => link.href)")
    assert links
    return [link for link in links if site.get(link).status_code != 200]
