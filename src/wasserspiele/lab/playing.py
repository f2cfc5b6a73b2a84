"""Play the games of a plan, by the rules in plain Python. This is what runs on the workers."""

import json
import pickle
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field

from wasserspiele.core.dice import secret_hash, seeded_roll
from wasserspiele.core.errors import IllegalAction, WordedError
from wasserspiele.core.record import FORMAT, Dice, Record, RecordedSeat, Result
from wasserspiele.core.state import Event, Json, State
from wasserspiele.lab import measures
from wasserspiele.lab.entrants import Entrant
from wasserspiele.lab.plan import Plan
from wasserspiele.locales import Words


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
    record: Json | None


class BotFault(WordedError):
    """A bot raised, or answered with an illegal action. `position` is where, ready for `from_position`."""

    def __init__(self, bot: str, number: int, position: Json, cause: str | IllegalAction) -> None:
        super().__init__(bot, number, position, cause)
        self.bot = bot
        self.number = number
        self.position = position
        self.cause = cause

    def worded(self, t: Words) -> str:
        if isinstance(self.cause, str):
            head = t("The bot {bot} failed in game {number}:", bot=self.bot, number=self.number)
            cause = self.cause
        else:
            head = t("The bot {bot} chose an illegal action in game {number}:", bot=self.bot, number=self.number)
            cause = self.cause.worded(t)
        return "\n".join([head, cause, t("The position was:"), json.dumps(self.position, ensure_ascii=False)])


@dataclass
class Batch:
    """The games of some jobs, up to the first fault."""

    games: list[Played] = field(default_factory=list)
    fault: BotFault | None = None
    seconds: float = 0


def play_batch(packed_plan: bytes, jobs: range) -> Batch:
    plan = pickle.loads(packed_plan)
    batch = Batch()
    began = time.perf_counter()
    try:
        for job in jobs:
            batch.games.append(play(plan, job))
    except BotFault as fault:
        # The copy leaves out the bot's own exception, which may not pickle.
        batch.fault = BotFault(*fault.args)
    batch.seconds = time.perf_counter() - began
    return batch


def play(plan: Plan, job: int) -> Played:
    number, variant = divmod(job, len(plan.variants))
    state = plan.variants[variant].start
    secret = plan.secret(number, "dice")
    lineup = plan.lineup(number, state.players)
    players = []
    for seat, entrant in enumerate(lineup):
        with _blaming(entrant, number, state):
            # Seeds have 32 bits, which is what NumPy's older generators take.
            players.append(entrant.player(int(plan.secret(number, seat)[:8], 16), plan.nodes))
    actions: list[str] = []
    events: list[Event] = []
    rolls = 0
    while (actor := state.actor) is not None and len(actions) < plan.cap:
        if isinstance(actor, int):
            with _blaming(lineup[actor], number, state):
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
        actions.append(str(action))
        events += caused
    counts = measures.counts(plan.game, state.players, actions, events)
    record = _record(plan, lineup, actions, state, secret) if plan.with_records else None
    names = tuple(entrant.name for entrant in lineup)
    return Played(variant, number, names, state.winners, state.actor is None, len(actions), counts, record)


@contextmanager
def _blaming(entrant: Entrant, number: int, state: State) -> Iterator[None]:
    """Run a bot's code: its errors become a `BotFault`, and what it prints goes to standard error."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__]
        place = f"\n({frames[-1].filename}:{frames[-1].lineno}, {frames[-1].name})" if frames else ""
        raise BotFault(entrant.name, number, state.position(), f"{type(error).__name__}: {error}{place}") from error


def _record(plan: Plan, lineup: list[Entrant], actions: list[str], last: State, secret: str) -> Json:
    names = [entrant.name.rpartition(":")[2][:18] for entrant in lineup]
    names = [f"{name} {seat}" if names.count(name) > 1 else name for seat, name in enumerate(names)]
    return Record(
        format=FORMAT,
        game=last.game,
        rules=plan.game.rules_version,
        options=last.position()["options"],
        seats=[RecordedSeat(kind=entrant.name, name=name) for entrant, name in zip(lineup, names, strict=True)],
        actions=actions,
        result=Result(winners=list(last.winners)) if last.actor is None else None,
        dice=Dice(source="seeded", hash=secret_hash(secret), secret=secret),
    ).data()
