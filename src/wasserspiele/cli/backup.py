"""`wasserspiele backup` and `wasserspiele prune`. Both are safe while servers run."""

import os
import time
from contextlib import closing
from typing import Annotated

import typer

from wasserspiele.cli.terminal import Database, user_words


def backup(
    target: Annotated[str, typer.Argument(help="A new file, or an empty database at postgresql://…")],
    db: Database = None,
) -> None:
    """Copy all tables as they are at this instant. The copy is a database that can be served."""
    from wasserspiele.server.store.copying import copy_database
    from wasserspiele.server.store.opening import locate

    t = user_words()
    copy_database(locate(db), locate(target))
    typer.echo(t("The copy is complete."))


def prune(
    days: Annotated[
        int, typer.Option(min=1, max=100_000, help="Delete tables where nothing has happened for so long.")
    ],
    db: Database = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count them.")] = False,
) -> None:
    """Delete old tables, with their logs. Finished games stay in their players' logbooks."""
    from wasserspiele.server.settings import read_limits
    from wasserspiele.server.store.pruning import prune_tables
    from wasserspiele.server.store.store import Store

    t = user_words()
    moment = time.time() - days * 24 * 60 * 60
    with closing(Store(db, upgrade=False)) as store:
        if dry_run:
            n = store.run(lambda each: each.count_older(moment))
            typer.echo(t.plural("{n} table would be deleted.", "{n} tables would be deleted.", n))
            return
        n = prune_tables(store, moment, read_limits(os.environ))
    typer.echo(t.plural("{n} table was deleted.", "{n} tables were deleted.", n))
