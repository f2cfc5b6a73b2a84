"""A host for tables and pages that has no server, database, thread or event loop."""

import json
import re
from collections import defaultdict
from itertools import count
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

from wasserspiele.locales import words
from wasserspiele.pages.exchange import Request
from wasserspiele.pages.routes import ROUTES
from wasserspiele.play.limits import Limits
from wasserspiele.play.refusals import Missing, Refused
from wasserspiele.play.services import Sources, grown
from wasserspiele.play.tables import Tables
from wasserspiele.play.visitors import Visitor, hashed

NETWORK = SimpleNamespace(site="https://games.test", is_own_computer=False, home_sites=[])


class MemoryKeeper:
    def __init__(self):
        self.tables, self.logs = {}, {}
        self.texts = defaultdict(dict)

    async def add(self, change):
        self.logs.setdefault(change.table.id, list(change.entries))
        return self.tables.setdefault(change.table.id, change.table)

    async def change(self, table_id, step):
        change = step(await self.table(table_id), lambda version: self.logs[table_id][version - 1].moment)
        self.tables[table_id] = change.table
        self.logs[table_id] += change.entries
        return change.table

    async def table(self, table_id):
        if table_id not in self.tables:
            raise Refused(Missing.NO_TABLE)
        return self.tables[table_id]

    async def tables_of(self, device, limit, only=None):
        stages = {"running": (False, False), "unlogged": (True, False)}
        mine = [table for table in reversed(self.tables.values()) if device in table.members]
        return [table for table in mine if not only or (table.status == "over", table.is_logged) == stages[only]][
            :limit
        ]

    async def delete(self, table, to_tell):
        del self.tables[table.id], self.logs[table.id]

    async def deletions_for(self, device):
        return []

    async def entries(self, table_id, first, last):
        log = self.logs[table_id]
        return log[max(index for index in range(first) if log[index].moment) : last]

    async def whole_log(self, table_id, last):
        return self.logs[table_id][:last]

    async def document(self, device, name):
        return self.texts[device].get(name)

    async def documents(self, device, kind, after, limit):
        found = sorted(((key, text) for (other, key), text in self.texts[device].items() if other == kind))
        return [(key, text) for key, text in found if key > after][:limit]

    async def change_documents(self, device, names, step, most_bytes):
        texts = self.texts[device]
        changed = step({name: texts[name] for name in names if name in texts})
        grown(sum(map(len, texts.values())), texts, changed, most_bytes)
        self.texts[device] = {name: text for name, text in {**texts, **changed}.items() if text}


class NoWatchers:
    def present(self, table_id):
        return ()

    def tell(self, table):
        pass

    def tell_deleted(self, table_id):
        pass


class InlineThinker:
    """Bots move when the test lets them. The coach's answers are the test's too."""

    has_coach = True
    answer = None
    loading = None

    def prepare(self, game):
        return self.loading

    def take_turn(self, table):
        pass

    async def coach(self, function, *args, deadline):
        return self.answer

    async def work(self, queue, function, *args):
        return function(*args)


def finished(coroutine):
    """The result of a coroutine that never waits."""
    try:
        coroutine.send(None)
    except StopIteration as stop:
        return stop.value
    raise AssertionError("the coroutine waits for something that no service gave it")


class MemoryHost:
    def __init__(self):
        numbers = count()
        sources = Sources(lambda: 0, lambda: hashed(f"secret {next(numbers)}"), lambda: f"token {next(numbers)}")
        self.tables = Tables(MemoryKeeper(), NoWatchers(), InlineThinker(), Limits(), sources)

    def request(self, who, table_id, lang="en"):
        """The request that opens a table's socket."""
        return Request("", {"id": table_id}, {}, b"", Visitor(who), words(lang), "", self.tables, NETWORK)

    def ask(self, who, address, body=None, lang="en"):
        """The text of the answer to a GET or, with a body, to a POST. A refusal is raised."""
        return finished(answer(self.tables, Visitor(who), address, body, lang))


async def answer(tables, who, address, body=None, lang="en"):
    """A body is sent as JSON, unless it is bytes."""
    parts, method = urlsplit(address), "GET" if body is None else "POST"
    for route in ROUTES:
        match = re.fullmatch(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", route.path), parts.path)
        if match and route.method == method:
            query = dict(parse_qsl(parts.query, keep_blank_values=True))
            sent = body if isinstance(body, bytes) else json.dumps(body).encode()
            request = Request(parts.path, match.groupdict(), query, sent, who, words(lang), "", tables, NETWORK)
            return (await route.answer(request)).body.decode()
    raise AssertionError(f"no route for {method} {address}")
