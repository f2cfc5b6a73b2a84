"""A game as data for the page's stage to show and to act out."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import TypeVar

from wasserspiele.bots.faces import portrait_of
from wasserspiele.contracts.game import Game
from wasserspiele.contracts.presenter import Beat, Choice, Standing
from wasserspiele.core.cast import Cast
from wasserspiele.core.errors import IllegalAction
from wasserspiele.core.state import CHANCE, Json, State
from wasserspiele.drawing.dice import die
from wasserspiele.drawing.svg import Scene, Svg, differing, document
from wasserspiele.locales import Words

T = TypeVar("T")

_FACES = [document((-0.56, -0.56, 1.12, 1.12), die(face)) for face in range(7)]


def _copy(value: T, **changes: object) -> T:
    """Like `dataclasses.replace`, for classes with nothing but plain fields. It is faster, and a move needs dozens."""
    copy = object.__new__(type(value))
    vars(copy).update(vars(value), **changes)
    return copy


@dataclass(frozen=True)
class Frame:
    """A state at rest, for someone who looks on."""

    scene: Scene
    prompt: str
    standings: list[Standing]
    description: list[str]
    seat: int | None
    """The seat that is to decide or to roll."""

    def after(self, known: Scene) -> "Frame":
        """With only the poses that differ from a scene which the page has."""
        return _copy(self, scene=differing(known, self.scene))


@dataclass(frozen=True)
class Step:
    """One action, or one other entry of a table's log."""

    beats: list[Beat]
    frame: Frame | None = None
    """The state after it. None if the step is only for the log."""
    ply: int = 0
    """The length of the game after it."""
    version: int = 0
    takeback: bool = False

    def after(self, known: Scene) -> "Step":
        return _copy(self, frame=self.frame and self.frame.after(known))


@dataclass(frozen=True)
class Offer:
    """What the deciding player is asked, and may do."""

    prompt: str
    dice: int = 0
    """How many real dice are to be entered."""
    choices: list[Choice] = field(default_factory=list)
    forced: str | None = None
    """An action that the page shows, and then plays by itself."""
    obvious: list[str] = field(default_factory=list)
    """In a children's game, the actions that are offered first."""
    void_rolls: dict[str, str] = field(default_factory=dict)
    """Why dice must be thrown again, by their faces, such as `2,5`."""

    def with_each_picture_once(self) -> "Offer":
        """A picture that comes again is replaced by its number, counted from 0 in the order of first appearance."""
        numbers: dict[Svg, Svg] = {}

        def once(picture: Svg) -> Svg:
            if picture in numbers:
                return numbers[picture]
            numbers[picture] = Svg(len(numbers))
            return picture

        choices = []
        for choice in self.choices:
            move = choice.move and _copy(choice.move, picture=once(choice.move.picture))
            choices.append(_copy(choice, move=move, picture=choice.picture and once(choice.picture)))
        return _copy(self, choices=choices)


@dataclass(frozen=True)
class Presentation:
    """A game's presenter, for one cast and one language."""

    game: Game[State]
    cast: Cast
    t: Words

    def stage_context(self, state: State) -> Json:
        """What `stage.html` needs. It lasts for the whole game."""
        presenter, cast, t = self.game.presenter, self.cast, self.t
        seats = [
            {
                "name": name,
                "portrait": portrait_of(self.game, cast, seat),
                "gauge": presenter.gauge(state, seat, cast, t),
            }
            for seat, name in enumerate(cast.names)
        ]
        return {
            "game": self.game,
            "board": presenter.board(state, cast, t),
            "reach": presenter.reach(state),
            "large_fields": presenter.large_fields(state),
            "seats": seats,
            "faces": _FACES,
            "layers": presenter.layers(t),
        }

    def frame(self, state: State) -> Frame:
        return _frame(self, state, state.identities)

    def step(self, state: State, action: str) -> Step:
        return _step(self, state, state.identities, action)

    def log_step(self, state: State, action: str) -> Step:
        """A step that is not acted out."""
        beats = self.game.presenter.log_beats(state, action, self.cast, self.t)
        return Step([Beat(beat.text, beat.seat, beat.dice, beat.travel, keeps_dice=beat.keeps_dice) for beat in beats])

    def offer(self, state: State) -> Offer:
        presenter = self.game.presenter
        prompt = presenter.prompt(state, self.cast, self.t)
        if state.actor == CHANCE:
            return Offer(prompt, dice=state.dice, void_rolls=self._void_rolls(state))
        return Offer(prompt, choices=presenter.choices(state, self.cast, self.t), forced=presenter.forced(state))

    def _void_rolls(self, state: State) -> dict[str, str]:
        void = {}
        for faces in product(range(1, 7), repeat=state.dice):
            try:
                state.apply(state.outcome(faces))
            except IllegalAction as error:
                void[",".join(map(str, faces))] = error.cause.worded(self.t)
        return void


# Equal states may look different, so their identities are part of these caches' keys.


@lru_cache(maxsize=128)
def _step(presentation: Presentation, state: State, identities: tuple[int, ...], action: str) -> Step:
    """Everyone at a table needs the same step at the same time."""
    beats = presentation.game.presenter.beats(state, action, presentation.cast, presentation.t)
    return Step(beats, presentation.frame(state.apply(action)))


@lru_cache(maxsize=1024)
def _frame(presentation: Presentation, state: State, identities: tuple[int, ...]) -> Frame:
    """A table's latest frame is needed again for its next move, to tell which poses change."""
    presenter, cast, t = presentation.game.presenter, presentation.cast, presentation.t
    if isinstance(state.actor, int):
        prompt = t("It is up to {name}.", name=cast.names[state.actor])
    else:
        prompt = presenter.prompt(state, cast, t)
    return Frame(
        scene=presenter.scene(state, cast),
        prompt=prompt,
        standings=presenter.standings(state, cast, t),
        description=presenter.describe(state, cast, t),
        seat=presenter.roller(state) if state.actor == CHANCE else state.actor,
    )
