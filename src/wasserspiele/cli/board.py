"""`wasserspiele board`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from wasserspiele.cli.terminal import reading
from wasserspiele.games.boardfiles import clean, shipped

app = typer.Typer(help="Boards and set-ups of your own.", no_args_is_help=True)


@app.command()
def check(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A board, a set-up, or the name of a shipped board.")],
) -> None:
    """Read a board or a set-up. The answer is its strict JSON, or its first fault."""
    if not file.exists() and (content := shipped(str(file))):
        return _show(content)
    with reading(file) as data:
        return _show(clean(data))


def _show(content: dict[str, Any]) -> None:
    """Print each entry of a list on its own line. The output is meant to be saved, so it is UTF-8 on any console."""

    def row(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False)

    def entry(value: Any) -> str:
        if isinstance(value, list) and value and isinstance(value[0], dict | list):
            return "[\n" + ",\n".join(f"    {row(each)}" for each in value) + "\n  ]"
        return row(value)

    lines = ",\n".join(f"  {row(key)}: {entry(value)}" for key, value in content.items())
    typer.echo(f"{{\n{lines}\n}}".encode())
