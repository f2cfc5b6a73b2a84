"""Hand a plan's games to workers, and pass them on in order as they come back."""

import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from itertools import takewhile
from pickle import PicklingError
from uuid import uuid4

import cloudpickle
from distributed import Future, KilledWorker
from distributed.client import FutureCancelledError
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from wasserspiele.bots.arguments import count
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.lab.alarm import alarm
from wasserspiele.lab.cluster import Cluster, connect, start_locally
from wasserspiele.lab.faults import REPEATED_DEATHS, ClusterFault
from wasserspiele.lab.plan import Plan
from wasserspiele.lab.playing import Batch, Played, Timer, play, play_batch
from wasserspiele.lab.results import Summary
from wasserspiele.lab.stages import play_stages
from wasserspiele.lab.supervisor import Supervisor, end_run, play_supervised
from wasserspiele.locales import Phrase, Words

Listener = Callable[[Played], object]
"""Is given each game as it comes back."""
_Source = Callable[[Plan, range], Iterator[Batch]]
"""Plays some jobs of a plan, and gives their batches in order."""
_Task = Callable[[bytes, range], Batch]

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


def run(
    summary: Summary,
    listeners: Sequence[Listener],
    workers: int | None,
    scheduler: str | None,
    t: Words,
    *,
    progress: bool,
) -> None:
    """Give each game to the summary and each listener, until all are played, a bot fails or the user stops."""
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        bar = Progress(*columns, console=Console(stderr=True), refresh_per_second=4, redirect_stdout=False)
        if progress:
            stack.enter_context(bar)
        stopped = stack.enter_context(_ctrl_c())
        if workers == 0:
            source = stack.enter_context(_without_workers(summary.plan, stopped))
        else:
            source = stack.enter_context(_on_workers(summary.plan, workers, scheduler, stopped, t))

        def play_stage(stage: Summary, jobs: range) -> None:
            is_trial = stage.plan.is_trial
            task = bar.add_task(t("Trial games") if is_trial else t("Games"), total=jobs.stop, completed=jobs.start)
            for batch in source(stage.plan, jobs):
                for played in batch.games:
                    for listener in (stage.add, *(() if is_trial else listeners)):
                        listener(played)
                bar.advance(task, len(batch.games))
                if batch.fault:
                    raise batch.fault

        play_stages(summary, play_stage)


@contextmanager
def _without_workers(plan: Plan, stopped: threading.Event) -> Iterator[_Source]:
    def here(timer: Timer, plan: Plan, jobs: range) -> Iterator[Batch]:
        return (Batch([play(plan, job, timer)]) for job in unless_stopped(jobs))

    def supervised(supervisor: Supervisor, plan: Plan, jobs: range) -> Iterator[Batch]:
        packed = _packed(plan)
        return (supervisor.play(packed, range(job, job + 1)) for job in unless_stopped(jobs))

    def unless_stopped(jobs: range) -> Iterator[int]:
        return takewhile(lambda _: not stopped.is_set(), jobs)

    if plan.time_limit and plan.in_own_process:
        with closing(Supervisor(plan.time_limit)) as supervisor:
            yield partial(supervised, supervisor)
    else:
        with alarm(plan.time_limit) as timer:
            yield partial(here, timer)


@contextmanager
def _on_workers(
    plan: Plan, workers: int | None, scheduler: str | None, stopped: threading.Event, t: Words
) -> Iterator[_Source]:
    most_jobs = plan.most_games * len(plan.variants)
    with start_locally(workers, most_jobs, t) if scheduler is None else connect(scheduler, plan.modules, t) as cluster:
        if plan.time_limit is None:
            yield partial(_batches, cluster, play_batch, stopped)
            return
        run_id = uuid4().hex
        try:
            yield partial(_batches, cluster, partial(play_supervised, run_id, plan.time_limit), stopped)
        finally:
            if cluster.client.status == "running":
                with suppress(OSError):
                    cluster.client.run(end_run, run_id, on_error="ignore")


def _batches(cluster: Cluster, task: _Task, stopped: threading.Event, plan: Plan, jobs: range) -> Iterator[Batch]:
    """The played batches, in order.

    Each task's future is held until its result is here. That makes the scheduler run a dead worker's tasks again.
    """
    pending: deque[Future[Batch]] = deque()
    packed = _packed(plan)
    size = 1
    try:
        while (pending or jobs) and not stopped.is_set():
            threads = max(1, cluster.threads())
            while jobs and len(pending) < threads * BATCHES_PER_THREAD:
                # Batches shrink towards the end, so that the workers finish together.
                share = min(size, max(1, (jobs.stop - jobs.start) // (threads * BATCHES_PER_THREAD)))
                pending.append(cluster.client.submit(task, packed, jobs[:share], pure=False, priority=-jobs.start))
                jobs = jobs[share:]
            try:
                batch = pending[0].result(timeout=0.25)
            except TimeoutError:
                continue
            pending.popleft()
            yield batch
            size = max(1, min(4 * size, int(BATCH_SECONDS * len(batch.games) / max(batch.seconds, 1e-3))))
        yield from (future.result() for future in pending if future.status == "finished")
    except KilledWorker as error:
        raise ClusterFault(REPEATED_DEATHS) from error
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
