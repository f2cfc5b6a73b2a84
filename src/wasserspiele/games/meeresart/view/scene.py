"""Where each part of the picture is in a state, and the picture put together from them.

Scenes are put together from cached pieces, because a move on a page needs several, and a sea may hold 250 people.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from wasserspiele.drawing.strokes import at
from wasserspiele.drawing.svg import UNDERLAY, Pose, Scene, Svg, differing, document, el
from wasserspiele.games.meeresart.art.boat import benches, berths
from wasserspiele.games.meeresart.art.cards import Who
from wasserspiele.games.meeresart.art.figures import BESIDE
from wasserspiele.games.meeresart.art.parts import TALLY_WIDTH, MovingParts, part
from wasserspiele.games.meeresart.art.screen import ScreenChart, screen_chart
from wasserspiele.games.meeresart.art.sea import field_names
from wasserspiele.games.meeresart.rules.board import Board
from wasserspiele.games.meeresart.rules.options import Options
from wasserspiele.games.meeresart.rules.people import whereabouts
from wasserspiele.games.meeresart.rules.pieces import Rescuer, Swim
from wasserspiele.games.meeresart.rules.rules import PlayableSeaState
from wasserspiele.games.meeresart.rules.state import SeaState


def piece(rescuer: str) -> str:
    return part("rescuer", rescuer)


def waiter(person: int) -> str:
    return part("waiting", person)


def companions(state: SeaState, rescuer: str) -> list[str]:
    """The part that swims along with a rescuer, if any."""
    return [part("escorted", person) for person in whereabouts(state).escorted[rescuer][:1]]


def who(state: SeaState, rescuer: Rescuer, looks: Sequence[str]) -> Who:
    return Who(looks[rescuer.seat], _number(rescuer), rescuer.escorts, *whereabouts(state).escorted[rescuer.name][:1])


def _number(rescuer: Rescuer) -> int:
    return int(rescuer.name[1:]) - 1


def scene(state: SeaState) -> Scene:
    """In the middle of an action, a rescuer may be at the boat with people. They are shown at its side."""
    return _scene(state.options, state.turns, state.waiting, state.rescuers, state.owed, state.identities)


@lru_cache(maxsize=1024)
def _scene(
    options: Options,
    turns: int,
    waiting: tuple[str, ...],
    rescuers: tuple[Rescuer, ...],
    owed: tuple[Swim, ...],
    identities: tuple[int, ...],
) -> Scene:
    """It is given only what shows, so that the states before and after a declaration or a roll share their scene."""
    state = PlayableSeaState(options, 0, turns, waiting, rescuers, owed=owed, identities=identities)
    poses = _places(state) | _tallies(state)
    steps = {move.rescuer: move.steps for move in state.owed}
    for rescuer in state.rescuers:
        poses |= outfit(rescuer, afloat=_afloat(rescuer), owed=steps.get(rescuer.name, 0))
    return poses


def changes(before: SeaState, after: SeaState) -> Scene:
    return differing(scene(before), scene(after))


def outfit(rescuer: Rescuer, *, afloat: bool, owed: int = 0) -> Scene:
    """The parts that go wherever a rescuer goes, and the rescuer's small picture on the gauge."""
    return _outfit(rescuer.name, rescuer.escorts, afloat, owed)


@lru_cache(maxsize=1024)
def _outfit(name: str, escorts: int, afloat: bool, owed: int) -> Scene:
    escorting = escorts > 0
    return {
        part("body", name): Pose(*BESIDE[0]) if escorting else Pose(),
        part("wash", name): Pose(shown=afloat),
        part("count", name): Pose(13, -11, shown=escorts > 1, text=str(escorts)),
        part("owed", name): Pose(-10, -14, shown=owed > 0, text=str(owed)),
        part("crew-afloat", name): Pose(shown=afloat),
        part("crew-aboard", name): Pose(0, 8, shown=not afloat),
        part("crew-escort", name): Pose(4, 9, scale=0.8, shown=escorting),
    }


def _afloat(rescuer: Rescuer) -> bool:
    return not rescuer.aboard or rescuer.escorts > 0


