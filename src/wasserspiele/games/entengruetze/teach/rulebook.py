"""The rules for people at a table, on a screen or on paper."""

from collections.abc import Iterator, Mapping, Sequence

from wasserspiele.contracts.teaching import (
    Figure,
    Rulebook,
    Section,
    Sentence,
    chosen_variants,
    decided,
    paragraph,
    second_source,
    stated,
)
from wasserspiele.core.cast import Cast
from wasserspiele.games.entengruetze.art import diagrams
from wasserspiele.games.entengruetze.rules.options import Options
from wasserspiele.games.entengruetze.rules.pond import Animal, Colour, Field, is_even
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.games.entengruetze.view.scene import start_fields
from wasserspiele.games.entengruetze.view.wording import NAMES, Wording, for_players, species
from wasserspiele.locales import Words


def rulebook(start: PondState, looks: Sequence[str], t: Words) -> Rulebook:
    """The set-up follows the start's fields and goals, and the player aid its variants. The examples show `looks`."""
    options = start.options
    setup = start_fields(start, looks)
    story = t(
        "Four neighbours share a pond, and all of them are hungry. Swim to the duckweed, eat when it is "
        "worth the most, and shove aside whoever is in the way. The first to reach their goal stone wins."
    )
    variants = {"Gegenstrom": options.each_step == "marker", "Vertriebene fressen nicht": not options.driven_eats}
    chosen = chosen_variants([title for title in variants if variants[title]], t)
    return Rulebook(
        intro=f"{story} {for_players(len(setup), t)}. {chosen}".strip(),
        sections=(
            _parts(t),
            _set_up(setup, options, t),
            _turn(looks, t),
            _tussle(looks, t),
            _meals(looks, t),
            _end(looks, t),
            _example(looks, t),
            _variants(t),
        ),
        origins={
            "source": t("Stated in a German review of the game"),
            "second": t("Stated in a second review"),
            "ours": t("Decided by us, where both reviews are silent or unclear"),
        },
        credits=(
            t("Entengrütze is a game by Bernd Schüer. Albatros Spiele published it in 1991, and it is out of print."),
            t(
                "This is an unofficial edition with its own art and wording. We had no rulebook, only two "
                "reviews, so the original may differ in details."
            ),
            t(
                "We have just a fragment of the second review, about the box and the start: {address}",
                address="http://ftp.informatik.rwth-aachen.de/keirat/txt/E/Entengru.html",
            ),
        ),
        aid=_aid(options, looks, t),
    )


def _wording(looks: Sequence[str], t: Words) -> Wording:
    return Wording(Cast(tuple(NAMES[look] for look in looks), tuple(looks)), t)


def _parts(t: Words) -> Section:
    return Section(
        t("Who lives in the pond"),
        (
            paragraph(
                t("Animals."),
                stated(t("You play Mutz the frog, Ingelwood the duck, Johnatan the stork or Wattnu the carp.")),
                second_source(t("You have four animals of your kind: a red, a green, a blue and a yellow one.")),
                decided(t("All kinds play alike, so pick the one you like.")),
            ),
            paragraph(t("Duckweed."), stated(t("There is one piece in each colour."))),
            Figure(
                diagrams.company(), t("Each colour has a shape: red heart, green triangle, blue square, yellow star.")
            ),
            paragraph(
                t("Pond."),
                second_source(t("It has 8 × 8 fields, numbered 0 to 7 both ways.")),
                t("Field 3/2 is 3 to the right and 2 up."),
                stated(t("Four coloured stripes run along its sides.")),
            ),
            paragraph(
                t("Discs."),
                stated(
                    t(
                        "You have two: one for red and green, one for blue and yellow. Their numbers say how strong "
                        "your animals are, and what your meals are worth."
                    )
                ),
            ),
            paragraph(
                t("Stone circle."),
                second_source(t("Here you have a marker and a goal stone, both counted from your start.")),
                decided(t("Other players' stones are never in your way.")),
            ),
        ),
    )


def _goals(looks: Sequence[str], options: Options, t: Words) -> Iterator[Sentence]:
    if len(set(options.goals)) > 1:
        goals = (f"{species(look, t)} {goal}" for look, goal in zip(looks, options.goals, strict=False))
        yield decided(t("This kit was made for a head start: {goals}.", goals=t.join(goals)))
    elif options.goals[0] != Options().goal:
        yield decided(t("This kit was made for {goal} fields.", goal=options.goals[0]))
    yield decided(t("60 fields make a normal game."))
    if max(options.goals) > 100:
        yield decided(t("The stones end at 100. Beyond that, go on from 1 again, and remember the hundred."))


