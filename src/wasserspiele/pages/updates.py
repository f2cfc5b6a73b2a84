"""What a table's page is told: all that happened since the version it knows, and what the viewer may do now."""

from dataclasses import dataclass, replace

from wasserspiele.bots.characters import character_of, is_bot
from wasserspiele.contracts.presenter import Beat
from wasserspiele.core.state import State
from wasserspiele.drawing.svg import Scene
from wasserspiele.locales import Words
from wasserspiele.pages.exchange import Request
from wasserspiele.pages.presentation import Frame, Offer, Presentation, Step
from wasserspiele.pages.render import Renderer
from wasserspiele.play.bot_moves import needs_engine
from wasserspiele.play.log import Entry
from wasserspiele.play.view import SeatView, View

RECENT_ENTRIES = 60
"""A page that is further behind than this jumps ahead."""
_FEW_ENTRIES = 8
_FEW_ACTIONS = 40


@dataclass(frozen=True)
class SeatLabel:
    name: str
    look: str
    colour: str
    bot: bool
    """Whether its portrait shows a bot."""
    role: str
    absent: bool


@dataclass(frozen=True)
class Tools:
    """Which buttons above the board can be used."""

    undo: bool
    hint: bool
    react: bool


@dataclass(frozen=True)
class Update:
    version: int
    revision: int
    stamp: str
    acted: bool
    """Whether the steps are to be acted out. Otherwise they only fill the log."""
    steps: list[Step]
    frame: Frame
    offer: Offer | None
    over: bool
    waiting: bool
    member: bool
    shows_turns: bool
    """Whether a large picture shows whose turn begins."""
    seats: list[SeatLabel]
    notices: str
    loading: float | None
    """How far the engine is for which a notice says that the bots wait, from 0 to 1."""
    may: Tools


@dataclass(frozen=True)
class Facts:
    """All that an update is made from."""

    view: View
    entries: list[tuple[Entry, State]]
    acted: bool
    render: Renderer
    has_coach: bool
    shut_out: bool
    loading: float | None

    @property
    def are_few(self) -> bool:
        """Whether the update is made so quickly that others may wait for it. Otherwise it belongs in a queue."""
        offered = len(self.view.legal_actions) if self.view.my_turn else 0
        return self.acted and len(self.entries) <= _FEW_ENTRIES and offered <= _FEW_ACTIONS


def stamp(view: View) -> str:
    """Differs whenever an update would."""
    return f"{view.revision} {''.join('+' if seat.present else '-' for seat in view.seats)} {view.spectators}"


def role(view: View, seat: SeatView, t: Words) -> str:
    """Who holds a seat, in a word or two."""
    if seat.weakened:
        return t("Easy bot steps in")
    if character := character_of(seat.kind):
        return t("Bot, level {number}", number=character.number)
    if is_bot(seat.kind):
        return t("Custom bot")
    if character := character_of(seat.stand_in):
        return t("{name} stands in", name=character.name(t))
    if seat.kind == "open":
        return t("Free seat")
    if seat.mine and sum(each.mine for each in view.seats) == 1:
        return t("You")
    if seat.mine:
        return t("At this screen") if _in_company(view) else ""
    return t("Here") if seat.present else t("Away")


def has_coach(request: Request, view: View) -> bool:
    return request.tables.thinker.has_coach and view.game.has("engine")


async def facts_for(request: Request, view: View, since: int | None) -> Facts:
    """Without `since`, the latest steps come too, for the log, but are not acted out."""
    acted = since is not None and 0 <= view.version - since <= RECENT_ENTRIES
    first = since if since is not None and acted else view.version - RECENT_ENTRIES
    entries = await request.tables.entries(view, first)
    shut_out = await _is_shut_out(request, view)
    return Facts(view, entries, acted, request.render, has_coach(request, view), shut_out, _loading(request, view))


def update(facts: Facts) -> Update:
    view, acted, t = facts.view, facts.acted, facts.render.t
    presentation = Presentation(view.game, view.cast(t), t)
    names = presentation.cast.names
    running = view.status != "over"
    return Update(
        version=view.version,
        revision=view.revision,
        stamp=stamp(view),
        acted=acted,
        steps=[_step(view, entry, before, acted, t) for entry, before in facts.entries],
        frame=_frame(presentation, view),
        offer=_offer(presentation, view) if view.my_turn else None,
        over=not running,
        waiting=view.status == "waiting",
        member=view.is_member,
        shows_turns=view.game.cooperative and len(view.seats) > 1,
        seats=[_label(view, seat, name, t) for name, seat in zip(names, view.seats, strict=True)],
        notices=facts.render(
            "table/notices.html", view=view, names=names, shut_out=facts.shut_out, loading=facts.loading is not None
        ),
        loading=facts.loading,
        may=Tools(
            # Of two dice that are being entered, the page itself takes back the first.
            undo=view.can_take_back or (view.my_turn and view.state.dice > 1),
            hint=facts.has_coach and view.hints and view.is_member and running,
            react=_in_company(view) and any(seat.mine for seat in view.seats),
        ),
    )


