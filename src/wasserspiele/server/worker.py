"""A worker process: it runs the jobs that come in on its standard input, one at a time, and ends with its parent."""

import faulthandler
import os
import pickle
import signal
import struct
import sys
import threading
import traceback
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, BinaryIO, NamedTuple

HEADER = struct.Struct("!I")
"""The length of the message that follows."""
_GRACE_SECONDS = 2
"""How long past a job's deadline a worker waits to be killed, before it ends by itself."""


class Job(NamedTuple):
    function: Callable[..., Any]
    args: tuple[Any, ...]
    deadline: float
    """In seconds from its start."""
    reports: bool = False
    """Whether the function takes one more argument, which it calls with the share of its work that is done."""


class Answer(NamedTuple):
    value: Any = None
    error: Exception | None = None
    share: float | None = None
    """Set in a report, after which the real answer is still to come."""


def frame(message: Job | Answer) -> bytes:
    """The bytes for a pipe. Pickles pass only between a server and its own children, and are never stored."""
    # As a plain tuple, because in a worker this module is `__main__`, where the server could not find the class.
    data = pickle.dumps(tuple(message))
    return HEADER.pack(len(data)) + data


def _receive(pipe: BinaryIO, jobs: SimpleQueue[bytes]) -> None:
    """Pass the jobs on. The pipe closes when the server ends, however it ends."""
    while header := pipe.read(HEADER.size):
        jobs.put(pipe.read(HEADER.unpack(header)[0]))
    os._exit(0)


def _send(pipe: BinaryIO, message: bytes) -> None:
    try:
        pipe.write(message)
        pipe.flush()
    except OSError:
        os._exit(0)


def _answer(pickled_job: bytes, nowhere: int, report: Callable[[float], None]) -> bytes:
    try:
        job = Job(*pickle.loads(pickled_job))
        # A hung kernel holds the interpreter's lock, so `_receive` could not notice that the server is gone.
        # This timer needs no lock.
        faulthandler.dump_traceback_later(job.deadline + _GRACE_SECONDS, exit=True, file=nowhere)
        return frame(Answer(job.function(*job.args, report) if job.reports else job.function(*job.args)))
    except ValueError as error:
        # Such an error is meant for the user, so it keeps its class if that survives pickling.
        try:
            pickle.loads(pickle.dumps(error))
        except Exception:
            return frame(Answer(error=ValueError(str(error))))
        return frame(Answer(error=error))
    except Exception:
        return frame(Answer(error=RuntimeError(traceback.format_exc())))
    finally:
        faulthandler.cancel_dump_traceback_later()


def _give_way(niceness: int) -> None:
    """People's moves come first."""
    if sys.platform != "win32":
        os.nice(niceness)
    elif niceness:
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends its workers.
    _give_way(int(sys.argv[1]))
    # The pipes get new descriptors, so that a job that prints or reads cannot disturb the messages.
    from_server = os.fdopen(os.dup(0), "rb")
    to_server = os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_receive, args=(from_server, jobs), daemon=True).start()
    while True:
        _send(to_server, _answer(jobs.get(), nowhere, lambda share: _send(to_server, frame(Answer(share=share)))))


if __name__ == "__main__":
    main()
