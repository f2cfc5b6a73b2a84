"""What follows from all games of a logbook. Each game is counted once, and their order does not matter."""

from bisect import insort
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from wasserspiele.games import GAMES
from wasserspiele.play.documents import Document
from wasserspiele.play.logbook.finished import ListedSeat, Listing, level_of

T = TypeVar("T", tuple[int, int], tuple[int, int, bool])

RECENT = 30
"""So many of the latest results are kept for a plot."""


@dataclass
class Score:
    """Against one level."""

    games: int = 0
    wins: int = 0
    unaided_wins: int = 0


@dataclass(frozen=True)
class Feat:
    """The game that holds a best result, or that earned an achievement."""

    place: str
    ended_ms: int
    length: int
    aided: bool


@dataclass
class Rescues:
    """A team's games from one set-up."""

    best: Feat
    best_unaided: Feat | None = None
    games: int = 0
    recent: list[tuple[int, int]] = field(default_factory=list)
    """When each ended and its length, oldest first."""


@dataclass
class GameStanding:
    """In one of the games."""

    games: int = 0
    wins: int = 0
    scores: dict[str, Score] = field(default_factory=dict)
    """By the kind of the strongest bot among the rivals."""
    duels: list[tuple[int, int, bool]] = field(default_factory=list)
    """The latest games against bots: when each ended, the level's number, and whether it was won. Oldest first."""
    set_ups: dict[str, Rescues] = field(default_factory=dict)
    """Only in a team game, by `set_up_of` the start."""
    achievements: dict[str, Feat] = field(default_factory=dict)
    """The first game that earned each without help, or else the first with it."""

    def against(self, level: int) -> Score:
        """`easy`, `medium` and `strong` count for the level whose character plays them."""
        found = [score for kind, score in self.scores.items() if level_of(kind) == level]
        return Score(
            games=sum(each.games for each in found),
            wins=sum(each.wins for each in found),
            unaided_wins=sum(each.unaided_wins for each in found),
        )


@dataclass
class Standing:
    """Of one name, or of everyone at the device."""

    name: str = ""
    games: int = 0
    wins: int = 0
    seconds: int = 0
    last_ms: int = 0
    latest: str = ""
    earliest: str = ""
    """The places of the latest game and of the earliest."""
    by_game: dict[str, GameStanding] = field(default_factory=dict)

    def at(self, game: str) -> GameStanding:
        return self.by_game.get(game) or GameStanding()


@dataclass
class Standings:
    everyone: Standing = field(default_factory=Standing)
    names: dict[str, Standing] = field(default_factory=dict)
    """By the name in folded case. All who gave none share the empty one."""

    def count(self, place: str, listing: Listing) -> None:
        if listing.game not in GAMES:
            return
        mine = [listing.seats[seat] for seat in listing.mine]
        _count(self.everyone, place, listing, mine)
        for name in {seat.name.casefold() for seat in mine}:
            standing = self.names.get(name) or self.names.setdefault(name, Standing())
            seats = [seat for seat in mine if seat.name.casefold() == name]
            _count(standing, place, listing, seats)
            if standing.latest == place:
                standing.name = seats[0].name


class Summary(Document):
    """It is stored only so that no page has to read all games, and is made again whenever it is missing."""

    kind = "summary"
    is_saved = False

    changes: int = 0
    """Counts the changes to the logbook. Whoever makes the standings again sees by it whether they still hold."""
    standings: Standings | None = None


def counted(standings: Standings, listings: Iterable[tuple[str, str]]) -> Standings:
    """With these games too, each given by its place and its listing as JSON."""
    for place, text in listings:
        standings.count(place, Listing.model_validate_json(text))
    return standings


def _count(standing: Standing, place: str, listing: Listing, seats: Sequence[ListedSeat]) -> None:
    winners = [seat for seat in seats if seat.won]
    standing.games += 1
    standing.wins += bool(winners)
    standing.seconds += listing.seconds
    standing.last_ms = max(standing.last_ms, listing.ended_ms)
    standing.latest = min(standing.latest or place, place)
    standing.earliest = max(standing.earliest, place)
    game = standing.by_game.get(listing.game) or standing.by_game.setdefault(listing.game, GameStanding())
    game.games += 1
    game.wins += bool(winners)
    for seat in seats:
        feat = Feat(place, listing.ended_ms, listing.length, bool(seat.help))
        for key in seat.achievements:
            known = game.achievements.get(key)
            if known is None or (feat.aided, known.place) < (known.aided, place):
                game.achievements[key] = feat
    if GAMES[listing.game].cooperative:
        if winners:
            aided = any(seat.help for seat in winners)
            _count_rescue(game, listing.set_up, Feat(place, listing.ended_ms, listing.length, aided))
    elif seats and level_of(rival := max((seat.kind for seat in listing.seats), key=level_of)):
        score = game.scores.get(rival) or game.scores.setdefault(rival, Score())
        score.games += 1
        score.wins += bool(winners)
        score.unaided_wins += any(not seat.help for seat in winners)
        _keep_recent(game.duels, (listing.ended_ms, level_of(rival), bool(winners)))


def _count_rescue(game: GameStanding, set_up: str, feat: Feat) -> None:
    rescues = game.set_ups.get(set_up) or game.set_ups.setdefault(set_up, Rescues(feat))
    rescues.games += 1
    rescues.best = _better(rescues.best, feat)
    if not feat.aided:
        rescues.best_unaided = _better(rescues.best_unaided or feat, feat)
    _keep_recent(rescues.recent, (feat.ended_ms, feat.length))


def _better(one: Feat, other: Feat) -> Feat:
    """The shorter game. Of two equally long ones, the one without help, and then the earlier."""
    return one if (one.length, one.aided, other.place) <= (other.length, other.aided, one.place) else other


def _keep_recent(results: list[T], result: T) -> None:
    insort(results, result)
    del results[:-RECENT]
