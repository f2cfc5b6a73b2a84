import argparse
import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import released, server
from benchmarks.server import beside, growth, live


def main() -> None:
    parser = argparse.ArgumentParser(description=server.__doc__)
    parser.add_argument("part", nargs="?", choices=["live", "growth", "beside"], help="by default all")
    parser.add_argument("--tables", type=int, default=500, help="live tables")
    parser.add_argument("--seconds", type=int, default=40, help="for how long they play")
    parser.add_argument("--db", help="an empty PostgreSQL database for the live tables, instead of SQLite")
    parser.add_argument("--commit", default=released.RELEASE, help="what `beside` compares with")
    args = parser.parse_args()
    met = []
    with TemporaryDirectory() as folder:
        if args.part in (None, "live"):
            met.append(asyncio.run(live.measure(Path(folder), args.tables, args.seconds, args.db)))
        if args.part in (None, "growth"):
            met.append(asyncio.run(growth.measure(Path(folder))))
        if args.part in (None, "beside"):
            met.append(asyncio.run(beside.measure(Path(folder), args.commit)))
    sys.exit(0 if all(met) else "A target was missed.")


main()
