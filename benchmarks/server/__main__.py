import argparse
import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import server
from benchmarks.server import growth, live


def main() -> None:
    parser = argparse.ArgumentParser(description=server.__doc__)
    parser.add_argument("part", nargs="?", choices=["live", "growth"], help="by default both")
    parser.add_argument("--tables", type=int, default=500, help="live tables")
    parser.add_argument("--seconds", type=int, default=40, help="for how long they play")
    parser.add_argument("--db", help="an empty PostgreSQL database for the live tables, instead of SQLite")
    args = parser.parse_args()
    held = []
    with TemporaryDirectory() as folder:
        if args.part != "growth":
            held.append(asyncio.run(live.measure(Path(folder), args.tables, args.seconds, args.db)))
        if args.part != "live":
            held.append(asyncio.run(growth.measure(Path(folder))))
    sys.exit(0 if all(held) else "A target was missed.")


main()
