"""The sea in words."""

from functools import lru_cache

from wasserspiele.core.cast import TableWording
from wasserspiele.games.meeresart.rules import rules
from wasserspiele.games.meeresart.rules.options import Options
from wasserspiele.games.meeresart.rules.pieces import Declaration, Rescuer, Swim, seat_of
from wasserspiele.games.meeresart.rules.routes import Way
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.locales import Words


def colour(look: str, t: Words) -> str:
    return {
        "red": t.within("sea", "Red"),
        "yellow": t.within("sea", "Yellow"),
        "green": t.within("sea", "Green"),
        "blue": t.within("sea", "Blue"),
        "purple": t.within("sea", "Purple"),
        "orange": t.within("sea", "Orange"),
    }[look]


def obstacle_names(t: Words) -> dict[str, str]:
    return {
        "sea-monster": t("Sea monster"),
        "swans": t("Swans"),
        "frontex": "Frontex",
        "coast-guard": t("Coast guard"),
        "currents": t("Currents"),
        "rubbish": t("Rubbish"),
        "capitalism": t("Constraints of capitalism"),
    }


def fields(steps: int, t: Words) -> str:
    return t.plural("{n} field", "{n} fields", steps)


def sentences(*texts: str) -> str:
    """Those that are not empty, as one text."""
    return " ".join(filter(None, texts))


@lru_cache(maxsize=1024)
def _faces_to_launch(options: Options, seat: int, rescuers: tuple[Rescuer, ...]) -> list[str]:
    rolled = (
        rules.PlayableSeaState(options, seat, 0, (), rescuers, declared=Declaration.ALONE, total=face)
        for face in range(1, 7)
    )
    return [str(each.total) for each in rolled if any(each.rescuer(s.rescuer).aboard for s in rules.swims(each))]


