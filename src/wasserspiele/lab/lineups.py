"""Who sits where. A line-up names the bot of each seat, and a block is one game of each line-up with the same dice."""

from functools import lru_cache
from itertools import combinations, permutations

from wasserspiele.core.errors import InvalidInput
from wasserspiele.locales import Phrase

MAX_LINEUPS = 50_000

Lineup = tuple[str, ...]


@lru_cache(maxsize=16)
def lineups(bots: tuple[str, ...], seats: int) -> tuple[Lineup, ...]:
    """Every way to share out the seats as evenly as possible, in every order.

    A line-up is followed by its rotations, so the seats are nearly fair in a block that is cut short too.

    >>> ["".join(lineup) for lineup in lineups(("a", "b", "c"), 2)]
    ['ab', 'ba', 'ac', 'ca', 'bc', 'cb']
    >>> ["".join(lineup) for lineup in lineups(("a", "b"), 3)]
    ['aba', 'baa', 'aab', 'abb', 'bba', 'bab']
    """
    each, spare = divmod(seats, len(bots))
    found: dict[Lineup, None] = {}
    for with_a_spare_seat in dict.fromkeys(combinations(bots, spare)):
        for order in permutations(bots * each + with_a_spare_seat):
            found |= dict.fromkeys(order[shift:] + order[:shift] for shift in range(seats))
        if len(found) > MAX_LINEUPS:
            cause = Phrase(
                "can take {seats} seats in more than {limit} ways, so give fewer players",
                seats=seats,
                limit=MAX_LINEUPS,
            )
            raise InvalidInput("bots", cause)
    return tuple(found)
