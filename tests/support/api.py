"""A table as a program sees it."""

import json

from websockets.sync.client import connect

from tests.support.servers import PATIENCE
from wasserspiele.play.visitors import Visitor, hashed

BEFORE_A_MEAL = {"game": "entengruetze", "food": {"red": "b3", "green": "g7", "blue": "g2", "yellow": "b7"}}
"""Seat 0 eats with `a3-b3`, after which the dice place new food. `d1-d2` and seat 1's `e1-e2` lead to no roll."""
ENDLESS = {**BEFORE_A_MEAL, "options": {"each_step": "marker"}}
TO_AND_FRO = ["d1-d2", "e1-e2", "d2-d1", "e2-e1"]


def socket_to(url, **options):
    return connect(url.replace("http", "ws", 1), proxy=None, open_timeout=PATIENCE, **options)


def next_view(socket, wanted=lambda view: True):
    while not wanted(view := json.loads(socket.recv(PATIENCE))):
        pass
    return view


def after_the_bot(socket, last):
    """The next view in which seat 1 is not to decide, and that is no older than `last`."""
    return next_view(socket, lambda view: view["actor"] != 1 and view["version"] >= last["version"])


class RemoteTable:
    def __init__(self, http, seats=("human", "human"), game="entengruetze", **more):
        self.http = http
        answer = http.post("/api/tables", json={"game": game, "seats": list(seats), **more})
        assert answer.status_code == 201, answer.text
        self.created = answer.json()
        self.id, self.token = self.created["id"], self.created["token"]
        self.visitor = Visitor(hashed(self.token))
        self.path = f"/api/tables/{self.id}"

    def view(self):
        return self.http.get(self.path).raise_for_status().json()

    def record(self):
        return self.http.get(self.path + "/record").raise_for_status().json()

    def send(self, version, action, token=None):
        headers = {"Authorization": f"Bearer {token or self.token}"}
        return self.http.post(self.path + "/actions", json={"version": version, "action": action}, headers=headers)

    def play(self, action=None, token=None):
        """Make an action, by default the first legal one, and return the view."""
        view = self.view()
        return self.send(view["version"], action or view["legal_actions"][0], token).raise_for_status().json()

    def claim(self, **more):
        return self.http.post(self.path + "/seats", json={"invitation": self.created["invitation"], **more})

    def live(self, **options):
        return socket_to(f"{str(self.http.base_url).rstrip('/')}{self.path}/live", **options)


COMMANDS = [
    {"verb": "act", "version": 0, "action": "d1-d2"},
    {"verb": "enter_roll", "version": 0, "faces": [1, 2]},
    {"verb": "take_back", "version": 0},
    {"verb": "answer_takeback", "entry": 1, "agree": True},
    {"verb": "claim", "key": "", "seat": 1, "name": "", "look": "duck"},
    {"verb": "leave", "seat": 1},
    {"verb": "resign", "seat": 1},
    {"verb": "hand_to_bot", "seat": 1},
    {"verb": "dismiss_bot", "seat": 1},
    {"verb": "offer_link", "id": "x" * 16, "seat": 0},
    {"verb": "follow_link", "key": ""},
    {"verb": "set_hints", "on": True},
]
"""One of each kind that a page can send."""
