"""The end of a game, and its story in figures. They are the team's: nobody is ranked."""

from collections import Counter
from collections.abc import Sequence

from wasserspiele.contracts.presenter import Ending
from wasserspiele.games.meeresart.art.cards import homecoming
from wasserspiele.games.meeresart.rules.events import Cooperated, Moved, Quarrelled
from wasserspiele.games.meeresart.rules.routes import Way
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.games.meeresart.view.wording import Wording


def ending(state: SeaState, actions: Sequence[str], say: Wording) -> Ending:
    t = say.t
    count: Counter[str] = Counter()
    for action in actions:
        state, events = state.advance(action)
        for event in events:
            if isinstance(event, Moved):
                count["steps"] += len(event.route) - 1
                count["obstacles"] += event.way is Way.HOMEWARD and not event.owed
            elif isinstance(event, Quarrelled):
                count.update(quarrels=1, obstacles=event.obstacle)
            elif isinstance(event, Cooperated):
                count["cooperations"] += 1
    figures = [
        (state.saved, t.plural("person safe aboard", "people safe aboard", state.saved)),
        (state.turns, t.plural("turn taken", "turns taken", state.turns)),
        (count["steps"], t.plural("field swum", "fields swum", count["steps"])),
    ]
    incidents = [
        (count["cooperations"], t.plural("time working together", "times working together", count["cooperations"])),
        (count["quarrels"], t.plural("quarrel patched up", "quarrels patched up", count["quarrels"])),
        (count["obstacles"], t.plural("obstacle braved", "obstacles braved", count["obstacles"])),
    ]
    figures += [incident for incident in incidents if incident[0]]
    return Ending(
        "Ahoi!",
        t("Nobody is left in the water. Blankets and hot tea for everyone!"),
        homecoming(say.cast.looks, state.options.figures, state.saved),
        tuple((str(number), caption) for number, caption in figures),
    )
