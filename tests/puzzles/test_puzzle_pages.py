"""Puzzles as their page asks about them, on a host that is no server."""

import html
import json
import re

import pytest

from tests.support.memory import MemoryHost, finished
from tests.support.servers import SAMPLES
from wasserspiele.core.errors import InvalidInput
from wasserspiele.games import GAMES
from wasserspiele.play.documents import PuzzleResult
from wasserspiele.play.puzzle_results import result_key
from wasserspiele.play.refusals import Refused
from wasserspiele.play.visitors import Visitor
from wasserspiele.puzzles.collection import matching
from wasserspiele.puzzles.proof import Prover, follow

POND, SEA = GAMES["entengruetze"], GAMES["meeresart"]
THEMES = [(POND, theme) for theme in ("win", "disc", "own-drive", "spoil")]
THEMES += [(SEA, theme) for theme in ("order", "quarrel", "obstacles")]
each_theme = pytest.mark.parametrize(("game", "theme"), THEMES, ids=[theme for _, theme in THEMES])


class Solver:
    """Does what the page's script does."""

    def __init__(self, game, puzzle, host=None, who="kim", tag="", lang="en"):
        self.game, self.puzzle, self.who, self.tag, self.lang = game, puzzle, who, tag, lang
        self.host = host or MemoryHost()
        self.page = self.host.ask(who, f"/games/{game.name}/puzzles/{puzzle.id}?tag={tag}", lang=lang)
        self.opening = json.loads(html.unescape(re.search(r'data-opening="([^"]*)"', self.page)[1]))
        self.before = [each["action"] for each in self.opening["steps"]]
        self.choice, self.mistakes = self.opening["choice"], self.opening["mistakes"]

    def ask(self, name, **question):
        body = {"before": self.before, "tag": self.tag, **question}
        return json.loads(self.host.ask(self.who, f"{self.opening['path']}/{name}", body, self.lang))

    def move(self, action):
        judged = self.ask("move", action=action, mistakes=self.mistakes)
        self.mistakes += not judged["right"]
        if judged["right"]:
            self.before += [each["action"] for each in judged["steps"]]
            self.choice = judged["choice"]
        return judged

    @property
    def offered(self):
        return [each["action"] for each in self.choice["offer"]["choices"] if not each["refused"]]

    @property
    def wrong(self):
        return next(action for action in self.offered if action != self.puzzle.line[len(self.before)])

    def solve(self):
        while self.choice:
            assert self.move(self.puzzle.line[len(self.before)])["right"]

    def result(self, tag=""):
        progress = self.host.tables.progress(Visitor(self.who))
        return finished(progress.get(PuzzleResult, result_key(self.game.name, self.puzzle.id, tag)))


@each_theme
def test_each_wrong_first_move_is_acted_out_to_a_failure_that_a_sentence_names(game, theme):
    puzzle = next(each for each in matching(game, theme=theme) if each.level > 1)
    solver = Solver(game, puzzle, lang="de")
    for action in set(solver.offered) - {puzzle.line[len(solver.before)]}:
        judged = solver.move(action)
        shown = [each["action"] for each in judged["steps"]]
        assert (judged["right"], judged["choice"], shown[0]) == (False, None, action)
        assert follow(puzzle.start(game), solver.before + shown).solved is False
        assert re.fullmatch(r"[A-Z][^{}]+\.", judged["text"])
    solver.solve()
    assert solver.before == puzzle.line
    assert solver.result().solved


@pytest.mark.parametrize("game", [POND, SEA], ids=lambda game: game.name)
def test_a_later_move_that_also_solves_it_is_accepted_and_help_leads_on_from_there(game):
    prover = Prover(game.easy)
    for puzzle in matching(game, 3):
        solver = Solver(game, puzzle)
        while solver.choice:
            known = puzzle.line[len(solver.before)]
            attempt = follow(puzzle.start(game), solver.before)
            others = [] if attempt.in_first_move else [each for each in prover.right_actions(attempt) if each != known]
            assert solver.move([*others, known][0])["right"]
            if others:
                while solver.choice:
                    assert solver.move(solver.ask("help", stage=3)["action"])["right"]
                assert follow(puzzle.start(game), solver.before).solved
                return
    pytest.fail("no puzzle of this level has a second way")


def test_a_refutation_names_the_reply_that_spoils_a_try():
    solver = Solver(POND, next(each for each in matching(POND, theme="spoil") if each.task["steps"] == 1))
    assert any(
        re.match(r"\w+ has an answer: move the .*gets a meal of", solver.move(a)["text"]) for a in solver.offered[:3]
    )


