from tests.support.tables import HOST, sitting
from wasserspiele.play.commands import BotMove


def sea_table(*kinds):
    start = {"game": "meeresart", "options": {"players": 2}, "turn": 0}
    return sitting(*kinds, game="meeresart", start=start)


def let_the_bot_move(game):
    game.send("", BotMove(version=game.table.version, action=game.table.legal_actions[0], level="easy"))


def test_a_table_counts_the_rolls_since_a_person_last_acted():
    game = sea_table("human", "easy")
    game.play(HOST, "alone")
    assert game.table.rolls_waited == 1
    game.play(HOST, "pass")
    assert game.table.rolls_waited == 0
    let_the_bot_move(game)
    assert game.table.rolls_waited == 1


def test_nobody_waits_at_a_table_of_bots():
    game = sea_table("easy", "easy")
    let_the_bot_move(game)
    assert (game.table.moment.rolls, game.table.rolls_waited) == (1, 0)
