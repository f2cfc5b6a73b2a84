"""Other Pythons than this one, from conda-forge."""

import shutil
import subprocess
import sys
from pathlib import Path


def require(program: str, advice: str) -> str:
    return shutil.which(program) or sys.exit(f"{program} is missing. {advice}")


def create(folder: Path, *wanted: str) -> None:
    """Fill the folder anew. `wanted` are packages and options as micromamba takes them."""
    micromamba = require("micromamba", "Get it from https://mamba.readthedocs.io")
    shutil.rmtree(folder, ignore_errors=True)
    command = [micromamba, "create", "--quiet", "--yes", "--override-channels", "--channel", "conda-forge"]
    subprocess.run([*command, "--prefix", str(folder), *wanted], check=True)
