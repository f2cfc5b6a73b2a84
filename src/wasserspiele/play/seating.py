"""Who sits where: taking a seat, leaving it, resigning, and bots that stand in."""

from collections.abc import Collection
from dataclasses import replace

from wasserspiele.play import access
from wasserspiele.play.commands import Claim
from wasserspiele.play.limits import Limits
from wasserspiele.play.log import Change, Entry
from wasserspiele.play.names import check_look, clean_name
from wasserspiele.play.refusals import Conflict, Excess, Refused
from wasserspiele.play.table import Level, Person, Seat, Table, with_entry
from wasserspiele.play.takebacks import lapsed

MOST_PEOPLE = 100
"""A table remembers everyone who ever sat at it, so their number needs a limit."""
STAND_IN: Level = "medium"


def claim(table: Table, who: str, command: Claim, limits: Limits) -> Table:
    name = clean_name("name", command.name, limits)
    access.require_invitation(table, who, command.key)
    access.require_running(table)
    # A guest who asks twice has not seen the first answer. Only a host seats further people at one screen.
    if command.seat in table.seats_of(who) or (table.seats_of(who) and who not in table.hosts):
        return table
    if command.seat is None and not table.open_seats:
        raise Refused(Conflict.TABLE_FULL)
    number = table.open_seats[0] if command.seat is None else command.seat
    access.require_seat(table, number)
    if number not in table.open_seats:
        raise Refused(Conflict.SEAT_TAKEN)
    if table.own_dice and who not in table.members:
        raise Refused(Conflict.ONE_SCREEN)
    if len(table.people) >= MOST_PEOPLE:
        raise Refused(Excess.TOO_MANY_PEOPLE, limit=MOST_PEOPLE)
    if command.look is not None:
        table = _with_look(table, number, command.look)
    seat = table.seats[number]
    person = Person(name or seat.name, (who,), number, since=table.version)
    return _with_seat(replace(table, people=(*table.people, person)), number, replace(seat, stand_in=None))


def leave(table: Table, who: str, number: int, present: Collection[str]) -> Table:
    access.require_say_over(table, who, number, present)
    access.require_running(table)
    if number not in table.holders:
        return table
    if table.own_dice:
        raise Refused(Conflict.ONE_SCREEN)
    table = _vacated(table, number, replace(table.seats[number], name=""), resigned=False)
    # A host who has left may never come back, and somebody at the table must be able to invite and to delete.
    hosts = table.hosts
    if table.holders and not any(table.seats_of(host) for host in hosts):
        hosts += table.holders[min(table.holders)].devices
    return replace(table, shared=True, hosts=hosts)


def resign(table: Table, who: str, number: int) -> Change:
    access.require_own_seat(table, who, number)
    access.require_running(table)
    person = table.people.index(table.holders[number])
    entry = Entry(table.version + 1, "resignation", number, None, table.moment.ply, person, moment=table.moment)
    table = replace(table, version=entry.version, takeback=None)
    if not table.game.cooperative and len(table.seats) == 2:
        return Change(replace(table, resigned=number), (entry,))
    return Change(_vacated(table, number, Seat(table.seats[number].look, bot=STAND_IN), resigned=True), (entry,))


def hand_to_bot(table: Table, who: str, number: int, present: Collection[str]) -> Table:
    access.require_say_over(table, who, number, present)
    access.require_running(table)
    return _with_seat(table, number, replace(table.seats[number], stand_in=STAND_IN))


def dismiss_bot(table: Table, who: str, number: int) -> Table:
    if number in table.open_seats:
        access.require_host(table, who)
    else:
        access.require_own_seat(table, who, number)
    return _with_seat(table, number, replace(table.seats[number], stand_in=None))


def with_holder(table: Table, person: Person) -> Table:
    """The table with this person in place of their seat's holder. Links that were made for that seat are void."""
    people = with_entry(table.people, table.people.index(table.holders[person.seat]), person)
    return replace(table, people=people, links=tuple(link for link in table.links if link.seat != person.seat))


def _vacated(table: Table, number: int, seat: Seat, *, resigned: bool) -> Table:
    gone = replace(table.holders[number], until=table.version, resigned=resigned)
    return _with_seat(with_holder(table, gone), number, seat)


def _with_look(table: Table, number: int, look: str) -> Table:
    """A look that a bot or another open seat has is swapped with it."""
    check_look("look", look, table.game)
    seats = table.seats
    for other, seat in enumerate(table.seats):
        if seat.look == look:
            if other in table.holders:
                raise Refused(Conflict.LOOK_TAKEN)
            seats = with_entry(seats, other, replace(seat, look=seats[number].look))
    return replace(table, seats=with_entry(seats, number, replace(seats[number], look=look)))


def _with_seat(table: Table, number: int, seat: Seat) -> Table:
    return replace(table, seats=with_entry(table.seats, number, seat), takeback=lapsed(table.takeback))
