"""Dask clusters: one of our own on this computer, or the user's."""

import logging
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from tempfile import TemporaryDirectory

import dask
import psutil
from dask.system import CPU_COUNT
from distributed import Client, LocalCluster, UploadFile

from wasserspiele.core.errors import InvalidInput, WordedError, quote
from wasserspiele.lab.entrants import Entrant
from wasserspiele.locales import Phrase, Words

LOOPBACK = "127.0.0.1"
"""Whoever reaches a Dask port can run code, so each of our ports is bound to this address explicitly."""
CONNECT_SECONDS = 10
RESTARTS_PER_WORKER = 20
NO_PROFILING = {"distributed.worker.profile.enabled": False, "distributed.admin.tick.interval": "1s"}
"""By default Dask samples its own activity fifty times a second, for a dashboard that we do not serve."""


class ClusterFault(WordedError):
    def __init__(self, cause: Phrase) -> None:
        super().__init__(cause)
        self.cause = cause

    def worded(self, t: Words) -> str:
        return self.cause.worded(t)


class Cluster:
    """The user's cluster, whose workers may come and go."""

    def __init__(self, client: Client, t: Words) -> None:
        self.client = client
        self._no_workers = t("The scheduler has no workers. Waiting for one to join.")
        self._empty = False

    def threads(self) -> int:
        """How many games can be played at once just now."""
        threads: int = sum(self.client.nthreads().values())
        if not threads and not self._empty:
            print(self._no_workers, file=sys.stderr)
        self._empty = not threads
        return threads


class _OwnCluster(Cluster):
    """A cluster on this computer.

    We start its workers as commands, because the processes of `LocalCluster` would each run the user's script again.
    """

    def __init__(self, client: Client, t: Words, address: str, scratch: str) -> None:
        super().__init__(client, t)
        self._address = address
        self._scratch = scratch
        self._workers: list[subprocess.Popen[bytes]] = []
        self._restarts_left = 0

    def threads(self) -> int:
        """Also replaces the workers that have died."""
        for dead in [worker for worker in self._workers if worker.poll() is not None]:
            if not self._restarts_left:
                raise ClusterFault(Phrase("The workers do not stay alive. Try without them: --workers 0"))
            self._restarts_left -= 1
            self._workers.remove(dead)
            self._start_worker()
        return sum(self.client.nthreads().values())

    def start(self, workers: int) -> None:
        self._restarts_left = RESTARTS_PER_WORKER * workers
        for _ in range(workers):
            self._start_worker()

    def stop(self) -> None:
        """Kill the workers. They hold nothing that is still wanted, and an orderly end would wait for their games."""
        for worker in self._workers:
            if worker.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    for started_by_a_bot in psutil.Process(worker.pid).children(recursive=True):
                        started_by_a_bot.kill()
                worker.kill()
            worker.wait()

    def _start_worker(self) -> None:
        """A worker has its own process group, so that Ctrl-C reaches only us. It ends when the scheduler is gone."""
        command = [sys.executable, "-P", "-m", "distributed.cli.dask_worker", self._address]
        command += ["--no-nanny", "--nthreads", "1", "--memory-limit", "0", "--death-timeout", "120"]
        command += ["--host", LOOPBACK, "--no-dashboard", "--dashboard-address", f"{LOOPBACK}:0"]
        one_thread = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
        ours = {
            "PYTHONPATH": os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path),
            "PYTHONHASHSEED": "0",  # So a bot that iterates over a set plays alike on every worker.
            "DASK_LOGGING__DISTRIBUTED": "critical",
            **{"DASK_" + key.upper().replace(".", "__"): str(value) for key, value in NO_PROFILING.items()},
        }
        worker = subprocess.Popen(
            [*command, "--local-directory", self._scratch],
            env={**one_thread, **os.environ, **ours},
            stdin=subprocess.DEVNULL,
            stdout=2,  # What a bot's compiled code prints must not get into the results.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._workers.append(worker)


@contextmanager
def start_locally(workers: int | None, jobs: int, t: Words) -> Iterator[Cluster]:
    """A scheduler in this process, and by default a worker process per core."""
    with (
        dask.config.set(NO_PROFILING),
        TemporaryDirectory(prefix="wasserspiele-lab-", ignore_cleanup_errors=True) as scratch,
        LocalCluster(
            n_workers=0,
            host=LOOPBACK,
            protocol="tcp",
            dashboard_address=f"{LOOPBACK}:0",
            scheduler_kwargs={"dashboard": False},
            silence_logs=logging.CRITICAL,
            local_directory=scratch,
        ) as scheduler,
        Client(scheduler, set_as_default=False) as client,
    ):
        cluster = _OwnCluster(client, t, scheduler.scheduler_address, scratch)
        try:
            cluster.start(min(workers or CPU_COUNT, jobs))
            yield cluster
        finally:
            cluster.stop()


@contextmanager
def connect(address: str, bots: Sequence[Entrant], t: Words) -> Iterator[Cluster]:
    """The user's cluster, whose workers are sent those bots that are a single file."""
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        cause = Phrase("no Dask scheduler answers at {address}", address=quote(address))
        raise InvalidInput("scheduler", cause) from error
    with _quiet("distributed.client"), client:
        _check_versions(client)
        uploads = {f"wasserspiele-{entrant.file.name}": entrant.file for entrant in bots if entrant.file}
        try:
            for name, file in uploads.items():
                _upload(client, name, file)
            yield Cluster(client, t)
        finally:
            for name in uploads if client.status == "running" else ():
                with suppress(OSError, ValueError, KeyError):
                    client.unregister_worker_plugin(name)


@contextmanager
def _quiet(logger_name: str) -> Iterator[None]:
    """Dask logs a lost scheduler with pages of tracebacks."""
    logger = logging.getLogger(logger_name)
    before = logger.disabled
    logger.disabled = True
    try:
        yield
    finally:
        logger.disabled = before


def _check_versions(client: Client) -> None:
    """Refuse a cluster that runs another release, which may play a seed differently."""
    ours = version("wasserspiele")
    try:
        found = {client.run_on_scheduler(version, "wasserspiele"), *client.run(version, "wasserspiele").values()}
    except PackageNotFoundError:
        found = {None}
    if found != {ours}:
        cause = Phrase("it and each of its workers need wasserspiele {version} installed", version=ours)
        raise InvalidInput("scheduler", cause)


def _upload(client: Client, name: str, file: Path) -> None:
    try:
        client.register_plugin(UploadFile(str(file)), name=name)
    except Exception as error:  # The workers import the file, which can raise anything.
        cause = Phrase("the workers cannot load {path}: {cause}", path=file.name, cause=repr(error))
        raise InvalidInput("bots", cause) from error
