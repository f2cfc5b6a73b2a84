"""The tutorial: Mutz the frog learns the game against Ingelwood the duck, one decision at a time."""

from wasserspiele.contracts.teaching import Lesson
from wasserspiele.core.state import State
from wasserspiele.games.entengruetze.art import lessons
from wasserspiele.games.entengruetze.art.palette import COATS
from wasserspiele.games.entengruetze.rules.position import from_position
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.locales import Words


def _position(frogs: str, ducks: str, food: str, markers: tuple[int, int] = (0, 0), goal: int = 30) -> State:
    """Fields are listed in the order red, green, blue, yellow."""
    animals = [dict(zip(COATS, fields.split(), strict=True)) for fields in (frogs, ducks)]
    position = {"options": {"goal": 30}, "animals": animals, "markers": list(markers), "goals": [goal, goal]}
    return from_position({"game": PondState.game, "food": dict(zip(COATS, food.split(), strict=True)), **position})


def tutorial(t: Words) -> list[Lesson]:
    return [*_steps(t), *_meals(t), *_tussles(t), _victory(t)]


def _steps(t: Words) -> list[Lesson]:
    return [
        Lesson(
            t("Hello, Mutz!"),
            _position("a3 h6 d1 e8", "a6 h3 e1 d8", "d3 f5 c6 f2"),
            t("Your four frogs want to eat their way to the flag. Pick the red one and move it to the right."),
            {"a3-b3": ()},
            t("The red frog wears a heart and sits on the left. Move it to the right."),
            t("Look at your disc: red went up to 15, green down to 13. Every step to the right does that."),
            picture=lessons.step("red", "red"),
        ),
        Lesson(
            t("Follow the stripes"),
            _position("b3 h6 d1 e8", "a6 g3 e1 d8", "d3 f5 c6 f2", goal=29),
            t("A colour grows when you swim the way its stripe gets thicker. Make blue grow, with any frog."),
            dict.fromkeys(("b3-b4", "h6-h7", "d1-d2"), ()),
            t("The blue stripe is thickest at the top. Move a frog up."),
            t("Right is red, left is green, up is blue, down is yellow. It never matters which frog moves."),
            picture=lessons.step("red", "blue"),
        ),
    ]


def _meals(t: Words) -> list[Lesson]:
    tempted = _position("d3 g5 e2 f8", "b6 g3 d1 d8", "b4 f5 c6 f2", (8, 0), 24)
    return [
        Lesson(
            t("Yum!"),
            _position("c3 g5 e2 f8", "b6 g3 e1 d8", "d3 f5 c6 f2", goal=25),
            t("Each animal eats only its own colour. Let the red frog eat the red duckweed."),
            {"c3-d3": ("red@b4",)},
            t("The red duckweed floats just to the right of the red frog."),
            t("Red 18 minus green 10 makes 8. Your marker hops 8 fields towards the flag."),
            picture=lessons.meal("red", 8),
        ),
        Lesson(
            t("Yuck!"),
            tempted,
            t("Your green is only 10. What happens if the green frog eats now? Try it!"),
            {"g5-f5": ("green@c2",)},
            t("Be brave: move the green frog left, onto the green duckweed."),
            t("Tummy ache! Green 11 is less than red 17, so you go 6 fields back."),
        ),
        Lesson(
            t("Wait for it"),
            tempted,
            t("Once more, but cleverly. The green frog waits. Make green grow with another frog."),
            dict.fromkeys(("d3-c3", "e2-d2", "f8-e8"), ()),
            t("Green grows to the left. Move the red, blue or yellow frog left."),
            t("That's it! Keep going until green is above 14. Then it tastes good."),
        ),
        Lesson(
            t("Now it tastes good"),
            _position("b3 g5 c2 d7", "a5 g3 d1 b8", "b4 f5 c6 f2", (8, 0), 18),
            t("A few turns later, green is 16. Time to eat!"),
            {"g5-f5": ("green@e3",)},
            t("The green frog has waited long enough. Move it onto the green duckweed."),
            t("6 fields forward instead of 6 back. First raise the colour, then eat!"),
        ),
    ]


def _tussles(t: Words) -> list[Lesson]:
    rivals = _position("d4 g6 c2 g7", "d5 h3 e4 d1", "b6 b3 e2 f6", (6, 16), 24)
    friends = _position("b4 g6 b3 f8", "c7 h2 e1 d6", "g4 d2 f6 b6", (6, 2), 22)
    return [
        Lesson(
            t("Make room!"),
            rivals,
            t("An animal is as strong as its colour on the disc. Move the red frog onto a weaker duck."),
            {"d4-e4": ()},
            t("The blue duck has only 9. Move the red frog onto it."),
            t("A tussle, and 18 beats 9! The red duck was just as strong as you. That step is not allowed."),
        ),
        Lesson(
            t("Off you go"),
            rivals.apply("d4-e4"),
            t("The stronger animal drives the weaker away in a straight line. Send the duck onto the blue duckweed."),
            {"e4>e2": ("blue@c6",)},
            t("The blue duckweed is two fields further down."),
            t("The duck has to eat, although its blue is low. Ingelwood goes 14 fields back!"),
        ),
        Lesson(
            t("A friendly shove"),
            friends,
            t("The red duckweed is far away. But your frogs can tussle too! Move the blue frog onto the red one."),
            {"b3-b4": ()},
            t("Move the blue frog one field up."),
            t("Blue 18 beats red 13. Now you may drive your own frog."),
        ),
        Lesson(
            t("Across the pond"),
            friends.apply("b3-b4"),
            t("Drive the red frog all the way to the red duckweed."),
            {"b4>g4": ("red@e5",)},
            t("The red duckweed is five fields to the right."),
            t("Five fields at once, red up by 5, and a fine meal. That is the best trick in the pond."),
        ),
    ]


def _victory(t: Words) -> Lesson:
    return Lesson(
        t("To the flag"),
        _position("f3 g5 d2 c6", "b7 h2 e7 a4", "e3 b2 g7 c5", (13, 9), 20),
        t("Each step also brings your goal stone with the flag one closer. 7 to go: find the step that wins!"),
        {"c6-c5": ()},
        t("That is not enough. Which frog has a bigger meal next to it?"),
        t("6 for the meal and 1 for the step: you have won! Now you are ready for a real game."),
        unaided=True,
    )
