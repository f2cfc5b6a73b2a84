"""A table with its log in a list, and with its clock, its dice and its watchers in the test's hand."""

from contextlib import contextmanager

import pytest

from tests.support.api import BEFORE_A_MEAL
from wasserspiele.play import links
from wasserspiele.play.commands import Act, Claim, OfferLink, TakeBack
from wasserspiele.play.founding import Birth, Plan, SeatPlan, found
from wasserspiele.play.handling import Now, handle
from wasserspiele.play.limits import Limits
from wasserspiele.play.recording import record_of
from wasserspiele.play.refusals import Refused
from wasserspiele.play.view import view_of
from wasserspiele.play.visitors import hashed, tag_of

HOST, GUEST, THIRD, STRANGER = (hashed(name) for name in ("host", "guest", "third", "stranger"))
INVITATION = "come and play"


def birth(number=0):
    return Birth(id=f"table-{number}", secret=hashed(f"secret {number}"), invitation=INVITATION, time=0)


def plan(*kinds, **more):
    """By default Entengrütze, one step before a meal."""
    more = more if "game" in more else {"game": "entengruetze", "start": BEFORE_A_MEAL, **more}
    return Plan(seats=[SeatPlan(kind=kind) for kind in kinds], **more)


class Sitting:
    def __init__(self, founded, **limits):
        self.table = founded.table
        self.log = list(founded.entries)
        self.time = 0
        self.watching = set()
        self._limits = Limits(**limits)

    def outcome(self, who, command):
        """What the command would lead to."""
        now = Now(
            self.time,
            self._present,
            lambda version: self.log[version - 1].moment,
            self._limits,
            lambda: hashed("another secret"),
        )
        return handle(self.table, who, command, now)

    def send(self, who, command):
        change = self.outcome(who, command)
        self.table = change.table
        self.log += change.entries
        return self.view(who)

    def view(self, who=HOST):
        return view_of(self.table, who, self._present)

    def play(self, who, *actions):
        for action in actions:
            self.send(who, Act(version=self.table.version, action=action))
        return self.view(who)

    def take_back(self, who=HOST):
        return self.send(who, TakeBack(version=self.table.version))

    def link(self, who, seat):
        """The key of a new private link."""
        command = OfferLink(id=f"link at revision {self.table.revision}", seat=seat)
        self.send(who, command)
        return links.key_of(who, command)

    @property
    def record(self):
        return record_of(self.table, self.log)

    @property
    def _present(self):
        return {tag_of(device) for device in self.watching}


def sitting(*kinds, **more):
    return Sitting(found(plan(*kinds, **more), HOST, birth(), Limits()))


def with_guests(*guests, **more):
    table = sitting("human", *["open"] * len(guests), **more)
    for guest in guests:
        table.send(guest, Claim(key=INVITATION, name={GUEST: "Ben", THIRD: "Cem"}[guest]))
    return table


@contextmanager
def refused(code):
    with pytest.raises(Refused) as caught:
        yield
    assert caught.value.code == code