def short_update(facts: Facts, *, whole_frame: bool = False) -> Update:
    """An update without what the page has already. Its script `connection.js` fills that in again.

    A scene has only the poses that differ from the scene before it, and a picture that comes again is only a number.
    """
    whole, view, t = update(facts), facts.view, facts.render.t
    known: Scene = {}
    if facts.acted:
        state = facts.entries[0][1] if facts.entries else view.state
        known = Presentation(view.game, view.cast(t), t).frame(state).scene
    steps = []
    for step in whole.steps:
        steps.append(step.after(known))
        # A step without a frame, such as a takeback, may lead anywhere.
        known = step.frame.scene if step.frame else {}
    frame = whole.frame if whole_frame else whole.frame.after(known)
    return replace(whole, steps=steps, frame=frame, offer=whole.offer and whole.offer.with_each_picture_once())


def _label(view: View, seat: SeatView, name: str, t: Words) -> SeatLabel:
    colour = view.game.presenter.colour(seat.look)
    return SeatLabel(name, seat.look, colour, is_bot(seat.kind), role(view, seat, t), _is_absent(seat))


def _in_company(view: View) -> bool:
    """Whether anybody takes part through another device."""
    return any(seat.kind in ("human", "open") and not seat.mine for seat in view.seats)


def _is_absent(seat: SeatView) -> bool:
    return seat.kind in ("human", "open") and not (seat.stand_in or seat.present or seat.mine)


async def _is_shut_out(request: Request, view: View) -> bool:
    """Whether a missing player may be locked out, because the home network is closed."""
    missing = any(seat.kind == "human" and not (seat.mine or seat.present) for seat in view.seats)
    if not missing or not view.is_member or view.status == "over":
        return False
    network = request.network
    if not network.is_own_computer or network.home_sites:
        return False
    return await request.tables.misses_anyone(view.id, apart_from={*network.own_devices, request.who.device})


def _loading(request: Request, view: View) -> float | None:
    """How far the engine is, if the table's bots wait for it."""
    need_it = any(needs_engine(seat.stand_in or seat.kind) for seat in view.seats)
    if not need_it or view.easy_meanwhile or view.status == "over":
        return None
    return request.tables.thinker.prepare(view.game.name)


def _frame(presentation: Presentation, view: View) -> Frame:
    frame, names, t = presentation.frame(view.state), presentation.cast.names, presentation.t
    if view.resigned is not None:
        return replace(frame, seat=view.winners[0], prompt=t("{name} has resigned.", name=names[view.resigned]))
    if isinstance(view.actor, int) and view.seats[view.actor].kind == "open" and not view.seats[view.actor].stand_in:
        return replace(frame, prompt=t("We are waiting for someone to play {name}.", name=names[view.actor]))
    return frame


def _offer(presentation: Presentation, view: View) -> Offer:
    """With real dice in hand, a lone button that says "roll" would be a dead click."""
    offer, (only, *others) = presentation.offer(view.state), view.legal_actions
    if view.own_dice and not others and not offer.choices[0].move and view.state.apply(only).dice:
        return replace(offer, forced=only)
    if offer.choices and view.game.presenter.is_for_children(view.state):
        return replace(offer, obvious=view.game.presenter.obvious(view.state))
    return offer


def _step(view: View, entry: Entry, before: State, acted: bool, t: Words) -> Step:
    """It is told with the names of those who sat at the table then."""
    presentation = Presentation(view.game, view.cast(t, entry.version), t)
    if entry.action and acted:
        step = presentation.step(before, entry.action)
    elif entry.action:
        step = presentation.log_step(before, entry.action)
    elif entry.seat is None:
        step = Step([Beat(t("A roll is taken back."))])
    elif entry.kind == "takeback":
        step = Step([Beat(t("{name} takes a move back.", name=presentation.cast.names[entry.seat]), entry.seat)])
    else:
        step = Step([Beat(t("{name} has resigned.", name=presentation.cast.names[entry.seat]), entry.seat)])
    return Step(step.beats, step.frame, entry.ply, entry.version, takeback=entry.kind == "takeback")
