"""The rules for people at a table. Each sentence tells whether the original states it or we decided it."""

from collections.abc import Sequence
from itertools import groupby

from wasserspiele.contracts.teaching import (
    Figure,
    Paragraph,
    Rulebook,
    Section,
    Sentence,
    chosen_variants,
    decided,
    paragraph,
    stated,
)
from wasserspiele.games.meeresart.art import diagrams
from wasserspiele.games.meeresart.art.screen import screen_chart
from wasserspiele.games.meeresart.rules.board import shipped
from wasserspiele.games.meeresart.rules.options import DEFAULT_BOARD, FIGURES, PLAYERS, Options
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.games.meeresart.teach import illustrations
from wasserspiele.games.meeresart.teach.aid import aid
from wasserspiele.games.meeresart.view.wording import colour, sentences
from wasserspiele.locales import Words


def rulebook(start: SeaState, looks: Sequence[str], t: Words) -> Rulebook:
    """The set-up follows the start's board and numbers, and the player aid its variants. The examples show `looks`."""
    options = start.options
    return Rulebook(
        intro=sentences(
            t(
                "People are adrift at sea, and you are the crew of a rescue boat. Swim out, reach them and bring them "
                "aboard."
            ),
            t.plural(
                "This sea has room for one player.",
                "Play on your own or with up to {n} people: you all win together.",
                options.most_players,
            ),
            chosen_variants(_chosen(options), t),
        ),
        sections=(
            _aim(looks, t),
            _set_up(options, looks[: options.players], t),
            _turn(looks, t),
            _landing(looks, t),
            _encounters(options, looks, t),
            _example(looks, t),
            _variants(options, t),
        ),
        origins={
            "source": t("Stated in the original rules of #meeresart."),
            "ours": t("Decided by us, where the original is silent or unclear."),
        },
        credits=(
            t("#meeresart is a German print-and-play game. We do not know who made it, and we thank them."),
            t(
                "This edition is unofficial. We had the original's rules, but neither its board nor the text of its "
                "last variant. The boards, the pictures and the wording are ours."
            ),
        ),
        aid=aid(options, looks, t),
    )


def _aim(looks: Sequence[str], t: Words) -> Section:
    return Section(
        t("Everybody into the boat"),
        (
            paragraph(
                "",
                stated(t("You have won when nobody is left in the water, your own rescuers included. Ahoi!")),
                decided(t("You cannot lose. Count the turns of all players: can you do it in fewer next time?")),
            ),
            illustrations.roles(looks, t),
        ),
    )


def _chosen(options: Options) -> list[str]:
    variants = {
        "Ich habe nur einen Würfel!": options.one_die,
        "Rettungsring!": options.lifebuoy,
        "Mit Hindernissen!": options.bad_total,
        "Aller Anfang ist noch schwerer!": options.launch > 4,
    }
    return [title for title, chosen in variants.items() if chosen]


def _is_usual_sea(options: Options) -> bool:
    return options.board == shipped(DEFAULT_BOARD)


def _room(options: Options, t: Words) -> Sentence:
    return decided(
        t.plural(
            "Beside the people in the water, this sea has room for one rescuer.",
            "Beside the people in the water, this sea has room for {n} rescuers.",
            options.room,
        )
    )


