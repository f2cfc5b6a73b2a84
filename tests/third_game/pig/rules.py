"""Roll as often as you dare, and add each face to the pot. A 1 loses the pot. Hold to add it to your score."""

from dataclasses import dataclass, replace

from pydantic import Field, NonNegativeInt

from wasserspiele.core.errors import Common, IllegalAction, Refusal
from wasserspiele.core.state import CHANCE, Event, State
from wasserspiele.core.validation import Model, check_seat, one_per_seat, validate
from wasserspiele.locales import N_

PLAYERS = range(2, 5)
GOAL = 50
FACES = {f"die:{face}": face for face in range(1, 7)}


class Refused(Refusal):
    NOT_NOW = N_("That is not possible now.")


class Options(Model):
    players: int = Field(2, ge=PLAYERS[0], le=PLAYERS[-1])


@dataclass(frozen=True)
class Acted(Event):
    action: str


@dataclass(frozen=True, repr=False)
class PigState(State):
    game = "pig"

    scores: tuple[int, ...]
    turn: int
    pot: int
    rolling: bool

    @property
    def players(self):
        return len(self.scores)

    @property
    def winners(self):
        return tuple(seat for seat, score in enumerate(self.scores) if score >= GOAL)

    @property
    def actor(self):
        return None if self.winners else CHANCE if self.rolling else self.turn

    @property
    def dice(self):
        return int(self.actor == CHANCE)

    @property
    def hold_wins(self):
        return self.scores[self.turn] + self.pot >= GOAL

    def outcome(self, faces):
        return f"die:{faces[0]}"

    def legal_actions(self):
        if self.winners:
            return []
        return list(FACES) if self.rolling else ["roll", "hold"] if self.pot else ["roll"]

    def advance(self, action):
        if action not in ("roll", "hold", *FACES):
            raise IllegalAction(action, Common.MALFORMED, {"examples": "roll, hold, die:4"})
        if action not in self.legal_actions():
            raise IllegalAction(action, Common.GAME_OVER if self.winners else Refused.NOT_NOW)
        if action == "roll":
            after = replace(self, rolling=True)
        elif action == "hold":
            after = self._end_turn(self.pot)
        elif FACES[action] == 1:
            after = self._end_turn(0)
        else:
            after = replace(self, pot=self.pot + FACES[action], rolling=False)
        return after, [Acted(action)]

    def _end_turn(self, gain):
        scores = tuple(score + gain if seat == self.turn else score for seat, score in enumerate(self.scores))
        return PigState(scores, (self.turn + 1) % self.players, pot=0, rolling=False)

    def position(self):
        return {"game": self.game, "options": {"players": self.players}, **vars(self), "scores": list(self.scores)}


class Position(Model):
    game: str
    options: Options = Options()
    scores: list[NonNegativeInt] | None = None
    turn: int = 0
    pot: NonNegativeInt = 0
    rolling: bool = False


def from_position(position):
    given = validate(Position, position)
    players = given.options.players
    scores = [0] * players if given.scores is None else given.scores
    one_per_seat("scores", scores, players)
    check_seat("turn", given.turn, players)
    return PigState(tuple(scores), given.turn, given.pot, given.rolling)