def test_help_gives_the_idea_then_the_piece_then_the_move():
    puzzle = next(each for each in matching(POND, 2, "disc") if each.themes == ["disc", "meal"])
    solver = Solver(POND, puzzle)
    idea, piece, move = (solver.ask("help", stage=stage) for stage in (1, 2, 3))
    [right] = [each for each in solver.choice["offer"]["choices"] if each["action"] == puzzle.line[0]]
    assert (idea["piece"], idea["action"], "turn the disc" in idea["text"]) == (None, None, True)
    assert (piece["piece"], piece["action"]) == (right["move"]["piece"], None)
    assert move["action"] == puzzle.line[0]
    assert (solver.result().help, solver.result().solved) == (3, False)


def test_the_coming_dice_lie_open_and_are_used_up_in_order():
    puzzle = matching(SEA, 3, "teamwork")[0]
    solver = Solver(SEA, puzzle)
    assert re.findall(r'<span class="unseen">(\d)</span>', solver.page) == list(map(str, puzzle.task["faces"]))
    steps = solver.opening["steps"]
    while solver.choice:
        steps += solver.move(puzzle.line[len(solver.before)])["steps"]
    rolled = [face for each in steps for beat in each["step"]["beats"] for face in beat["dice"]]
    assert rolled == puzzle.task["faces"][: steps[-1]["used_dice"]]


def test_mistakes_add_up_over_visits_count_once_if_sent_twice_and_stay_once_it_is_solved():
    puzzle = matching(POND, 2)[0]
    first = Solver(POND, puzzle)
    for _ in range(2):
        first.ask("move", action=first.wrong, mistakes=0)
    second = Solver(POND, puzzle, first.host)
    second.move(second.wrong)
    second.solve()
    third = Solver(POND, puzzle, first.host)
    third.move(third.wrong)
    third.ask("help", stage=1)
    assert third.result() == PuzzleResult(solved=True, mistakes=2)
    assert "1 of 48 solved" in first.host.ask("kim", "/games/entengruetze/puzzles")
    assert "solved" not in first.host.ask("lu", "/games/entengruetze/puzzles")


def test_a_tag_gives_a_solved_puzzle_a_fresh_result():
    puzzle = matching(POND, 2)[0]
    plain = Solver(POND, puzzle)
    plain.solve()
    tagged = Solver(POND, puzzle, plain.host, tag="2027-01-01")
    tagged.move(tagged.wrong)
    assert tagged.result("2027-01-01") == PuzzleResult(mistakes=1)
    assert tagged.result() == PuzzleResult(solved=True)


def test_a_visitor_without_a_device_can_solve_a_puzzle():
    solver = Solver(SEA, matching(SEA)[0], who="")
    solver.solve()
    assert solver.result() is None


def test_a_stored_result_still_reads():
    stored = PuzzleResult.model_validate_json((SAMPLES / "puzzle-result-1.json").read_bytes())
    assert stored == PuzzleResult(at=1798218000000, solved=True, mistakes=2, help=1)


@pytest.mark.parametrize(
    ("question", "key"),
    [
        ({"action": "a1-h8"}, "action"),
        ({"before": ["roll:9"]}, "before"),
        ({"before": matching(POND, 2)[0].line}, "before"),
        ({"mistakes": -1}, "mistakes"),
        ({"tag": "a.b"}, "tag"),
    ],
)
def test_a_move_that_cannot_be_is_refused_by_name(question, key):
    solver = Solver(POND, matching(POND, 2)[0])
    with pytest.raises(InvalidInput, match=key):
        solver.ask("move", **{"action": solver.wrong, "mistakes": 0} | question)
    assert solver.result() is None


@pytest.mark.parametrize(
    ("address", "error"),
    [
        ("/games/meeresart/puzzles/nothing", Refused),
        ("/games/meeresart/next-puzzle?level=6", InvalidInput),
        ("/games/meeresart/next-puzzle?theme=win", InvalidInput),
        (f"/games/meeresart/puzzles/{matching(SEA)[0].id}?back=//elsewhere.test", InvalidInput),
        ("/ui/worksheets/meeresart.pdf?sheet=99", InvalidInput),
        ("/ui/worksheets/meeresart.pdf?paper=a0", InvalidInput),
    ],
)
def test_an_address_that_leads_nowhere_is_refused(address, error):
    with pytest.raises(error):
        MemoryHost().ask("kim", address)
