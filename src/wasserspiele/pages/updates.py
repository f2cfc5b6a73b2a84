"""What a table's page is told: all that happened since the version it knows, and what the viewer may do now."""

from starlette.requests import HTTPConnection

from wasserspiele.contracts.presenter import Beat
from wasserspiele.core.state import Json
from wasserspiele.locales import N_, Words
from wasserspiele.pages.render import fragment
from wasserspiele.pages.staging import Staging
from wasserspiele.play.history import Entry
from wasserspiele.play.snapshot import SeatView, Snapshot
from wasserspiele.server.lan import Lan
from wasserspiele.server.language import words_of
from wasserspiele.server.service import Tables

BOTS = {"easy": N_("Easy bot"), "medium": N_("Medium bot"), "strong": N_("Strong bot")}

_RECENT = 60
"""A page that is further behind than this many entries jumps ahead."""


def staging_of(seen: Snapshot, t: Words) -> Staging:
    return Staging(seen.game, seen.cast(t), t)


def stamp(seen: Snapshot) -> str:
    """Differs whenever an update would."""
    return f"{seen.table.revision} {''.join('+' if seat.present else '-' for seat in seen.seats)} {seen.spectators}"


def in_company(seen: Snapshot) -> bool:
    """Whether anybody takes part through another device."""
    return any(seat.kind in ("human", "open") and not seat.mine for seat in seen.seats)


def role(seen: Snapshot, seat: SeatView, t: Words) -> str:
    """Who holds a seat, in a word or two."""
    if seat.kind in BOTS:
        return t(BOTS[seat.kind])
    if seat.stand_in:
        return t("A bot stands in")
    if seat.kind == "open":
        return t("Free seat")
    if seat.mine and sum(each.mine for each in seen.seats) == 1:
        return t("You")
    if seat.mine:
        return t("At this screen") if in_company(seen) else ""
    return t("Here") if seat.present else t("Away")


async def update(connection: HTTPConnection, tables: Tables, seen: Snapshot, since: int | None) -> Json:
    """Without `since`, the latest steps come too, for the log, but are not acted out."""
    t = words_of(connection)
    staging = staging_of(seen, t)
    acted = since is not None and 0 <= seen.version - since <= _RECENT
    entries = await tables.entries(seen, since if since is not None and acted else seen.version - _RECENT)
    frame = staging.frame(seen.state)
    if seen.resigned is not None:
        frame |= {"seat": seen.winners[0], "prompt": _resignation(staging, seen.resigned)}
    elif isinstance(seen.actor, int) and seen.seats[seen.actor].kind == "open" and not seen.seats[seen.actor].stand_in:
        frame["prompt"] = t("We are waiting for someone to play {name}.", name=staging.cast.names[seen.actor])
    shut_out = seen.status != "over" and _is_shut_out(connection, seen)
    return {
        "version": seen.version,
        "revision": seen.table.revision,
        "stamp": stamp(seen),
        "acted": acted,
        "steps": [_step(staging, entry, acted) for entry in entries],
        "frame": frame,
        "offer": _offer(staging, seen) if seen.my_turn else None,
        "over": seen.status == "over",
        "waiting": seen.status == "waiting",
        "member": seen.is_member,
        "heralds": seen.game.cooperative and len(seen.seats) > 1,
        "seats": [
            {
                "name": name,
                "look": seat.look,
                "role": role(seen, seat, t),
                "absent": not seat.stand_in and seat.kind not in BOTS and not (seat.present or seat.mine),
            }
            for name, seat in zip(staging.cast.names, seen.seats, strict=True)
        ],
        "notices": fragment(connection, "table/notices.html", seen=seen, names=staging.cast.names, shut_out=shut_out),
        "may": {
            # Of two dice that are being entered, the page itself takes back the first.
            "undo": seen.can_undo or seen.can_request_takeback or (seen.my_turn and seen.state.dice > 1),
            "hint": tables.has_coach and seen.hints and seen.is_member and seen.status != "over",
            "react": in_company(seen) and any(seat.mine for seat in seen.seats),
        },
    }


def _offer(staging: Staging, seen: Snapshot) -> Json:
    """With real dice in hand, a lone button that says "roll" would be a dead click."""
    offer, (only, *others) = staging.offer(seen.state), seen.state.legal_actions()
    if seen.own_dice and not others and not offer["choices"][0].move and seen.state.apply(only).dice:
        offer["forced"] = only
    return offer


def _is_shut_out(connection: HTTPConnection, seen: Snapshot) -> bool:
    """Whether a missing player may be locked out, because a restart has closed the home network again."""
    lan: Lan = connection.app.state.lan
    missing = any(seat.kind == "human" and not (seat.mine or seat.present) for seat in seen.seats)
    return missing and seen.is_member and lan.is_own_computer(connection) and not lan.urls


def _resignation(staging: Staging, seat: int) -> str:
    return staging.t("{name} has resigned.", name=staging.cast.names[seat])


def _step(staging: Staging, entry: Entry, acted: bool) -> Json:
    step: Json = {"version": entry.version, "ply": entry.ply, "takeback": entry.kind == "takeback"}
    if entry.action and acted:
        return step | staging.step(entry.before, entry.action)
    if entry.action:
        beats = [
            Beat(beat.text, beat.seat, beat.dice, beat.travel) for beat in staging.beats(entry.before, entry.action)
        ]
    elif entry.seat is None:
        beats = [Beat(staging.t("A roll is taken back."))]
    elif entry.kind == "takeback":
        beats = [Beat(staging.t("{name} takes a move back.", name=staging.cast.names[entry.seat]), entry.seat)]
    else:
        beats = [Beat(_resignation(staging, entry.seat), entry.seat)]
    return step | {"beats": beats}
