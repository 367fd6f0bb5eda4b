"""killed.py ROUNDS LONGEST_MS COMMAND...: kills COMMAND at random moments, and outwaits all that it started."""
import ctypes
import os
import random
import signal
import subprocess
import sys
import time

PR_SET_CHILD_SUBREAPER = 36


def outwait_descendants() -> None:
    signal.alarm(20)
    try:
        while True:
            os.wait()
    except ChildProcessError:
        signal.alarm(0)


def main() -> None:
    # Orphans come to us, so having no child means that no process is left.
    assert ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == 0
    chance = random.Random(1)
    for number in range(int(sys.argv[1])):
        caller = subprocess.Popen(sys.argv[3:], stdin=subprocess.DEVNULL, start_new_session=True)
        time.sleep(chance.random() ** 2 * int(sys.argv[2]) / 1000)
        (os.killpg if number % 2 else os.kill)(caller.pid, signal.SIGKILL)
        assert caller.wait() == -signal.SIGKILL, "the command ended by itself"
        outwait_descendants()
        # The next lane would clear away what this one left.
        subprocess.run(["bash", "-c", "nothing_is_left"], check=True)


main()
