"""The games as PettingZoo AEC environments. The entry point is `env`."""

from functools import cache, cached_property, lru_cache
from io import BytesIO
from typing import Any

import numpy as np

from wasserspiele.adapters.numbering import Numbering
from wasserspiele.bots.arguments import count
from wasserspiele.contracts.encoding import Array, Encoding, flatten
from wasserspiele.contracts.tally import CAP
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.extras import needs_extra, needs_library
from wasserspiele.core.state import CHANCE, State
from wasserspiele.core.validation import not_one_of
from wasserspiele.games import GAMES, new_game
from wasserspiele.locales import words

with needs_extra("rl"):
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
    from PIL import Image

RENDER_MODES = ("human", "ansi", "rgb_array")
_shared_numbering = lru_cache(maxsize=16)(Numbering)
"""A search copies an environment very often, and numbering the actions takes longer than the copy."""


def env(game: str, *, render_mode: str | None = None, cap: int = CAP, **options: Any) -> Any:
    """An environment for the game with these options. After `cap` actions, rolls included, it is truncated."""
    if render_mode is not None and render_mode not in RENDER_MODES:
        raise InvalidInput("render_mode", not_one_of(render_mode, RENDER_MODES))
    return OrderEnforcingWrapper(Environment(new_game(game, **options), render_mode, count("cap", cap, least=1)))


class Environment(AECEnv):  # type: ignore[misc]
    def __init__(self, start: State, render_mode: str | None, cap: int) -> None:
        super().__init__()
        self.game_state = self._start = start
        self.metadata = {
            "name": f"{start.game}_v{self._encoding.version}",
            "render_modes": list(RENDER_MODES),
            "render_fps": 2,
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(start.players)]
        self._cap = cap
        self._dice = np.random.default_rng()
        self._applied = 0
        size = self.state().size
        actions = len(self._numbering.names[0])
        self.state_space = spaces.Box(0, 1, (size,), np.float32)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32), action_mask=spaces.Box(0, 1, (actions,), np.int8)
            )
            for agent in self.possible_agents
        }

    @cached_property
    def _encoding(self) -> Encoding[Any]:
        return GAMES[self._start.game].encoding

    @cached_property
    def _numbering(self) -> Numbering:
        return _shared_numbering(self._start)

    def __getstate__(self) -> dict[str, Any]:
        """These two follow from the start. Without them a pickle names no private module."""
        return {name: value for name, value in vars(self).items() if name not in ("_encoding", "_numbering")}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def action_names(self, agent: str) -> list[str]:
        """The agent's actions by number, as `game_state` and the bots spell them."""
        return list(self._numbering.names[self.possible_agents.index(agent)])

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The game's options are those given to `env`: the spaces depend on them."""
        if seed is not None:
            self._dice = np.random.default_rng(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._applied = 0
        self._skip_agent_selection = None
        self._roll_on(self._start)

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        before = self.game_state
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        after = before.apply(self._numbering.name(before.actor, action))
        self._applied += 1
        self._roll_on(after)
        returns = zip(self.agents, self._encoding.returns(self.game_state), self._encoding.returns(before), strict=True)
        self.rewards = {name: now - then for name, now, then in returns}
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()

    def _roll_on(self, state: State) -> None:
        """Roll until a seat must decide, and select its agent."""
        while state.actor == CHANCE:
            rolls = state.chances()
            state = state.apply(list(rolls)[self._dice.choice(len(rolls), p=list(rolls.values()))])
            self._applied += 1
        self.game_state = state
        over = state.actor is None
        self.terminations = dict.fromkeys(self.agents, over)
        self.truncations = dict.fromkeys(self.agents, not over and self._applied >= self._cap)
        self.agent_selection: str = self.agents[state.actor if isinstance(state.actor, int) else 0]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        mask = np.zeros(len(self._numbering.names[seat]), np.int8)
        if self.game_state.actor == seat:
            mask[self._numbering.legal(self.game_state)] = 1
        return {"observation": flatten(self._encoding.observe(self.game_state, seat)), "action_mask": mask}

    def state(self) -> Array:
        """Nothing is hidden in these games, so this is what the first agent observes."""
        return flatten(self._encoding.observe(self.game_state, 0))

    def render(self) -> Any:
        if self.render_mode is None:
            logger.warn("Pass a render_mode to env() to see the game.")
            return None
        if self.render_mode == "rgb_array":
            return _pixels(self.game_state._repr_svg_())
        game = GAMES[self.game_state.game]
        t = words("en")
        cast = game.default_cast(self.game_state.players, t)
        text = "\n".join(game.presenter.describe(self.game_state, cast, t))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is no window or file to close."""


def _pixels(svg: str) -> Any:
    """The picture as rows of RGB, 640 pixels wide."""
    with needs_library("Typst"):
        import typst

    source = b"""#set page(width: 640pt, height: auto, margin: 0pt)
#image(bytes(sys.inputs.picture), format: "svg", width: 100%)"""
    png = typst.compile(source, format="png", ppi=72, sys_inputs={"picture": svg}, font_paths=_fonts())
    return np.array(Image.open(BytesIO(png)).convert("RGB"))


@cache
def _fonts() -> Any:
    import typst

    return typst.Fonts()
