"""What the players of #meeresart agree on, as questions."""

from functools import cache, partial

from wasserspiele.contracts.form import OWN, Answers, ChildrensStarts, Form, Pick, Preset, Question, QuickStart, Scenery
from wasserspiele.core.state import Json
from wasserspiele.drawing.strokes import at, line, shape
from wasserspiele.drawing.svg import Svg, document
from wasserspiele.games.meeresart.art import cards, obstacles, sea
from wasserspiele.games.meeresart.art.palette import CORAL, CREAM, GOLD, inked
from wasserspiele.games.meeresart.art.screen import screen_chart
from wasserspiele.games.meeresart.rules.board import shipped, shipped_names
from wasserspiele.games.meeresart.rules.options import DEFAULT_BOARD, FIGURES, LAUNCHES, PLAYERS, from_data
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.games.meeresart.view import children
from wasserspiele.locales import Phrase, Words

_FIGURES = range(1, 6)
_SMALL_CHILDREN: Json = {"board": children.SEA, "launch": children.LAUNCH}


def form(t: Words) -> Form:
    return Form(
        pitch=t("People are adrift at sea. Swim out, reach them and bring them all aboard. You win together."),
        quick=(QuickStart(t("Play now"), t("A short rescue with a bot"), ("human", "easy"), {"swimmers": 5}),),
        for_children=ChildrensStarts(
            cards.teddy(),
            t("With small children"),
            t("How many are playing?"),
            t("Count any grown-ups too. One tap moves, and nobody has to read."),
            tuple(
                QuickStart(t.plural("{n} player", "{n} players", n), "", ("human",) * n, _SMALL_CHILDREN)
                for n in PLAYERS
            ),
        ),
        presets=(
            Preset(
                "Mit kleinen Kindern",
                t("A small sea, and any roll leaves the boat."),
                _SMALL_CHILDREN,
                t("Your own sea, and any roll leaves the boat."),
            ),
            Preset(
                "Ich kann das auch alleine!", t("One figure each: nobody has to choose which to move."), {"figures": 1}
            ),
            Preset("Je mehr, desto besser!", t("Everybody has all five rescuers."), {"figures": 5}),
        ),
        basics=_basics(t),
        variants=_variants(t),
        editor_link=t("Draw a sea of your own"),
        handed_over=t("Your own sea from the editor is ready to play."),
        settle=partial(_settle, t),
    )


def _basics(t: Words) -> tuple[Question, ...]:
    seas = (
        Pick(OWN, t("Your own sea"), t("From the editor"), _picture(None), t("Your own sea")),
        Pick("lagoon", t("Lagoon"), t("Small and quick"), _picture("lagoon"), t("Lagoon")),
        Pick(DEFAULT_BOARD, t("Open sea"), t("The usual one"), _picture(DEFAULT_BOARD)),
        Pick("archipelago", t("Archipelago"), t("Large, with dead ends"), _picture("archipelago"), t("Archipelago")),
    )
    return (
        Question("board", "pick", t("The sea"), t("The larger it is, the longer the ways."), seas),
        Question(
            "swimmers",
            "number",
            t("People in the water"),
            t("Fewer make a shorter game. With five players, the original lets you choose five or ten."),
            (Pick(5, t("Five")), Pick(10, t("Ten"))),
        ),
        Question(
            "figures",
            "pick",
            t("Rescuers per player"),
            t("More rescuers give you more to choose from, and more encounters."),
            tuple(Pick(count, str(count)) for count in _FIGURES),
        ),
    )


