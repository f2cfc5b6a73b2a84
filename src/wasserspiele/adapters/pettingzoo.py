"""The games as PettingZoo AEC environments. The entry point is `env`."""

from functools import cached_property
from typing import Any

import numpy as np

from wasserspiele.adapters.numbering import Numbering, shared_numbering
from wasserspiele.adapters.positions import fitting_state
from wasserspiele.adapters.rendering import checked_mode, metadata_of, render
from wasserspiele.bots.arguments import count
from wasserspiele.contracts.encoding import Array, Encoding, flatten
from wasserspiele.contracts.tally import CAP
from wasserspiele.core.extras import needs_extra
from wasserspiele.core.state import CHANCE, State
from wasserspiele.games import GAMES, new_game

with needs_extra("rl"):
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper


def env(game: str, *, render_mode: str | None = None, cap: int = CAP, **options: Any) -> Any:
    """An environment for the game with these options. After `cap` actions, rolls included, it is truncated."""
    return OrderEnforcingWrapper(Environment(new_game(game, **options), render_mode, count("cap", cap, least=1)))


class Environment(AECEnv):  # type: ignore[misc]
    def __init__(self, start: State, render_mode: str | None, cap: int) -> None:
        super().__init__()
        self.game_state = self._start = start
        self.metadata = metadata_of(start.game) | {"is_parallelizable": False}
        self.render_mode = checked_mode(render_mode)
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
        return shared_numbering(self._start)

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
        """`options={"position": …}` begins this one game elsewhere."""
        options = dict(options or {})
        position = options.pop("position", None)
        start = self._start if position is None else fitting_state("options.position", position, self._start)
        if options:
            # PettingZoo's own test passes an unknown key, so this cannot be an error.
            logger.warn("reset() takes only `position`, and ignores %s. Give a game's options to env().", list(options))
        if seed is not None:
            self._dice = np.random.default_rng(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._applied = 0
        self._skip_agent_selection = None
        self._roll_on(start)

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
        return render(self.game_state, self.render_mode)

    def close(self) -> None:
        """There is no window or file to close."""
