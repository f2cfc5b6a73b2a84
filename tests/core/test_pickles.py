import copy
import pickle
import pickletools
import subprocess
import sys
from importlib import import_module

import pytest

import wasserspiele as ws
from tests.support.matches import MATCHES, play, title


@pytest.mark.parametrize("match", MATCHES[::5], ids=title)
@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_pickled_state_names_nothing_but_from_position(match, protocol):
    *_, (state, _) = play(ws.new_game(match[0], **match[1]), seed=1, limit=25)
    data = pickle.dumps(state, protocol)
    operations = [(operation.name, argument) for operation, argument, _ in pickletools.genops(data)]
    texts = [argument for _, argument in operations if isinstance(argument, str)]
    assert sum(name in ("GLOBAL", "STACK_GLOBAL") for name, _ in operations) == 1
    assert " ".join(texts).startswith("wasserspiele from_position ")
    assert pickle.loads(data) == state


@pytest.mark.parametrize("game", ["entengruetze", "meeresart"])
def test_a_copy_of_a_state_is_the_state_itself(game):
    state = ws.new_game(game)
    assert copy.copy(state) is state
    assert copy.deepcopy([state])[0] is state


def test_a_module_that_never_existed_is_not_made_up():
    with pytest.raises(ModuleNotFoundError):
        import_module("wasserspiele.games.meeresart.pond")


def test_an_old_name_is_found_in_a_new_process_without_numba_or_the_adapters():
    script = """
import pickle, sys
print(pickle.loads(b"cwasserspiele.games.meeresart.pieces\\nMove\\n.").__name__)
print([name for name in ("numba", "wasserspiele.adapters") if name in sys.modules])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["Swim", "[]"]