def _places(state: SeaState) -> Scene:
    sea = screen_chart(state.board)
    poses = {}
    crowds = defaultdict(list)
    deck = _deck(state.board, state.players, state.options.figures)
    for rescuer, berth in zip(state.rescuers, deck, strict=True):
        if _afloat(rescuer):
            crowds[rescuer.at].append(piece(rescuer.name))
        else:
            poses[piece(rescuer.name)] = berth
    for place, crowd in crowds.items():
        x, y = sea.point(place)
        if place in state.waiting:
            # Whoever waits keeps the middle of the field, and rescuers go to either side.
            shifts: list[float] = [(-1) ** (i + 1) * (13 + 6 * (i // 2)) for i in range(len(crowd))]
        else:
            shifts = [(i - (len(crowd) - 1) / 2) * 30 / len(crowd) for i in range(len(crowd))]
        for name, shift in zip(crowd, shifts, strict=True):
            poses[name] = Pose(round(x + shift, 2), y, scale=1 if shifts == [0] else 0.8)
    return poses | _people(state, poses)


@lru_cache(maxsize=128)
def _deck(board: Board, players: int, figures: int) -> list[Pose]:
    """Each rescuer's place aboard. The next to leave is the last to be drawn, so nobody on a crowded deck hides it."""
    sea = screen_chart(board)
    return [sea.on_deck(berth) for row in berths(players, figures, sea.hull[0]) for berth in reversed(row)]


def _people(state: SeaState, rescuers: Scene) -> Scene:
    people = whereabouts(state)
    shown = _everybody(state.board, state.options.swimmers)
    poses = dict(shown.aboard)
    for field, person in people.waiting.items():
        poses |= shown.waiting(person, field)
    for name, escorted in people.escorted.items():
        host = rescuers[piece(name)]
        for person in escorted:
            x, y = (round(at + shift * host.scale, 2) for at, shift in zip((host.x, host.y), BESIDE[1], strict=True))
            poses |= shown.at(person, Pose(x, y, scale=host.scale), "escorted" if person == escorted[0] else None)
    return poses


class _People:
    """A person is drawn by several parts: waiting, in a lifebuoy, and on deck.

    One of them shows at a time. The hidden ones move along, so that the next appears in the right place.
    """

    def __init__(self, board: Board, count: int) -> None:
        self._sea = screen_chart(board)
        self._seats = [self._sea.on_deck(bench) for bench in benches(count, self._sea.hull[0])]
        self.waiting = lru_cache(maxsize=4 * count)(self._waiting)
        self.aboard: Scene = {}
        for person, seat in enumerate(self._seats):
            self.aboard |= self.at(person, seat, "saved")

    def at(self, person: int, pose: Pose, seen: str | None) -> Scene:
        """`seen` is the kind of part that shows."""
        seat = self._seats[person]
        return {
            waiter(person): replace(pose, shown=seen == "waiting"),
            part("escorted", person): replace(pose, shown=seen == "escorted"),
            part("blanket", person): replace(seat, shown=seen != "saved"),
            part("saved", person): replace(seat, shown=seen == "saved"),
        }

    def _waiting(self, person: int, field: str) -> Scene:
        return self.at(person, Pose(*self._sea.point(field)), "waiting")


_everybody = lru_cache(maxsize=128)(_People)


def _tallies(state: SeaState) -> Scene:
    left, top, width, _ = screen_chart(state.board).frame
    return {
        part("safe"): Pose(round(left + 4, 2), round(top + 2, 2), text=f"{state.saved}/{state.options.swimmers}"),
        part("turns"): Pose(round(left + width - 4 - TALLY_WIDTH, 2), round(top + 2, 2), text=str(state.turns)),
    }


def draw(state: SeaState, looks: Sequence[str], description: str, *, live: bool, height: float | None = None) -> Svg:
    """The whole board. Only a `live` one has ids."""
    sea = screen_chart(state.board)
    parts = MovingParts(scene(state), live=live)
    people = range(state.options.swimmers)
    return document(
        sea.frame,
        el("desc", description),
        _rounded(sea) if live else sea.backdrop,
        field_names(sea),
        UNDERLAY,
        parts.tallies(),
        map(parts.guest, reversed(people)),
        map(parts.waiting, people),
        (parts.rescuer(each.name, looks[each.seat], _number(each)) for each in reversed(state.rescuers)),
        map(parts.escorted, people),
        class_="sea-board",
        width=height and round(height * sea.frame[2] / sea.frame[3]),
        height=height,
    )


def _rounded(sea: ScreenChart) -> Svg:
    left, top, width, height = sea.frame
    outline = el("rect", x=left, y=top, width=width, height=height, rx=min(width, height) / 22)
    return el("clipPath", outline, id=part("outline")) + el("g", sea.backdrop, clip_path=f"url(#{part('outline')})")


def gauge(state: SeaState, seat: int, look: str) -> Svg:
    parts = MovingParts(scene(state))
    team = state.team(seat)
    step = min(26, 100 / len(team))
    scale = min(1.0, step / 23)
    half = max(34, step * len(team) / 2 + 2)
    return document(
        (-half, -half / 2, 2 * half, half),
        (
            at((i - (len(team) - 1) / 2) * step, 0, parts.crew_member(each.name, look, i), scale=scale)
            for i, each in enumerate(team)
        ),
    )
