"""Pig: a dice game for 2–4. It has only the parts that every game needs."""

from wasserspiele.games.pig import rules
from wasserspiele.games.pig.view import LOOKS

from wasserspiele.contracts.game import Game


class Pig(Game):
    name = rules.PigState.game
    title = "Pig"
    rules_version = 1
    players = rules.PLAYERS
    cooperative = False
    looks = LOOKS
    options_model = rules.Options

    def from_position(self, position):
        return rules.from_position(position)

    @property
    def presenter(self):
        from wasserspiele.games.pig.view.presenter import PigPresenter

        return PigPresenter()

    @property
    def easy(self):
        return lambda state, rng: "hold" if state.pot >= 20 or state.hold_wins else "roll"


GAME = Pig()
