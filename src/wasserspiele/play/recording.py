"""A table as a record, and who a record says has played."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from wasserspiele.core.record import FORMAT, Record, RecordedSeat, Result, Substitute
from wasserspiele.play.founding import usual_hints
from wasserspiele.play.log import Entry, surviving_line
from wasserspiele.play.table import Table


def record_of(table: Table, log: Iterable[Entry]) -> Record:
    line, start = surviving_line(log), table.start
    seats = [_recorded_seat(table, seat, line) for seat in range(len(table.seats))]
    actions = [entry.action for entry in line if entry.action]
    advised = {ply for ply, action in table.advised if 0 <= ply < len(actions) and actions[ply] == action}
    return Record(
        format=FORMAT,
        game=table.game.name,
        rules=table.game.rules_version,
        options=table.options,
        start=None if start == table.game.new(table.options) else start.position(),
        seats=seats,
        scenery=list(table.scenery) or None,
        hints=None if table.hints == usual_hints(table.game, [seat.kind for seat in seats]) else table.hints,
        actions=actions,
        advised=sorted(advised) or None,
        result=Result(winners=list(table.winners), resigned=table.resigned) if table.actor is None else None,
        dice=table.dice,
    )


def _recorded_seat(table: Table, number: int, line: Sequence[Entry]) -> RecordedSeat:
    """A seat goes by the last person who held it. Whoever else made its moves is listed with them."""
    seat = table.seats[number]
    people = [person for person in table.people if person.seat == number]
    player = ("human", people[-1].name) if people else (table.kind(number), seat.name)

    def author(entry: Entry) -> tuple[str, str]:
        if entry.person is not None:
            return "human", table.people[entry.person].name
        return player if entry.bot in (None, player[0], "custom") else (str(entry.bot), "")

    substitutes = []
    for (kind, name), run in groupby((entry for entry in line if entry.seat == number), author):
        if (kind, name) != player:
            places = [entry.ply - 1 for entry in run]
            substitutes.append(Substitute(kind=kind, name=name, first=places[0], last=places[-1]))
    return RecordedSeat(kind=player[0], name=player[1], look=seat.look, substitutes=substitutes or None)
