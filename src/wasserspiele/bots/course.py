"""The course of a game: how it stood at the start and after each action. A review's graph shows it.

Every figure of a review is a step of this course, or a sum of steps. So its graph, luck and mistakes cannot disagree.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from math import ceil

from wasserspiele.bots.arguments import game_of
from wasserspiele.bots.estimates import corrected, estimate, stretch_to
from wasserspiele.contracts.tally import Tally
from wasserspiele.core.state import CHANCE, State


def turns_begun(tally: Tally, states: Sequence[State], actions: Sequence[str]) -> list[int]:
    """For each state, the turns or rounds begun so far."""
    begun = (
        sum(map(tally.length.counts, state.advance(action)[1])) for state, action in zip(states, actions, strict=False)
    )
    return [ceil(count / states[0].players) if tally.in_rounds else count for count in accumulate(begun, initial=0)]


class Course:
    """`best_value` is what a search makes of the actor's best action. With a `par`, a team's course begins there."""

    def __init__(
        self, states: Sequence[State], actions: Sequence[str], par: float | None, best_value: Callable[[State], float]
    ) -> None:
        game = game_of(states[0])
        self._cooperative = game.cooperative
        self._states = states
        self._stretch = stretch_to(par, states[0])
        self.turns = turns_begun(game.tally, states, actions)
        self.points = [
            self._before_a_roll(state) if state.actor == CHANCE else estimate(state, self._stretch) for state in states
        ]
        """Each seat's winning chance, or one number: the team's turns left."""
        if game.cooperative:
            self.points[0] = estimate(states[0], self._stretch)
            return
        # A quick estimate misses chances that a search sees. The graph must show a chance that is then given away.
        for index, state in enumerate(states):
            if isinstance(state.actor, int):
                self.correct(index, best_value(state))

    def correct(self, index: int, best_value: float) -> None:
        """Take the word of a search for a decision."""
        actor = self._states[index].actor
        assert isinstance(actor, int)
        self.points[index] = corrected(self.points[index], actor, self._stretch * best_value)

    def outlook(self, index: int, seat: int | None) -> float:
        """The seat's chance, or the turns that the team is expected to take in all."""
        return self.turns[index] + self.points[index][0] if self._cooperative else self.points[index][seat or 0]

    def step(self, index: int, seat: int | None) -> float:
        """How an action changed the outlook. For a roll that is its luck."""
        return self.outlook(index + 1, seat) - self.outlook(index, seat)

    def cost(self, index: int) -> float:
        """How much a decision worsened the outlook of whoever made it."""
        actor = self._states[index].actor
        assert isinstance(actor, int)
        return self.step(index, actor) if self._cooperative else -self.step(index, actor)

    def _before_a_roll(self, state: State) -> tuple[float, ...]:
        """The mean over all possible rolls."""
        outcomes = (
            [share * value for value in estimate(state.apply(roll), self._stretch)]
            for roll, share in state.chances().items()
        )
        return tuple(map(sum, zip(*outcomes, strict=True)))
