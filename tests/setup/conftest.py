"""Installs without a network: what pip would download is linked from the environment that runs the tests."""

import os
import shutil
import tomllib
from importlib.metadata import distribution

import pytest
from packaging.requirements import Requirement

from tests.support.servers import ROOT, environment

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def link(folder, requirements):
    """Fill the folder with these packages, all that they require, and nothing else."""
    waiting, seen = [Requirement(text) for text in requirements], set()
    for wanted in waiting:
        if str(wanted) in seen:
            continue
        seen.add(str(wanted))
        package = distribution(wanted.name)
        for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            if not (folder / top).exists():
                (folder / top).symlink_to(package.locate_file(top))
        for needed in map(Requirement, package.requires or ()):
            if not needed.marker or any(needed.marker.evaluate({"extra": extra}) for extra in {"", *wanted.extras}):
                waiting.append(needed)
    return folder


@pytest.fixture(scope="package")
def dependencies(tmp_path_factory):
    """What the project declares without extras, so that an undeclared import fails."""
    return link(tmp_path_factory.mktemp("dependencies"), PROJECT["project"]["dependencies"])


@pytest.fixture(scope="package")
def builders(tmp_path_factory):
    return link(tmp_path_factory.mktemp("builders"), ["pip", *PROJECT["build-system"]["requires"]])


@pytest.fixture(scope="package")
def offline():
    """Environment variables under which pip has no index, and Python no way into the checkout."""
    kept = {name: value for name, value in environment().items() if not name.startswith(("PIP_", "GIT_", "PYTHON"))}
    # pip reads "false" here as: do not isolate builds.
    pip = {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "true", "PIP_NO_BUILD_ISOLATION": "false"}
    return kept | pip | {"PIP_DISABLE_PIP_VERSION_CHECK": "true", "PIP_NO_CACHE_DIR": "true"}


@pytest.fixture
def download(tmp_path):
    """The project as a ZIP file unpacks it, in a folder with an awkward name."""
    left_out = shutil.ignore_patterns(".git", ".venv*", ".*_cache", ".hypothesis", "__pycache__", "node_modules")
    return shutil.copytree(ROOT, tmp_path / "Grütze (1)", ignore=left_out)
