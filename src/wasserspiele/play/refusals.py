"""Why a table, or the server around it, turns a request down."""

from wasserspiele.core.errors import Refusal, WordedError
from wasserspiele.locales import N_, Phrase, Words


class Missing(Refusal):
    NO_TABLE = N_("There is no such table. It may have been deleted.")
    NOT_FOUND = N_("There is nothing at this address.")
    NO_SEAT = N_("This table has no such seat.")
    NO_CODE = N_("This code is wrong or has expired. Have it read out once more.")
    NO_CODES = N_("This is no link. A code for an invitation works only on the server that made it.")
    NO_RECORD = N_("This game was too long for the logbook to keep its moves.")
    NOT_IN_LOGBOOK = N_("This game is not in your logbook. It may have been deleted.")


class Unknown(Refusal):
    BAD_TOKEN = N_("You have no seat at this table, or your token is missing or wrong.")


class Forbidden(Refusal):
    NOT_YOUR_TURN = N_("This decision is not yours.")
    NOT_YOUR_SEAT = N_("This seat is not yours.")
    BOT_STANDS_IN = N_("A bot is playing for you. Take your seat back first.")
    HOST_ONLY = N_("Only the host can do this.")
    BAD_INVITATION = N_("This link is no invitation to this table. Ask the host for one.")
    BAD_LINK = N_("This link has been used or has expired. Make a new one on the other device.")
    SEAT_PRESENT = N_("This seat's player is here, and decides about it alone.")
    LEG_CLOSED = N_("This sea opens when you have finished the one before it.")
    HINTS_OFF = N_("Hints are switched off at this table.")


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
    ONE_SCREEN = N_("With your own dice, everyone plays at one screen.")
    NO_REQUEST = N_("Nobody is waiting for your answer any more.")


class Excess(Refusal):
    TOO_MANY_ACTIONS = N_("This table has reached the limit of {limit} actions.")
    TOO_LONG_TO_REVIEW = N_("This game is too long for the coach. You can still step through it yourself.")
    LINE_TOO_LONG = N_("These are too many moves to try out. Go back to the game.")
    TOO_MANY_PEOPLE = N_("This table has reached the limit of {limit} people.")
    DOCUMENT_TOO_LARGE = N_("This is too large to be kept: the limit is {limit} kB.")
    PROGRESS_FULL = N_("Your logbook has reached the limit of {limit} MB. Export it, and then delete games from it.")


class Unplayable(Refusal):
    OTHER_RULES = N_("This table needs version {version} of the rules of {game}, which this program does not have.")


class Malformed(Refusal):
    TOO_DEEP = N_("The JSON is nested deeper than the limit of {limit} levels.")
    BAD_JSON = N_("The request is not JSON: {detail}")
    CODE_LENGTH = N_("A code has {wanted} letters and digits, but this has {found}.")
    CODE_SIGN = N_("No code has “{sign}” in it. Have it read out once more.")
    BODY_TOO_SLOW = N_("The request did not arrive within the limit of {limit} seconds.")


class Throttled(Refusal):
    TOO_MANY_REQUESTS = N_("Too many requests from your address: the limit is {limit} a minute.")
    TOO_MANY_TABLES = N_("Too many new tables from your address: the limit is {limit} an hour.")
    TOO_MANY_CODES = N_("Too many wrong codes from your address: the limit is {limit} an hour. The link still works.")
    CODES_PAUSED = N_("This server is getting too many wrong codes just now. Use the invitation's link instead.")
    TOO_MANY_SOCKETS = N_("Too many open connections from your address: the limit is {limit}.")
    TOO_MANY_WATCHERS = N_("Too many people are watching this table: the limit is {limit} connections.")
    TOO_MANY_MESSAGES = N_("Too many messages: the limit is {limit} a minute.")
    SERVER_FULL = N_("This server has reached its limit of {limit} open connections.")


class NotNow(Refusal):
    UNAVAILABLE = N_(
        "The server cannot reach its database, or its disk is full. The game is safe: try again in a moment."
    )
    WARMING_UP = N_("The coach is still warming up. Try again in a minute.")
    CANNOT_START = N_("The coach cannot start. The terminal that runs wasserspiele says why.")
    BUSY = N_("The coach is busy. Try again in a moment.")
    TOO_SLOW = N_("The coach did not finish in time. Please try again.")
    NO_WORKERS = N_("This server runs without a coach.")
    GIVEN_UP = N_("The server could not finish this, and has given it up.")
    PAGES_BUSY = N_("The server is very busy. Try again in a moment.")
    RECORDS_BUSY = N_("Many records are being opened just now. Try again in a moment.")
    STEPS_BUSY = N_("Many records are being looked through just now. Try again in a moment.")
    TRIALS_BUSY = N_("Many boards are being tried out just now. Try again in a moment.")
    EDITORS_BUSY = N_("Many boards are being checked just now. Try again in a moment.")
    PRESS_BUSY = N_("Many kits are being made just now. Try again in a moment.")


class Refused(WordedError):
    """A request that was turned down, and changed nothing. The class of `refusal` tells its kind."""

    def __init__(self, refusal: Refusal, **params: object) -> None:
        super().__init__(refusal)
        self.refusal = refusal
        self.code = refusal.name.lower()
        self.cause = Phrase(refusal.value, **params)

    def worded(self, t: Words) -> str:
        return self.cause.worded(t)
