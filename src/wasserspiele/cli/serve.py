"""`wasserspiele serve`."""

import io
import logging
import os
import sys
import threading
import webbrowser
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wasserspiele.cli.terminal import Database, InUsersWords, user_words
from wasserspiele.core.errors import WordedError

if TYPE_CHECKING:
    from wasserspiele.server.lan import Lan


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="By default 8000, or the next free one.")] = None,
    db: Database = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the browser.")] = False,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones in the home network join.")] = False,
    root_path: Annotated[str, typer.Option(help="The URL prefix that a proxy strips, such as /games.")] = "",
    workers: Annotated[
        int | None, typer.Option(min=0, max=64, help="Processes for bots and the coach. With 0, all bots play easy.")
    ] = None,
    bot: Annotated[
        list[str] | None, typer.Option(metavar="MODULE:CLASS", help="Offer a bot of your own as a seat. Repeatable.")
    ] = None,
) -> None:
    """Serve the games, and open them in the browser."""
    import asyncio

    from wasserspiele.server import custom_bots
    from wasserspiele.server.app import create_app
    from wasserspiele.server.running import bind, run
    from wasserspiele.server.settings import read_settings
    from wasserspiele.server.store.store import Store

    t = user_words()
    terminal = logging.StreamHandler()
    terminal.setFormatter(InUsersWords())
    logging.basicConfig(handlers=[terminal])
    settings = replace(read_settings(root_path, workers, os.environ), custom_bots=tuple(dict.fromkeys(bot or ())))
    if settings.custom_bots:
        asyncio.run(custom_bots.check("--bot", settings.custom_bots))
    with bind(host, port) as listener, closing(Store(db)) as store:
        address, bound_port = listener.getsockname()[:2]
        address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
        url = f"http://[{address}]:{bound_port}/" if ":" in address else f"http://{address}:{bound_port}/"

        def ready(network: "Lan") -> None:
            typer.echo(t("wasserspiele is ready at {url}", url=url))
            if isinstance(store.place, Path):
                typer.echo(t("Your games are kept in {place}", place=store.place))
            if network.was_left_open:
                typer.echo(t("The home network is still open. You can close it at any table, below its QR code."))
            if lan or network.was_left_open:
                _invite(network)
            typer.echo(t("Keep this window open while you play. Ctrl+C stops the server, and no move is lost."))
            if not no_browser and not settings.root_path:
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

        run(create_app(store, settings), settings, listener, ready)


def _invite(network: "Lan") -> None:
    t = user_words()
    try:
        network.open()
    except WordedError as error:
        typer.echo(error.worded(t), err=True)
        return
    urls = network.urls
    for url in urls:
        typer.echo(t("In the home network: {url}", url=url + "/"))
    _show_qr_code(urls[0] + "/")
    typer.echo(t("If a phone cannot connect, allow Python in this computer's firewall for private networks."))


def _show_qr_code(url: str) -> None:
    """Nothing is shown if the output has no block characters, as in a pipe on Windows."""
    import segno

    if "▄".encode(sys.stdout.encoding, "ignore"):
        code = io.StringIO()
        segno.make_qr(url).terminal(code, compact=True, border=2)
        # The code's light squares are drawn as blocks, so it needs light on dark even in a light terminal.
        for line in code.getvalue().splitlines():
            typer.secho(line, fg="bright_white", bg="black")
