"""How narrow the intervals are to be."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from wasserspiele.bots.arguments import count, positive
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.state import Json
from wasserspiele.core.validation import not_one_of
from wasserspiele.locales import Phrase


@dataclass(frozen=True)
class Precision:
    margins: dict[str, float]
    """How far an interval may reach to each side of its mean, by a measure's key, `wins` or `ratings`."""
    max_games: int

    def reached(self, variants: Sequence[Json]) -> bool:
        return all(excess is not None and excess <= 1 for excess in self._excesses(variants))

    def excess(self, variants: Sequence[Json]) -> float:
        """By which factor the worst interval is too wide.

        An estimate without an interval is left out. Its games are cut off, and more of them would be too.
        """
        return max((each for each in self._excesses(variants) if each is not None), default=0)

    def _excesses(self, variants: Sequence[Json]) -> Iterator[float | None]:
        """Each interval's longer side as a multiple of its margin, or None if there is no interval."""
        for key, margin in self.margins.items():
            for each in (each for variant in variants for each in _estimates(variant, key)):
                mean, low, high = each["mean"], each["low"], each["high"]
                yield None if mean is None or low is None or high is None else max(mean - low, high - mean) / margin


def _estimates(variant: Json, key: str) -> Iterator[Json]:
    """All estimates that a key stands for, in a variant and in its change."""
    for part in (variant, variant.get("change", {})):
        yield from part.get(f"{key}_by_seat", ())
        if key in part.get("measures", ()):
            yield part["measures"][key]
    if key == "wins" and "pairs" in variant:
        yield from variant["pairs"]
        yield from variant["wins_by_bot"].values()
    if key == "ratings":
        yield from variant["ratings"].values()


def checked_precision(given: object, max_games: object, keys: Sequence[str]) -> Precision | None:
    """`keys` are those that this run has estimates for."""
    most = count("max_games", max_games, least=1)
    if given is None:
        return None
    if not isinstance(given, Mapping):
        cause = Phrase("must be an object with keys and values, not {value}", value=quote(given))
        raise InvalidInput("precision", cause)
    for key in given:
        if key not in keys:
            raise InvalidInput("precision", not_one_of(key, keys))
    margins = {key: positive(f"precision.{key}", margin) for key, margin in given.items()}
    if margins.get("wins", 0) >= 1:
        raise InvalidInput("precision.wins", Phrase("is a share, so two percentage points are 0.02"))
    return Precision(margins, most) if margins else None
