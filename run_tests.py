"""Set up whatever is missing, then run every check and test. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys

from scripts import system
from scripts.environment import PROGRAMS, PYTHON, ROOT, prepare


def passes(*command: object) -> bool:
    print("$", *command, flush=True)
    return not subprocess.run(list(map(str, command)), cwd=ROOT).returncode


def main() -> bool:
    system.install(system.missing())
    prepare("test")
    npm = shutil.which("npm")
    if not passes(npm, "install", "--no-audit", "--no-fund", "--loglevel=error"):
        sys.exit("npm could not install axe-core and the JavaScript linter.")
    # Browser tests spend much of their time waiting, so there is one more process than cores.
    spread = ("-n", min((os.cpu_count() or 1) + 1, 4), "--dist", "worksteal")
    checks = [
        (PYTHON, "-m", "ruff", "check"),
        (PYTHON, "-m", "ruff", "format", "--check"),
        (PYTHON, "-m", "mypy"),
        (PROGRAMS / "lint-imports", "--no-cache"),
        (npm, "run", "--silent", "lint"),
        (PYTHON, "-m", "pytest", "-q", *spread, *sys.argv[1:]),
    ]
    # Every check runs, so that one run shows every failure.
    failed = [check for check in checks if not passes(*check)]
    for check in failed:
        print("FAILED:", *check)
    return not failed


if __name__ == "__main__":
    sys.exit(not main())
