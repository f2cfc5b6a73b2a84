"""What seats are called, and what they look like."""

import unicodedata
from collections.abc import Sequence

from wasserspiele.bots.characters import bot_name, character_of
from wasserspiele.contracts.game import Game
from wasserspiele.core.cast import Cast
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.state import State
from wasserspiele.core.validation import not_one_of
from wasserspiele.locales import Phrase, Words
from wasserspiele.play.limits import Limits

_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff")
"""These would turn the text after a name around, or are not allowed in XML."""


def clean_name(key: str, name: str, limits: Limits) -> str:
    """A name on one line. It stays the user's text: whoever shows it escapes it."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if len(name) > limits.name_length:
        cause = Phrase("is longer than the limit of {max_length} characters", max_length=limits.name_length)
        raise InvalidInput(key, cause)
    if any(unicodedata.category(letter) in ("Cc", "Cs") or letter in _REORDERING for letter in name):
        raise InvalidInput(key, Phrase("must not contain control characters, as {value} does", value=quote(name)))
    return name


def check_look(key: str, look: str, game: Game[State]) -> None:
    if look not in game.looks:
        raise InvalidInput(key, not_one_of(look, game.looks))


def distinct_looks(wanted: Sequence[str | None], game: Game[State]) -> tuple[str, ...]:
    """A look for each seat. One that wants none, an unknown one or an earlier seat's gets one that is left."""
    looks: dict[int, str] = {}
    for seat, look in enumerate(wanted):
        if look is not None and look in game.looks and look not in looks.values():
            looks[seat] = look
    for seat in range(len(wanted)):
        if seat not in looks:
            looks[seat] = next(look for look in (game.looks[seat], *game.looks) if look not in looks.values())
    return tuple(looks[seat] for seat in range(len(wanted)))


def cast_of(
    game: Game[State],
    names: Sequence[str],
    kinds: Sequence[str],
    looks: Sequence[str],
    scenery: Sequence[str],
    t: Words,
) -> Cast:
    """A seat without a name is called after its bot or its look. Seats with equal names are told apart by looks."""
    characters = [character_of(kind) for kind in kinds]
    called = [
        name or bot_name(kind, t) or game.presenter.seat_name(look, t)
        for name, kind, look in zip(names, kinds, looks, strict=True)
    ]
    folded = [name.casefold() for name in called]
    distinct = (
        f"{name} ({game.presenter.look_name(look, t)})" if folded.count(name.casefold()) > 1 else name
        for name, look in zip(called, looks, strict=True)
    )
    return Cast(
        tuple(distinct), tuple(looks), tuple(scenery), tuple(each.level if each else None for each in characters)
    )