def _set_up(setup: Mapping[str, Sequence[Field]], options: Options, t: Words) -> Section:
    places = t(
        "Put your animals on their start fields. In the order of play, take the places of {species}.",
        species=t.join(species(look, t) for look in setup),
    )
    if is_even(setup.values()):
        discs = stated(t("Turn every disc to 14."))
    else:
        discs = decided(t("Turn each disc to the numbers that its cover gives for the start."))
    caption = t("The start for {n} players.", n=len(setup))
    if len(setup) > 2:
        caption += " " + t("With fewer, the spare places stay empty.")
    return Section(
        t("Setting up the pond"),
        (
            paragraph(
                "",
                decided(places),
                discs,
                stated(t("Put your markers on the start, and agree how far away the goal stones are.")),
                *_goals(list(setup), options, t),
            ),
            Figure(diagrams.set_up(setup), caption),
            paragraph(
                t("Rolling for duckweed."),
                second_source(t("Roll two dice for each piece: the first counts to the right, the second up.")),
                decided(
                    t("If an animal or duckweed is there already, roll again. The order is red, green, blue, yellow.")
                ),
            ),
            Figure(diagrams.food_roll(), t("A 3 and a 2: the duckweed goes on 3/2.")),
        ),
    )


def _turn(looks: Sequence[str], t: Words) -> Section:
    return Section(
        t("Your turn at the pond"),
        (
            paragraph(
                t("1. Step."),
                stated(t("Move one of your animals one field up, down, left or right.")),
                decided(t("You pass only if none of them can step, and then nothing changes.")),
            ),
            paragraph(
                t("2. Turn your disc."),
                stated(
                    t(
                        "The colour whose stripe thickens in that direction goes up by 1, whichever of your animals "
                        "moved."
                    )
                ),
                decided(
                    t(
                        "That is red to the right, green to the left, blue upwards and yellow downwards. The other "
                        "colour on the disc goes down by 1."
                    )
                ),
            ),
            Figure(
                diagrams.directions(looks[0]),
                t("The direction counts, not the animal's colour: a step to the right makes red 15 and green 13."),
            ),
            paragraph(
                t("3. Goal stone."),
                decided(t("Move your goal stone one field closer, but never beyond the start.")),
            ),
            paragraph(t("4. Tussle,"), stated(t("if another animal is on the field."))),
            paragraph(
                t("5. Eat,"),
                stated(t("if an animal has landed on duckweed of its own colour.")),
                t("Then it is the next player's turn."),
            ),
        ),
    )


def _tussle(looks: Sequence[str], t: Words) -> Section:
    say = _wording(looks, t)
    return Section(
        t("Tussles"),
        (
            paragraph(
                t("Who is stronger?"),
                stated(
                    t(
                        "An animal is as strong as its colour's number on its owner's disc. You may not step onto an "
                        "animal that would be just as strong as yours."
                    )
                ),
                decided(
                    t(
                        "Compare after turning the disc for the step. A weaker animal may step in too: then the other "
                        "player decides, out of turn."
                    )
                ),
            ),
            paragraph(
                t("Driving away."),
                stated(
                    t(
                        "The stronger animal stays, and drives the weaker one as far as its owner likes along the row "
                        "or column. The weaker one's disc turns by 1 for each field of the way."
                    )
                ),
                decided(
                    t(
                        "Driving is a must. It may cross animals and duckweed, ends on a field without an animal, and "
                        "moves no goal stone."
                    )
                ),
            ),
            Figure(
                diagrams.tussle(looks[0], looks[1]),
                t(
                    "The step makes {stronger} 17. It drives {weaker} 3 fields to the right, so {name}'s red goes up "
                    "by 3.",
                    stronger=say.subject(Animal(0, Colour.RED)),
                    weaker=say.object(Animal(1, Colour.BLUE)),
                    name=say.name(1),
                ),
            ),
            paragraph(
                t("Your own animals."),
                stated(
                    t(
                        "They tussle with each other too. That is the fast way across the pond, and the fast way to "
                        "turn a disc."
                    )
                ),
            ),
        ),
    )


def _meals(looks: Sequence[str], t: Words) -> Section:
    return Section(
        t("Eating duckweed"),
        (
            paragraph(
                "",
                stated(
                    t(
                        "An animal that lands on duckweed in its colour has to eat it. Take that colour's number on "
                        "your disc, and subtract the other number in the window. Your marker moves that many fields: "
                        "backwards if the result is below zero, but never behind the start."
                    )
                ),
                decided(t("Duckweed of another colour does nothing, and animals may stand on it.")),
            ),
            Figure(
                diagrams.meals(looks[0]),
                t("With red at 18 and green at 10 after the step, red duckweed brings 8 fields and green costs 8."),
            ),
            paragraph(
                t("After a tussle."),
                decided(
                    t(
                        "Nobody eats until the drive is done. Then the animal that holds the field eats, even if it "
                        "did not move, and after it the driven one, where it landed."
                    )
                ),
            ),
            paragraph(
                t("New duckweed."),
                stated(t("Eaten duckweed is rolled for again.")),
                decided(t("Do that before the next turn.")),
            ),
        ),
    )


