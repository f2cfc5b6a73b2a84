"""The pond's puzzles: their file, and the words for their themes."""

from pathlib import Path

from wasserspiele.contracts.puzzles import Attempt, Miner, Puzzles, Theme
from wasserspiele.core.state import Json
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.games.entengruetze.teach.tasks import KINDS
from wasserspiele.locales import Words


class PondPuzzles(Puzzles[PondState]):
    file = Path(__file__).with_suffix(".json")

    def start(self, state: PondState, task: Json) -> Attempt[PondState]:
        return KINDS[task["kind"]](state, state.turn, task["steps"], task.get("worth", 0))

    def themes(self, t: Words) -> dict[str, Theme]:
        return {
            "win": Theme(
                t("Win the game"), t("Each step brings your goal one field nearer. Which meal does the rest?")
            ),
            "meal": Theme(t("A big meal"), t("Which duckweed is in reach, and what will your discs show by then?")),
            "disc": Theme(t("Turn the disc first"), t("Before one animal eats, another can turn the disc for it.")),
            "own-drive": Theme(
                t("Drive your own animal"), t("Your own animals can tussle too. A drive goes far, and turns your disc.")
            ),
            "rival-drive": Theme(t("Drive a rival away"), t("A rival is in the way. Where are you the stronger one?")),
            "spoil": Theme(
                t("Spoil a meal"), t("Find the meal that threatens. You can block the way, or turn the rival's disc.")
            ),
        }

    def introduction(self, t: Words) -> str:
        return t(
            "Only your own steps count, and a drive belongs to its step. "
            "Your plan must work whatever the others do, and wherever new duckweed lands."
        )

    @property
    def miner(self) -> Miner[PondState]:
        from wasserspiele.games.entengruetze.teach.mining import MINER

        return MINER


PUZZLES = PondPuzzles()
