"""Many games of #meeresart at once, in the kernel."""

from dataclasses import replace

import numpy as np

from wasserspiele.contracts.batches import BatchKernel, part_starts
from wasserspiele.contracts.encoding import Array
from wasserspiele.games.meeresart.kernel import batches, layout
from wasserspiele.games.meeresart.kernel.convert import KINDS, chart_of, to_kernel
from wasserspiele.games.meeresart.rules.pieces import Declaration, Rescuer, Swim
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.games.meeresart.study.encoding import ENCODING, TURNS
from wasserspiele.search.episodes import Legal, Records, Terms

_WAYS = {kind: way for way, kind in KINDS.items()}


class SeaBatchKernel(BatchKernel[SeaState]):
    most_actions = layout.MOST_ACTIONS

    def __init__(self, start: SeaState) -> None:
        super().__init__(start)
        self._chart = chart_of(start.board)
        self._choices = layout.blank(layout.CHOICES)
        self._parts = part_starts(ENCODING, start, batches.PARTS)
        self._places = list(start.board.order)
        self._names = [rescuer.name for rescuer in start.rescuers]

    def pack(self, state: SeaState) -> Records:
        game = np.zeros(1, batches.GAME)
        game["sea"] = to_kernel(state)
        game["turns"] = state.turns
        return game

    def unpack(self, game: np.void) -> SeaState:
        sea = game["sea"]
        places, names = self._places, self._names
        rescuers = zip(names, sea["at"].tolist(), sea["origin"].tolist(), sea["escorts"].tolist(), strict=False)
        debts = zip(
            *(sea[key][: sea["debts"]].tolist() for key in ("debtor", "steps", "route", "partner")), strict=True
        )
        moving = sea["phase"] == layout.MOVE
        return replace(
            self.start,
            turn=int(sea["turn"]),
            turns=int(game["turns"]),
            waiting=tuple(places[field] for field in sorted(sea["waiting"][: sea["swimmers"]].tolist())),
            rescuers=tuple(
                Rescuer(name) if at == layout.BOAT else Rescuer(name, places[at], places[origin], escorts)
                for name, at, origin, escorts in rescuers
            ),
            opening=None,
            declared=(Declaration.TOGETHER if sea["together"] else Declaration.ALONE) if moving else None,
            total=int(sea["total"]) if moving else None,
            encounter=None,
            owed=tuple(
                Swim(names[debtor], steps, _WAYS[route], None if partner == layout.NOBODY else names[partner])
                for debtor, steps, route, partner in debts
            )[::-1],
            identities=(),
        )

    def play_on(self, terms: Terms, episodes: Records, legal: Legal, games: Records, start: Records) -> int:
        return batches.play_seas(terms, episodes, legal, games, start, self._chart, self._choices)

    def observe(self, episodes: Records, games: Records, observations: Array) -> None:
        swimmers = self.start.options.swimmers
        batches.observe_seas(episodes, games, observations, self._parts, len(self._places), swimmers, TURNS)
