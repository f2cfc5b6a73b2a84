"""The summary beside the form's start button: how a set-up differs from the basic game for as many players."""

from collections.abc import Iterator, Mapping, Sequence

from wasserspiele.contracts.form import OWN, Answers, Question, Settled
from wasserspiele.locales import Words
from wasserspiele.pages.form_input import SettledInput
from wasserspiele.play.founding import usual_hints
from wasserspiele.play.view import View


def differences(settled: SettledInput, view: View, t: Words) -> list[str]:
    """`view` shows the table that the input would make."""
    form, chosen = settled.form, settled.answers.settled
    basic = Answers({"players": chosen["players"].value})
    form.settle(basic, None)
    found = []
    if view.game.presenter.is_for_children(view.state):
        found.append(t("Children's game: one tap moves"))
    if settled.plays_own and not any(each.value == OWN for each in chosen.values()):
        found.append(t("Your own set-up"))
    for question in (*form.basics, *form.variants):
        found += _answers_to(question, chosen, basic.settled, view.cast(t).names, t)
    if settled.own_dice:
        found.append(t("Our own dice"))
    if view.game.has("engine") and view.hints != usual_hints(view.game, [seat.kind for seat in view.seats]):
        found.append(t("With hints") if view.hints else t("Without hints"))
    return found or [t("The basic game")]


def _answers_to(
    question: Question, chosen: Mapping[str, Settled], basic: Mapping[str, Settled], names: Sequence[str], t: Words
) -> Iterator[str]:
    """Only those that are not the basic game's."""
    if question.kind == "seats":
        for seat, name in enumerate(names):
            key = f"{question.key}.{seat}"
            if (value := chosen[key].value) != basic[key].value:
                yield t("{question} for {name}: {answer}", question=question.title, name=name, answer=value)
    elif (value := chosen[question.key].value) != basic[question.key].value:
        yield question.worded(value, t)
