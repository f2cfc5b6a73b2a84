import pypdfium2
import pytest

from tests.support.printed import Page
from wasserspiele.games import GAMES
from wasserspiele.kit.worksheet import make_worksheet
from wasserspiele.locales import words
from wasserspiele.puzzles.collection import matching
from wasserspiele.puzzles.judging import Judge
from wasserspiele.puzzles.proof import follow


@pytest.mark.parametrize(
    ("name", "lang", "paper", "length"), [("entengruetze", "de", "letter", 2), ("meeresart", "en", "a4", 3)]
)
def test_the_longest_puzzles_fit_a_worksheet_and_only_its_last_page_gives_them_away(name, lang, paper, length):
    game, t = GAMES[name], words(lang)
    puzzles = sorted(matching(game), key=lambda puzzle: len(puzzle.line))[-6:]
    pages = [Page(each).text for each in pypdfium2.PdfDocument(make_worksheet(game, puzzles, 1, paper, t))]
    assert len(pages) == length
    tasks, solutions = " ".join(pages[:-1]), pages[-1]
    for puzzle in puzzles:
        judge = Judge(game, puzzle, t)
        last_move = judge.choices(follow(judge.start, puzzle.line[:-1]))[puzzle.line[-1]].phrase
        assert judge.start.goal(judge.cast, t) in tasks
        assert last_move in solutions
        assert last_move not in tasks