def _variants(t: Words) -> tuple[Question, ...]:
    pictures = {key: document((-26, -26, 52, 46), obstacles.obstacle(key)) for key in (*obstacles.OBSTACLES, "")}
    return (
        Question(
            "lifebuoy",
            "switch",
            "Rettungsring!",
            t("With a lifebuoy, a rescuer can take along any number of people at once."),
            lang="de",
        ),
        Question(
            "one_die",
            "switch",
            "Ich habe nur einen Würfel!",
            t("Only one die: for “together”, roll it and add 3."),
            lang="de",
        ),
        Question(
            "launch",
            "pick",
            "Aller Anfang ist noch schwerer!",
            t("The roll that it takes to leave the boat."),
            (
                Pick(1, "1–6", t("easy"), summary=t("Out of the boat on any roll")),
                Pick(4, "4–6", t("usual")),
                Pick(5, "5–6", t("hard"), summary=t("Out of the boat on a 5 or 6")),
                Pick(6, "6", t("harder"), summary=t("Out of the boat on a 6")),
            ),
            lang="de",
        ),
        Question(
            "obstacles",
            "pick",
            "Mit Hindernissen!",
            t(
                "A 4 on “alone” sends you towards the boat. So does the unlucky number on “together”, and you let go "
                "of whoever you had with you. In an encounter, that number means a quarrel."
            ),
            (
                Pick("off", t("Without")),
                Pick("on", t("With"), t("unlucky {total}", total=8), summary=t("With obstacles")),
                Pick("hard", t("Harder"), t("unlucky {total}", total=7), summary=t("With harder obstacles")),
            ),
            lang="de",
            scenery=Scenery(
                title=t("What may get in your way?"),
                own=t("An obstacle of your own"),
                own_name=Phrase("The name of your obstacle"),
                none_ticked=Phrase("Tick at least one obstacle, name your own, or play without."),
                pictures=pictures,
            ),
        ),
    )


@cache
def _picture(name: str | None) -> Svg:
    """A shipped sea, or a pencil over bare water."""
    chart = screen_chart(shipped(name or DEFAULT_BOARD))
    left, top, width, height = chart.frame
    pencil = at(left + width / 2, top + height / 2, _pencil(), scale=width / 70)
    drawn = chart.backdrop if name else sea.sea(chart.frame, chart.horizon, chart.unit) + pencil
    return document(chart.frame, drawn, class_="sea-board")


def _pencil() -> Svg:
    body = "M-12 4L10-18l8 8L-4 12z"
    tip = "M-12 4l8 8-12 4z"
    end = "M10-18l5-5 8 8-5 5z"
    return inked(shape(body, GOLD), shape(tip, CREAM), shape(end, CORAL), line("M-16 16q-12 12 4 14t26 0"), width=1.4)


def _settle(t: Words, answers: Answers, own: SeaState | None) -> Json:
    usual = own.options if own else from_data({})
    names = [OWN] * bool(own) + sorted(shipped_names(), key=lambda name: name != DEFAULT_BOARD)
    name = answers.settle("board", names, names[0])
    board = usual.board if name == OWN else shipped(name)
    room = len(board.fields)
    spots = len(board.spots)

    def crowded(fitting: int, wanted: int) -> str:
        return t("This sea has no room for more.") if fitting < wanted else ""

    most = min(PLAYERS[-1], room - 1)
    players = answers.settle("players", range(1, most + 1), usual.players, crowded(most, PLAYERS[-1]))
    most = min(_FIGURES[-1], (room - 1) // players)
    # Unless people ask for more rescuers, there are few enough to leave a field for everyone in the water.
    modest = min(FIGURES[players], (room - spots) // players)
    figures = answers.settle("figures", range(1, most + 1), modest, crowded(most, _FIGURES[-1]))
    most = min(spots, room - players * figures)
    swimmers = answers.settle("swimmers", range(1, most + 1), most, crowded(most, spots))
    if players == 1:
        launch = answers.settle("launch", (1,), 1, t("On your own, any roll will do."))
    else:
        launch = answers.settle("launch", LAUNCHES, 4)
    options = {
        "players": players,
        "figures": figures,
        "swimmers": swimmers,
        "board": board.data() if name == OWN else name,
        "launch": launch,
        "one_die": answers.switch("one_die", usual.one_die),
        "lifebuoy": answers.switch("lifebuoy", usual.lifebuoy),
        "obstacles": answers.settle("obstacles", ("off", "on", "hard"), str(usual.obstacles)),
    }
    return {"game": SeaState.game, "options": options}
