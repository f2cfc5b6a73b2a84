"""The actions that a bot looks at. Each function leaves them at the front of `choices`, and returns their number."""

from wasserspiele.games.meeresart.kernel import layout
from wasserspiele.games.meeresart.kernel.layout import BOAT, PLACES, Chart, Choices, Sea, field_of, rescuer_of
from wasserspiele.games.meeresart.kernel.play import legal_actions, must_go_onward
from wasserspiele.search.jit import inline, jit


@jit
def sensible_actions(chart: Chart, sea: Sea, choices: Choices) -> int:
    """The legal actions, less the onward steps that could circle for ever.

    If some step leads homeward, each other step that would owe a further one is left out. That cuts every circle
    at its shallowest field, where a homeward step is always on offer.
    """
    count = legal_actions(chart, sea, choices)
    debt = sea.debts - 1
    if sea.phase != layout.OWED or sea.route[debt] != layout.ONWARD:
        return count
    rescuer = sea.debtor[debt]
    depth = chart.depth[sea.at[rescuer]]
    way_home = False
    for index in range(count):
        way_home |= chart.depth[field_of(choices.actions[index])] < depth
    kept = 0
    for index in range(count):
        field = field_of(choices.actions[index])
        if not (way_home and chart.depth[field] >= depth and must_go_onward(sea, rescuer, field, sea.partner[debt])):
            choices.actions[kept] = choices.actions[index]
            kept += 1
    return kept


@inline
def _starts_encounter(sea: Sea, action: int) -> bool:
    if action < 0:
        return False
    resident = sea.standing[field_of(action)]
    partner = sea.partner[sea.debts - 1] if sea.debts else layout.NOBODY
    return bool((resident != layout.NOBODY) & (resident != partner) & (resident != rescuer_of(action)))


@inline
def without_encounters(sea: Sea, choices: Choices, count: int) -> int:
    """If every action starts one, all stay."""
    kept = 0
    for index in range(count):
        if not _starts_encounter(sea, choices.actions[index]):
            choices.actions[kept] = choices.actions[index]
            kept += 1
    return kept or count


@jit
def without_absurd_moves(chart: Chart, sea: Sea, choices: Choices, count: int) -> int:
    """Leave out the moves that are plainly absurd, and count the others.

    A rescuer's goal is a swimmer if it has a free hand, and the boat if it escorts or is not needed. A move that meets
    nobody is absurd if the same rescuer could have reached its goal. It is absurd too if it gets no nearer to the goal,
    while another move of that rescuer ends nearer. So are launching when nobody waits, and staying aboard when more
    swimmers wait than lone rescuers are out.

    In `choices`, one rescuer's moves stand side by side, and a pass comes first.
    """
    if sea.phase != layout.MOVE and sea.phase != layout.OWED:
        return count
    seekers = count_seekers(sea)
    spare = seekers > sea.swimmers
    first = int(choices.actions[0] == layout.PASS)
    kept = int(first and (seekers >= sea.swimmers or count == 1))
    while first < count:
        rescuer = rescuer_of(choices.actions[first])
        here = sea.at[rescuer]
        end = first
        nearest = shallowest = PLACES
        while end < count and rescuer_of(choices.actions[end]) == rescuer:
            nearest = min(nearest, steps_to_swimmer(chart, sea, field_of(choices.actions[end])))
            shallowest = min(shallowest, chart.depth[field_of(choices.actions[end])])
            end += 1
        seeks = sea.swimmers > 0 and (sea.escorts[rescuer] == 0 or sea.lifebuoy > 0)
        returns = here != BOAT and (sea.escorts[rescuer] > 0 or spare)
        most_steps = _most_steps(nearest, steps_to_swimmer(chart, sea, here)) if seeks else -1
        most_depth = _most_steps(shallowest, chart.depth[here]) if returns else -1
        for index in range(first, end):
            action = choices.actions[index]
            field = field_of(action)
            sound = chart.depth[field] <= most_depth or steps_to_swimmer(chart, sea, field) <= most_steps
            if sound or ((seeks or returns) and _starts_encounter(sea, action)):
                choices.actions[kept] = action
                kept += 1
        first = end
    return kept


@inline
def _most_steps(fewest: int, now: int) -> int:
    """How many steps to a goal a move may leave, if the best move leaves `fewest`."""
    return max(fewest, now - 1) if fewest else 0


@inline
def count_seekers(sea: Sea) -> int:
    """How many lone rescuers are in the water."""
    seekers = 0
    for rescuer in range(sea.players * sea.figures):
        seekers += int((sea.at[rescuer] != BOAT) & (sea.escorts[rescuer] == 0))
    return seekers


@inline
def steps_to_swimmer(chart: Chart, sea: Sea, field: int) -> int:
    nearest = PLACES
    for swimmer in range(sea.swimmers):
        nearest = min(nearest, chart.distance[field, sea.waiting[swimmer]])
    return nearest
