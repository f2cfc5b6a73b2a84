"""What people type into a file, tidied into what a strict model expects. The model still judges the result."""

import re
import unicodedata
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.files import put
from wasserspiele.core.validation import under
from wasserspiele.locales import Phrase

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
_CONTROL = re.compile(r"\x1b\[[\d;]*+m|[\x00-\x1f\x7f-\x9f]")
_NUMBER = re.compile(r"[+-]?(\d{1,15}([.,]\d{0,20})?|[.,]\d{1,20})([eE][+-]?\d{1,2})?", re.ASCII)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


def tidy(value: Any, kind: Any, prose: tuple[str, ...] = ()) -> Any:
    """The value as `kind` (a model, or an annotation in one) would have it. Whatever does not fit is left as it is.

    Keys and texts lose stray spaces and become lower case; only texts under the keys in `prose` keep their case.

    >>> tidy([" 2", "3,5", "many"], list[float]), tidy(["Möwe ", 7], list[str])
    ([2, 3.5, 'many'], ['möwe', '7'])
    """
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return tidy(value, arguments[0], prose)
    if origin in (Union, UnionType):
        fitting = (each for each in arguments if each is not NoneType and _is_list(each) == isinstance(value, list))
        return tidy(value, next(fitting, Any), prose)
    if _is_list(kind) and isinstance(value, list):
        return [_tidy_entry(f"[{index}]", entry, arguments[0], prose) for index, entry in enumerate(value)]
    if isinstance(kind, type) and issubclass(kind, BaseModel) and isinstance(value, dict):
        return _tidy_object(value, kind, prose)
    if kind in (int, float):
        return _number(value)
    if kind is bool and isinstance(value, str):
        return {"true": True, "false": False}.get(folded(value), value)
    if (kind is str or origin is Literal) and type(value) in (str, int):
        return folded(str(value))
    return value


def folded(text: str) -> str:
    return _trimmed(text).lower()


def _trimmed(text: str) -> str:
    """A Mac may save an umlaut as a letter and two dots, and pasted text brings invisible characters."""
    return unicodedata.normalize("NFC", text).translate(_INVISIBLE).strip()


def _one_line(text: str) -> str:
    return " ".join(_CONTROL.sub(" ", _trimmed(text)).split())


def _is_list(kind: Any) -> bool:
    return get_origin(kind) in (list, tuple)


def _tidy_entry(key: str, value: Any, kind: Any, prose: tuple[str, ...]) -> Any:
    with under(key):
        return tidy(value, kind, prose)


def _tidy_object(given: dict[str, Any], model: type[BaseModel], prose: tuple[str, ...]) -> dict[str, Any]:
    kinds = {field.alias or name: field.annotation for name, field in model.model_fields.items()}
    tidied: dict[str, Any] = {}
    for spelling, value in given.items():
        key = folded(spelling)
        if key not in kinds:
            tidied[spelling] = value
            continue
        with under(key):
            as_written = key in prose and isinstance(value, str)
            put(tidied, key, _one_line(value) if as_written else tidy(value, kinds[key], prose))
    return tidied


def _number(value: Any) -> Any:
    if isinstance(value, str) and _NUMBER.fullmatch(text := _trimmed(value).replace("−", "-")):
        if _THOUSANDS.fullmatch(text):
            cause = Phrase(
                "{value} could mean {small} or {large}. Write one of these.",
                value=quote(value),
                small=text.replace(",", "."),
                large=text.replace(",", ""),
            )
            raise InvalidInput("", cause)
        value = float(text.replace(",", "."))
    return int(value) if isinstance(value, float) and value.is_integer() else value
