"""A worker process: it runs the jobs that come in on its standard input, one at a time, and ends with its parent."""

import faulthandler
import os
import pickle
import signal
import struct
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import BinaryIO

HEADER = struct.Struct("!I")


def frame(message: object) -> bytes:
    """Pickles pass only between a server and its own children, and are never stored."""
    data = pickle.dumps(message)
    return HEADER.pack(len(data)) + data


def _receive(pipe: BinaryIO, jobs: SimpleQueue[bytes]) -> None:
    while header := pipe.read(HEADER.size):
        jobs.put(pipe.read(HEADER.unpack(header)[0]))
    os._exit(0)


def _answer(job: bytes, nowhere: int) -> bytes:
    try:
        function, args, seconds = pickle.loads(job)
        # A hung kernel holds the interpreter's lock, so the other thread could not notice that the parent is gone.
        faulthandler.dump_traceback_later(seconds + 2, exit=True, file=nowhere)
        return frame((True, function(*args)))
    except ValueError as error:
        try:
            pickle.loads(pickle.dumps(error))
        except Exception:
            return frame((False, ValueError(str(error))))
        return frame((False, error))
    except Exception:
        return frame((False, RuntimeError(traceback.format_exc())))
    finally:
        faulthandler.cancel_dump_traceback_later()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)  # People's moves come first.
    # The pipes move aside, so that no job can print into one or wait on the other.
    nowhere = os.open(os.devnull, os.O_RDWR)
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_receive, args=(orders, jobs), daemon=True).start()
    while True:
        answer = _answer(jobs.get(), nowhere)
        try:
            answers.write(answer)
            answers.flush()
        except OSError:
            os._exit(0)


if __name__ == "__main__":
    main()
