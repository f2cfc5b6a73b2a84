"""Any commands by any people, repeated and out of order, keep a table's invariants."""

import copy
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.support.api import BEFORE_A_MEAL
from tests.support.matches import PIER
from tests.support.tables import GUEST, HOST, INVITATION, STRANGER, THIRD, sitting
from wasserspiele.core.errors import WordedError
from wasserspiele.games.replay import replay
from wasserspiele.locales import words
from wasserspiele.play import commands, links, rows
from wasserspiele.play.access import decides
from wasserspiele.play.log import with_states

PEOPLE = (HOST, GUEST, THIRD)
DEVICES = st.sampled_from((*PEOPLE, STRANGER))
SEATS = st.integers(0, 3)
SEA = {"game": "meeresart", "options": {"board": PIER, "figures": 1, "swimmers": 1}}
NEAR_THE_END = {"game": "entengruetze", "start": {**BEFORE_A_MEAL, "markers": [56, 56]}}
TABLES = [
    (("human", "open"), {}),
    (("human", "open", "open"), {}),
    (("human", "human", "open", "easy"), {}),
    (("easy", "human"), {}),
    (("human", "open"), NEAR_THE_END),
    (("human", "human"), {"own_dice": True}),
    (("human", "open"), SEA),
    (("human", "easy"), SEA | {"own_dice": True}),
]


