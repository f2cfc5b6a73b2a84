"""A bot's move. A bot gets the position and a seed, and neither tells it a coming roll."""

from collections.abc import Callable

from wasserspiele.bots.classes import is_class_name
from wasserspiele.bots.levels import TableBot
from wasserspiele.core.state import State
from wasserspiele.play.table import BotKind, Table
from wasserspiele.play.visitors import derived_key, hashed


def seed_for(table: Table) -> int:
    """A hash, so that the secret which fixes a game's dice fixes its bots' whims too, without being given away."""
    return int(hashed(derived_key("bot", table.secret or "", str(table.version)))[:8], 16)


def needs_engine(kind: str | None) -> bool:
    """Whether a seat of this kind is played with our compiled code."""
    return kind not in (None, "human", "open", "easy") and not is_class_name(kind)


def level_now(table: Table, prepare: Callable[[str], float | None]) -> BotKind | None:
    """The bot that is to choose. None if no bot is due, or if it waits for its engine. `prepare` is the thinker's."""
    if not needs_engine(table.bot_due) or len(table.legal_actions) == 1 or prepare(table.state.game) is None:
        return table.bot_due
    return "easy" if table.easy_meanwhile else None


def think(state: State, level: str, seed: int, rolls_waited: int = 0) -> str:
    return TableBot(level, seed, rolls_waited).choose(state)
