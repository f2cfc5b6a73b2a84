"""Where the sea's puzzles come from: the last turns of games of `easy` bots, with fresh dice."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from random import Random

from wasserspiele.contracts.puzzles import Attempt, Miner
from wasserspiele.core.state import CHANCE, Json, play_through
from wasserspiele.games.meeresart.kernel import tasks
from wasserspiele.games.meeresart.kernel.convert import chart_of, to_kernel
from wasserspiele.games.meeresart.player import easy
from wasserspiele.games.meeresart.rules.board import BOAT, shipped
from wasserspiele.games.meeresart.rules.events import Cooperated, Moved, MustMoveOn, PickedUp, Quarrelled
from wasserspiele.games.meeresart.rules.pieces import Declaration
from wasserspiele.games.meeresart.rules.position import from_position
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.games.meeresart.teach.tasks import Rescue

MOST_TURNS = 5
TRIES_PER_GAME = 16
FEWEST_FIRST_MOVES = 3
SPARE_DICE = 2
"""A puzzle lays open two dice for each turn, and these for an encounter. So their number gives nothing away."""
_VARIANTS: list[Json] = [{}, {}, {}, {"lifebuoy": True}, {"obstacles": "on"}, {"obstacles": "hard"}]
_BOARDS = ("open-sea", "lagoon", "archipelago")


class SeaMiner(Miner[SeaState]):
    games = 1800
    most_nodes = 20_000
    level_bounds = (13.0, 16.0, 19.5, 23.5, 31.0)

    def candidates(self, rng: Random, solvable: Callable[[Attempt[SeaState]], bool]) -> Iterator[Attempt[SeaState]]:
        late = [state for state in _game(rng) if 2 <= _moves_needed(state) <= MOST_TURNS]
        for state in rng.choices(late, k=TRIES_PER_GAME) if late else ():
            faces = tuple(rng.randint(1, 6) for _ in range(2 * MOST_TURNS + SPARE_DICE))
            rescues = (Rescue(state, turns, faces[: 2 * turns + SPARE_DICE]) for turns in range(2, MOST_TURNS + 1))
            rescue = next(filter(solvable, rescues), None)
            if rescue and not solvable(replace(rescue, turns=rescue.turns - 1)):
                yield rescue

    def sift(self, attempt: Attempt[SeaState], limit: int) -> tuple[bool | None, int]:
        assert isinstance(attempt, Rescue)
        state = attempt.state
        turns, faces = attempt.turns - attempt.begun, attempt.faces[attempt.used :]
        outcome, nodes = tasks.search(chart_of(state.board), to_kernel(state), turns, faces, limit)
        return None if outcome == tasks.OPEN else outcome == tasks.SOLVED, nodes

    def themes(self, start: Attempt[SeaState], line: Sequence[str]) -> list[str]:
        state = start.state
        events = play_through(state, line)[1]
        rolled = play_through(state, line[:2])[0]
        straight_home = all(each.route[-1] == BOAT for each in events if isinstance(each, Moved))
        if straight_home or len(state.legal_actions()) * len(rolled.legal_actions()) < FEWEST_FIRST_MOVES:
            return []
        found = {
            "quarrel": any(isinstance(each, Quarrelled) for each in events),
            "obstacles": any(isinstance(each, Moved) and each.dodged for each in events),
            "lifebuoy": any(isinstance(each, PickedUp) and each.escorts > 1 for each in events),
            "onward": any(isinstance(each, MustMoveOn) for each in events),
            "teamwork": any(isinstance(each, Cooperated) for each in events),
            "order": line[0] == Declaration.ALONE and len(state.legal_actions()) > 1,
        }
        return [theme for theme, is_there in found.items() if is_there] or ["count"]

    def patterns(self, start: Attempt[SeaState], line: Sequence[str]) -> set[Hashable]:
        """Where everyone is, and which moves solve it. Both are told in distances, which no mirror changes."""
        state = start.state
        board = state.board
        people = [(each.at, each.escorts) for each in state.rescuers if not each.aboard]
        people += [(field, -1) for field in state.waiting]
        places = sorted(
            (escorts, board.depth[field], *sorted(board.distances(field)[other] for other, _ in people))
            for field, escorts in people
        )
        moved = (each for each in play_through(state, line)[1] if isinstance(each, Moved))
        moves = [(board.depth[each.route[0]], each.steps, board.depth[each.route[-1]]) for each in moved]
        return {(board.name, *places), (board.name, *moves)}


def _options(rng: Random) -> Json:
    players, figures = rng.choice([(1, 1), (1, 2), (1, 2), (1, 3), (2, 1), (2, 1), (2, 2), (3, 1)])
    variant = rng.choice(_VARIANTS)
    return {"players": players, "figures": figures, "board": rng.choice(_BOARDS), "swimmers": 3, **variant}


def _game(rng: Random) -> Iterator[SeaState]:
    """The states of one game in which a turn begins. Its swimmers start anywhere, or all endings would be alike."""
    options = _options(rng)
    waiting = rng.sample([field.id for field in shipped(options["board"]).fields], options["swimmers"])
    state = from_position({"game": SeaState.game, "options": options, "waiting": waiting})
    while state.actor is not None:
        if state.actor == CHANCE:
            state = state.apply(state.outcome([rng.randint(1, 6) for _ in range(state.dice)]))
            continue
        if state.declared is None and not state.owed:
            # The board shows the count of turns, which should be the puzzle's own.
            yield replace(state, turns=0)
        state = state.apply(easy.choose(state, rng))


def _moves_needed(state: SeaState) -> int:
    """At least this many: one to reach each swimmer, and one to bring each rescuer aboard."""
    return len(state.waiting) + sum(not each.aboard for each in state.rescuers)


MINER = SeaMiner()
