"""Between the states and actions of the readable rules and those of the kernel."""

from collections.abc import Sequence
from functools import lru_cache

from wasserspiele.games.meeresart.kernel import layout
from wasserspiele.games.meeresart.kernel.chart import fill_chart
from wasserspiele.games.meeresart.kernel.layout import Chart, Sea
from wasserspiele.games.meeresart.rules.board import BOAT, Board, shipped
from wasserspiele.games.meeresart.rules.options import DEFAULT_BOARD, Options
from wasserspiele.games.meeresart.rules.pieces import Declaration, Swim
from wasserspiele.games.meeresart.rules.routes import Way
from wasserspiele.games.meeresart.rules.rules import PASS
from wasserspiele.games.meeresart.rules.state import SeaState

KINDS = {Way.ANY: layout.ORDINARY, Way.HOMEWARD: layout.HOMEWARD, Way.BACK: layout.BACK, Way.ONWARD: layout.ONWARD}
_WORDS = {layout.ALONE: Declaration.ALONE.value, layout.TOGETHER: Declaration.TOGETHER.value, layout.PASS: PASS}


@lru_cache(maxsize=16)
def chart_of(board: Board) -> Chart:
    links, spots = numbered(board)
    chart = layout.blank(layout.CHART)
    fill_chart(chart, links, familiar=(links, spots) == numbered(shipped(DEFAULT_BOARD)))
    return chart


def numbered(board: Board) -> tuple[list[list[int]], list[int]]:
    """The board's links and spots, with each place given by its number."""
    order = board.order
    return [[order[there] for there in board.links[place]] for place in order], [order[spot] for spot in board.spots]


def sea_with(options: Options, waiting: Sequence[int] = (), **entries: int) -> Sea:
    """A state with these options, in which everyone is aboard."""
    return layout.new_sea(
        waiting,
        players=options.players,
        figures=options.figures,
        launch=options.launch,
        one_die=options.one_die,
        lifebuoy=options.lifebuoy,
        bad_total=options.bad_total or 0,
        **entries,
    )


def to_kernel(state: SeaState) -> Sea:
    order = state.board.order
    sea = sea_with(
        state.options,
        [order[field] for field in state.waiting],
        phase=_phase(state),
        turn=state.opening.roller if state.opening else state.turn,
        together=state.declared is Declaration.TOGETHER,
        total=state.total or 0,
        afloat=sum(not rescuer.aboard for rescuer in state.rescuers),
    )
    if state.opening:
        seats, rolls = state.opening.seats, state.opening.rolls
        sea["contenders"] = sum(1 << seat for seat in seats[len(rolls) :])
        sea["lowest"] = min(rolls, default=0)
        sea["tied"] = sum(1 << seat for seat, roll in zip(seats, rolls, strict=False) if roll == min(rolls))
    _place_rescuers(sea, state)
    return sea


def action_text(state: SeaState, action: int) -> str:
    """A seat's action, as the readable rules spell it. Any state of the same game will do."""
    if action in _WORDS:
        return _WORDS[action]
    return f"{state.rescuers[layout.rescuer_of(action)].name}>{_end_of(state.board, action)}"


@lru_cache(maxsize=4096)
def ends(board: Board, at: str, steps: int, way: Way) -> frozenset[str]:
    """Where an ordinary or a homeward move can end. On a large board this is far quicker than finding the routes."""
    chart = chart_of(board)
    first, last = chart["span"][KINDS[way], board.order[at], steps]
    return frozenset(_end_of(board, move) for move in chart["arrivals"][first:last].tolist())


def _end_of(board: Board, move: int) -> str:
    field = layout.field_of(move)
    return BOAT if field == layout.BOAT else board.fields[field - 1].id


def _phase(state: SeaState) -> int:
    if state.won:
        return layout.OVER
    if state.opening:
        return layout.OPENING
    if state.encounter:
        return layout.ENCOUNTER
    if state.owed:
        return layout.OWED
    if state.declared is None:
        return layout.DECLARE
    return layout.ROLL if state.total is None else layout.MOVE


def _place_rescuers(sea: Sea, state: SeaState) -> None:
    order = state.board.order
    count = len(state.rescuers)
    number = {rescuer.name: index for index, rescuer in enumerate(state.rescuers)}
    sea["at"][:count] = [order[rescuer.at] for rescuer in state.rescuers]
    sea["origin"][:count] = [order[rescuer.came_from or BOAT] for rescuer in state.rescuers]
    sea["escorts"][:count] = [rescuer.escorts for rescuer in state.rescuers]
    debts = list(reversed(state.owed))
    if meeting := state.encounter:
        debts += [Swim(meeting.arriver, 1, partner=meeting.resident), Swim(meeting.resident, 1)]
    sea["debts"] = len(debts)
    for index, move in enumerate(debts):
        sea["debtor"][index] = number[move.rescuer]
        sea["route"][index] = KINDS[move.way]
        sea["steps"][index] = move.steps
        sea["partner"][index] = number.get(move.partner or "", layout.NOBODY)
    owing = {move.rescuer for move in debts}
    for index, rescuer in enumerate(state.rescuers):
        if not rescuer.aboard and rescuer.name not in owing:
            sea["standing"][order[rescuer.at]] = index