class Wording(TableWording):
    def owner(self, rescuer: str) -> str:
        return self.name(seat_of(rescuer))

    def obstacle(self, state: SeaState) -> str:
        """Which of the table's obstacles this turn brings. It has no bearing on the rules, so no die decides it."""
        keys = self.cast.scenery or tuple(obstacle_names(self.t))
        return keys[(state.turns + state.turns // len(keys)) % len(keys)]

    def obstacle_ahead(self, state: SeaState) -> str:
        key = self.obstacle(state)
        return self.t("{obstacle} ahead!", obstacle=obstacle_names(self.t).get(key, key))

    def fields(self, steps: int) -> str:
        return fields(steps, self.t)

    def rescuer(self, rescuer: Rescuer) -> str:
        t = self.t
        if rescuer.aboard:
            return t("rescuer in the boat")
        if not rescuer.escorts:
            return t("rescuer on {field}", field=rescuer.at)
        return t.plural(
            "rescuer on {field} with someone", "rescuer on {field} with {n} people", rescuer.escorts, field=rescuer.at
        )

    def meeting(self, arriver: str, resident: str) -> str:
        if seat_of(arriver) == seat_of(resident):
            return self.t("{name} has two rescuers on one field.", name=self.owner(arriver))
        return self.t("{arriver} meets {resident}.", arriver=self.owner(arriver), resident=self.owner(resident))

    def stakes(self, state: SeaState) -> str:
        """What an encounter's roll decides."""
        if bad := state.options.bad_total:
            return self.t("5 or more is co-operation; 4 or less, or {bad}, a quarrel.", bad=bad)
        return self.t("5 or more is co-operation, 4 or less a quarrel.")

    def why_aboard(self, state: SeaState) -> str:
        """Why the roll lets nobody leave the boat."""
        if not rules.may_launch(state):
            return self.t("Leaving the boat takes a roll of at least {launch}.", launch=state.options.launch)
        return self.t("With obstacles, a 4 will do only while all rescuers of that colour are aboard.")

    def prompt(self, state: SeaState) -> str:
        t = self.t
        name = self.name(state.turn)
        if state.won:
            return t("Everyone is aboard!")
        if state.opening:
            return t("{name} rolls one die: the lowest number begins.", name=self.name(state.opening.roller))
        if state.encounter:
            return self._encounter_roll(state)
        if state.owed:
            return self._owed(state.owed[0])
        if state.declared is None:
            return self._declaration(state)
        if state.total is None:
            return self._roll(state)
        steps = self.fields(state.total)
        if rules.must_dodge(state) and state.declared is Declaration.TOGETHER:
            return t("{name}, let go and swim {steps} towards the boat.", name=name, steps=steps)
        if rules.must_dodge(state):
            return t("{name}, dodge {steps} towards the boat.", name=name, steps=steps)
        if not rules.swims(state):
            return t("{name} cannot leave the boat this time.", name=name)
        if rules.may_pass(state):
            return t("{name}, swim out {steps}, or stay aboard.", name=name, steps=steps)
        return t("{name}, swim {steps}. Where to?", name=name, steps=steps)

    def _declaration(self, state: SeaState) -> str:
        t = self.t
        name = self.name(state.turn)
        offered = rules.declarations(state)
        if len(offered) > 1:
            return t("{name}, alone or together?", name=name)
        if offered == [Declaration.TOGETHER]:
            return t("{name}, roll and head for the boat together!", name=name)
        if all(each.aboard for each in state.team(state.turn)) and (faces := self._launching_faces(state)):
            return t("{name}, roll a {faces} to set out!", name=name, faces=faces)
        return t("{name}, roll the die!", name=name)

    def _roll(self, state: SeaState) -> str:
        """Whoever rolls real dice has only this to go by."""
        t = self.t
        name = self.name(state.turn)
        if state.declared is Declaration.ALONE:
            return sentences(t("{name} rolls one die.", name=name), self.launching(state))
        if state.options.one_die:
            return sentences(t("{name} rolls one die; 3 is added.", name=name), self.letting_go(state))
        return sentences(t("{name} rolls two dice.", name=name), self.letting_go(state))

    def _encounter_roll(self, state: SeaState) -> str:
        t = self.t
        roll = t("Roll the die twice") if state.options.one_die else t("Roll two dice")
        if bad := state.options.bad_total:
            return t("{roll}: 5 or more is co-operation, but not {bad}.", roll=roll, bad=bad)
        return t("{roll}: 5 or more is co-operation.", roll=roll)

    def launching(self, state: SeaState) -> str:
        """What the seat on turn must roll to leave the boat, if that matters."""
        faces = self._launching_faces(state)
        return faces and self.t("Setting out takes a {faces}.", faces=faces)

    def _launching_faces(self, state: SeaState) -> str:
        """Empty if any face will do, if no rescuer of the seat is aboard, or if nobody waits."""
        if not state.waiting or not any(each.aboard for each in state.team(state.turn)):
            return ""
        faces = _faces_to_launch(state.options, state.turn, state.rescuers)
        return self.t.join(faces, "or") if len(faces) < 6 else ""

    def dodging(self, state: SeaState) -> str:
        """What an obstacle would do to a rescuer of the seat on turn that swims alone."""
        lone = any(not each.aboard and not each.escorts for each in state.team(state.turn))
        return self.t("A 4 means dodging.") if lone and state.options.bad_total else ""

    def letting_go(self, state: SeaState) -> str:
        """What an obstacle would do to a rescuer with someone."""
        bad = state.options.bad_total
        return self.t("A total of {bad} means letting go.", bad=bad) if bad else ""

    def _owed(self, swim: Swim) -> str:
        t = self.t
        name = self.owner(swim.rescuer)
        steps = self.fields(swim.steps)
        return {
            Way.ANY: t("Co-operation: {name}, swim {steps}, any way you like.", name=name, steps=steps),
            Way.BACK: t("After the quarrel: {name}, swim {steps} back the way you came.", name=name, steps=steps),
            Way.HOMEWARD: t("After the quarrel: {name}, swim {steps} towards the boat.", name=name, steps=steps),
            Way.ONWARD: t("{name}, swim one field further.", name=name),
        }[swim.way]

    def describe(self, state: SeaState) -> list[str]:
        t = self.t
        lines = [t("Safe aboard: {saved} of {all}.", saved=state.saved, all=state.options.swimmers)]
        if state.waiting:
            lines.append(t("Waiting in the water on {fields}.", fields=t.join(state.waiting)))
        for seat in range(state.players):
            team = state.team(seat)
            whereabouts = [self.rescuer(each) for each in team if not each.aboard]
            if aboard := len(team) - len(whereabouts):
                whereabouts.append(t.plural("{n} rescuer in the boat", "{n} rescuers in the boat", aboard))
            lines.append(f"{self.name(seat)}: {t.join(whereabouts)}.")
        return [*lines, t("Turns so far: {turns}.", turns=state.turns)]
