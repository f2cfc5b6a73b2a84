"""The games as Gymnasium environments. The entry points are `env`, `vector_env`, `encode` and `action`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wasserspiele.adapters.numbering import numbering_of
from wasserspiele.adapters.opponents import Opponent
from wasserspiele.adapters.positions import fitting_state, running_state
from wasserspiele.adapters.rendering import checked_mode, metadata_of, render
from wasserspiele.bots.arguments import acting_seat, count
from wasserspiele.contracts.encoding import Array, flatten
from wasserspiele.contracts.tally import CAP
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.extras import needs_extra, needs_library
from wasserspiele.core.state import Json, State
from wasserspiele.core.validation import not_one_of, unknown_key
from wasserspiele.games import GAMES, new_game
from wasserspiele.locales import Phrase

with needs_extra("rl"):
    from gymnasium import Env, spaces
    from gymnasium.envs.registration import EnvSpec
    from gymnasium.error import ResetNeeded
    from gymnasium.utils import seeding
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space

if TYPE_CHECKING:
    from wasserspiele.adapters.batch import Batch

Flags = NDArray[np.bool_]
Position = Json | State


def env(
    game: str,
    opponent: Opponent | None = "easy",
    *,
    seat: int | str = 0,
    position: Position | None = None,
    skip_forced: bool = False,
    cap: int = CAP,
    render_mode: str | None = None,
    **options: Any,
) -> Environment:
    """An environment in which the learner plays one seat, and `opponent` all others. With None it plays them too.

    `seat` may be "random". Every game begins at `position`, if that is given. `skip_forced` makes the learner's move
    wherever it has only one. After `cap` actions, rolls included, a game is truncated.
    """
    made = Environment(_batch(game, options, position, 1, opponent, seat, cap, skip_forced), render_mode)
    arguments = {"opponent": opponent, "seat": seat, "position": position, "skip_forced": skip_forced, "cap": cap}
    made.spec = EnvSpec(
        f"wasserspiele/{game}-v{GAMES[game].encoding.version}",
        entry_point=f"{__name__}:env",
        kwargs={"game": game, "render_mode": render_mode, **arguments, **options},
    )
    return made


def vector_env(
    game: str,
    num_envs: int,
    opponent: Opponent | None = "random",
    *,
    seat: int | str = 0,
    position: Position | None = None,
    skip_forced: bool = False,
    cap: int = CAP,
    render_mode: str | None = None,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    **options: Any,
) -> VectorEnvironment:
    """So many environments like those of `env`, which one call of the kernel steps, resets and encodes."""
    modes = [mode.value for mode in AutoresetMode]
    if not isinstance(autoreset_mode, AutoresetMode) and autoreset_mode not in modes:
        raise InvalidInput("autoreset_mode", not_one_of(autoreset_mode, modes))
    batch = _batch(game, options, position, count("num_envs", num_envs, least=1), opponent, seat, cap, skip_forced)
    return VectorEnvironment(batch, render_mode, AutoresetMode(autoreset_mode))


def encode(state: State) -> tuple[Array, Flags]:
    """The observation and the mask that an environment would give the seat that acts."""
    seat = acting_seat(state)
    numbering = numbering_of(state)
    mask = np.zeros(len(numbering.names[seat]), np.bool_)
    mask[numbering.legal(state)] = True
    return flatten(GAMES[state.game].encoding.observe(state, seat)), mask


def action(state: State, number: int) -> str:
    """The action that has this number for the seat that acts. It need not be legal."""
    seat = acting_seat(state)
    return numbering_of(state).name(seat, number)


def _batch(
    game: str,
    options: Json,
    position: Position | None,
    size: int,
    opponent: Opponent | None,
    seat: int | str,
    cap: int,
    skip_forced: bool,
) -> Batch:
    start = new_game(game, **options)
    GAMES[game].require("batch_kernel")
    if position is not None:
        start = (fitting_state if options else running_state)("position", position, start)
    with needs_library("Numba"):
        import wasserspiele.search.jit  # noqa: F401
    from wasserspiele.adapters.batch import Batch

    return Batch(start, size, opponent, seat, cap, skip_forced)


class Environment(Env[Array, np.int64]):
    def __init__(self, batch: Batch, render_mode: str | None) -> None:
        self._batch = batch
        self.render_mode = checked_mode(render_mode)
        self.metadata = metadata_of(batch.start.game)
        self.observation_space = spaces.Box(0, 1, (batch.observation_size,), np.float32)
        self.action_space = spaces.Discrete(batch.actions)

    @property
    def game_state(self) -> State:
        return _playable(self._batch).state(0)

    def action_masks(self) -> Flags:
        """True for each legal action."""
        mask: Flags = _playable(self._batch).masks()[0]
        return mask

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Array, Json]:
        """`options={"position": …}` begins this one game elsewhere."""
        position = _checked_options(options, "position").get("position")
        starts = {} if position is None else {0: fitting_state("options.position", position, self._batch.start)}
        super().reset(seed=_plain(seed))
        if seed is not None:
            self._batch.seed(0, self.np_random)
        self._batch.reset(np.ones(1, np.bool_), starts)
        return self._observe(), self._info()

    def step(self, action: int | np.int64) -> tuple[Array, float, bool, bool, Json]:
        batch = _playable(self._batch)
        episode = batch.episodes[0]
        if episode["terminated"] or episode["truncated"]:
            raise ResetNeeded("The game is over. Call reset() to begin another.")
        batch.step(np.array([batch.numbering.checked(0, action)], np.int64))
        reward = float(episode["reward"])
        return self._observe(), reward, bool(episode["terminated"]), bool(episode["truncated"]), self._info()

    def render(self) -> Any:
        return render(self.game_state, self.render_mode)

    def _observe(self) -> Array:
        if self.render_mode == "human":
            self.render()
        observation: Array = self._batch.observations()[0]
        return observation

    def _info(self) -> Json:
        return {key: values.item() if values.ndim == 1 else values[0] for key, values in self._batch.infos().items()}


class VectorEnvironment(VectorEnv[Array, NDArray[np.int64], NDArray[Any]]):
    def __init__(self, batch: Batch, render_mode: str | None, autoreset_mode: AutoresetMode) -> None:
        self._batch = batch
        self.num_envs = len(batch.episodes)
        self.render_mode = checked_mode(render_mode)
        self.autoreset_mode = autoreset_mode
        self.metadata = metadata_of(batch.start.game) | {"autoreset_mode": autoreset_mode}
        self.single_observation_space = spaces.Box(0, 1, (batch.observation_size,), np.float32)
        self.single_action_space = spaces.Discrete(batch.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._all = np.ones(self.num_envs, np.bool_)

    @property
    def game_states(self) -> list[State]:
        return [_playable(self._batch).state(place) for place in range(self.num_envs)]

    def action_masks(self) -> Flags:
        """A row for each environment, which is true for each legal action."""
        return _playable(self._batch).masks()

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Json | None = None
    ) -> tuple[Array, Json]:
        """Environment n gets `seed + n`, or its entry in a list.

        `options` may have a `reset_mask` of the environments to reset, and a `position` or a list of them.
        """
        options = _checked_options(options, "position", "reset_mask")
        places = self._reset_mask(options["reset_mask"]) if "reset_mask" in options else self._all
        starts = self._starts(options.get("position"), places)
        if isinstance(seed, Sequence | np.ndarray):
            seeds = [_plain(each) for each in self._one_each("seed", seed)]
        else:
            first = _plain(seed)
            super().reset(seed=first)
            seeds = [] if first is None else list(range(first, first + self.num_envs))
        for place, each in enumerate(seeds):
            if each is not None and places[place]:
                self._batch.seed(place, seeding.np_random(each)[0])
        self._batch.reset(places, starts)
        return self._observe(), self._infos(places)

    def step(self, actions: ArrayLike) -> tuple[Array, NDArray[np.float64], Flags, Flags, Json]:
        batch = _playable(self._batch)
        numbers = self._array("actions", actions, kinds="iu").astype(np.int64, order="C")
        episodes = batch.episodes
        if self.autoreset_mode is AutoresetMode.DISABLED and (episodes["terminated"] | episodes["truncated"]).any():
            raise ResetNeeded('A game is over. Call reset(options={"reset_mask": …}) to begin another.')
        batch.step(numbers, key="actions")
        rewards, terminated, truncated = (episodes[key].copy() for key in ("reward", "terminated", "truncated"))
        final = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and (ended := terminated | truncated).any():
            final = self._final_infos(ended)
            batch.reset(ended, {})
        return self._observe(), rewards, terminated, truncated, self._infos(self._all) | final

    def render(self) -> tuple[Any, ...]:
        return tuple(render(state, self.render_mode) for state in self.game_states)

    def _observe(self) -> Array:
        if self.render_mode == "human":
            self.render()
        return self._batch.observations()

    def _infos(self, places: Flags) -> Json:
        """Beside each key, Gymnasium has one with an underscore that tells for which environments it holds."""
        infos = self._batch.infos()
        if places is not self._all:
            for values in infos.values():
                values[~places] = 0
        return infos | {f"_{key}": places.copy() for key in infos}

    def _final_infos(self, ended: Flags) -> Json:
        observations = np.full(self.num_envs, None, object)
        for place, observation in zip(np.flatnonzero(ended), self._batch.observations(ended), strict=True):
            observations[place] = observation
        infos = self._infos(ended)
        return {"final_obs": observations, "_final_obs": ended.copy(), "final_info": infos, "_final_info": ended.copy()}

    def _reset_mask(self, mask: ArrayLike) -> Flags:
        places: Flags = self._array("options.reset_mask", mask, kinds="b")
        if not places.all():
            _playable(self._batch)
        return places

    def _starts(self, position: Position | Sequence[Position | None] | None, places: Flags) -> dict[int, State]:
        key = "options.position"
        if position is None:
            return {}
        if not isinstance(position, list | tuple):
            return dict.fromkeys(np.flatnonzero(places).tolist(), fitting_state(key, position, self._batch.start))
        return {
            place: fitting_state(f"{key}[{place}]", each, self._batch.start)
            for place, each in enumerate(self._one_each(key, position))
            if each is not None and places[place]
        }

    def _one_each(self, key: str, values: Any) -> Any:
        if len(values) != self.num_envs:
            cause = Phrase(
                "needs one entry for each of {n} environments, not {count}", n=self.num_envs, count=len(values)
            )
            raise InvalidInput(key, cause)
        return values

    def _array(self, key: str, values: ArrayLike, kinds: str) -> NDArray[Any]:
        array = np.asarray(values)
        if array.ndim != 1 or array.dtype.kind not in kinds:
            cause = Phrase(
                "must be a flat array of {wanted}, not one of {dtype} with the shape {shape}",
                wanted="bool" if kinds == "b" else "int",
                dtype=array.dtype.name,
                shape=str(array.shape),
            )
            raise InvalidInput(key, cause)
        self._one_each(key, array)
        return array


def _playable(batch: Batch) -> Batch:
    if not batch.is_playable:
        raise ResetNeeded("Call reset() first.")
    return batch


def _checked_options(options: Json | None, *known: str) -> Json:
    if options is not None and not isinstance(options, Mapping):
        raise InvalidInput(
            "options", Phrase("must be an object with keys and values, not {value}", value=quote(options))
        )
    for key in options or {}:
        if key not in known:
            raise InvalidInput(f"options.{key}", unknown_key(key, known))
    return options or {}


def _plain(seed: Any) -> int | None:
    """Gymnasium takes none of NumPy's integers as a seed."""
    if seed is None or (type(seed) is int and seed >= 0):
        return seed
    return count("seed", seed, least=0)
