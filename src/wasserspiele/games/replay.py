"""Play a record through, checking every action and, where its secret is known, every roll."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wasserspiele.contracts.game import Game
from wasserspiele.core.dice import secret_hash, seeded_roll
from wasserspiele.core.errors import IllegalAction, InvalidInput, quote
from wasserspiele.core.record import Record
from wasserspiele.core.state import CHANCE, State
from wasserspiele.core.validation import under
from wasserspiele.games import game_named
from wasserspiele.locales import Phrase

WAYPOINT_SPACING = 300


@dataclass(frozen=True)
class Replay:
    last: State
    rolls: int
    verified: int
    """How many of the rolls were checked against the secret."""
    waypoints: list[State]
    """The start, and the state after every `WAYPOINT_SPACING` actions. A reader can go on from any of them."""


def start_of(record: Record) -> State:
    game: Game[State] = game_named(record.game)
    if record.rules is not None and record.rules > game.rules_version:
        cause = Phrase(
            "is {found}, but this version of wasserspiele knows the rules up to {known}",
            found=record.rules,
            known=game.rules_version,
        )
        raise InvalidInput("rules", cause)
    if record.rules is not None and record.rules < game.rules_version:
        cause = Phrase(
            "is {found}, but the rules have changed since, and are now at {known}. "
            "Open this record with the version of wasserspiele that saved it.",
            found=record.rules,
            known=game.rules_version,
        )
        raise InvalidInput("rules", cause)
    usual = game.new(record.options)
    if record.start is None:
        return usual
    with under("start"):
        start = game.from_position({"game": game.name, "options": record.options, **record.start})
    if record.options and start.position()["options"] != usual.position()["options"]:
        raise InvalidInput("start.options", Phrase("differ from the record's options"))
    return start


def states(record: Record, identities: Sequence[int] = ()) -> Iterator[State]:
    """The start, and the state after each action. `identities` are those of the start."""
    state = start_of(record).with_identities(identities)
    yield state
    for index, action in enumerate(record.actions):
        try:
            state = state.apply(action)
        except IllegalAction as error:
            cause = Phrase("{action} is not allowed there. {cause}", action=quote(action), cause=error.cause)
            raise InvalidInput(f"actions[{index}]", cause) from None
        yield state


def replay(record: Record) -> Replay:
    """Check all that a record claims. Raises `InvalidInput` for the first fault."""
    secret = _secret(record)
    imported = record.dice.imported if record.dice else 0
    line = states(record)
    state = next(line)
    waypoints = [state]
    rolls = verified = 0
    if record.seats is not None and len(record.seats) != state.players:
        raise InvalidInput("seats", wrong_seat_count(len(record.seats), state.players))
    for index, after in enumerate(line):
        if state.actor == CHANCE:
            if secret and rolls >= imported:
                found = record.actions[index]
                due = seeded_roll(state, secret, rolls)
                if found != due:
                    cause = Phrase("is {found}, but the secret gives {due}", found=quote(found), due=quote(due))
                    raise InvalidInput(f"actions[{index}]", cause)
                verified += 1
            rolls += 1
        state = after
        if (index + 1) % WAYPOINT_SPACING == 0:
            waypoints.append(state)
    if imported > rolls:
        raise InvalidInput("dice.imported", Phrase("must be at most {le}, not {value}", le=rolls, value=imported))
    _check_result(record, state)
    return Replay(state, rolls, verified, waypoints)


def wrong_seat_count(seats: int, players: int) -> Phrase:
    return Phrase("must have one entry per player: {players}, not {seats}", players=players, seats=seats)


def _secret(record: Record) -> str | None:
    dice = record.dice
    if dice is None or dice.secret is None:
        return None
    if dice.hash is None:
        raise InvalidInput("dice.hash", Phrase("is missing"))
    if secret_hash(dice.secret) != dice.hash:
        raise InvalidInput("dice.secret", Phrase("does not match the hash that was published at the start"))
    return dice.secret


def _check_result(record: Record, last: State) -> None:
    if (result := record.result) is None:
        return
    seats = range(last.players)
    over = last.actor is None
    if result.resigned is None:
        true = over and sorted(result.winners) == sorted(last.winners)
    else:
        true = not over and result.resigned in seats and result.winners == [s for s in seats if s != result.resigned]
    if not true:
        raise InvalidInput("result", Phrase("is not what the actions lead to"))
