"""How long each set of weights is trained, and on what kind of games."""

from dataclasses import dataclass

import numpy as np

from wasserspiele.games.meeresart.player.learning import LESSON, Lesson
from wasserspiele.games.meeresart.player.storage import FAMILIAR, GENERAL


@dataclass(frozen=True)
class Schedule:
    rounds: int
    rate: float
    """The first rate of learning. It falls evenly to 0."""
    batch: int
    new_games: int
    """So many games get a new sea and team before each round."""
    work: int
    """The most nodes for one game and round. This keeps open water and large teams from taking all the time."""
    lessons: tuple[tuple[float, tuple[int, float]], ...]
    """Each `LESSON`, after the share of the rounds at which it begins."""

    def lesson(self, share_done: float) -> Lesson:
        return np.array([each for begin, each in self.lessons if begin <= share_done], LESSON)[-1]


# Games without a search give three times the samples, so the larger network learns from those first. A search prefers
# the states that the network overrates. The more the network errs, the more of a target must therefore come from what
# really followed, which is why the general one has a high λ.
SCHEDULES = {
    FAMILIAR: Schedule(4800, 1.2e-3, batch=4096, new_games=3, work=2500, lessons=((0, (1, 0.3)), (0.75, (100, 0.5)))),
    GENERAL: Schedule(2400, 6e-4, batch=2048, new_games=4, work=5000, lessons=((0, (150, 0.93)),)),
}
