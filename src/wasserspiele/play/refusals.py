"""Why a table, or the server around it, turns a request down."""

from typing import TYPE_CHECKING

from wasserspiele.core.errors import Refusal, WordedError
from wasserspiele.locales import N_, Phrase, Words

if TYPE_CHECKING:
    from wasserspiele.play.table import Table


class Missing(Refusal):
    NO_TABLE = N_("There is no such table. It may have been deleted.")
    NO_SEAT = N_("This table has no such seat.")


class Unknown(Refusal):
    BAD_TOKEN = N_("You have no seat at this table, or your token is missing or wrong.")


class Forbidden(Refusal):
    NOT_YOUR_TURN = N_("This decision is not yours.")
    NOT_YOUR_SEAT = N_("This seat is not yours.")
    BOT_STANDS_IN = N_("A bot is playing for you. Take your seat back first.")
    HOST_ONLY = N_("Only the host can do this.")
    BAD_INVITATION = N_("This link is no invitation to this table. Ask the host for one.")
    BAD_LINK = N_("This link has been used or has expired. Make a new one on the other device.")
    SEAT_PRESENT = N_("This seat's player is here, so only they can hand it to a bot.")


class Conflict(Refusal):
    STALE_VERSION = N_("The game has moved on in the meantime.")
    SEAT_TAKEN = N_("Someone else has taken this seat.")
    TABLE_FULL = N_("All seats are taken. You can still watch.")
    LOOK_TAKEN = N_("Someone else has picked this already.")
    BOT_SEAT = N_("This seat is a bot's already.")
    FINISHED = N_("The game is over.")
    NOT_FINISHED = N_("The game is not over yet.")
    NOTHING_TO_UNDO = N_("There is no move to take back.")
    DICE_HAVE_FALLEN = N_("The dice have been rolled since, so this move stands.")
    NEEDS_CONSENT = N_("The others have to agree to a takeback.")
    NO_REQUEST = N_("Nobody is waiting for your answer any more.")


class Excess(Refusal):
    TOO_MANY_ACTIONS = N_("This table has reached the limit of {limit} actions.")


class Throttled(Refusal):
    TOO_MANY_REQUESTS = N_("Too many requests from your address: the limit is {limit} a minute.")
    TOO_MANY_TABLES = N_("Too many new tables from your address: the limit is {limit} an hour.")
    TOO_MANY_SOCKETS = N_("Too many open connections from your address: the limit is {limit}.")
    TOO_MANY_WATCHERS = N_("Too many people are watching this table: the limit is {limit} connections.")
    TOO_MANY_MESSAGES = N_("Too many messages: the limit is {limit} a minute.")
    SERVER_FULL = N_("This server has reached its limit of {limit} open connections.")


class NotNow(Refusal):
    WARMING_UP = N_("The coach is still warming up. Try again in a minute.")
    BUSY = N_("The coach is busy. Try again in a moment.")
    TOO_SLOW = N_("The coach did not finish in time. Please try again.")
    NO_WORKERS = N_("This server runs without a coach.")
    EDITORS_BUSY = N_("Many boards are being checked just now. Try again in a moment.")
    PRESS_BUSY = N_("Many kits are being made just now. Try again in a moment.")


class Refused(WordedError):
    """A request that was turned down, and changed nothing. The class of `refusal` tells its kind."""

    def __init__(self, refusal: Refusal, **params: object) -> None:
        super().__init__(refusal)
        self.refusal = refusal
        self.code = refusal.name.lower()
        self.cause = Phrase(refusal.value, **params)
        self.table: Table | None = None
        """With a `Conflict`, the table as it really is."""

    def worded(self, t: Words) -> str:
        return self.cause.worded(t)
