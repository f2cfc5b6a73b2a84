"""Start and end the processes in which games are played."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

Process = subprocess.Popen[bytes]


def start_module(arguments: Sequence[str], *, stdin: int, stdout: int, variables: Mapping[str, str]) -> Process:
    """Run a module that can import all that we can. It has its own process group, so that Ctrl-C reaches only us."""
    one_thread = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
    ours = {
        "PYTHONPATH": os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path),
        "PYTHONHASHSEED": "0",  # So a bot that iterates over a set plays alike in every process.
    }
    return subprocess.Popen(
        [sys.executable, "-P", "-m", *arguments],
        env={**one_thread, **os.environ, **ours, **variables},
        stdin=stdin,
        stdout=stdout,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def kill_with_children(process: Process) -> None:
    """End a process from `start_module` and all that it has started, and wait for its end."""
    if process.returncode is None:
        children = []
        with suppress(psutil.Error):
            children = psutil.Process(process.pid).children(recursive=True)
        if sys.platform != "win32":
            # The group also holds those whose parent has died.
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        for child in children:
            with suppress(psutil.Error):
                child.kill()
    process.wait()
