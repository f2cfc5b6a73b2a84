"""What the app's second worker does: one job after another."""

import pickle
import traceback

from wasserspiele.core.errors import WordedError


def answer(job: bytes) -> bytes:
    """A pickled function with its arguments gives a pickled pair: its result, and the error that it raised."""
    try:
        function, args = pickle.loads(job)
        return pickle.dumps((function(*args), None))
    except WordedError as error:
        return pickle.dumps((None, error))
    except Exception:
        return pickle.dumps((None, RuntimeError(traceback.format_exc())))
