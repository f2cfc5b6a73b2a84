"""What the logbook makes of a rescue. Whatever the team achieves counts for each of its people."""

from collections.abc import Sequence

from wasserspiele.contracts.logbook import Achievement, NextStart, Story
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.state import Json
from wasserspiele.games.meeresart.art import badges
from wasserspiele.games.meeresart.rules.board import shipped
from wasserspiele.games.meeresart.rules.events import Cooperated, Declared, Moved, Quarrelled, Saved
from wasserspiele.games.meeresart.rules.options import DEFAULT_BOARD, PLAYERS, from_data
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.games.meeresart.voyage.legs import board_title
from wasserspiele.locales import N_, Words

SeaStory = Story[SeaState]

_SEAS = {"lagoon": N_("Lagoon"), DEFAULT_BOARD: N_("Open sea"), "archipelago": N_("Archipelago")}
"""Smallest first."""
_VARIANTS: tuple[tuple[str, Json], ...] = (
    ("Rettungsring!", {"lifebuoy": True}),
    ("Mit Hindernissen!", {"obstacles": "on"}),
    ("Ich habe nur einen Würfel!", {"one_die": True}),
)
_SWIFT_TURNS = 45


def _saved(story: SeaStory) -> int:
    return sum(event.swimmers for event in story.events(Saved))


def _is_swift(story: SeaStory) -> bool:
    is_whole_sea = story.start.board == shipped(DEFAULT_BOARD) and _saved(story) == len(story.start.board.spots)
    return is_whole_sea and len(story.events(Declared)) <= _SWIFT_TURNS


def _met_an_obstacle(story: SeaStory) -> bool:
    return any(move.dodged for move in story.events(Moved)) or any(each.obstacle for each in story.events(Quarrelled))


class SeaChronicle:
    achievements: Sequence[Achievement[SeaState]] = (
        Achievement(
            "first-rescue", N_("All aboard"), N_("Bring everyone home."), badges.all_aboard, lambda it: it.is_won
        ),
        Achievement(
            "no-quarrel",
            N_("Not a cross word"),
            N_("Rescue at least five people without a quarrel."),
            badges.peace,
            lambda it: _saved(it) >= 5 and not it.events(Quarrelled),
        ),
        Achievement(
            "together",
            N_("Hand in hand"),
            N_("Work together in three encounters of one rescue."),
            badges.hand_in_hand,
            lambda it: len(it.events(Cooperated)) >= 3,
        ),
        Achievement(
            "three-at-once",
            N_("Room for one more"),
            N_("Bring three people aboard at once, with the lifebuoy."),
            badges.three_at_once,
            lambda it: any(event.swimmers >= 3 for event in it.events(Saved)),
        ),
        Achievement(
            "swift",
            N_("Quick as a dolphin"),
            N_("Rescue all ten people from the open sea in 45 turns or fewer."),
            badges.swift,
            _is_swift,
        ),
        Achievement(
            "obstacle",
            N_("Nothing stops us"),
            N_("Meet an obstacle, and still bring everyone home."),
            badges.monster,
            _met_an_obstacle,
        ),
        Achievement(
            "archipelago",
            N_("Island hopping"),
            N_("Finish a rescue in the archipelago."),
            badges.islands,
            lambda it: it.start.board == shipped("archipelago"),
        ),
        Achievement(
            "own-sea",
            N_("Uncharted waters"),
            N_("Finish a rescue on any sea but the usual three."),
            badges.sea_chart,
            lambda it: all(it.start.board != shipped(name) for name in _SEAS),
        ),
        Achievement(
            "full-crew",
            N_("All hands on deck"),
            N_("Finish a rescue with five players."),
            badges.full_crew,
            lambda it: it.start.players == PLAYERS[-1],
        ),
        Achievement(
            "own-dice",
            N_("The real thing"),
            N_("Finish a rescue with your own dice."),
            badges.real_dice,
            lambda it: it.own_dice,
        ),
    )

    def favours(self, start: SeaState, seat: int) -> bool:
        """A team is only ever compared with itself, from the same start."""
        return False

    def describe(self, start: SeaState, t: Words) -> tuple[str, str]:
        options, board = start.options, start.board
        usual = from_data({"players": options.players})
        details = [
            t.plural("{n} player", "{n} players", options.players),
            t.plural("{n} in the water", "{n} in the water", options.swimmers),
        ]
        variants = {
            t.plural("{n} rescuer each", "{n} rescuers each", options.figures): options.figures != usual.figures,
            t("out of the boat from {n}", n=options.launch): options.launch != usual.launch,
            t("lifebuoy"): options.lifebuoy,
            t("one die"): options.one_die,
            t("obstacles"): options.obstacles == "on",
            t("harder obstacles"): options.obstacles == "hard",
        }
        details += [text for text, applies in variants.items() if applies]
        name = t(_SEAS[board.name]) if board.shipped and board.name in _SEAS else board_title(board, t)
        return name or t("Your own sea"), ", ".join(details)

    def next_starts(self, start: SeaState, t: Words) -> Sequence[NextStart]:
        """First the whole of this sea, then the other seas from the next larger on, then this one with a variant."""
        played, board = start.options.data(), start.board
        names = list(_SEAS)
        after = names.index(board.name) + 1 if board.shipped and board.name in _SEAS else 0
        team = {key: played[key] for key in ("players", "launch")}
        starts = [NextStart(t("This sea with everyone in it"), played | {"swimmers": len(board.spots)})]
        starts += [NextStart(t(_SEAS[name]), team | {"board": name}) for name in names[after:] + names[:after]]
        starts += [NextStart(title, played | variant) for title, variant in _VARIANTS]
        return [each for each in starts if _is_another(each.options, start)]


def _is_another(options: Json, start: SeaState) -> bool:
    try:
        return from_data(options) != start.options
    except InvalidInput:  # The team does not fit on that sea.
        return False


CHRONICLE = SeaChronicle()
