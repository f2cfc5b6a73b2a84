"""Games side by side in a kernel, with their opponents. Both Gymnasium environments are built on this."""

import logging
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from wasserspiele.adapters.numbering import Numbering, shared_numbering
from wasserspiele.adapters.opponents import Opponent, player_maker
from wasserspiele.bots.arguments import count
from wasserspiele.bots.classes import Player
from wasserspiele.contracts.batches import BatchKernel
from wasserspiele.contracts.encoding import Array, flatten
from wasserspiele.core.errors import IllegalAction, InvalidInput, quote
from wasserspiele.core.state import State
from wasserspiele.core.validation import check_seat
from wasserspiele.games import GAMES
from wasserspiele.locales import Phrase
from wasserspiele.search import episodes, rng
from wasserspiele.search.pcg import pcg_of

logger = logging.getLogger(__name__)

Flags = NDArray[np.bool_]


class Batch:
    def __init__(
        self, start: State, size: int, opponent: Opponent | None, seat: int | str, cap: int, skip_forced: bool
    ) -> None:
        if not isinstance(skip_forced, bool):
            raise InvalidInput("skip_forced", Phrase("must be true or false, not {value}", value=quote(skip_forced)))
        self.start = start
        self.actions = len(self.numbering.names[0])
        self.observation_size = flatten(GAMES[start.game].encoding.observe(start, 0)).size
        self.is_playable = False
        """False before the first reset, and after an opponent has failed halfway through a step."""
        self._make_player = None if opponent is None else player_maker(opponent)
        self._players: list[dict[int, Player]] = [{} for _ in range(size)]
        """The opponents in each game, by seat."""
        self._masks_are_known = False
        self._has_warned = False
        terms = {
            "players": start.players,
            "actions": self.actions,
            "seat": _learners_seat(seat, start.players, has_opponent=opponent is not None),
            "cap": count("cap", cap, least=1),
            "skip_forced": skip_forced,
            "random_opponent": isinstance(opponent, str) and opponent == "random",
        }
        self._terms = np.array([tuple(terms[name] for name in episodes.TERMS.names or ())], episodes.TERMS)
        self._start = self._kernel.pack(start)
        self._games = self._start.repeat(size)
        self._legal = np.zeros((size, min(self.actions, self._kernel.most_actions), len(episodes.COLUMNS)), np.int32)
        self.episodes = np.zeros(size, episodes.EPISODE)
        # Until they are seeded, all generators are random. PCG64 needs an odd increment.
        for name in "dice", "rng":
            words = self.episodes[name]
            words[:] = np.random.default_rng().integers(2**64, size=words.shape, dtype=np.uint64) | 1

    @cached_property
    def _kernel(self) -> BatchKernel[Any]:
        return GAMES[self.start.game].batch_kernel(self.start)

    @cached_property
    def numbering(self) -> Numbering:
        return shared_numbering(self.start)

    def __getstate__(self) -> dict[str, Any]:
        """These two are large, and follow from the start."""
        return {name: value for name, value in vars(self).items() if name not in ("_kernel", "numbering")}

    def seed(self, place: int, generator: np.random.Generator) -> None:
        """From now on one place rolls the dice that the generator would. It is not advanced."""
        dice = self.episodes["dice"][place] = pcg_of(generator)
        self.episodes["rng"][place] = rng.generator(int(dice[1]))

    def reset(self, places: Flags, starts: Mapping[int, State]) -> None:
        """Begin new games at these places, from the usual start where `starts` has no other."""
        stages = self.episodes["stage"]
        stages[places] = episodes.TO_RESTART
        for place, state in starts.items():
            self._games[place] = self._kernel.pack(state)[0]
            stages[place] = episodes.TO_BEGIN
        self._play_on()

    def step(self, numbers: NDArray[np.int64], key: str | None = None) -> None:
        """Make an action in each game, and restart those that had ended. A refusal changes nothing.

        Gymnasium's checks and first examples sample actions without a mask. So only a caller who has asked for the
        masks is held to them. For any other, a random action stands in for an illegal one.
        """
        place = episodes.take_actions(self._terms[0], self.episodes, self._legal, numbers, self._masks_are_known)
        if place >= 0:
            self._refuse(self.state(place), int(numbers[place]), key and f"{key}[{place}]")
        if not self._masks_are_known and not self._has_warned and self.episodes["illegal"].any():
            self._has_warned = True
            logger.warning("An illegal action was replaced by a random one. action_masks() tells which are legal.")
        self._play_on()

    def state(self, place: int) -> State:
        state: State = self._kernel.unpack(self._games[place])
        return state

    def observations(self, places: Flags | slice = slice(None)) -> Array:
        games = self._games[places]
        observations = np.zeros((len(games), self.observation_size), np.float32)
        self._kernel.observe(self.episodes[places], games, observations)
        return observations

    def masks(self) -> Flags:
        masks = np.zeros((len(self.episodes), self.actions), np.bool_)
        episodes.fill_masks(self.episodes, self._legal, masks)
        self._masks_are_known = True
        return masks

    def infos(self) -> dict[str, NDArray[Any]]:
        infos = {"seat": self.episodes["seat"].copy(), "illegal_action": self.episodes["illegal"].copy()}
        if self._make_player is None:
            infos["rewards"] = self.episodes["rewards"][:, : self.start.players].copy()
        return infos

    def _refuse(self, state: State, number: int, key: str | None) -> NoReturn:
        """Raise the reason that the readable rules give, under the key if there is one."""
        try:
            state.apply(self.numbering.name(state.actor, number))
        except InvalidInput as error:
            raise InvalidInput(key or error.key, error.cause) from None
        except IllegalAction as error:
            if key is None:
                raise
            raise InvalidInput(key, Phrase("the action is illegal: {cause}", cause=str(error))) from error
        raise AssertionError(f"The kernel refuses the legal action {number} at {state.position()}")

    def _play_on(self) -> None:
        self.is_playable = self._masks_are_known = False
        while self._kernel.play_on(self._terms[0], self.episodes, self._legal, self._games, self._start):
            for place in np.flatnonzero(self.episodes["stage"] == episodes.AWAITS_OPPONENT).tolist():
                self._ask_opponent(place)
        self.is_playable = True

    def _ask_opponent(self, place: int) -> None:
        episode = self.episodes[place]
        state = self.state(place)
        action = self._player(place, state).choose(state)
        names = self.numbering.names[state.actor]
        legal = [names[number] for number in self._legal[place, : episode["count"], episodes.NUMBER].tolist()]
        if action not in legal:
            cause = Phrase("chose {action}, which is illegal at {position}", action=quote(action), position=repr(state))
            raise InvalidInput("opponent", cause)
        episode["choice"] = legal.index(action)
        episode["stage"] = episodes.CHOSEN

    def _player(self, place: int, state: State) -> Player:
        """As in the lab, each seat of each game gets a player of its own."""
        assert self._make_player and isinstance(state.actor, int)
        episode = self.episodes[place]
        players = self._players[place]
        if not episode["has_opponents"]:
            episode["has_opponents"] = True
            players.clear()
        if state.actor not in players:
            players[state.actor] = self._make_player(seed=int(episode["opponent_seed"]) + state.actor)
        return players[state.actor]


def _learners_seat(seat: int | str, players: int, *, has_opponent: bool) -> int:
    if isinstance(seat, str) and seat == "random":
        number = episodes.ANY_SEAT
    else:
        number = count("seat", seat, least=0)
        check_seat("seat", number, players)
    if not has_opponent and number != 0:
        raise InvalidInput("seat", Phrase("cannot be chosen without an opponent"))
    return number if has_opponent else episodes.ALL_SEATS