def _crew(options: Options, t: Words) -> Paragraph:
    fitting = {players: min(figures, options.room // players) for players, figures in FIGURES.items()}
    if fitting == FIGURES:
        usual = t(
            "Take a colour each and put your rescuers into the boat: 4 each with two players, 2 each with "
            "three or four, 1 each with five."
        )
        return paragraph(t("The crew."), stated(usual), decided(t("On your own, take 5.")))
    shares = [t("{figures} on your own", figures=fitting.pop(1))]
    for figures, run in groupby(filter(fitting.get, fitting), fitting.get):
        shares.append(t("{figures} each with {players} players", figures=figures, players=t.join(map(str, run), "or")))
    return paragraph(
        t("The crew."),
        stated(t("Take a colour each and put your rescuers into the boat.")),
        _room(options, t),
        decided(t("So take {shares}.", shares="; ".join(shares))),
    )


def _swimmers(options: Options, t: Words) -> Paragraph:
    count = options.swimmers
    where = t.plural(
        "Put one on the field with the large 1.", "Put one on each field with a large number from 1 to {n}.", count
    )
    said = [
        stated(where) if count == 10 else decided(where),
        stated(t("On paper, take figures of colours that nobody plays, or the kit's own.")),
    ]
    if count > 5 and options.room >= 5:
        said.append(stated(t("Five players may make do with five.")))
    if count > 1:
        said.append(decided(t("For a shorter game, fill only the lowest numbers.")))
    return paragraph(t("The people in the water."), *said)


def _ready(options: Options, looks: Sequence[str], t: Words) -> Figure:
    names = t.join(colour(look, t) for look in looks)
    caption = t.plural(
        "Ready for {names}: one rescuer per colour.",
        "Ready for {names}: {n} rescuers per colour.",
        options.figures,
        names=names,
    )
    return Figure(
        diagrams.set_up(screen_chart(options.board), looks, options.figures, options.swimmers),
        sentences(caption, t("The board is our “Open sea”.") if _is_usual_sea(options) else ""),
    )


def _set_up(options: Options, looks: Sequence[str], t: Words) -> Section:
    return Section(
        t("Getting the boat ready"),
        (
            _crew(options, t),
            Figure(diagrams.colours(), t("Each of the six colours has its own pattern.")),
            _swimmers(options, t),
            _ready(options, looks, t),
            paragraph(
                t("Who begins."),
                stated(t("Everybody rolls one die. The lowest roll begins, and play goes clockwise.")),
                decided(t("Those who tie for lowest roll again.")),
            ),
        ),
    )


def _turn(looks: Sequence[str], t: Words) -> Section:
    return Section(
        t("Choose, roll, swim"),
        (
            paragraph(
                t("Alone or together?"),
                stated(
                    t(
                        "Say it before you roll. Alone: roll one die, and move one of your rescuers that has nobody "
                        "with it. Together: roll two dice, and move one that is bringing somebody home, by their "
                        "total."
                    )
                ),
            ),
            paragraph(
                t("Leaving the boat."),
                stated(
                    t(
                        "That takes a 4, 5 or 6 on the one die; in a game on your own, any roll will do. Several of "
                        "your rescuers may be out at once."
                    )
                ),
                decided(
                    t(
                        "The same roll is the move. You never have to leave the boat, but if a rescuer of the kind you "
                        "chose is in the water, you must make a move. Otherwise you may pass."
                    )
                ),
            ),
            paragraph(
                t("Swimming."),
                stated(
                    t(
                        "Follow the ropes in any direction and take every step that you rolled. Only at the boat may "
                        "steps be left over."
                    )
                ),
                decided(
                    t(
                        "Within a move, only a dead end lets you turn round. You swim past anyone on the "
                        "way: only the last field counts. A move that starts in the boat cannot return to it."
                    )
                ),
            ),
            illustrations.way_out(looks, t),
        ),
    )


def _landing(looks: Sequence[str], t: Words) -> Section:
    return Section(
        t("Where the move ends"),
        (
            paragraph(
                t("At someone in the water."),
                stated(t("Land exactly on their field, and from now on you two travel together.")),
                decided(t("You always take them along.")),
                stated(t("If somebody is with you already, swim one field further instead.")),
                decided(
                    t("That step may not go back the way you came, except at a dead end. Its field counts as usual.")
                ),
            ),
            paragraph(
                t("At the boat."),
                stated(
                    t("Whoever is with you is safe and stays aboard. Your rescuer can set out again on a later turn.")
                ),
            ),
            illustrations.way_home(looks, t),
            paragraph(
                t("At another rescuer."), stated(t("That is an encounter, even between two of the same colour."))
            ),
        ),
    )


def _encounters(options: Options, looks: Sequence[str], t: Words) -> Section:
    if _is_usual_sea(options):
        order = t("On “Open sea”, that list runs row by row from the top left.")
    else:
        order = t("The small numbers on the fields give that list, from 1 upwards.")
    return Section(
        t("Co-operation or quarrel?"),
        (
            paragraph("", stated(t("In an encounter, each of the two rolls one die. Add them up."))),
            illustrations.encounter(looks, t),
            paragraph(
                t("Co-operation."),
                stated(t("Each of the two moves by the total, in any direction, and takes along whoever is with it.")),
            ),
            paragraph(
                t("Quarrel."),
                stated(
                    t(
                        "Both move by the total. A rescuer that was alone goes back the way it came. One that had "
                        "somebody with it leaves them behind and goes towards the boat."
                    )
                ),
                decided(
                    t(
                        "“Back” fixes only the first step; if several ways led here, it is the one nearest the start "
                        "of the board's list of fields. “Towards the boat” means that every step gets closer to it."
                    )
                ),
            ),
            paragraph(
                t("Those left behind."),
                stated(t("One waits on the field of the quarrel.")),
                decided(
                    t(
                        "Any others, or all if someone waits there already, go to the nearest free field, never by way "
                        "of the boat. Of equally near fields take the one farther from the boat, then the first in the "
                        "board's list."
                    )
                ),
                decided(order),
            ),
            paragraph(
                t("One after the other."),
                decided(
                    t(
                        "The rescuer that was there first moves first, even out of turn. If the second then lands on "
                        "it again, the second swims one field further. (The original gives that step to the player on "
                        "turn.) Nobody meets a rescuer that has yet to make its move. If one of these moves leads to a "
                        "new encounter, settle that one first."
                    )
                ),
            ),
        ),
    )


def _example(looks: Sequence[str], t: Words) -> Section:
    first, second = (colour(look, t) for look in looks[:2])
    return Section(
        t("A rescue, turn by turn"),
        (
            paragraph(
                t("Setting out."),
                t(
                    "{first} says “alone” and rolls a 2: too low to leave the boat. {second} rolls a 6 and swims six "
                    "fields. {first} rolls a 5 and sets out too.",
                    first=first,
                    second=second,
                ),
            ),
            paragraph(
                t("Reaching someone."),
                t(
                    "{second} says “alone”, rolls a 3 and lands exactly on someone who is waiting. The two now share a "
                    "field. {first} rolls a 1 and swims on.",
                    first=first,
                    second=second,
                ),
            ),
            paragraph(
                t("Meeting."),
                t(
                    "{second} says “together”, rolls 1 + 2 and lands on {first}. Each rolls one die: 4 + 3 is "
                    "co-operation! {first} was there first and swims seven fields. {second} needs only six of the "
                    "seven to reach the boat. The first person is safe, and it is {first}'s turn.",
                    first=first,
                    second=second,
                ),
            ),
        ),
    )


def _variants(options: Options, t: Words) -> Section:
    return Section(
        t("Other ways to play"),
        (
            paragraph(
                "Ich habe nur einen Würfel!",
                stated(t("With only one die: for “together”, roll it and add 3.")),
                decided(t("In an encounter, roll it twice.")),
            ),
            paragraph(
                "Rettungsring!",
                stated(t("With a lifebuoy, you pick people up even when somebody is with you already.")),
                decided(t("There is room for any number.")),
            ),
            paragraph(
                "Mit Hindernissen!",
                stated(
                    t(
                        "With obstacles, a 4 on the one die makes you dodge: move a rescuer that is alone four fields "
                        "towards the boat. That 4 lets you leave the boat only if all your rescuers are aboard. An 8 "
                        "on two dice is a quarrel; for a harder game, a 7 instead."
                    )
                ),
                decided(
                    t(
                        "On “together”, pick a rescuer that has somebody with it: it leaves them behind and goes that "
                        "many fields towards the boat. The same total is a quarrel in encounters, and with one die it "
                        "includes the 3. If you need a 5 or 6 to leave the boat, a 4 never does."
                    )
                ),
            ),
            Figure(
                diagrams.obstacles(),
                t(
                    "The original suggests a sea monster, swans, Frontex, the coast guard, currents, rubbish and the "
                    "constraints of capitalism. Or think up your own."
                ),
            ),
            paragraph(
                "Aller Anfang ist noch schwerer!",
                stated(t("A harder start, for two or more players: leaving the boat takes a 5 or 6, or only a 6.")),
                decided(t("With small children, go the other way and allow any roll.")),
            ),
            paragraph("Ich kann das auch alleine!", decided(t("Everybody has just one rescuer."))),
            paragraph(
                "Je mehr, desto besser!",
                decided(t("Everybody has all five rescuers. Of these last two variants we know only the titles.")),
                *([_room(options, t)] if options.room < 5 * PLAYERS[-1] else []),
            ),
        ),
    )
