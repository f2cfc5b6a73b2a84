"""The `easy` bot: swim to the nearest swimmer, and bring everyone straight home. It never plans an encounter."""

from random import Random

from wasserspiele.games.meeresart.rules.pieces import Declaration
from wasserspiele.games.meeresart.rules.rules import PASS
from wasserspiele.games.meeresart.rules.state import SeaState


def choose(state: SeaState, rng: Random) -> str:
    actions = state.legal_actions()
    if Declaration.TOGETHER in actions:
        return Declaration.TOGETHER.value
    if len(actions) == 1:
        return actions[0]
    scores = [_score(state, action) for action in actions]
    best = min(scores)
    return rng.choice([action for action, score in zip(actions, scores, strict=True) if score == best])


def _score(state: SeaState, action: str) -> tuple[int, int]:
    """A rank, and then how many steps the move leaves to the rescuer's goal. Lower is better in both.

    A useful move ranks 0, passing 1, and leaving the boat when enough rescuers are out already 2.
    Onward steps cannot go round a ring for ever: where it is nearest to the boat, a step always leads nearer still.
    """
    if action == PASS:
        return 1, 0
    name, _, end = action.partition(">")
    rescuer = state.rescuer(name)
    if rescuer.aboard and len(state.waiting) <= sum(not (each.aboard or each.escorts) for each in state.rescuers):
        return 2, 0
    if rescuer.escorts or not state.waiting:
        return 0, state.board.depth[end]
    return 0, state.steps_to_nearest_swimmer(end)
