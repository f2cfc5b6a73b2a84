"""The sea's puzzles: their file, and the words for their themes."""

from pathlib import Path

from wasserspiele.contracts.puzzles import Attempt, Miner, Puzzles, Theme
from wasserspiele.core.state import Json
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.games.meeresart.teach.tasks import Rescue
from wasserspiele.locales import Words


class SeaPuzzles(Puzzles[SeaState]):
    file = Path(__file__).with_suffix(".json")

    def start(self, state: SeaState, task: Json) -> Attempt[SeaState]:
        return Rescue(state, task["turns"], tuple(task["faces"]))

    def themes(self, t: Words) -> dict[str, Theme]:
        return {
            "count": Theme(t("Count ahead"), t("Share out the dice: who needs which roll, and from which field?")),
            "order": Theme(
                t("Who goes first?"), t("Alone takes one die, and together two. That shifts all later rolls.")
            ),
            "teamwork": Theme(t("Meet and help"), t("When two rescuers meet, both get a move that costs no turn.")),
            "quarrel": Theme(
                t("A useful quarrel"), t("Even a quarrel moves both rescuers. Which way does it send them?")
            ),
            "onward": Theme(
                t("One field further"), t("A rescuer who cannot stay on a field swims one further, for free.")
            ),
            "lifebuoy": Theme(
                t("With the lifebuoy"), t("With the lifebuoy, one rescuer can take several people along.")
            ),
            "obstacles": Theme(t("Past an obstacle"), t("An obstacle is coming. It sends a rescuer towards the boat.")),
        }

    def introduction(self, t: Words) -> str:
        return t(
            "You decide for the whole team, and the coming dice lie open. "
            "Each roll takes the next of them: one die alone, two together, and two when rescuers meet."
        )

    @property
    def miner(self) -> Miner[SeaState]:
        from wasserspiele.games.meeresart.teach.mining import MINER

        return MINER


PUZZLES = SeaPuzzles()
