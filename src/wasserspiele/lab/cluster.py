"""Dask clusters: one of our own on this computer, or the user's."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from dask.system import CPU_COUNT
from distributed import Client, LocalCluster, UploadFile

from wasserspiele.core.errors import InvalidInput, WordedError, quote
from wasserspiele.lab.entrants import Entrant
from wasserspiele.locales import Phrase, Words

LOOPBACK = "127.0.0.1"
"""Whoever reaches a Dask port can run code, so ours are bound to this computer, each by name."""


class ClusterFault(WordedError):
    def __init__(self, cause: Phrase) -> None:
        super().__init__(cause)
        self.cause = cause

    def worded(self, t: Words) -> str:
        return self.cause.worded(t)


@contextmanager
def connect(address: str, bots: Sequence[Entrant]) -> Iterator[Client]:
    """The user's cluster, whose workers are sent those bots that are a single file."""
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        cause = Phrase("no Dask scheduler answers at {address}", address=quote(address))
        raise InvalidInput("scheduler", cause) from error
    with client:
        uploads = {f"wasserspiele-{entrant.file.name}": entrant.file for entrant in bots if entrant.file}
        for name, file in uploads.items():
            client.register_plugin(UploadFile(str(file)), name=name)
        try:
            yield client
        finally:
            with suppress(OSError, ValueError):
                for name in uploads if client.status == "running" else ():
                    client.unregister_worker_plugin(name)


@contextmanager
def start_locally(workers: int | None, jobs: int) -> Iterator[Client]:
    """A scheduler in this process, and a worker process per core, which Dask starts again if it dies."""
    with (
        TemporaryDirectory(prefix="wasserspiele-lab-", ignore_cleanup_errors=True) as scratch,
        LocalCluster(
            n_workers=0,
            host=LOOPBACK,
            protocol="tcp",
            dashboard_address=f"{LOOPBACK}:0",
            scheduler_kwargs={"dashboard": False},
            silence_logs=logging.CRITICAL,
            local_directory=scratch,
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        process = _start_workers(cluster.scheduler_address, min(workers or CPU_COUNT, jobs), scratch)
        try:
            while not client.nthreads():
                if process.poll() is not None:
                    raise ClusterFault(Phrase("The workers did not start."))
                time.sleep(0.05)
            yield client
        finally:
            # They hold nothing that is still wanted, and a polite end would wait for the games under way.
            with suppress(psutil.NoSuchProcess):
                for member in [process, *psutil.Process(process.pid).children(recursive=True)]:
                    with suppress(psutil.NoSuchProcess):
                        member.kill()
            process.wait()


def _start_workers(scheduler: str, count: int, scratch: str) -> subprocess.Popen[bytes]:
    """As a command, because the processes of `LocalCluster` would each run the user's script again.

    They get a process group of their own, so that Ctrl-C reaches only us. They end when the scheduler is gone.
    """
    command = [sys.executable, "-P", "-m", "distributed.cli.dask_worker", scheduler, "--nworkers", str(count)]
    command += ["--nthreads", "1", "--memory-limit", "0", "--death-timeout", "60", "--local-directory", scratch]
    command += ["--host", LOOPBACK, "--no-dashboard", "--dashboard-address", f"{LOOPBACK}:0"]
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path),
        "DASK_LOGGING__DISTRIBUTED": "critical",
        "DASK_DISTRIBUTED__WORKER__DAEMON": "False",  # users' bots may start processes
        "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
    }
    return subprocess.Popen(
        command,
        env=environment,
        stdin=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
