"""The set-up editor's knowledge of Entengrütze: faults, art, and what the discs then show."""

from collections import Counter
from functools import partial
from typing import Annotated, Literal

import pydantic

from wasserspiele.contracts.editor import BoardPreview, Claim, Editor, Findings, Opened, Remark
from wasserspiele.core.cast import Cast
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.lenient import folded
from wasserspiele.core.state import Json, State
from wasserspiele.core.validation import Model, one_per_seat, validate
from wasserspiele.drawing.svg import Pose, document, placed
from wasserspiele.games.entengruetze.art import LOOKS
from wasserspiele.games.entengruetze.art import pond as picture
from wasserspiele.games.entengruetze.art.animals import animal, wake
from wasserspiele.games.entengruetze.art.discs import PAIRS, disc
from wasserspiele.games.entengruetze.rules.options import PLAYERS, Options
from wasserspiele.games.entengruetze.rules.pond import COLOURS, FIELDS, Animal, Field, discs, is_even
from wasserspiele.games.entengruetze.rules.position import field_named, from_position
from wasserspiele.games.entengruetze.rules.setupfile import MAX_BYTES, read_data, read_setup
from wasserspiele.games.entengruetze.view.wording import Wording, place, species
from wasserspiele.locales import Words

_FieldName = Annotated[Field, pydantic.PlainValidator(partial(field_named, ""))]


class _Team(Model):
    red: _FieldName
    green: _FieldName
    blue: _FieldName
    yellow: _FieldName


class _Draft(Model):
    """A position before the first move, except that animals may share a field."""

    game: Literal["entengruetze"]
    options: Options = Options()
    animals: list[_Team]

    def data(self) -> Json:
        animals = [{colour: str(field) for colour, field in team} for team in self.animals]
        return {"game": self.game, "options": self.options.data(), "animals": animals}


class PondEditor(Editor):
    max_bytes = MAX_BYTES

    def materials(self, t: Words) -> Json:
        return {
            "first": _draft_of(_usual_start({})),
            "usual": _usual_start({"players": PLAYERS[-1]})["animals"],
            "box": picture.BOX,
            "pond": picture.bank() + picture.water() + picture.plants() + picture.stripes() + picture.coordinates(),
            "fields": [
                {"id": name, "name": place(field), **dict(zip("xy", picture.centre(*field), strict=True))}
                for name, field in FIELDS.items()
            ],
            "spacing": picture.FIELD,
            "animals": [_animals(look, t) for look in LOOKS],
        }

    def review(self, draft: object, t: Words) -> Findings:
        given = _checked(draft)
        teams = [[field for _, field in team] for team in given.animals]
        remarks = [
            Remark(t("Two animals share {field}. Move one of them.", field=place(field)), (str(field),))
            for field, count in Counter(field for team in teams for field in team).items()
            if count > 1
        ]
        start = None if remarks else given.data()
        even = is_even(teams)
        summary = t("Every disc shows 14.") if even else t("Not every disc shows 14.")
        seats = [_seat(look, team, t) for look, team in zip(LOOKS, teams, strict=False)]
        return Findings(remarks, start, summary, {"even": even, "seats": seats})

    def preview(self, draft: object) -> BoardPreview:
        given = _checked(draft)
        standing = [
            (field, look, colour) for look, team in zip(LOOKS, given.animals, strict=False) for colour, field in team
        ]
        animals = (placed(Pose(*picture.centre(*field)), animal(look, colour)) for field, look, colour in standing)
        is_playable = len({field for field, _, _ in standing}) == len(standing)
        drawn = document(picture.BOX, picture.bank(), picture.water(), animals, class_="pond-board")
        return BoardPreview(drawn, given.data() if is_playable else None)

    def open(self, data: bytes, t: Words) -> Opened:
        content = read_data(data)
        try:
            position = from_position(content).position()
        except InvalidInput as error:
            if error.key != "animals" or not content.keys() <= _Draft.model_fields.keys():
                raise
            # Animals that share a field can be shown, and moved apart.
            return Opened(_checked(content).data())
        draft = _draft_of(position)
        if _is_before_first_move(position):
            return Opened(draft)
        return Opened(draft, t("The file holds a game under way. Only its animals and options were taken."))

    def claim(self, keys: Json) -> Claim:
        return Claim.YES if "animals" in keys or folded(str(keys.get("game"))) == "entengruetze" else Claim.NO

    def clean(self, data: bytes) -> Json:
        return read_setup(data)

    def start(self, content: Json) -> Json:
        return content

    def draft_of(self, start: State) -> Json | None:
        position = start.position()
        is_own = _is_before_first_move(position) and position != _usual_start(position["options"])
        return _draft_of(position) if is_own else None


def _usual_start(options: Json) -> Json:
    return from_position({"game": "entengruetze", "options": options}).position()


def _is_before_first_move(position: Json) -> bool:
    return position == _usual_start(position["options"]) | {key: position[key] for key in ("animals", "discs")}


def _checked(draft: object) -> _Draft:
    given = validate(_Draft, draft)
    one_per_seat("animals", given.animals, given.options.players)
    return given


def _draft_of(position: Json) -> Json:
    return {key: position[key] for key in _Draft.model_fields}


def _animals(look: str, t: Words) -> Json:
    wording = Wording(Cast(("",), (look,)), t)
    return {
        str(colour): {"name": wording.bare(Animal(0, colour)), "markup": wake() + animal(look, str(colour))}
        for colour in COLOURS
    }


def _seat(look: str, team: list[Field], t: Words) -> Json:
    """A seat's discs, and the sums that lead to them."""
    red, green, blue, yellow = discs(team)
    columns, rows = (" + ".join(map(str, numbers)) for numbers in zip(*team, strict=True))
    pair = placed(Pose(-52), disc(*PAIRS[0], (red, green))), placed(Pose(52), disc(*PAIRS[1], (blue, yellow)))
    return {
        "name": species(look, t),
        "discs": document((-104, -52, 208, 104), *pair, aria_hidden="true"),
        "sums": [
            t("Red: {sum} = {red}", sum=columns, red=red),
            t("Blue: {sum} = {blue}", sum=rows, blue=blue),
        ],
    }


EDITOR = PondEditor()
