"""The team that a bot plays with. Of a very large one it leaves the spare rescuers aboard, and thinks without them.

A crowd in the water could go from one encounter to the next nearly for ever. As the bot does not even see the spare
rescuers, one more of them can never make its game worse.
"""

from dataclasses import replace

from wasserspiele.games.meeresart.rules.state import SeaState

MOST_FIGURES = {1: 5, 2: 4, 3: 3, 4: 2, 5: 2}
"""By the number of players: how many rescuers of each seat a bot uses."""


def without_spares(state: SeaState) -> SeaState:
    """The state with as few rescuers for each seat as are used, or are in the water already. They keep their names."""
    if state.options.figures <= MOST_FIGURES[state.players]:
        return state
    teams = [state.team(seat) for seat in range(state.players)]
    figures = max(MOST_FIGURES[state.players], *(sum(not each.aboard for each in team) for team in teams))
    # The sort is stable, so the rescuer that launches next is the first of those aboard to be kept.
    kept = {each for team in teams for each in sorted(team, key=lambda each: each.aboard)[:figures]}
    rescuers = tuple(each for each in state.rescuers if each in kept)
    return replace(state, options=replace(state.options, figures=figures), rescuers=rescuers)
