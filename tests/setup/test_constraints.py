import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.servers import ROOT


def test_every_dependency_is_pinned_to_a_version_that_it_allows_and_without_an_address():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = {canonicalize_name(pin.name): pin for pin in (Requirement(line) for line in lines if line[0] != "#")}
    assert not any(pin.url for pin in pins.values())
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for wanted in map(Requirement, group):
            (pinned,) = pins[canonicalize_name(wanted.name)].specifier
            assert (pinned.operator, pinned.version in wanted.specifier) == ("==", True), wanted


@pytest.mark.parametrize(
    ("system", "machine", "python", "left_out"),
    [
        ("linux", "x86_64", "3.11", set()),
        ("linux", "aarch64", "3.15", set()),
        ("linux", "x86_64", "3.16", {"numba"}),
        ("linux", "armv7l", "3.11", {"numba"}),
        ("darwin", "arm64", "3.14", set()),
        ("darwin", "x86_64", "3.13", set()),
        ("darwin", "x86_64", "3.14", {"numba"}),
        ("win32", "AMD64", "3.15", set()),
        ("win32", "ARM64", "3.13", {"typst"}),
        ("win32", "ARM64", "3.15", {"numba", "typst"}),
    ],
)
def test_pip_is_not_asked_for_what_has_no_wheel(system, machine, python, left_out):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    computer = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    wanted = map(Requirement, project["dependencies"])
    assert {each.name for each in wanted if each.marker and not each.marker.evaluate(computer)} == left_out
