"""Play the games of a plan, by the rules in plain Python. This is what runs on the workers."""

import pickle
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path

from wasserspiele.bots.kernels import network_of
from wasserspiele.core.dice import secret_hash, seeded_roll
from wasserspiele.core.errors import IllegalAction, WordedError
from wasserspiele.core.record import FORMAT, Dice, Record, RecordedSeat, Result
from wasserspiele.core.state import Event, Json, State
from wasserspiele.lab import measures
from wasserspiele.lab.entrants import Entrant
from wasserspiele.lab.faults import BotFault, Fault, MeasureFault
from wasserspiele.lab.plan import Plan

Timer = Callable[[type[Fault], str, int, State], AbstractContextManager[None]]
"""Goes around each call of a bot or a measure. It gets the kind of fault, the name, the game's number and the state."""


def untimed(*call: object) -> AbstractContextManager[None]:
    return nullcontext()


@dataclass(frozen=True)
class Played:
    """The outcome of one game."""

    variant: int
    number: int
    bots: tuple[str, ...]
    winners: tuple[int, ...]
    finished: bool
    """False if it was cut off."""
    actions: int
    counts: tuple[int, ...]
    """A count for each of the game's measures. The first is its length."""
    own_values: tuple[measures.Value, ...] = ()
    seat_counts: tuple[tuple[int, ...], ...] = ()
    network: str | None = None
    """The name of the weights that our searching bots played with."""
    record: Json | None = None

    @property
    def values(self) -> tuple[measures.Value, ...]:
        """A value for each of the plan's measures."""
        return self.counts + self.own_values


@dataclass
class Batch:
    """The games of some jobs, up to the first fault."""

    games: list[Played] = field(default_factory=list)
    fault: WordedError | None = None
    seconds: float = 0


def play_batch(packed_plan: bytes, jobs: range) -> Batch:
    plan = pickle.loads(packed_plan)
    batch = Batch()
    began = time.perf_counter()
    try:
        for job in jobs:
            batch.games.append(play(plan, job))
    except Fault as fault:
        # The copy leaves out the user's own exception, which may not pickle.
        batch.fault = type(fault)(*fault.args)
    batch.seconds = time.perf_counter() - began
    return batch


def play(plan: Plan, job: int, timer: Timer = untimed) -> Played:
    number, index = divmod(job, len(plan.variants))
    variant = plan.variants[index]
    state = variant.start
    secret = plan.secret(variant, number, "dice")
    lineup = plan.lineup(variant, number)

    @contextmanager
    def calling(kind: type[Fault], name: str, state: State) -> Iterator[None]:
        with timer(kind, name, number, state), _blaming(kind, name, number, state):
            yield

    players = []
    for seat, entrant in enumerate(lineup):
        with calling(BotFault, entrant.name, state):
            # Seeds have 32 bits, which is what NumPy's older generators take.
            players.append(entrant.player(int(plan.secret(variant, number, seat)[:8], 16)))
    states = [state]
    actions: list[str] = []
    events: list[Event] = []
    rolls = 0
    while (actor := state.actor) is not None and len(actions) < plan.cap:
        if isinstance(actor, int):
            with calling(BotFault, lineup[actor].name, state):
                action = players[actor].choose(state)
        else:
            action = seeded_roll(state, secret, rolls)
            rolls += 1
        try:
            state, caused = state.advance(action)
        except IllegalAction as error:
            # What the bot returned may be anything, and this error must be able to travel from the worker.
            answer = str(action) if isinstance(action, str) else repr(action)
            refusal = IllegalAction(answer, *error.args[1:])
            raise BotFault(lineup[int(actor)].name, number, state.position(), refusal) from None
        if plan.own_measures:
            states.append(state)
        actions.append(str(action))
        events += caused
    finished = state.actor is None
    own_values = []
    for measure in plan.own_measures:
        with calling(MeasureFault, measure.name, state):
            own_values.append(measure.value(tuple(states)) if finished else None)
    return Played(
        variant=index,
        number=number,
        bots=tuple(entrant.name for entrant in lineup),
        winners=state.winners,
        finished=finished,
        actions=len(actions),
        counts=measures.counts(plan.game, state.players, actions, events),
        own_values=tuple(own_values),
        seat_counts=measures.seat_counts(plan.game, state.players, events),
        network=network_of(variant.start) if any(entrant.searches for entrant in lineup) else None,
        record=_record(plan, lineup, actions, state, secret) if plan.with_records else None,
    )


@contextmanager
def _blaming(kind: type[Fault], name: str, number: int, state: State) -> Iterator[None]:
    """Run a user's code: its errors become a `Fault`, and what it prints goes to standard error."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [frame for frame in frames if Path(frame.filename).parent != Path(__file__).parent]
        place = f"\n({theirs[-1].filename}:{theirs[-1].lineno}, {theirs[-1].name})" if theirs else ""
        raise kind(name, number, state.position(), f"{type(error).__name__}: {error}{place}") from error


def _record(plan: Plan, lineup: list[Entrant], actions: list[str], last: State, secret: str) -> Json:
    names = [entrant.name.rpartition(":")[2][:18] for entrant in lineup]
    names = [f"{name} {seat}" if names.count(name) > 1 else name for seat, name in enumerate(names)]
    # Without its budget, one of our levels can play on at a table.
    kinds = [entrant.name.partition("@")[0] for entrant in lineup]
    return Record(
        format=FORMAT,
        game=last.game,
        rules=plan.game.rules_version,
        options=last.position()["options"],
        seats=[RecordedSeat(kind=kind, name=name) for kind, name in zip(kinds, names, strict=True)],
        actions=actions,
        result=Result(winners=list(last.winners)) if last.actor is None else None,
        dice=Dice(source="seeded", hash=secret_hash(secret), secret=secret),
    ).data()
