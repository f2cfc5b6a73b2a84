"""Bots of the operator's own, which `serve --bot module:Class` offers as seats.

Each runs in a process of its own, so that nothing it does can harm the server or our bots. The server itself never
imports such a module.
"""

import asyncio
import logging
import sys
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from wasserspiele.bots.classes import Player, checked_class, is_class_name, load_class
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.state import State
from wasserspiele.locales import Phrase
from wasserspiele.play.refusals import Refused
from wasserspiele.server.queues import SideProcess
from wasserspiele.server.workers import BOT_NICENESS

logger = logging.getLogger(__name__)

LOADING_SECONDS = 60.0
"""For importing a bot's module and making one of its class, which may load a large model."""
WAIT_SECONDS = 10.0
"""So long a move waits for the moves of other tables."""
MOST_PLAYERS = 32
"""How many seats' players a process keeps."""

_players: dict[Hashable, Player] = {}
"""In a bot's process. The one that was used last stands last."""


class CustomBot:
    def __init__(self, name: str, deadline: float) -> None:
        """Start the process. `deadline` is the time for a move, in seconds."""
        self._name = name
        self._deadline = deadline
        self._process = SideProcess(LOADING_SECONDS, BOT_NICENESS)
        self._turn = asyncio.Lock()
        self._loading = asyncio.create_task(self._load())

    async def choose(self, seat: Hashable, state: State, seed: int) -> str | None:
        """A legal action, or None if the bot fails or is busy. `seat` tells one table's seat from all others."""
        await asyncio.wait([self._loading])
        try:
            await asyncio.wait_for(self._turn.acquire(), WAIT_SECONDS)
        except TimeoutError:
            return None
        try:
            await self._process.run(_seat_player, self._name, seat, seed)
            async with asyncio.timeout(self._deadline):
                return await self._process.run(_choose, seat, state)
        except TimeoutError:
            cause = f"It took more than {self._deadline:g} seconds."
        except Refused:
            cause = "Its process ended, or did not load in time."
        except RuntimeError as error:
            cause = str(error)
        finally:
            self._turn.release()
        logger.error("The bot %s failed, so easy moves for it at %s\n%s", self._name, state.position(), cause)
        if self._loading.done():
            self._loading = asyncio.create_task(self._load())
        return None

    async def close(self) -> None:
        self._loading.cancel()
        await asyncio.wait([self._loading])
        await self._process.close()

    async def _load(self) -> None:
        """Have a process ready before the next move. If that fails, the move will tell why."""
        async with self._turn:
            with suppress(Refused, RuntimeError):
                await self._process.run(_import, self._name)


async def check(key: str, names: Sequence[str]) -> None:
    """Raise `InvalidInput` unless each name is that of a bot which can be made."""
    for name in names:
        if not is_class_name(name):
            raise InvalidInput(key, Phrase("must look like module:Class, not {value}", value=quote(name)))
        process = SideProcess(LOADING_SECONDS, 0)
        try:
            await process.run(_try_out, key, name)
        except Refused:
            cause = Phrase(
                "{bot} ended its process while loading, or took more than {seconds} seconds",
                bot=quote(name),
                seconds=round(LOADING_SECONDS),
            )
            raise InvalidInput(key, cause) from None
        finally:
            await process.close()


# The functions below run in a bot's process. They pass on only texts, since unpickling an object or an error of the
# bot's own would import its module in the server.


def _look_in_this_folder() -> None:
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))


def _try_out(key: str, name: str) -> None:
    _look_in_this_folder()
    kind = checked_class(key, name)
    try:
        kind(seed=0)
    except Exception as error:
        problem = f"{type(error).__name__}: {error}"
        raise InvalidInput(key, Phrase("{bot} cannot be loaded: {cause}", bot=quote(name), cause=problem)) from None


def _import(name: str) -> None:
    _look_in_this_folder()
    with _as_text():
        load_class(name)


def _seat_player(name: str, seat: Hashable, seed: int) -> None:
    """As in the lab, each seat of each game has a player of its own."""
    _look_in_this_folder()
    with _as_text():
        _players[seat] = _players.pop(seat) if seat in _players else load_class(name)(seed=seed)
    if len(_players) > MOST_PLAYERS:
        del _players[next(iter(_players))]


def _choose(seat: Hashable, state: State) -> str:
    with _as_text():
        action = _players[seat].choose(state)
        state.apply(action)
        legal = state.legal_actions()
        return legal[legal.index(action)]


@contextmanager
def _as_text() -> Iterator[None]:
    """A worker passes a `ValueError` on as it is, and any other error as its traceback."""
    try:
        yield
    except ValueError as error:
        raise RuntimeError(error) from error
