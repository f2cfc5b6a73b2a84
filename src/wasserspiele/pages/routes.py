"""Every route of the pages. Those under `/ui` are private, and serve only our own scripts."""

from wasserspiele.pages import (
    analysis,
    backup,
    coach,
    codes,
    editor,
    kits,
    language,
    manifest,
    new_game,
    opponents,
    panels,
    puzzles,
    records,
    start,
    table,
    teaching,
    today,
    voyage,
)
from wasserspiele.pages.exchange import Route
from wasserspiele.pages.logbook import after_game, keeping, overview
from wasserspiele.pages.shared import making, opening

ROUTES = [
    value
    for module in (
        *(table, panels, coach, start, new_game, teaching, puzzles, records, editor, kits, language, manifest),
        *(analysis, overview, keeping, after_game, backup),
        *(making, opening, codes),
        *(voyage, opponents, today),
    )
    for value in vars(module).values()
    if isinstance(value, Route)
]
