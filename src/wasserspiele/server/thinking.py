"""How a bot's move is found. A bot gets the position and nothing else, so it cannot know a coming roll."""

import asyncio
import logging
import secrets

from wasserspiele.bots import bot
from wasserspiele.bots.kernels import warm_engine
from wasserspiele.core.state import State
from wasserspiele.games import GAMES
from wasserspiele.play.refusals import Refused
from wasserspiele.play.stored import Level
from wasserspiele.server.workers import Workers

logger = logging.getLogger(__name__)

PATIENCE = 1.0
DEADLINE = 3.0
"""Waiting for a worker and for its answer together stay within a lease."""


def warm() -> None:
    for game in GAMES:
        warm_engine(game)


def think(state: State, level: Level) -> str:
    return bot(level, seed=secrets.randbits(31)).choose(state)


async def choose(workers: Workers, state: State, level: Level) -> str:
    """Always a legal action: `easy` stands in while the workers are cold or busy, and for one that fails."""
    legal = state.legal_actions()
    if len(legal) == 1:
        return legal[0]
    for attempt in dict.fromkeys((level, "easy")):
        try:
            if attempt == "easy":
                action = await asyncio.to_thread(think, state, "easy")
            else:
                action = await workers.run(think, state, level, deadline=DEADLINE, patience=PATIENCE, coach=False)
        except Refused:
            continue
        except Exception:
            logger.exception("The %s bot failed at %s", attempt, state.position())
            continue
        if action in legal:
            return action
        logger.error("The %s bot chose the illegal %r at %s", attempt, action, state.position())
    return secrets.choice(legal)
