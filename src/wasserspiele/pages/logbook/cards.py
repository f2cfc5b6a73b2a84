"""A finished game in words."""

from dataclasses import dataclass
from datetime import UTC, datetime

from wasserspiele.contracts.game import Game
from wasserspiele.core.cast import Cast
from wasserspiele.core.state import State
from wasserspiele.games import GAMES
from wasserspiele.locales import N_, Words
from wasserspiele.play.logbook.finished import Help, Listing, key_at
from wasserspiele.play.names import cast_of

_HELP: dict[Help, str] = {
    "hints": N_("with hints"),
    "takebacks": N_("with takebacks"),
    "bot": N_("a bot stood in"),
    "record": N_("from a saved game"),
    "head_start": N_("with a head start"),
}


@dataclass(frozen=True)
class GameCard:
    key: str
    game: Game[State]
    cast: Cast
    result: str
    is_won: bool
    """By somebody at this device."""
    length: str
    help: list[str]
    ended: datetime
    table: str


def card_of(place: str, listing: Listing, t: Words) -> GameCard:
    game, seats = GAMES[listing.game], listing.seats
    names, kinds, looks = [s.name for s in seats], [s.kind for s in seats], [s.look for s in seats]
    cast = cast_of(game, names, kinds, looks, (), t)
    winners = [name for name, seat in zip(cast.names, seats, strict=True) if seat.won]
    if game.cooperative:
        result = t("Won together")
    else:
        result = t("{name} won", name=t.join(winners)) if winners else t("A bot played it to the end")
    return GameCard(
        key=key_at(place),
        game=game,
        cast=cast,
        result=result,
        is_won=any(seats[seat].won for seat in listing.mine),
        length=f"{unit_of(game, t)}: {listing.length}",
        help=[t(_HELP[each]) for each in listing.help],
        ended=moment_of(listing.ended_ms),
        table=listing.table,
    )


def unit_of(game: Game[State], t: Words) -> str:
    """What a game's length is counted in."""
    return t(game.tally.length.label) if game.has("tally") else t("Actions")


def moment_of(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds // 1000, UTC)


def duration(seconds: int, t: Words) -> str:
    minutes = max(1, round(seconds / 60))
    return t("{n} min", n=minutes) if minutes < 120 else t("{n} h", n=t.number(minutes / 60, 0))
