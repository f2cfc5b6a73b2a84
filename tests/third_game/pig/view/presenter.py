"""Pig as a race: each seat's token moves along its lane by its score, under the pot."""

from wasserspiele.games.pig.rules import FACES, GOAL, PigState

from wasserspiele.contracts.presenter import Beat, Choice, Presenter, Standing
from wasserspiele.drawing.svg import UNDERLAY, Pose, document, el, placed


def token(look):
    return el("circle", r=2, fill=look, stroke="black", stroke_width=0.3)


class PigPresenter(Presenter):
    def look_name(self, look, t):
        return {"pink": t("Pink"), "gold": t("Golden"), "tan": t("Tan"), "silver": t("Silver")}[look]

    def portrait(self, look):
        return document((-2.5, -2.5, 5, 5), token(look))

    def scene(self, state, cast):
        tokens = {f"seat-{seat}": Pose(min(score, GOAL), 16 + 5 * seat) for seat, score in enumerate(state.scores)}
        return {"pot": Pose(GOAL / 2, 10, text=str(state.pot)), **tokens}

    def board(self, state, cast, t):
        scene = self.scene(state, cast)
        return document(
            (-5, 0, GOAL + 10, 36),
            el("desc", " ".join(self.describe(state, cast, t))),
            el("rect", y=13, width=GOAL, height=21, fill="lightgreen"),
            UNDERLAY,
            placed(scene["pot"], el("text", scene["pot"].text, font_size=9), id="pot"),
            (placed(scene[f"seat-{seat}"], token(look), id=f"seat-{seat}") for seat, look in enumerate(cast.looks)),
            class_="pig-board",
        )

    def describe(self, state, cast, t):
        return [f"{name}: {score}." for name, score in zip(cast.names, state.scores, strict=True)]

    def prompt(self, state, cast, t):
        return t("{name} has {pot} in the pot.", name=cast.names[state.turn], pot=state.pot)

    def standings(self, state, cast, t):
        return [Standing(str(score), f"/ {GOAL}") for score in state.scores]

    def choices(self, state, cast, t):
        labels = {"roll": t("Roll on"), "hold": t("Hold")}
        return [Choice(action, labels[action]) for action in state.legal_actions() if action in labels]

    def beats(self, state, action, cast, t):
        after = state.apply(action)
        dice = (FACES[action],) if action in FACES else ()
        text = "" if action == "roll" else self.prompt(after, cast, t)
        return [Beat(text, state.turn, dice, poses=self.scene(after, cast))]

    def showcase(self):
        return PigState(scores=(31, 18, 40), turn=1, pot=12, rolling=False)
