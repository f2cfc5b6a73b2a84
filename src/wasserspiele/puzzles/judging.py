"""A player's way through a puzzle: whether a move is right, what answers it, and what help there is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from wasserspiele.contracts.game import Game
from wasserspiele.contracts.presenter import Choice
from wasserspiele.contracts.puzzles import Attempt
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.locales import Phrase, Words
from wasserspiele.puzzles.collection import Puzzle, puzzles_of
from wasserspiele.puzzles.proof import Prover, follow

IDEA, PIECE, MOVE = 1, 2, 3
"""The stages of help."""


@dataclass(frozen=True)
class Judgement:
    right: bool
    actions: list[str]
    """What follows the move: up to the player's next choice if it is right, and else to the end of a try that fails."""
    text: str = ""
    """For a move that ends the puzzle or is wrong: what came of it."""


@dataclass(frozen=True)
class Help:
    stage: int
    text: str
    piece: str | None = None
    action: str | None = None


class Judge:
    """It keeps nothing of the player. Each question names all actions since the puzzle's start."""

    def __init__(self, game: Game[Any], puzzle: Puzzle, t: Words) -> None:
        self._game = game
        self._puzzle = puzzle
        self._t = t
        self._prover = Prover(game.easy)
        self.start = puzzle.start(game)
        self.cast = game.default_cast(self.start.state.players, t)

    def opening(self) -> list[str]:
        """What plays itself before the player's first choice."""
        return self._onward(self.start, [])

    def judge(self, before: Sequence[str], action: str) -> Judgement:
        attempt = self._at_choice(before)
        if action not in attempt.actions():
            raise InvalidInput("action", Phrase("cannot be {value}", value=quote(action)))
        after = attempt.after(action)
        known = self._in_line(before)
        # The first move is proved to be the only one, so it needs no search.
        if action == known or (not (known and attempt.in_first_move) and self._prover.solvable(after)):
            actions = self._onward(after, [*before, action])
            end = follow(after, actions)
            return Judgement(True, actions, end.verdict(self.cast, self._t) if end.solved else "")
        actions = self._prover.best_try(after)
        verdict = follow(after, actions).verdict(self.cast, self._t)
        return Judgement(False, actions, f"{self._answer(after, actions)} {verdict}".strip())

    def help(self, before: Sequence[str], stage: int) -> Help:
        """Help of this stage, or of the next one that tells something."""
        t = self._t
        attempt = self._at_choice(before)
        if stage == IDEA:
            return Help(IDEA, self._game.puzzles.themes(t)[self._rarest_theme()].tip)
        action = self._in_line(before) or self._prover.right_action(attempt)
        if action is None:
            raise InvalidInput("before", Phrase("cannot be {value}", value=quote(list(before))))
        choices = self.choices(attempt)
        move = choices[action].move
        if stage == PIECE and move and len({each.move and each.move.piece for each in choices.values()}) > 1:
            return Help(PIECE, t("This is the one to move: {piece}.", piece=move.name), piece=move.piece)
        return Help(MOVE, t("The right move: {move}.", move=choices[action].phrase), action=action)

    def choices(self, attempt: Attempt[Any]) -> dict[str, Choice]:
        return {each.action: each for each in self._game.presenter.choices(attempt.state, self.cast, self._t)}

    def _at_choice(self, actions: Sequence[str]) -> Attempt[Any]:
        attempt = self.start
        for action in actions:
            if attempt.solved is not None or action not in attempt.actions():
                raise InvalidInput("before", Phrase("cannot be {value}", value=quote(action)))
            attempt = attempt.after(action)
        if attempt.solved is not None or not attempt.solver_acts:
            raise InvalidInput("before", Phrase("must end where the player has to move"))
        return attempt

    def _in_line(self, actions: Sequence[str]) -> str | None:
        """The next action of the puzzle's own solution, as long as the player keeps to that."""
        line = self._puzzle.line
        return line[len(actions)] if line[: len(actions)] == list(actions) else None

    def _onward(self, attempt: Attempt[Any], before: list[str]) -> list[str]:
        actions: list[str] = []
        while attempt.solved is None and not self._is_players_choice(attempt):
            actions.append(self._in_line(before + actions) or self._prover.toughest_reply(attempt))
            attempt = attempt.after(actions[-1])
        return actions

    def _is_players_choice(self, attempt: Attempt[Any]) -> bool:
        """A lone button plays itself: with open dice, there is nothing to a roll."""
        if not attempt.solver_acts or self._game.presenter.forced(attempt.state):
            return False
        only, *others = attempt.actions()
        return bool(others) or self.choices(attempt)[only].move is not None

    def _answer(self, attempt: Attempt[Any], actions: Sequence[str]) -> str:
        """Names the first reply of a rival without which the try could still have worked."""
        for action in actions:
            seat = attempt.state.actor
            if not attempt.solver_acts and isinstance(seat, int) and self._prover.needs_an_answer(attempt):
                move = self.choices(attempt)[action].phrase
                t = self._t
                return t("{name} has an answer: {move}.", name=self.cast.names[seat], move=move)
            attempt = attempt.after(action)
        return ""

    def _rarest_theme(self) -> str:
        everyone = puzzles_of(self._game).values()
        return min(self._puzzle.themes, key=lambda theme: sum(theme in each.themes for each in everyone))
