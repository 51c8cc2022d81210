"""Set up dicesports in this checkout if need be, and run it: python3 run.py [COMMAND ...]"""

import os
import signal
import subprocess
import sys

from scripts.environment import PYTHON, prepare

if __name__ == "__main__":
    prepare()
    command = [str(PYTHON), "-m", "dicesports", *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec. Ctrl-C reaches the child too, and is the child's to answer.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.run(command).returncode)
