"""How a table looks and what its players are called. None of this touches the rules."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cast:
    names: tuple[str, ...]
    """Per seat. These are users' text."""
    looks: tuple[str, ...]
    """Per seat, one of the game's `looks`: a species or a colour."""
    scenery: tuple[str, ...] = ()
    """What the table lets appear, such as obstacles: keys of the presenter's `scenery`, or names of the table's own
    (users' text). Empty means all of the presenter's."""
