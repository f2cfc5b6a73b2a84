"""Who plays the seats that a learner does not."""

from collections.abc import Callable
from functools import partial

from wasserspiele.bots import BOTS, bot
from wasserspiele.bots.classes import Player, checked_class
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.locales import Phrase

Opponent = str | type | Player
PlayerMaker = Callable[..., Player]
"""It takes `seed=…`, and gives the player of one seat in one game."""


def player_maker(opponent: Opponent) -> PlayerMaker:
    if isinstance(opponent, str) and opponent in BOTS:
        return partial(bot, opponent)
    if isinstance(opponent, type) or (isinstance(opponent, str) and ":" in opponent):
        maker: PlayerMaker = checked_class("opponent", opponent)
        return maker
    if not isinstance(opponent, str) and callable(getattr(opponent, "choose", None)):
        return partial(_itself, opponent)
    cause = Phrase(
        "must be one of {levels} or module:Class, not {value}", levels=", ".join(BOTS), value=quote(opponent)
    )
    raise InvalidInput("opponent", cause)


def _itself(player: Player, seed: int) -> Player:
    return player
