"""A batch of games that learners play side by side, in compiled code. Nothing here depends on the game.

An episode is one game as a learner sees it. Each place in the batch has a record of the game's own kernel, an
`EPISODE`, and a row of `legal`, which lists the actions that are awaited. `TERMS` holds for all places.

Only the Gymnasium adapter uses this file, so tables never wait for it to be compiled.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wasserspiele.search import pcg
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.rng import below, bits

MOST_SEATS = 8

# Actors that are no seat.
CHANCE, NOBODY = -1, -2
# In place of the learner's seat.
ALL_SEATS, ANY_SEAT = -1, -2
# Stages. `play_on` leaves each episode in one of the last three.
TO_RESTART, TO_BEGIN, CHOSEN, AWAITS_OPPONENT, AWAITS_LEARNER, ENDED = range(6)
# What `legal` has for each action: the encoding's number, and the kernel's own code.
COLUMNS = NUMBER, CODE = range(2)

Terms: TypeAlias = Any
TERMS = np.dtype(
    [
        ("players", "i8"),
        ("actions", "i8"),  # How many numbers there are for a seat's actions.
        ("seat", "i8"),  # The learner's.
        ("cap", "i8"),
        ("skip_forced", "?"),
        ("random_opponent", "?"),  # Any other opponent chooses in Python.
    ],
    align=True,
)

Records = NDArray[np.void]
Legal = NDArray[np.int32]
Episode: TypeAlias = Any
EPISODE = np.dtype(
    [
        ("dice", "u8", pcg.WORDS),
        ("rng", "u8", 1),  # For all other draws, so that the dice do not depend on the opponent.
        ("opponent_seed", "i8"),
        ("stage", "i8"),
        ("seat", "i8"),  # The learner's. If it plays all, the one that decides now, or that decided last.
        ("made", "i8"),  # The actions so far, rolls included.
        ("count", "i8"),  # The length of its row of `legal`.
        ("choice", "i8"),  # An index into that row.
        ("returns", "f8", MOST_SEATS),  # The sum of all rewards that were reported.
        ("has_opponents", "?"),  # Whether Python has made this game's opponents.
        ("fresh", "?"),  # Whether the learner has yet to make a step.
        # What the latest step reports.
        ("rewards", "f8", MOST_SEATS),
        ("reward", "f8"),
        ("terminated", "?"),
        ("truncated", "?"),
        ("illegal", "?"),
    ],
    align=True,
)


@jit
def take_actions(terms: Terms, episodes: Records, legal: Legal, numbers: NDArray[np.int64], strict: bool) -> int:
    """Note the learner's actions, and return -1. If one is refused, note none, and return its place.

    Unless `strict`, a random action stands in for one that exists but is illegal. An episode that ended restarts.
    """
    for place in range(len(episodes)):
        episode = episodes[place]
        if episode.stage == AWAITS_LEARNER and episode.count:
            episode.choice = -1
            for index in range(episode.count):
                if legal[place, index, NUMBER] == numbers[place]:
                    episode.choice = index
            if episode.choice < 0 and (strict or not 0 <= numbers[place] < terms.actions):
                return place
    for place in range(len(episodes)):
        episode = episodes[place]
        episode.fresh = False
        episode.illegal = episode.stage == AWAITS_LEARNER and episode.count > 0 and episode.choice < 0
        if episode.illegal:
            episode.choice = below(episode.rng, episode.count)
        episode.stage = TO_RESTART if episode.stage == ENDED else CHOSEN
    return -1


@jit
def fill_masks(episodes: Records, legal: Legal, masks: NDArray[np.bool_]) -> None:
    """Set the legal actions in masks that are all false. Where the learner has none, any action is ignored."""
    for place in range(len(episodes)):
        count = episodes[place].count
        for index in range(count):
            masks[place, legal[place, index, NUMBER]] = True
        if count == 0:
            for number in range(masks.shape[1]):
                masks[place, number] = True


@inline
def play_on(
    terms: Terms,
    episodes: Records,
    legal: Legal,
    games: Records,
    start: Records,
    setup: Any,
    room: Any,
    actor: Callable[[Any], int],
    list_actions: Callable[[Any, Any, Any], int],
    number_of: Callable[[Any, Any, Any], int],
    apply: Callable[[Any, Any, Any], None],
    returns: Callable[[Any, int], float],
) -> int:
    """Play each game until it ends, or until Python must choose. Return how many games await their opponent.

    A game's kernel gives its five functions, and whatever they need as `setup`. `list_actions` puts its own codes for
    the legal actions into `room.actions`, and counts them. It lists rolls as the readable rules do, all equally likely.
    """
    waiting = 0
    for place in range(len(episodes)):
        episode = episodes[place]
        if episode.stage > CHOSEN:
            continue
        if episode.stage == TO_RESTART:
            games[place] = start[0]
        game = games[place]
        if episode.stage != CHOSEN:
            _begin(terms, episode)
            for seat in range(terms.players):
                episode.returns[seat] = returns(game, seat)
        rewarded = episode.seat if episode.stage == CHOSEN else NOBODY
        is_chosen = episode.stage == CHOSEN and episode.count > 0
        action = np.int64(legal[place, episode.choice, CODE] if is_chosen else 0)
        while True:
            if is_chosen:
                apply(setup, game, action)
                episode.made += 1
            seat = actor(game)
            episode.count = 0 if seat == NOBODY else list_actions(setup, game, room)
            choice = _choice(terms, episode, seat)
            if choice < 0:
                break
            is_chosen, action = True, np.int64(room.actions[choice])
        for index in range(episode.count):
            legal[place, index, CODE] = room.actions[index]
            legal[place, index, NUMBER] = number_of(setup, game, np.int64(room.actions[index]))
        over = seat == NOBODY or episode.made >= terms.cap
        if not over and seat != episode.seat:
            episode.stage = AWAITS_OPPONENT
            waiting += 1
            continue
        if seat != episode.seat or (over and episode.fresh):
            episode.count = 0
        episode.stage = AWAITS_LEARNER
        # A reset reports neither rewards nor an end. So whatever happens before the first step counts towards it.
        if not episode.fresh:
            for other in range(terms.players):
                episode.rewards[other] = returns(game, other) - episode.returns[other]
                episode.returns[other] = returns(game, other)
            episode.reward = episode.rewards[rewarded]
            episode.terminated = seat == NOBODY
            episode.truncated = over and seat != NOBODY
            if over:
                episode.stage = ENDED
    return waiting


@inline
def _begin(terms: Terms, episode: Episode) -> None:
    episode.seat = below(episode.rng, terms.players) if terms.seat == ANY_SEAT else max(terms.seat, 0)
    episode.opponent_seed = bits(episode.rng) >> np.uint64(33)
    episode.has_opponents = False
    episode.made = 0
    episode.fresh = True
    episode.reward = 0.0
    for seat in range(terms.players):
        episode.rewards[seat] = 0.0
    episode.terminated = episode.truncated = episode.illegal = False


@inline
def _choice(terms: Terms, episode: Episode, seat: int) -> int:
    """Which of the listed actions is made next, or -1 if the game stops here."""
    if seat == CHANCE:
        return int(pcg.uniform(episode.dice) * episode.count)
    if seat != NOBODY and terms.seat == ALL_SEATS:
        episode.seat = seat
    if seat == NOBODY or episode.made >= terms.cap:
        return -1
    if seat == episode.seat:
        return 0 if terms.skip_forced and episode.count == 1 else -1
    return below(episode.rng, episode.count) if terms.random_opponent or episode.count == 1 else -1
