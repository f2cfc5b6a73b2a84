"""People who play whole games on any keeper, with a clock that moves and with bots that move at once."""

import json
from copy import copy
from itertools import count

from tests.support.memory import InlineThinker, NoWatchers, answer
from tests.support.tables import HOST
from wasserspiele.bots.characters import is_bot
from wasserspiele.play.bot_moves import think
from wasserspiele.play.commands import Act, BotMove, Claim
from wasserspiele.play.founding import Plan, SeatPlan
from wasserspiele.play.limits import Limits
from wasserspiele.play.services import Sources
from wasserspiele.play.tables import Tables
from wasserspiele.play.visitors import Visitor, hashed

SHORT_POND = {"game": "entengruetze", "options": {"goal": 10}}
SHORT_SEA = {"game": "meeresart", "options": {"board": "lagoon", "swimmers": 1}}


class Family:
    def __init__(self, keeper, device=HOST, seed="home", start=1_700_000_000, **limits):
        ticks, numbers = count(start, 5), count()
        sources = Sources(
            lambda: next(ticks), lambda: hashed(f"{seed} {next(numbers)}"), lambda: f"{seed} token {next(numbers)}"
        )
        self.tables = Tables(keeper, NoWatchers(), InlineThinker(), Limits(**limits), sources)
        self.keeper = keeper
        self.who = Visitor(device)

    @property
    def logbook(self):
        return self.tables.logbook(self.who)

    def on(self, device):
        """Somebody else on the same host."""
        other = copy(self)
        other.who = Visitor(device)
        return other

    async def begin(self, *seats, **plan):
        """Each seat is a kind, or the name of a person."""
        seats = [
            SeatPlan(kind=s) if s in ("human", "open") or is_bot(s) else SeatPlan(kind="human", name=s) for s in seats
        ]
        return (await self.tables.create(self.who, Plan(seats=seats, **plan or SHORT_POND))).id

    async def send(self, table_id, command):
        return await self.tables.send(table_id, self.who, command)

    async def play(self, table_id, actions=10_000, choose=None):
        """All seats choose as `easy` does, unless `choose` is given."""
        for _ in range(actions):
            table = await self.keeper.table(table_id)
            if table.actor is None:
                break
            if table.actor == "chance":
                action = table.legal_actions[table.version**2 // 7 % len(table.legal_actions)]
            else:
                action = choose(table) if choose else think(table.state, "easy", table.version)
            move = {"version": table.version, "action": action}
            if table.bot_due:
                await self.tables.send(table_id, Visitor(), BotMove(**move, level=table.bot_due))
            else:
                device = self.who.device if table.actor == "chance" else table.holders[table.actor].devices[0]
                await self.tables.send(table_id, Visitor(device), Act(**move))
        return table_id

    async def finish(self, *seats, **plan):
        return await self.play(await self.begin(*seats, **plan))

    async def standings(self):
        while not await self.logbook.catch_up():
            pass
        return await self.logbook.standings()

    async def save(self):
        """The one file, joined from its parts as the page's script does."""
        file, after = {"backup": 1, "tables": {}, "progress": {}}, ""
        while after is not None:
            part, after = json.loads(await self.ask("/ui/backup/part", {"after": after})).values()
            file["tables"] |= part["tables"]
            for kind, documents in part["progress"].items():
                file["progress"].setdefault(kind, {}).update(documents)
        return file

    async def restore(self, file):
        """What was new, without the counts that are 0."""
        await self.ask("/ui/backup/check", file)
        return {key: n for key, n in json.loads(await self.ask("/ui/backup/restore", file)).items() if n}

    async def running(self):
        return await self.keeper.tables_of(self.who.device, 100, "running")

    async def invite(self, table_id, device, name="Ben"):
        key = (await self.tables.view(table_id, self.who)).invitation
        await self.on(device).send(table_id, Claim(key=key, name=name))
        return table_id

    async def ask(self, address, body=None, lang="en"):
        """The text of the answer to a GET or, with a body, to a POST. A refusal is raised."""
        return await answer(self.tables, self.who, address, body, lang)
