"""Importing this registers each game that has an encoding with OpenSpiel, under the game's own name."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from wasserspiele.adapters.numbering import Numbering
from wasserspiele.bots.arguments import count
from wasserspiele.contracts.encoding import flatten
from wasserspiele.contracts.tally import CAP
from wasserspiele.core.extras import needs_extra
from wasserspiele.core.state import CHANCE, Actor, State
from wasserspiele.games import GAMES

with needs_extra("rl"):
    import pyspiel
    from open_spiel.python.observation import IIGObserverForPublicInfoGame


def _game_type(name: str) -> Any:
    game = GAMES[name]
    kinds = pyspiel.GameType
    return kinds(
        short_name=name,
        long_name=f"{game.title} v{game.encoding.version}",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.PERFECT_INFORMATION,
        utility=kinds.Utility.IDENTICAL if game.cooperative else kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=game.players[-1],
        min_num_players=game.players[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=dict(game.encoding.parameters, cap=CAP),
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    name: str

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        game = GAMES[self.name]
        options = dict(params or {})
        self.cap = count("cap", options.pop("cap", CAP), least=1)
        left_open = {key for key, default in game.encoding.parameters if type(default) is int and default == 0}
        self.start: State = game.new({key: value for key, value in options.items() if value or key not in left_open})
        self.numbering = Numbering(self.start)
        self.cut_off_return = -float(self.cap) if game.cooperative else 0.0
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.numbering.names[0]),
            max_chance_outcomes=len(self.numbering.names[CHANCE]),
            num_players=self.start.players,
            min_utility=self.cut_off_return if game.cooperative else -1.0,
            max_utility=0.0 if game.cooperative else 1.0,
            utility_sum=None if game.cooperative else 0.0,
            max_game_length=self.cap,
        )
        super().__init__(_game_type(self.name), info, params or {})

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.get_parameters(),)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: dict[str, Any] | None = None) -> Any:
        if iig_obs_type is not None and (iig_obs_type.perfect_recall or not iig_obs_type.public_info):
            return IIGObserverForPublicInfoGame(iig_obs_type, params)
        if params:
            raise ValueError(f"params: the observer takes none, but got {params!r}")
        return _Observer(self.start)


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._moment = (game.start, 0)
        """Our state, and the number of actions that led to it."""

    @property
    def game_state(self) -> State:
        state, _ = self._moment
        return state

    def is_cut_off(self) -> bool:
        state, applied = self._moment
        return state.actor is not None and applied >= self.get_game().cap

    def is_terminal(self) -> bool:
        return self.game_state.actor is None or self.is_cut_off()

    def current_player(self) -> Any:
        if self.is_terminal():
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if self.game_state.actor == CHANCE else self.game_state.actor

    def _legal_actions(self, player: int) -> list[int]:
        return list(self.get_game().numbering.legal(self.game_state))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        numbering = self.get_game().numbering
        return sorted((numbering.number(CHANCE, roll), chance) for roll, chance in self.game_state.chances().items())

    def _apply_action(self, action: int) -> None:
        if self.is_terminal():
            raise ValueError("action: the game is over")
        state, applied = self._moment
        self._moment = (state.apply(self.get_game().numbering.name(state.actor, action)), applied + 1)

    def _action_to_string(self, player: int, action: int) -> str:
        actor: Actor = CHANCE if player == pyspiel.PlayerId.CHANCE else player
        return str(self.get_game().numbering.name(actor, action))

    def returns(self) -> list[float]:
        state = self.game_state
        if state.actor is None:
            return GAMES[state.game].encoding.returns(state)
        return [self.get_game().cut_off_return if self.is_cut_off() else 0.0] * state.players

    def __str__(self) -> str:
        return json.dumps({key: value for key, value in self.game_state.position().items() if key != "options"})


_State = SpielState
"""The name in pickles of release 1.0."""


class _Moment:
    """Pickles of release 1.0 hold this in place of the pair `_moment`. It unpacks like that pair."""

    def __iter__(self) -> Iterator[Any]:
        return iter((vars(self)["state"], vars(self)["applied"]))


class _Observer:
    """`dict` holds the named parts, as views of the flat `tensor`."""

    def __init__(self, start: State) -> None:
        self._encoding = GAMES[start.game].encoding
        parts = self._encoding.observe(start, 0)
        self.tensor = np.zeros_like(flatten(parts))
        views = np.split(self.tensor, np.cumsum([part.size for part in parts.values()])[:-1])
        self.dict = {name: view.reshape(part.shape) for (name, part), view in zip(parts.items(), views, strict=True)}

    def set_from(self, state: SpielState, player: int) -> None:
        self.tensor[:] = flatten(self._encoding.observe(state.game_state, player))

    def string_from(self, state: SpielState, player: int) -> str:
        return str(state)


def _register(name: str) -> None:
    kind = type(f"_{name}", (_Game,), {"name": name, "__module__": __name__})
    # Pickle finds a class by its name in its module.
    globals()[kind.__name__] = kind
    pyspiel.register_game(_game_type(name), kind)


for _game in GAMES.values():
    if _game.has("encoding"):
        _register(_game.name)
