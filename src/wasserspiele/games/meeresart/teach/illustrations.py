"""The captioned pictures that the rulebook and the player aid share."""

from collections.abc import Sequence

from wasserspiele.contracts.teaching import Figure
from wasserspiele.games.meeresart.art import diagrams
from wasserspiele.games.meeresart.view.wording import colour
from wasserspiele.locales import Words


def roles(looks: Sequence[str], t: Words) -> Figure:
    return Figure(
        diagrams.roles(looks[0]), t("A rescuer, someone waiting in the water, the two together, and safe aboard.")
    )


def way_out(looks: Sequence[str], t: Words) -> Figure:
    return Figure(
        diagrams.way_out(looks[0]),
        t("With a 3, {first} can take either way. The lower one ends exactly at someone.", first=colour(looks[0], t)),
    )


def way_home(looks: Sequence[str], t: Words) -> Figure:
    return Figure(
        diagrams.way_home(looks[0]),
        t("Together you roll two dice. Four of these 7 steps are enough to reach the boat."),
    )


def encounter(looks: Sequence[str], t: Words) -> Figure:
    return Figure(diagrams.encounter(looks[0], looks[1]), t("5 or more is co-operation, 4 or less a quarrel."))
