"""Hand a plan's games to workers, and pass them on in order as they come back."""

import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pickle import PicklingError

import cloudpickle
from distributed import Future, KilledWorker
from distributed.client import FutureCancelledError
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from wasserspiele.bots.arguments import count
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.lab.cluster import Cluster, ClusterFault, connect, start_locally
from wasserspiele.lab.plan import Plan
from wasserspiele.lab.playing import Batch, Played, play, play_batch
from wasserspiele.locales import Phrase, Words

Listener = Callable[[Played], object]
"""Is given each game as it comes back."""

BATCH_SECONDS = 0.5
"""How long a worker should need for one batch of games.

Shorter batches would show Dask's cost per task. With longer ones, more would be lost when the user stops the run.
"""
BATCHES_PER_THREAD = 3
"""No more batches are under way at once, so that memory does not grow with the number of games."""


def check_workers(workers: object, scheduler: object) -> None:
    if workers is not None:
        count("workers", workers, least=0)
        if scheduler is not None:
            raise InvalidInput("workers", Phrase("cannot be given together with a scheduler"))
    if scheduler is not None and not isinstance(scheduler, str):
        raise InvalidInput("scheduler", Phrase("must be a text, not {value}", value=quote(scheduler)))


def run(plan: Plan, listeners: Sequence[Listener], workers: int | None, scheduler: str | None, t: Words) -> None:
    """Give each game to each listener, until all are played, a bot fails or the user stops."""

    def pass_on(batch: Batch) -> None:
        for played in batch.games:
            for listener in listeners:
                listener(played)
        if batch.fault:
            raise batch.fault

    with suppress(KeyboardInterrupt), _ctrl_c() as stopped:
        if workers == 0:
            for job in range(plan.jobs):
                if stopped.is_set():
                    break
                pass_on(Batch([play(plan, job)]))
        else:
            place = start_locally(workers, plan.jobs, t) if scheduler is None else connect(scheduler, plan.bots, t)
            with place as cluster:
                for batch in _batches(cluster, plan, stopped):
                    pass_on(batch)


def _batches(cluster: Cluster, plan: Plan, stopped: threading.Event) -> Iterator[Batch]:
    """The played batches, in order.

    Each task's future is held until its result is here. That makes the scheduler run a dead worker's tasks again.
    """
    pending: deque[Future[Batch]] = deque()
    packed = _packed(plan)
    given = 0
    size = 1
    try:
        while (pending or given < plan.jobs) and not stopped.is_set():
            threads = max(1, cluster.threads())
            while given < plan.jobs and len(pending) < threads * BATCHES_PER_THREAD:
                # Batches shrink towards the end, so that the workers finish together.
                share = max(1, (plan.jobs - given) // (threads * BATCHES_PER_THREAD))
                jobs = range(given, given + min(size, share))
                pending.append(cluster.client.submit(play_batch, packed, jobs, pure=False, priority=-given))
                given = jobs.stop
            try:
                batch = pending[0].result(timeout=0.25)
            except TimeoutError:
                continue
            pending.popleft()
            yield batch
            size = max(1, min(4 * size, int(BATCH_SECONDS * len(batch.games) / max(batch.seconds, 1e-3))))
        yield from (future.result() for future in pending if future.status == "finished")
    except KilledWorker as error:
        cause = Phrase("The same games killed one worker after another. Does a bot crash or run out of memory?")
        raise ClusterFault(cause) from error
    except Exception as error:
        # What Dask raises depends on the call that it was in, and on whether it had noticed the loss by then.
        if cluster.client.status == "running" and not isinstance(error, OSError | FutureCancelledError):
            raise
        raise ClusterFault(Phrase("The connection to the scheduler was lost.")) from error


def _packed(plan: Plan) -> bytes:
    """The plan as plain bytes, so that the scheduler need not be able to import users' bots."""
    try:
        return bytes(cloudpickle.dumps(plan))
    except (PicklingError, TypeError) as error:
        raise InvalidInput("bots", Phrase("cannot be sent to workers: {cause}", cause=str(error))) from error


@contextmanager
def _ctrl_c() -> Iterator[threading.Event]:
    """The first Ctrl-C only sets the event, so that no game is half written. A second one interrupts at once."""
    stopped = threading.Event()

    def handle(number: int, frame: object) -> None:
        if stopped.is_set():
            raise KeyboardInterrupt
        stopped.set()

    if threading.current_thread() is not threading.main_thread():
        yield stopped
        return
    before = signal.signal(signal.SIGINT, handle)
    try:
        yield stopped
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def progress_bar(plan: Plan, t: Words) -> Iterator[Listener]:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=4, redirect_stdout=False) as bar:
        task = bar.add_task(t("Games"), total=plan.jobs)
        yield lambda played: bar.advance(task)
