"""The rules for people at a table. Each sentence tells whether the original states it or we decided it."""

from wasserspiele.contracts.teaching import Figure, Rulebook, Section, decided, paragraph, stated
from wasserspiele.games.meeresart.art import diagrams
from wasserspiele.games.meeresart.art.screen import screen_chart
from wasserspiele.games.meeresart.rules.board import shipped
from wasserspiele.games.meeresart.rules.options import DEFAULT_BOARD
from wasserspiele.locales import Words


def _roles(t: Words) -> Figure:
    return Figure(diagrams.roles(), t("A rescuer, someone waiting in the water, the two together, and safe aboard."))


def _way_out(t: Words) -> Figure:
    return Figure(diagrams.way_out(), t("With a 3, Red can take either way. The lower one ends exactly at someone."))


def _way_home(t: Words) -> Figure:
    return Figure(
        diagrams.way_home(), t("Together you roll two dice. Four of these 7 steps are enough to reach the boat.")
    )


def _encounter(t: Words) -> Figure:
    return Figure(diagrams.encounter(), t("5 or more is co-operation, 4 or less a quarrel."))


def rulebook(t: Words) -> Rulebook:
    return Rulebook(
        intro=t(
            "People are adrift at sea, and you are the crew of a rescue boat. Swim out, reach them and bring them "
            "aboard. One to five can play, and you all win together."
        ),
        sections=tuple(part(t) for part in (_aim, _set_up, _turn, _landing, _encounters, _example, _variants)),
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
        aid=_aid(t),
    )


def _aim(t: Words) -> Section:
    return Section(
        t("Everybody into the boat"),
        (
            paragraph(
                "",
                stated(t("You have won when nobody is left in the water, your own rescuers included. Ahoi!")),
                decided(t("You cannot lose. Count the turns of all players: can you do it in fewer next time?")),
            ),
            _roles(t),
        ),
    )


def _set_up(t: Words) -> Section:
    return Section(
        t("Getting the boat ready"),
        (
            paragraph(
                t("The crew."),
                stated(
                    t(
                        "Take a colour each and put your rescuers into the boat: 4 each with two players, 2 each with "
                        "three or four, 1 each with five."
                    )
                ),
                decided(t("On your own, take 5.")),
            ),
            Figure(diagrams.colours(), t("Each of the six colours has its own pattern.")),
            paragraph(
                t("The people in the water."),
                stated(
                    t(
                        "Put one on each of the ten numbered fields. On paper, take figures of colours that nobody "
                        "plays, or the kit's own. Five players may make do with five."
                    )
                ),
                decided(t("For a shorter game, fill only the lowest numbers.")),
            ),
            Figure(
                diagrams.set_up(screen_chart(shipped(DEFAULT_BOARD))),
                t("Ready for two players, on our board “Open sea”."),
            ),
            paragraph(
                t("Who begins."),
                stated(t("Everybody rolls one die. The lowest roll begins, and play goes clockwise.")),
                decided(t("Those who tie for lowest roll again.")),
            ),
        ),
    )


def _turn(t: Words) -> Section:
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
            _way_out(t),
        ),
    )


def _landing(t: Words) -> Section:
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
            _way_home(t),
            paragraph(
                t("At another rescuer."), stated(t("That is an encounter, even between two of the same colour."))
            ),
        ),
    )


def _encounters(t: Words) -> Section:
    return Section(
        t("Co-operation or quarrel?"),
        (
            paragraph("", stated(t("In an encounter, each of the two rolls one die. Add them up."))),
            _encounter(t),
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
                        "board's list. On “Open sea”, that list runs row by row from the top left."
                    )
                ),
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


def _example(t: Words) -> Section:
    return Section(
        t("A rescue, turn by turn"),
        (
            paragraph(
                t("Setting out."),
                t(
                    "Red says “alone” and rolls a 2: too low to leave the boat. Yellow rolls a 6 and swims six fields. "
                    "Red rolls a 5 and sets out too."
                ),
            ),
            paragraph(
                t("Reaching someone."),
                t(
                    "Yellow says “alone”, rolls a 3 and lands exactly on someone who is waiting. The two now share a "
                    "field. Red rolls a 1 and swims on."
                ),
            ),
            paragraph(
                t("Meeting."),
                t(
                    "Yellow says “together”, rolls 1 + 2 and lands on Red. Each rolls one die: 4 + 3 is co-operation! "
                    "Red was there first and swims seven fields. Yellow needs only six of the seven to reach the boat. "
                    "The first person is safe, and it is Red's turn."
                ),
            ),
        ),
    )


def _variants(t: Words) -> Section:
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
            ),
        ),
    )


def _aid(t: Words) -> tuple[Section, ...]:
    return (
        Section(
            t("On your turn"),
            (
                _way_out(t),
                paragraph(t("Alone:"), t("one die, for a rescuer with nobody. Leaving the boat takes a 4, 5 or 6.")),
                paragraph(t("Together:"), t("two dice, for a rescuer that is bringing somebody home.")),
                paragraph(t("Swim:"), t("every step, and never straight back. Only the last field counts.")),
            ),
        ),
        Section(
            t("Where the move ends"),
            (
                _way_home(t),
                paragraph(
                    t("At someone in the water."), t("Take them along. Not alone any more? Go one field further.")
                ),
                paragraph(t("At the boat."), t("Safe! Steps may be left over.")),
                paragraph(t("At another rescuer."), t("Each rolls one die. Whoever was there first moves first.")),
            ),
        ),
        Section(
            t("Co-operation or quarrel?"),
            (
                _encounter(t),
                paragraph(t("Co-operation."), t("Both move by the total, wherever they like.")),
                paragraph(
                    t("Quarrel."),
                    t(
                        "Both move by the total: back if alone; otherwise towards the boat, leaving their people "
                        "behind."
                    ),
                ),
            ),
        ),
        Section(
            t("Everybody into the boat"),
            (_roles(t), paragraph("", t("When all are aboard, rescuers too, you have won. Ahoi!"))),
        ),
    )
