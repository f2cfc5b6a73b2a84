"""The files of a run. Rows and records are written as their games come in."""

import csv
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

from wasserspiele.core.errors import InvalidInput
from wasserspiele.lab import measures
from wasserspiele.lab.plan import Plan
from wasserspiele.lab.playing import Played
from wasserspiele.lab.running import Listener
from wasserspiele.locales import Phrase

Target = str | os.PathLike[str]


def check_targets(rows: Target | None, report: Target | None, records: Target | None) -> None:
    """Refuse now what could only fail after a long run, and before any file is touched."""
    targets = {"csv": rows, "html": report, "records": records}
    paths = {key: Path(target) for key, target in targets.items() if target is not None}
    for key, path in paths.items():
        if sum(path.resolve() == other.resolve() for other in paths.values()) > 1:
            raise InvalidInput(key, Phrase("{path} is given twice", path=str(path)))
        if not path.parent.is_dir():
            raise InvalidInput(key, Phrase("there is no folder {path}", path=str(path.parent)))
        if not os.access(path if path.exists() else path.parent, os.W_OK) or (key != "records" and path.is_dir()):
            raise InvalidInput(key, Phrase("{path} cannot be written", path=str(path)))
    if (folder := paths.get("records")) and folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InvalidInput("records", Phrase("{path} must be a new or empty folder", path=str(folder)))


def record_name(plan: Plan, played: Played) -> str:
    variant_digits = len(str(len(plan.variants) - 1))
    game_digits = len(str(plan.most_games - 1))
    return f"variant-{played.variant:0{variant_digits}}-game-{played.number:0{game_digits}}.json"


def record_writer(folder: Target, plan: Plan) -> Listener:
    Path(folder).mkdir(exist_ok=True)
    return lambda played: Path(folder, record_name(plan, played)).write_text(json.dumps(played.record) + "\n", "utf-8")


@contextmanager
def csv_writer(path: Target, plan: Plan) -> Iterator[Listener]:
    seats = range(max(variant.start.players for variant in plan.variants))
    by_seat = list(measures.seat_labels(plan.game))
    columns = ["variant", *plan.variants[0].varied, "game", "seed"]
    columns += [f"seat_{seat}" for seat in seats]
    columns += ["finished", *([] if plan.game.cooperative else ["winner", "winner_bot"]), "actions"]
    columns += [key for key in plan.measures if key not in columns]
    columns += [f"{key}_{seat}" for key in by_seat for seat in seats]
    columns += ["dice"] if len(plan.names) > 1 else []
    with Path(path).open("w", encoding="utf-8", newline="", buffering=1) as file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore")
        writer.writeheader()

        def write(played: Played) -> None:
            variant = plan.variants[played.variant]
            texts = variant.varied | {f"seat_{seat}": bot for seat, bot in enumerate(played.bots)}
            row: dict[str, object] = {key: _no_formula(text) for key, text in texts.items()}
            row |= {"variant": played.variant, "game": played.number, "seed": plan.seed, "actions": played.actions}
            row |= {"dice": plan.dice(variant, played.number), "finished": int(played.finished)}
            for key, value in zip(plan.measures, played.values, strict=True):
                row[key] = float(value) if isinstance(value, Fraction) else value
            for key, values in zip(by_seat, played.seat_counts, strict=True):
                row |= {f"{key}_{seat}": value for seat, value in enumerate(values)}
            if played.winners:
                row |= {"winner": played.winners[0], "winner_bot": _no_formula(played.bots[played.winners[0]])}
            writer.writerow(row)

        yield write


def _no_formula(text: str) -> str:
    """A board's name is users' text, which a spreadsheet must not take for a formula."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
