import subprocess
import sys

PROGRAM = """
import itertools, threading
from dicesports.hosts.threads import in_background

done = threading.Event()
in_background(itertools.count())
in_background(1 / n for n in [0])
in_background(done.set() for _ in range(3))
assert done.wait(20) and threading.active_count() == 2
"""


def test_endless_or_faulty_work_holds_up_neither_other_work_nor_the_exit():
    ran = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, timeout=60)
    assert ran.returncode == 0
    assert b"ZeroDivisionError" in ran.stderr
