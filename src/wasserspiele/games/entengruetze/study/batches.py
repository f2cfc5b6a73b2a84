"""Many games of Entengrütze at once, in the kernel."""

from dataclasses import replace
from typing import Any

import numpy as np

from wasserspiele.contracts.batches import BatchKernel, part_starts
from wasserspiele.contracts.encoding import Array
from wasserspiele.games.entengruetze.kernel import batches, layout
from wasserspiele.games.entengruetze.kernel.convert import to_kernel
from wasserspiele.games.entengruetze.rules.pond import FIELDS
from wasserspiele.games.entengruetze.rules.rules import PASS
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.games.entengruetze.study.encoding import ENCODING, STONES
from wasserspiele.search.episodes import Legal, Records, Terms

_FIELDS = {layout.field_at(*field): field for field in FIELDS.values()}


class PondBatchKernel(BatchKernel[PondState]):
    most_actions = layout.MOST_ACTIONS

    def __init__(self, start: PondState) -> None:
        super().__init__(start)
        self._numbers = _numbers(ENCODING.actions(start, 0))
        self._parts = part_starts(ENCODING, start, batches.PARTS)
        self._room = np.zeros(1, batches.ROOM)[0]

    def pack(self, state: PondState) -> Records:
        return to_kernel(state).view(batches.GAME)

    def unpack(self, game: np.void) -> PondState:
        pond = game["pond"].tolist()
        seats = range(self.start.players)
        colours = range(layout.COLOURS)
        return replace(
            self.start,
            turn=pond[layout.TURN],
            winner=None if pond[layout.WINNER] == layout.NONE else pond[layout.WINNER],
            markers=tuple(pond[layout.MARKER + seat] for seat in seats),
            goals=tuple(pond[layout.GOAL + seat] for seat in seats),
            animals=tuple(
                tuple(_FIELDS[pond[layout.FIELD + layout.animal_of(seat, colour)]] for colour in colours)
                for seat in seats
            ),
            food=tuple(_FIELDS.get(pond[layout.FOOD + colour]) for colour in colours),
        )

    def play_on(self, terms: Terms, episodes: Records, legal: Legal, games: Records, start: Records) -> int:
        return batches.play_ponds(terms, episodes, legal, games, start, self._numbers, self._room)

    def observe(self, episodes: Records, games: Records, observations: Array) -> None:
        batches.observe_ponds(episodes, games, observations, self._parts, STONES)


def _numbers(actions: list[str]) -> Any:
    numbers = np.zeros(1, batches.NUMBERS)[0]
    for number, action in enumerate(actions):
        if action == PASS:
            numbers["passing"] = number
        else:
            origin, target = (layout.field_at(*FIELDS[name]) for name in (action[:2], action[3:]))
            numbers["steps" if "-" in action else "drives"][origin, target] = number
    return numbers
