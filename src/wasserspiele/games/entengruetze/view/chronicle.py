"""What the logbook makes of a game in the pond."""

from collections.abc import Sequence

from wasserspiele.contracts.engine import TOP_RUNG
from wasserspiele.contracts.logbook import Achievement, NextStart, Story
from wasserspiele.games.entengruetze.art import badges
from wasserspiele.games.entengruetze.rules.events import Ate, Driven, GoalNeared, MarkerSlipped
from wasserspiele.games.entengruetze.rules.fair_start import is_fair_start
from wasserspiele.games.entengruetze.rules.options import PLAYERS
from wasserspiele.games.entengruetze.rules.pond import COLOURS
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.games.entengruetze.view.winning import fields_to_go
from wasserspiele.locales import N_, Words

PondStory = Story[PondState]

_FEAST = 16
_FAR_BEHIND = 15
_ACROSS = 7


def _meals(story: PondStory) -> list[Ate]:
    return [meal for meal in story.events(Ate) if meal.animal.seat == story.seat]


def _drives_to_meals(story: PondStory, last: int = 0) -> list[tuple[Driven, Ate]]:
    """The seat's drives after which the driven animal ate, in the `last` moves or in all."""
    return [
        (drive, meal)
        for events in story.moves[-last:]
        for drive in events
        if isinstance(drive, Driven) and drive.by.seat == story.seat
        for meal in events
        if isinstance(meal, Ate) and meal.animal == drive.animal
    ]


def _won_by_own_drive(story: PondStory) -> bool:
    meals = (meal for _, meal in _drives_to_meals(story, last=1))
    return story.is_won and any(meal.animal.seat == story.seat and meal.moved > 0 for meal in meals)


def _spoilt_a_meal(story: PondStory) -> bool:
    return any(meal.animal.seat != story.seat and meal.worth < 0 for _, meal in _drives_to_meals(story))


def _came_back(story: PondStory) -> bool:
    markers, goals, behind = list(story.start.markers), list(story.start.goals), 0
    for events in ((), *story.moves):
        for event in events:
            match event:
                case Ate():
                    markers[event.animal.seat] = event.marker
                case MarkerSlipped():
                    markers[event.seat] = event.marker
                case GoalNeared():
                    goals[event.seat] = event.goal
        to_go = [goal - marker for goal, marker in zip(goals, markers, strict=True)]
        behind = max(behind, to_go[story.seat] - min(to_go))
    return story.is_won and behind >= _FAR_BEHIND


class PondChronicle:
    achievements: Sequence[Achievement[PondState]] = (
        Achievement("first-win", N_("Ruler of the pond"), N_("Win a game."), badges.crowned, lambda it: it.is_won),
        Achievement(
            "feast",
            N_("Feast"),
            N_("Eat a meal that is worth at least 16."),
            badges.feast,
            lambda it: any(meal.worth >= _FEAST for meal in _meals(it)),
        ),
        Achievement(
            "all-colours",
            N_("A bit of everything"),
            N_("Eat with all four of your animals in one game."),
            badges.all_colours,
            lambda it: len({meal.animal.colour for meal in _meals(it)}) == len(COLOURS),
        ),
        Achievement(
            "long-drive",
            N_("Off you go!"),
            N_("Drive an animal from one bank to the other."),
            badges.long_drive,
            lambda it: any(drive.by.seat == it.seat and drive.length == _ACROSS for drive in it.events(Driven)),
        ),
        Achievement(
            "tummy-ache",
            N_("Enjoy your meal!"),
            N_("Drive a rival's animal onto a meal that is worth less than nothing."),
            badges.tummy_ache,
            _spoilt_a_meal,
        ),
        Achievement(
            "own-drive",
            N_("A friendly shove"),
            N_("Win by driving your own animal onto its duckweed."),
            badges.own_drive,
            _won_by_own_drive,
        ),
        Achievement(
            "comeback", N_("Never say never"), N_("Win after being 15 fields behind."), badges.comeback, _came_back
        ),
        Achievement(
            "full-pond",
            N_("Full pond"),
            N_("Play a game for four to its end."),
            badges.full_pond,
            lambda it: it.start.players == PLAYERS[-1],
        ),
        Achievement(
            "upstream",
            N_("Against the current"),
            N_("Win a game with the variant “Gegenstrom”."),
            badges.upstream,
            lambda it: it.is_won and it.start.options.each_step == "marker",
        ),
        Achievement(
            "top-level",
            N_("Master of the pond"),
            N_("Win against the strongest bot."),
            badges.trophy,
            lambda it: it.is_won and it.rival_level == TOP_RUNG,
        ),
    )

    def favours(self, start: PondState, seat: int) -> bool:
        """Food in the pond shows that a start is from the middle of a game, which may be all but won."""
        furthest = max(fields_to_go(start, each) for each in range(start.players))
        return (fields_to_go(start, seat) < furthest and not is_fair_start(start)) or any(start.food)

    def describe(self, start: PondState, t: Words) -> tuple[str, str]:
        return t("{n} fields to the goal", n=max(start.goals)), ""

    def next_starts(self, start: PondState, t: Words) -> Sequence[NextStart]:
        return ()


CHRONICLE = PondChronicle()
