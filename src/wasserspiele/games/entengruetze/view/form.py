"""What the players of Entengrütze agree on, as questions."""

from functools import partial

from wasserspiele.contracts.form import Answers, ChildrensStarts, Form, Pick, Preset, Question, QuickStart
from wasserspiele.core.state import Json
from wasserspiele.drawing.svg import document
from wasserspiele.games.entengruetze.art.animals import head_start
from wasserspiele.games.entengruetze.rules.fair_start import FAIR_LEAD
from wasserspiele.games.entengruetze.rules.options import GOALS, PLAYERS, Options
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.locales import Words

_USUAL = {"goal": 60, "upstream": False, "driven_go_hungry": False} | {f"lead.{seat}": 0 for seat in range(PLAYERS[-1])}
"""A preset answers every question, because a set-up from the editor would otherwise add its own options."""
_HEAD_START = 30


def form(t: Words) -> Form:
    return Form(
        pitch=t("Frog, duck, stork and carp are after the same duckweed. Eat at the right moment, and shove a little."),
        quick=(
            QuickStart(t("Play now"), t("You against a gentle bot"), ("human", "level2")),
            QuickStart(t("Two players"), t("At this screen"), ("human", "human")),
        ),
        for_children=_head_starts(t),
        presets=(
            Preset("Auf die Schnelle", t("A short game: the goal stones are 30 fields away."), _USUAL | {"goal": 30}),
            Preset(
                "Klein gegen Groß",
                t("For a child and a grown-up: whoever sits first has only half as far to go."),
                _USUAL | {"lead.0": _HEAD_START},
            ),
            Preset(
                t("Fair start"),
                t("Only for two: whoever moves second gets a head start of {n} fields.", n=FAIR_LEAD),
                _USUAL | {"lead.1": FAIR_LEAD},
                players=2,
                lang=None,
            ),
        ),
        basics=(
            Question(
                "goal",
                "number",
                t("Length of the game"),
                t("How many fields away the goal stones start."),
                (Pick(30, t("Short")), Pick(60, t("Normal")), Pick(100, t("Long"))),
            ),
            Question(
                "lead",
                "seats",
                "Vorsprung",
                t("A head start for children and newcomers: their goal stone starts this many fields closer."),
                lang="de",
            ),
        ),
        variants=(
            Question(
                "upstream",
                "switch",
                "Gegenstrom",
                t("The goal stones stay put, and each step sets your marker back by one. This can go on for ever."),
                lang="de",
            ),
            Question(
                "driven_go_hungry",
                "switch",
                "Vertriebene fressen nicht",
                t("An animal that is driven onto its duckweed leaves it alone."),
                lang="de",
            ),
        ),
        editor_link=t("Set up the pond your own way"),
        handed_over=t("You are playing with your own set-up from the editor."),
        settle=partial(_settle, t),
        answers_for=_answers_for,
    )


def _head_starts(t: Words) -> ChildrensStarts:
    with_grown_up = (
        QuickStart(
            t.plural("{n} child", "{n} children", children),
            t("and a grown-up"),
            ("human",) * (children + 1),
            {f"lead.{seat}": _HEAD_START for seat in range(children)},
            small=children,
        )
        for children in range(1, PLAYERS[-1])
    )
    child = t.plural("{n} child", "{n} children", 1)
    with_bot = QuickStart(child, t("and the gentlest bot"), ("human", "level1"), {"lead.0": _HEAD_START}, small=1)
    line = t("Children take the first seats, and have only half as far to go.")
    picture = document((-58, -58, 116, 116), head_start())
    return ChildrensStarts(picture, t("With a head start"), t("Who is playing?"), line, (*with_grown_up, with_bot))


def _answers_for(start: PondState) -> Json:
    options = start.options
    furthest = max(options.goals)
    leads = {f"lead.{seat}": furthest - goal for seat, goal in enumerate(options.goals)}
    variants = {"upstream": options.each_step == "marker", "driven_go_hungry": not options.driven_eats}
    return {"goal": furthest, **leads, **variants}


def _settle(t: Words, answers: Answers, own: PondState | None) -> Json:
    usual = own.options if own else Options()
    most = own.players if own else PLAYERS[-1]
    limit = t("Your set-up has animals for {n} players.", n=most) if most < PLAYERS[-1] else ""
    players = answers.settle("players", range(PLAYERS[0], most + 1), usual.players, limit)
    furthest = max(usual.goals)
    goal = answers.settle("goal", GOALS, furthest)
    leads = [furthest - each for each in usual.goals] + [0] * players
    goals = [goal - answers.settle(f"lead.{seat}", range(goal - GOALS[0] + 1), leads[seat]) for seat in range(players)]
    options = {
        "players": players,
        "goal": goals if len(set(goals)) > 1 else goals[0],
        "each_step": "marker" if answers.switch("upstream", usual.each_step == "marker") else "goal",
        "driven_eats": not answers.switch("driven_go_hungry", not usual.driven_eats),
    }
    start = {"game": PondState.game, "options": options}
    return {**start, "animals": own.position()["animals"][:players]} if own else start
