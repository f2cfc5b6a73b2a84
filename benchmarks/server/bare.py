"""The baseline: a FastAPI handler that makes one durable SQLite insert, on the event loop, and nothing else."""

import sqlite3
import sys

import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel


class Action(BaseModel):
    version: int
    action: str


def main(path: str, port: str) -> None:
    db = sqlite3.connect(path, isolation_level=None)
    db.execute("PRAGMA journal_mode=WAL")
    db.execute("PRAGMA synchronous=FULL")
    db.execute("CREATE TABLE log (table_id, version, action)")
    app = FastAPI()

    @app.post("/api/tables/{id}/actions")
    async def act(id: str, body: Action) -> dict[str, int]:
        db.execute("INSERT INTO log VALUES (?, ?, ?)", (id, body.version, body.action))
        return {"version": body.version + 1}

    uvicorn.run(app, port=int(port), access_log=False, log_level="warning", timeout_keep_alive=75)


if __name__ == "__main__":
    main(*sys.argv[1:])
