import sys
from collections import namedtuple

import pytest

from wasserspiele.cli import main

Outcome = namedtuple("Outcome", "status out err")


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs the command line in this process. Any exception but an exit fails the test: a user would see a traceback."""
    monkeypatch.setenv("LANGUAGE", "en")

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["wasserspiele", *map(str, args)])
        with pytest.raises(SystemExit) as ended:
            main()
        code, (out, err) = ended.value.code, capsys.readouterr()
        return Outcome(1, out, err + code) if isinstance(code, str) else Outcome(code, out, err)

    return run
