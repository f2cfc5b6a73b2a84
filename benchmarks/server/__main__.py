import argparse
import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import released, server
from benchmarks.server import beside, growth, live, pages

API_PARTS = ["live", "growth", "beside"]
PAGE_PARTS = ["moves", "loading", "crowd", "busy"]


def main() -> None:
    parser = argparse.ArgumentParser(description=server.__doc__)
    parser.add_argument("parts", nargs="*", metavar="part", help="by default all")
    parser.add_argument("--tables", type=int, help="by default 500 for live, and 300 for crowd and busy")
    parser.add_argument("--seconds", type=int, default=40, help="for how long they play")
    parser.add_argument("--db", help="an empty PostgreSQL database for the live tables, instead of SQLite")
    parser.add_argument("--commit", default=released.RELEASE, help="what `beside` compares with")
    args = parser.parse_args()
    parts = [part for part in args.parts if part != "pages"] or PAGE_PARTS + ([] if args.parts else API_PARTS)
    if unknown := set(parts) - {*API_PARTS, *PAGE_PARTS}:
        parser.error(f"there is no part {min(unknown)}")
    with TemporaryDirectory() as name:
        folder = Path(name)
        measures = {
            "moves": lambda: pages.moves(folder),
            "loading": lambda: pages.loading(folder),
            "crowd": lambda: pages.crowd(folder, args.tables or 300, args.seconds, busy=False),
            "busy": lambda: pages.crowd(folder, args.tables or 300, args.seconds, busy=True),
            "live": lambda: live.measure(folder, args.tables or 500, args.seconds, args.db),
            "growth": lambda: growth.measure(folder),
            "beside": lambda: beside.measure(folder, args.commit),
        }
        met = [asyncio.run(measures[part]()) for part in parts]
    sys.exit(0 if all(met) else "A target was missed.")


main()
