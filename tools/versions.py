"""Run the tests on the oldest and on the newest versions that `pyproject.toml` allows.

`python -m tools.versions` needs micromamba and the internet. Arguments that it does not know go to pytest.
"""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

from tools import bootstrap, conda

ROOT = Path(bootstrap.ROOT)
EXTRAS = ["lab", "postgres", "rl", "site"]
PYTHONS = {"lowest": "python={}.{}".format(*bootstrap.OLDEST), "newest": "python"}


def lowest(requirement: str) -> str:
    """The requirement, held to its lower bound."""
    name, bound = re.findall(r"(.+?)>=([\w.]+)", requirement)[0]
    return f"{name}=={bound}"


def install(end: str, folder: Path, python: str) -> None:
    """The tools of the extra `dev` are always the newest that fit."""
    conda.create(folder, PYTHONS[end], "pip")
    wanted = bootstrap.declared([*EXTRAS, "dev"])
    if end == "lowest":
        wanted += map(lowest, bootstrap.declared(EXTRAS))
    log = str(folder / "install.log")
    done, output = bootstrap.fetch(python, wanted, [], ["--no-compile"], log, strict=end == "lowest")
    if done:
        done, output = bootstrap.pip(python, ["--no-deps", "--editable", "."], log)
    if not done:
        sys.exit(output)


def passes(end: str, keep: bool, for_pytest: list[str]) -> bool:
    folder = ROOT / f".venv-{end}"
    python = str(folder / "python.exe" if bootstrap.WINDOWS else folder / "bin" / "python")
    if not (keep and folder.exists()):
        install(end, folder, python)
    # Numba's cache does not tell two versions of it apart by file name, so each environment gets its own.
    variables = os.environ | {"PYTHONPATH": str(ROOT / "src"), "NUMBA_CACHE_DIR": str(folder / "kernels")}
    variables["PATH"] = os.pathsep.join((str(Path(python).parent), variables["PATH"]))
    variables.pop("PYTHONDONTWRITEBYTECODE", None)
    names = set(map(bootstrap.name_of, bootstrap.declared(EXTRAS)))
    installed = subprocess.check_output([python, "-m", "pip", "freeze"], text=True).splitlines()
    print(f"== {end}:", subprocess.check_output([python, "--version"], text=True).strip())
    print(*(each for each in installed if bootstrap.name_of(each) in names), flush=True)
    return subprocess.run([python, "-m", "pytest", *for_pytest], cwd=ROOT, env=variables).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--only", choices=PYTHONS, help="Try only this end.")
    parser.add_argument("--keep", action="store_true", help="Use the environments of the last run again.")
    arguments, for_pytest = parser.parse_known_args()
    passed = {end: passes(end, arguments.keep, for_pytest) for end in PYTHONS if arguments.only in (None, end)}
    for end, verdict in passed.items():
        print(f"{end:<8}{'passed' if verdict else 'FAILED'}")
    return not all(passed.values())


if __name__ == "__main__":
    sys.exit(main())
