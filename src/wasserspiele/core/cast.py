"""How a table looks and what its players are called. None of this touches the rules."""

from dataclasses import dataclass

from wasserspiele.locales import Words


@dataclass(frozen=True)
class Cast:
    """Who plays at a table, like the cast of a play."""

    names: tuple[str, ...]
    """Per seat. These are users' text."""
    looks: tuple[str, ...]
    """Per seat, one of the game's `looks`: a species or a colour."""
    scenery: tuple[str, ...] = ()
    """What the table lets appear on the board: keys of the presenter's `scenery`, or names of the table's own
    (users' text). Empty means all of the presenter's."""
    bots: tuple[str | None, ...] = ()
    """Per seat, the level of the bot that has it. Empty means that no bot plays."""


@dataclass(frozen=True)
class TableWording:
    """Speaks about one table in one language. A game subclasses this with its own sentences."""

    cast: Cast
    t: Words

    def name(self, seat: int) -> str:
        return self.cast.names[seat]
