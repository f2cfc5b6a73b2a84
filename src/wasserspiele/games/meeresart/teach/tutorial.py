"""The tutorial: Red and Yellow bring two people home from a small bay, one decision at a time."""

from wasserspiele.contracts.teaching import Lesson
from wasserspiele.core.state import State
from wasserspiele.games.meeresart.art import lessons
from wasserspiele.games.meeresart.rules.position import from_position
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.locales import Words

_FIELDS = "b1 d1 a2 b2 c2 d2 e2 a3 c3 e3 a4 b4 c4 d4 e4"
_PATHS = ("boat b1 b2 a2 a3 a4 b4 c4 d4 e4 e3 e2 d2 d1 boat", "b2 c2 d2", "c2 c3 c4")
_BAY = {
    "boat": {"x": 105, "y": 40},
    "fields": [
        {"id": name, "x": 49 + 28 * "abcde".index(name[0]), "y": 50 + 28 * int(name[1])} for name in _FIELDS.split()
    ],
    "paths": [path.split() for path in _PATHS],
    "spots": ["a4", "c4"],
}


def _play(state: State, *actions: str) -> State:
    for action in actions:
        state = state.apply(action)
    return state


def _position(waiting: list[str], turn: int, turns: int, **rescuers: tuple[str, str, int]) -> State:
    """Each rescuer in the water has its field, the one it came from, and the number of people with it."""
    figures = {name: dict(zip(("at", "from", "escorts"), each, strict=True)) for name, each in rescuers.items()}
    position = {"turn": turn, "turns": turns, "waiting": waiting, "figures": figures}
    return from_position({"game": SeaState.game, "options": {"board": _BAY, "figures": 2}, **position})


def tutorial(t: Words) -> list[Lesson]:
    return [*_way_out(t), *_way_home(t), *_encounters(t), *_teamwork(t)]


def _way_out(t: Words) -> list[Lesson]:
    start = _position(["a4", "c4"], 0, 0)
    return [
        Lesson(
            t("Help is on its way"),
            start,
            t("Two people are waiting in the water. You are Red, and Yellow is on your team. Roll the die!"),
            {"alone": ("roll:4",)},
            t("Press the button with the die."),
            t("A 4! It takes a 4, 5 or 6 to leave the boat."),
            picture=lessons.setting_out(),
        ),
        Lesson(
            t("Jump in"),
            _play(start, "alone", "roll:4"),
            t("Swim 4 fields along the ropes. Pick the field in the middle, just above someone who is waving."),
            {"A1>c3": ("alone", "roll:2", "pass")},
            t("In a real game you may do that. For now, swim to the middle, just above the person."),
            t("Well swum! Yellow rolled only a 2 and has to wait."),
            dice=(4,),
            picture=lessons.counting(4),
        ),
        Lesson(
            t("Count carefully"),
            _play(_position(["a4", "c4"], 0, 2, A1=("c3", "c2", 0)), "alone", "roll:3"),
            t("You have rolled a 3 and must take every step. Who is exactly 3 fields away?"),
            {"A1>a4": ()},
            t("Nobody is waiting there. Look for the heart."),
            t("Got you! Only the last field counts. From now on, you two swim together."),
            dice=(3,),
            picture=lessons.counting(3, to_person=True),
        ),
    ]


def _way_home(t: Words) -> list[Lesson]:
    together = _position(["c4"], 0, 4, A1=("a4", "b4", 1))
    rolled = _play(together, "together", "roll:1+1")
    return [
        Lesson(
            t("Better together"),
            together,
            t("One figure rolls one die. Two figures roll two! Choose the button that takes you both home."),
            {"together": ("roll:1+1",)},
            t("That one is for your rescuer in the boat. Take the button with two figures."),
            t("You always choose first and roll afterwards. Oh, only 2 this time!"),
        ),
        Lesson(
            t("One at a time"),
            rolled,
            t("Can you take the second person along as well? Swim there and see."),
            {"A1>c4": ()},
            t("Try it: swim to the person in the middle."),
            t("You have no hand free. So you get one more step."),
            dice=(1, 1),
        ),
        Lesson(
            t("One field further"),
            _play(rolled, "A1>c4"),
            t("Take the step that brings you closer to the boat."),
            {"A1>c3": ()},
            t("The boat is at the top. Swim up."),
            t("Don't worry, we will come back for the other one."),
        ),
        Lesson(
            t("Into the boat"),
            _play(_position(["c4"], 0, 6, A1=("c3", "c4", 1)), "together", "roll:4+3"),
            t("A 7, and the boat is only 4 fields away. Swim to the boat!"),
            {"A1>boat": ()},
            t("Pick the boat at the top."),
            t("Safe! The boat is the only place where steps may be left over."),
            dice=(4, 3),
        ),
    ]


def _encounters(t: Words) -> list[Lesson]:
    near = _play(_position(["c4"], 0, 10, A1=("e2", "d2", 0), B1=("d4", "e4", 0)), "alone", "roll:3")
    good_luck = ("roll:3+4", "B1>b1")
    return [
        Lesson(
            t("Hello, Yellow!"),
            near,
            t("Later, you are both in the water. What happens when two rescuers meet? Swim to Yellow."),
            {"A1>d4": good_luck},
            t("Yellow is at the bottom. Look for the speech bubbles."),
            t("Each of you rolls a die. 5 or more is co-operation: you both get an extra move!"),
            dice=(3,),
        ),
        Lesson(
            t("A move for free"),
            _play(near, "A1>d4", *good_luck),
            t("Yellow has had its 7 steps. Now use yours to reach the person who is waiting."),
            {"A1>c4": ()},
            t("The long way round fits exactly. Look for the heart."),
            t("Once round and there! You may not turn back within a move, but you may swim in a circle."),
            dice=(3, 4),
        ),
        Lesson(
            t("Uh-oh"),
            _play(_position([], 0, 12, A1=("c4", "c3", 1), B1=("c2", "b2", 0)), "together", "roll:1+1"),
            t("Meeting does not always go well. Be brave and swim to Yellow again."),
            {"A1>c2": ("roll:1+2", "B1>a3", "A1>boat")},
            t("That would be safer. But this time, swim up to Yellow."),
            t("4 or less is a quarrel. You let go and swim towards the boat. Yellow goes back the way they came."),
            dice=(1, 1),
        ),
    ]


def _teamwork(t: Words) -> list[Lesson]:
    return [
        Lesson(
            t("Friends again"),
            _play(_position(["c2"], 1, 13, B1=("a3", "a2", 0)), "alone", "roll:3"),
            t("Nobody is left behind. Yellow has rolled a 3: play for Yellow and help!"),
            {"B1>c2": ()},
            t("Someone is waiting in the middle. Look for the heart."),
            t("It does not matter who helps. You are one team, and you cannot lose."),
            dice=(3,),
        ),
        Lesson(
            t("Everybody into the boat"),
            _play(_position([], 1, 15, B1=("c2", "b2", 1)), "together", "roll:2+3"),
            t("You win when everyone is aboard, all your rescuers too. Bring these two home!"),
            {"B1>boat": ()},
            t("Pick the boat at the top."),
            t("Ahoi! Now you are ready for the open sea. How few turns will you need?"),
            dice=(2, 3),
            unaided=True,
        ),
    ]
