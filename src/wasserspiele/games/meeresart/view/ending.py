"""The end of a game, and its story in figures. They are the team's: nobody is ranked."""

from collections.abc import Sequence

from wasserspiele.contracts.presenter import Ending
from wasserspiele.core.state import play_through
from wasserspiele.games.meeresart.art.cards import homecoming
from wasserspiele.games.meeresart.rules.events import Cooperated, Moved, Quarrelled
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.games.meeresart.view.wording import Wording


def ending(state: SeaState, actions: Sequence[str], say: Wording) -> Ending:
    t = say.t
    state, events = play_through(state, actions)
    moves = [event for event in events if isinstance(event, Moved)]
    quarrels = [event for event in events if isinstance(event, Quarrelled)]
    cooperations = sum(isinstance(event, Cooperated) for event in events)
    steps = sum(len(move.route) - 1 for move in moves)
    obstacles = sum(move.dodged for move in moves) + sum(quarrel.obstacle for quarrel in quarrels)
    figures = [
        (state.saved, t.plural("person safe aboard", "people safe aboard", state.saved)),
        (state.turns, t.plural("turn taken", "turns taken", state.turns)),
        (steps, t.plural("field swum", "fields swum", steps)),
    ]
    incidents = [
        (cooperations, t.plural("time working together", "times working together", cooperations)),
        (len(quarrels), t.plural("quarrel patched up", "quarrels patched up", len(quarrels))),
        (obstacles, t.plural("obstacle braved", "obstacles braved", obstacles)),
    ]
    figures += [incident for incident in incidents if incident[0]]
    return Ending(
        "Ahoi!",
        t("Nobody is left in the water. Blankets and hot tea for everyone!"),
        homecoming(say.cast.looks, state.options.figures, state.saved),
        tuple((str(number), caption) for number, caption in figures),
    )
