import tomllib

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
