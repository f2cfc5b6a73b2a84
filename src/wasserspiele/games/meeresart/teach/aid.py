"""The player aid: the rules in short, for one page."""

from collections.abc import Iterator, Sequence

from wasserspiele.contracts.teaching import Paragraph, Section, paragraph
from wasserspiele.games.meeresart.rules.options import Options
from wasserspiele.games.meeresart.teach import illustrations
from wasserspiele.locales import Words


def aid(options: Options, looks: Sequence[str], t: Words) -> tuple[Section, ...]:
    """It gives the rules of the chosen variants, and of no others."""
    two_dice = [] if options.one_die else [illustrations.way_home(looks, t)]
    return (
        Section(t("On your turn"), (illustrations.way_out(looks, t), *_turn_in_short(options, t))),
        Section(t("Where the move ends"), (*two_dice, *_landing_in_short(options, t))),
        Section(t("Co-operation or quarrel?"), (illustrations.encounter(looks, t), *_encounters_in_short(options, t))),
        Section(
            t("Everybody into the boat"),
            (illustrations.roles(looks, t), paragraph("", t("When all are aboard, rescuers too, you have won. Ahoi!"))),
        ),
    )


def _turn_in_short(options: Options, t: Words) -> Iterator[Paragraph]:
    if options.launch == 1:
        launch = t("Any roll will do to leave the boat.")
    else:
        launch = t("Setting out takes a {faces}.", faces=t.join(map(str, range(options.launch, 7)), "or"))
    yield paragraph(t("Alone:"), t("one die, for a rescuer with nobody."), launch)
    if options.one_die:
        yield paragraph(t("Together:"), t("one die plus 3, for a rescuer that is bringing somebody home."))
    else:
        yield paragraph(t("Together:"), t("two dice, for a rescuer that is bringing somebody home."))
    yield paragraph(t("Swim:"), t("every step, and never straight back. Only the last field counts."))
    if bad := options.bad_total:
        yield paragraph(
            t("Obstacles:"),
            t("on a 4 alone, swim towards the boat. On a total of {bad} together, let go and do the same.", bad=bad),
            *([t("A 4 leaves the boat only if all your rescuers are aboard.")] if options.launch <= 4 else []),
        )


def _landing_in_short(options: Options, t: Words) -> Iterator[Paragraph]:
    full = t("There is room for any number.") if options.lifebuoy else t("Not alone any more? Go one field further.")
    roll = t("Roll the die twice") + "." if options.one_die else t("Each rolls one die.")
    yield paragraph(t("At someone in the water."), t("Take them along."), full)
    yield paragraph(t("At the boat."), t("Safe! Steps may be left over."))
    yield paragraph(t("At another rescuer."), roll, t("Whoever was there first moves first."))


def _encounters_in_short(options: Options, t: Words) -> Iterator[Paragraph]:
    yield paragraph(t("Co-operation."), t("Both move by the total, wherever they like."))
    yield paragraph(
        t("Quarrel."),
        t("Both move by the total: back if alone; otherwise towards the boat, leaving their people behind."),
    )
    if bad := options.bad_total:
        yield paragraph(t("Obstacles:"), t("a total of {bad} is a quarrel too.", bad=bad))
