"""The children's game: which tables play it, and what they offer first. It changes no rule."""

from wasserspiele.games.meeresart.rules import rules
from wasserspiele.games.meeresart.rules.board import BOAT
from wasserspiele.games.meeresart.rules.options import Options
from wasserspiele.games.meeresart.rules.pieces import Swim
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.games.meeresart.voyage.legs import BY_NAME

SEA = "lagoon"
LAUNCH = 1


def is_for_children(options: Options) -> bool:
    """Whether any roll leaves the boat, on the lagoon or on a sea of one's own, as the preset has it.

    The options alone decide, so whatever keeps them keeps this too: a rematch, a record, a backup or a link.
    """
    board = options.board
    is_lagoon = board.shipped and board.name == SEA
    if options.players == 1:
        # One player always leaves the boat on any roll, so only the preset's sea with all its people tells.
        return is_lagoon and options.swimmers == len(board.spots)
    return options.launch == LAUNCH and (is_lagoon or not (board.shipped or board.name in BY_NAME))


def obvious(state: SeaState) -> list[str]:
    """One button, or the moves of one rescuer. One who has nobody more to fetch is offered only the way home."""
    if not state.owed and state.declared is None:
        # "Together" comes last, if it is possible.
        return [rules.declarations(state)[-1].value]
    swims = rules.swims(state)
    if rules.may_pass(state) and not (swims and state.waiting):
        return [rules.PASS]
    swim = max(swims, key=lambda each: _urgency(state, each))
    ends = list(rules.destinations(state, swim))
    if state.rescuer(swim.rescuer).escorts or not state.waiting:
        nearest = min(state.board.depth[end] for end in ends)
        ends = [end for end in ends if state.board.depth[end] == nearest or end in _goals(state, swim)]
    return [f"{swim.rescuer}>{end}" for end in ends]


def _urgency(state: SeaState, swim: Swim) -> tuple[bool, bool]:
    """A rescuer who can reach a goal comes first, and then one who is in the water already."""
    goals = _goals(state, swim)
    return any(end in goals for end in rules.destinations(state, swim)), not state.rescuer(swim.rescuer).aboard


def _goals(state: SeaState, swim: Swim) -> set[str]:
    rescuer = state.rescuer(swim.rescuer)
    people = set(state.waiting) if rules.has_free_hand(state, rescuer) else set()
    return people | {BOAT} if rescuer.escorts or not people else people
