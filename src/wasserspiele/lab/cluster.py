"""Dask clusters: one of our own on this computer, or the user's."""

import logging
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from tempfile import TemporaryDirectory

import dask
from dask.system import CPU_COUNT
from distributed import Client, LocalCluster, UploadFile

from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.lab.faults import ClusterFault
from wasserspiele.lab.processes import Process, kill_with_children, start_module
from wasserspiele.locales import Phrase, Words

LOOPBACK = "127.0.0.1"
"""Whoever reaches a Dask port can run code, so each of our ports is bound to this address explicitly."""
CONNECT_SECONDS = 10
RESTARTS_PER_WORKER = 20
NO_PROFILING = {"distributed.worker.profile.enabled": False, "distributed.admin.tick.interval": "1s"}
"""By default Dask samples its own activity fifty times a second, for a dashboard that we do not serve."""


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
        self._workers: list[Process] = []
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
            kill_with_children(worker)

    def _start_worker(self) -> None:
        """A worker ends when the scheduler is gone."""
        command = ["distributed.cli.dask_worker", self._address, "--local-directory", self._scratch]
        command += ["--no-nanny", "--nthreads", "1", "--memory-limit", "0", "--death-timeout", "120"]
        command += ["--host", LOOPBACK, "--no-dashboard", "--dashboard-address", f"{LOOPBACK}:0"]
        variables = {
            "DASK_LOGGING__DISTRIBUTED": "critical",
            **{"DASK_" + key.upper().replace(".", "__"): str(value) for key, value in NO_PROFILING.items()},
        }
        # What a bot's compiled code prints must not get into the results, so it goes to standard error.
        self._workers.append(start_module(command, stdin=subprocess.DEVNULL, stdout=2, variables=variables))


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
def connect(address: str, modules: Sequence[str], t: Words) -> Iterator[Cluster]:
    """The user's cluster, whose workers are sent those of the user's modules that are a single file."""
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        cause = Phrase("no Dask scheduler answers at {address}", address=quote(address))
        raise InvalidInput("scheduler", cause) from error
    with _quiet("distributed.client"), client:
        _check_versions(client)
        uploads = {f"wasserspiele-{file.name}": file for file in map(_single_file, modules) if file}
        try:
            for name, file in uploads.items():
                _upload(client, name, file)
            yield Cluster(client, t)
        finally:
            for name in uploads if client.status == "running" else ():
                with suppress(OSError, ValueError, KeyError):
                    client.unregister_worker_plugin(name)


def _single_file(name: str) -> Path | None:
    module = sys.modules.get(name)
    if module is None or name == "__main__" or module.__package__:
        return None
    path = Path(getattr(module, "__file__", None) or "")
    return path if path.suffix == ".py" else None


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