def _end(looks: Sequence[str], t: Words) -> Section:
    return Section(
        t("Reaching the goal stone"),
        (
            paragraph(
                "",
                stated(t("You win when your marker reaches your goal stone.")),
                decided(
                    t(
                        "Passing it counts too. Look at the end of each turn. If several have arrived, the one "
                        "furthest past wins. In a tie it is the player whose turn it is, or else the next one in order."
                    )
                ),
            ),
            Figure(diagrams.race(looks[0]), t("Meals move your marker. Each step brings your goal stone closer.")),
        ),
    )


def _example(looks: Sequence[str], t: Words) -> Section:
    say = _wording(looks, t)
    return Section(
        t("One turn, worked through"),
        (
            paragraph(
                "",
                t(
                    "{name} has red 13 and blue 17, and moves {blue} up onto {red} of the same team. Blue goes to 18, "
                    "and the goal stone comes one closer. 18 beats 13, so {name} drives {red} 5 fields to the "
                    "right, onto the red duckweed. Now red is 18 and green is 10. The animal eats, and the marker "
                    "moves 18 − 10 = 8 fields.",
                    name=say.name(0),
                    blue=say.object(Animal(0, Colour.BLUE)),
                    red=say.object(Animal(0, Colour.RED)),
                ),
            ),
            Figure(diagrams.own_drive(looks[0]), t("One step, one drive, one meal.")),
            paragraph(
                t("Forgot to turn a disc?"),
                t(
                    "Add up the column numbers of your four animals: that is red. Their row numbers add up to blue. "
                    "The two numbers on a disc always make 28."
                ),
            ),
        ),
    )


def _variants(t: Words) -> Section:
    return Section(
        t("Other ways to play"),
        (
            paragraph(
                "Spiellänge.",
                decided(
                    t(
                        "Put the goal stones on 30 for a short game, on 60 for a normal one and on 100 for a long one. "
                        "Anything from 10 works: up to 100 on paper, and up to 200 on screen."
                    )
                ),
            ),
            paragraph(
                "Vorsprung.",
                decided(t("Give a child or a newcomer a closer goal stone: 30 against 60 is a good start.")),
            ),
            paragraph(
                "Gegenstrom.",
                decided(
                    t(
                        "The goal stones stay put. Instead each step moves your marker back one field, before any meal "
                        "and never behind the start. The review can be read this way too. Between careful players "
                        "such a game may never end."
                    )
                ),
            ),
            paragraph(
                "Vertriebene fressen nicht.",
                decided(
                    t(
                        "Being driven onto duckweed gives no meal. To get it, the animal has to leave and come back, "
                        "or win a later tussle on that field."
                    )
                ),
            ),
            paragraph(
                t("Your own set-up."),
                decided(
                    t(
                        "You may agree on other start fields. The discs then need not begin at 14: work out their "
                        "numbers from the columns and rows."
                    )
                ),
            ),
        ),
    )


def _aid(options: Options, looks: Sequence[str], t: Words) -> tuple[Section, ...]:
    """It gives the rules of the chosen variants, and of no others."""
    if options.each_step == "goal":
        price = paragraph(t("3. Goal stone."), t("One field closer."))
        race = [Figure(diagrams.race(looks[0]), t("They move towards each other."))]
    else:
        price = paragraph(t("3. Marker."), t("One field back, but never behind the start."))
        race = []
    driven = [] if options.driven_eats else [t("A driven animal does not eat where it lands.")]
    step = (
        paragraph(t("1. Step."), t("One animal, one field, not diagonally.")),
        paragraph(t("2. Turn your disc."), t("Right: red +1. Left: green +1. Up: blue +1. Down: yellow +1.")),
        price,
        Figure(diagrams.directions(looks[0]), t("Each direction raises one colour.")),
    )
    tussle = (
        paragraph(
            t("4. Tussle,"),
            t(
                "if two animals meet. The higher number drives the lower away in a straight line, and the "
                "driven one's disc turns for each field. Equal numbers may not meet."
            ),
        ),
        Figure(diagrams.tussle(looks[0], looks[1]), t("17 beats 12.")),
    )
    meal = (
        paragraph(
            t("5. Eat,"),
            t(
                "if the colours match. Your marker moves by that colour minus the other one on the disc. Roll "
                "for new duckweed."
            ),
            *driven,
        ),
        paragraph("", t("Raise a colour above 14 before you eat it!")),
        Figure(diagrams.meals(looks[0]), t("A good meal and a bad one.")),
    )
    goal = paragraph("", t("You win when your marker reaches your goal stone."))
    return (
        Section(t("Your turn at the pond"), step),
        Section(t("Tussles"), tussle),
        Section(t("Eating duckweed"), meal),
        Section(t("Reaching the goal stone"), (goal, *race)),
    )
