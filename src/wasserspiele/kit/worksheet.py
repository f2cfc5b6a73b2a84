"""Puzzles as a PDF, with their solutions on a page of their own."""

import json
from collections.abc import Iterator, Sequence
from importlib.resources import files
from math import ceil
from typing import Any

from wasserspiele.contracts.game import Game
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.state import Json
from wasserspiele.core.validation import not_one_of
from wasserspiele.drawing.dice import die
from wasserspiele.drawing.svg import document
from wasserspiele.kit import PAPERS
from wasserspiele.kit.fonts import FONT
from wasserspiele.kit.pictures import for_typst
from wasserspiele.kit.typesetter import typeset
from wasserspiele.locales import Phrase, Words
from wasserspiele.puzzles.collection import Puzzle
from wasserspiele.puzzles.judging import Judge
from wasserspiele.puzzles.proof import follow

PER_SHEET = 6


def make_worksheet(game: Game[Any], puzzles: Sequence[Puzzle], sheet: int, paper: str, t: Words) -> bytes:
    """One of the sheets over which the puzzles are dealt like cards, so that each goes from easy to hard."""
    sheets = ceil(len(puzzles) / PER_SHEET)
    if paper not in PAPERS:
        raise InvalidInput("paper", not_one_of(paper, PAPERS))
    if not 1 <= sheet <= sheets:
        raise InvalidInput("", Phrase("For this choice, the worksheets go from 1 to {last}.", last=sheets))
    content = {
        "paper": PAPERS[paper],
        "lang": t.lang,
        "font": FONT,
        "title": t("Puzzles for {game}", game=game.title),
        "sheet": t("Worksheet {n} of {count}", n=sheet, count=sheets),
        "introduction": game.puzzles.introduction(t),
        "solutions": t("Solutions"),
        "solutions_note": t("Only one first move works. Later on, other moves may work too."),
        "dice": [for_typst(document((-0.56, -0.56, 1.12, 1.12), die(face))) for face in range(7)],
        "puzzles": [_puzzle(game, puzzle, t) for puzzle in puzzles[sheet - 1 :: sheets]],
    }
    source = files(__package__).joinpath("worksheet.typ").read_text(encoding="utf-8")
    return typeset(source, {"worksheet": json.dumps(content)})


def _puzzle(game: Game[Any], puzzle: Puzzle, t: Words) -> Json:
    judge = Judge(game, puzzle, t)
    start, cast = judge.start, judge.cast
    return {
        "level": t("Level {n}", n=puzzle.level),
        "goal": start.goal(cast, t),
        "facts": f"{start.conditions(t)} {start.for_paper(cast, t)}".strip(),
        "dice": start.open_dice[0],
        "picture": for_typst(game.presenter.picture(start.state, cast, t)),
        "solution": list(_solution(game, judge, puzzle.line, t)),
        "verdict": follow(start, puzzle.line).verdict(cast, t),
    }


def _solution(game: Game[Any], judge: Judge, line: Sequence[str], t: Words) -> Iterator[Json]:
    """A row for each move, with the open dice that were rolled since the row before."""
    attempt = judge.start
    shown = 0
    for action in line:
        state = attempt.state
        faces, used = attempt.open_dice
        if isinstance(state.actor, int):
            choice = judge.choices(attempt)[action]
            # What is declared before a roll shows in the number of dice.
            if not attempt.after(action).state.dice or choice.move or used > shown:
                name = judge.cast.names[state.actor]
                yield {"dice": faces[shown:used], "name": name, "text": choice.phrase, "own": attempt.solver_acts}
                shown = used
        elif not faces:
            told = " ".join(beat.text for beat in game.presenter.log_beats(state, action, judge.cast, t) if beat.text)
            yield {"dice": [], "name": "", "text": told, "own": False}
        attempt = attempt.after(action)
