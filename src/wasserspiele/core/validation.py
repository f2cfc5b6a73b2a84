"""Strict pydantic models whose errors name the key and the cause, in either language."""

from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.locales import N_, Phrase


class Model(BaseModel):
    """No unknown keys and no conversions: `"2"` and `True` are not numbers."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)


M = TypeVar("M", bound=BaseModel)

_OBJECT = N_("must be an object with keys and values, not {value}")
_LIST = N_("must be a list, not {value}")
_CAUSES = {
    "missing": N_("is missing"),
    "int_type": N_("must be a whole number, not {value}"),
    "float_type": N_("must be a number, not {value}"),
    "finite_number": N_("must be a number, not {value}"),
    "bool_type": N_("must be true or false, not {value}"),
    "string_type": N_("must be a text, not {value}"),
    "list_type": _LIST,
    "tuple_type": _LIST,
    "dict_type": _OBJECT,
    "model_type": _OBJECT,
    "greater_than": N_("must be more than {gt}, not {value}"),
    "greater_than_equal": N_("must be at least {ge}, not {value}"),
    "less_than_equal": N_("must be at most {le}, not {value}"),
    "too_short": N_("has {actual_length} entries, but needs at least {min_length}"),
    "too_long": N_("has more entries than the limit of {max_length}"),
    "string_too_short": N_("must not be empty"),
    "string_too_long": N_("is longer than the limit of {max_length} characters"),
}


def validate(model: type[M], data: object) -> M:
    """Read `data` as the model, or raise `InvalidInput` for the first fault. Validators may raise it too."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        # A misspelt key also shows as a missing one, and the misspelling is the more useful of the two.
        fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise _explain(fault, model) from None


@contextmanager
def under(key: str) -> Iterator[None]:
    """Put `key` before the key of any `InvalidInput` raised inside."""
    try:
        yield
    except InvalidInput as error:
        raise error.under(key) from None


def one_per_seat(key: str, values: Sized, players: int) -> None:
    if len(values) != players:
        cause = Phrase("needs one entry for each of {players} players, not {count}", players=players, count=len(values))
        raise InvalidInput(key, cause)


def check_seat(key: str, seat: int | None, players: int) -> None:
    if seat not in range(players):
        raise InvalidInput(
            key, Phrase("must be a seat from 0 to {last}, not {value}", last=players - 1, value=quote(seat))
        )


def not_one_of(value: object, allowed: Iterable[object]) -> Phrase:
    return Phrase("must be one of {allowed}, not {value}", allowed=", ".join(map(quote, allowed)), value=quote(value))


def unknown_key(key: object, known: Iterable[str]) -> Phrase:
    if close := get_close_matches(str(key)[:60].lower(), list(known), 1):
        return Phrase("is not a known key. Did you mean {key}?", key=quote(close[0]))
    return Phrase("is not a known key")


def _explain(fault: ErrorDetails, model: type[BaseModel]) -> InvalidInput:
    key = "".join(f"[{part}]" if isinstance(part, int) else f".{quote(part)[1:-1]}" for part in fault["loc"])
    key = key.removeprefix(".")
    context = fault.get("ctx", {})
    value = quote(fault["input"])
    if isinstance(inner := context.get("error"), InvalidInput):
        return inner.under(key)
    if fault["type"] == "extra_forbidden":
        return InvalidInput(key, unknown_key(fault["loc"][-1], _keys(model)))
    if fault["type"] == "literal_error":
        allowed = context["expected"].replace(" or ", ", ")
        return InvalidInput(key, Phrase("must be one of {allowed}, not {value}", allowed=allowed, value=value))
    cause = _CAUSES.get(fault["type"], N_("cannot be {value}"))
    return InvalidInput(key, Phrase(cause, **{**context, "value": value}))


def _keys(annotation: Any) -> Iterator[str]:
    """The keys of a model and of all models inside it."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield field.alias or name
            yield from _keys(field.annotation)
    for argument in get_args(annotation):
        yield from _keys(argument)
