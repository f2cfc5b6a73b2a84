"""The report: one HTML file that loads nothing."""

from base64 import b64encode
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from wasserspiele.core.extras import needs_extra
from wasserspiele.core.state import Json
from wasserspiele.games import GAMES
from wasserspiele.lab.comparisons import cautions, comparisons, facts
from wasserspiele.locales import Words


def html_report(results: Json, t: Words) -> str:
    # Matplotlib takes a second to load, which runs without a report need not wait for.
    with needs_extra("lab"):
        from wasserspiele.lab.plots import plots

    source = files("wasserspiele.lab").joinpath("report.html").read_text(encoding="utf-8")
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(source)
    pictures = {title: "data:image/svg+xml;base64," + b64encode(svg).decode() for title, svg in plots(results, t)}
    title = GAMES[results["game"]].title
    return template.render(
        t=t,
        title=title,
        facts=facts(results, t),
        cautions=cautions(results, t),
        tables=comparisons(results, t),
        plots=pictures,
    )
