"""`wasserspiele site`."""

from pathlib import Path
from typing import Annotated

import typer

from wasserspiele.cli.terminal import user_words
from wasserspiele.core.extras import needs_extra


def site(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="The folder to write.")],
    server: Annotated[str, typer.Option(metavar="URL", help="Where “With friends” leads.")] = "",
) -> None:
    """Build the app that runs in a browser, offline too, as static files for any file host. Needs Node.js."""
    with needs_extra("site"):
        import ziglang  # noqa: F401

        from wasserspiele.device.site.builder import build_site
        from wasserspiele.device.site.supplies import usual_cache

    t = user_words()
    typer.echo(t("Building the app. The first time takes a few minutes."))
    build_site(output, usual_cache(), server)
    typer.echo(t("The app is in {folder}. Put that folder on any file host with https.", folder=output))
