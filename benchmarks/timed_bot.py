"""`strong` in a process of its own, with processor time for its clock. It runs on the source of any commit.

Each line of input is a position, the seconds for the move and a seed. The answer is the action and the time it took.
"""

import json
import sys
import time


def main() -> None:
    time.perf_counter = time.process_time
    # The package binds its clock when it is imported.
    import wasserspiele as ws

    for line in sys.stdin:
        position, seconds, seed = json.loads(line)
        state = ws.from_position(position)
        bot = ws.bot("strong", seconds=seconds, seed=seed)
        began = time.process_time()
        action = bot.choose(state)
        print(json.dumps([action, time.process_time() - began]), flush=True)


if __name__ == "__main__":
    main()