class AnyCommands(RuleBasedStateMachine):
    """STRANGER knows no key. The others have the invitation, and every link that was made."""

    carried_out = Counter()

    @initialize(table=st.sampled_from(TABLES), guests=st.integers(0, 2))
    def sit_down(self, table, guests):
        self.at = sitting(*table[0], **table[1])
        self.sent = []
        self.done = set()
        self.keys = ["no key"]
        self.credited = {}
        for guest in PEOPLE[1 : 1 + guests]:
            self.send(guest, commands.Claim(key=INVITATION, name="Kim"))

    def send(self, who, command):
        if not command.id:
            command = command.model_copy(update={"id": f"command number {len(self.sent):03}"})
            self.sent.append((who, command))
        before, copied, log = self.at.table, copy.deepcopy(self.at.table), list(self.at.log)
        try:
            self.at.send(who, command)
        except WordedError as error:
            assert error.worded(words("de"))
            assert command.id not in self.done, "a command that was carried out is refused when it comes again"
            return
        finally:
            assert before == copied
        after = self.at.table
        assert who != STRANGER
        assert (after is before) == (command.id in self.done)
        self.done.add(command.id)
        assert after is before or after.revision == before.revision + 1
        assert self.at.log[: len(log)] == log
        self.check_new_entries(who, before, self.at.log[len(log) :])
        self.carried_out[type(command)] += 1

    def check_new_entries(self, who, before, entries):
        for entry in entries:
            if entry.kind == "action":
                assert (entry.person is None) != (entry.bot is None)
                assert entry.bot or who in before.people[entry.person].devices
                assert bool(entry.bot) == bool(before.bot_at(entry.seat))
            if entry.kind == "takeback" and before.shared and not before.own_dice:
                assert self.at.table.moment.rolls == before.moment.rolls
            if entry.kind == "takeback":
                others = {seat for seat, person in before.holders.items() if who not in person.devices}
                asked = before.takeback if before.takeback and before.takeback.is_open else None
                assert not {seat for seat in others if not before.bot_at(seat)} or not others & set(asked.waiting)

    @precondition(lambda self: self.at.table.legal_actions)
    @rule(choice=st.integers(0, 40), times=st.integers(1, 3))
    def whoever_is_due_plays(self, choice, times):
        for _ in range(times):
            table = self.at.table
            who = next((device for device in PEOPLE if decides(table, device)), None)
            if who and table.state.dice:
                self.send(who, commands.EnterRoll(version=table.version, faces=[1 + choice % 6] * table.state.dice))
            elif table.legal_actions and (who or table.bot_due):
                move = {"version": table.version, "action": table.legal_actions[choice % len(table.legal_actions)]}
                self.send(who or "", commands.Act(**move) if who else commands.BotMove(**move, level=table.bot_due))

    @rule(who=DEVICES, behind=st.integers(0, 1), faces=st.lists(st.integers(1, 6), min_size=1, max_size=2))
    def anyone_plays(self, who, behind, faces):
        version, actions = self.at.table.version - behind, self.at.table.legal_actions
        self.send(who, commands.EnterRoll(version=version, faces=faces))
        self.send(who, commands.Act(version=version, action=actions[0] if actions else "pass"))

    @rule(who=DEVICES)
    def ask_to_take_back(self, who):
        self.send(who, commands.TakeBack(version=self.at.table.version))

    @precondition(lambda self: self.at.table.takeback)
    @rule(who=DEVICES, agree=st.booleans())
    def answer(self, who, agree):
        self.send(who, commands.AnswerTakeback(entry=self.at.table.takeback.entry, agree=agree))

    @rule(who=DEVICES, seat=st.none() | SEATS, name=st.sampled_from(["", "Kim", "Lu"]), look=st.none() | SEATS)
    def claim(self, who, seat, name, look):
        key, look = INVITATION * (who != STRANGER), look and self.at.table.game.looks[look]
        self.send(who, commands.Claim(key=key, seat=seat, name=name, look=look or None))

    @rule(
        who=DEVICES,
        seat=SEATS,
        kind=st.sampled_from([commands.Leave, commands.Resign, commands.HandToBot, commands.DismissBot]),
    )
    def change_a_seat(self, who, seat, kind):
        self.send(who, kind(seat=seat))

    @rule(who=DEVICES, seat=SEATS, follower=st.sampled_from((None, *PEOPLE)))
    def offer_a_link(self, who, seat, follower):
        self.send(who, commands.OfferLink.model_construct(id="", seat=seat))
        self.keys.append(links.key_of(*self.sent[-1]))
        if follower:
            self.follow_a_link(follower, back=1)

    @rule(who=DEVICES, back=st.integers(1, 3))
    def follow_a_link(self, who, back):
        self.send(who, commands.FollowLink(key="guess" if who == STRANGER else self.keys[-back % len(self.keys)]))

    @rule(who=DEVICES, on=st.booleans())
    def set_hints_and_stop_waiting(self, who, on):
        self.send(who, commands.SetHints(on=on))
        self.send(who, commands.StopWaiting())

    @precondition(lambda self: self.sent)
    @rule(back=st.integers(1, 8))
    def an_earlier_command_arrives_again(self, back):
        self.send(*self.sent[-min(back, len(self.sent))])

    @rule(watching=st.sets(DEVICES), hours=st.sampled_from([0, 1, 25]))
    def time_passes(self, watching, hours):
        self.at.watching = watching
        self.at.time += hours * 3600

    @invariant()
    def the_log_leads_to_the_table(self):
        table, log = self.at.table, self.at.log
        assert [entry.version for entry in log] == list(range(1, table.version + 1))
        checked = replay(self.at.record)
        assert (checked.last, checked.rolls) == (table.state, table.moment.rolls)
        assert len(with_states(table.game, table.options, log)) == len(log)
        assert table.actor != "chance" or table.own_dice

    @invariant()
    def a_seat_has_one_holder_and_a_look_of_its_own(self):
        table = self.at.table
        held = [person.seat for person in table.people if person.until is None]
        assert len(held) == len(set(held))
        assert not any(table.seats[seat].bot for seat in held)
        assert len({seat.look for seat in table.seats}) == len(table.seats)
        assert len(set(self.at.view().cast(words("en")).names)) == len(table.seats)
        assert table.hosts
        assert not (table.own_dice and (table.open_seats or len({each.devices for each in table.holders.values()}) > 1))

    @invariant()
    def who_made_a_move_never_changes(self):
        view = self.at.view()
        for entry in self.at.log:
            if entry.person is not None:
                name = next(name for since, name in reversed(view.seats[entry.seat].names) if since < entry.version)
                assert name == self.credited.setdefault(entry.version, self.at.table.people[entry.person].name)

    @invariant()
    def no_view_holds_a_secret(self):
        table = self.at.table
        for who in (HOST, STRANGER):
            shown = repr(replace(self.at.view(who), state=None))
            hidden = [*PEOPLE, *self.keys, *(link.key for link in table.links)]
            hidden += [table.secret] * (table.actor is not None and not table.own_dice) + [INVITATION] * (
                who == STRANGER
            )
            assert [secret for secret in hidden if secret in shown] == []

    @invariant()
    def the_table_survives_being_stored(self):
        table = self.at.table
        assert rows.table_from({**rows.fixed_columns(table), **rows.changing_columns(table)}) == table
        assert [rows.entry_from(rows.entry_columns(entry)) for entry in self.at.log[-3:]] == self.at.log[-3:]


@pytest.mark.slow
def test_any_commands_keep_the_invariants():
    """Hypothesis also draws constants of the loaded modules, so no one seed is sure to carry out every command."""
    how = settings(max_examples=80, stateful_step_count=30, deadline=None, database=None)
    every = {*commands.PageCommand.__args__, commands.BotMove}
    for number in range(10):
        run_state_machine_as_test(seed(number)(AnyCommands), settings=how)
        if AnyCommands.carried_out.keys() == every:
            break
    assert AnyCommands.carried_out.keys() == every
