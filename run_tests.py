"""Set up whatever is missing, then run every check and test. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from scripts import system
from scripts.environment import PROGRAMS, PYTHON, ROOT, prepare


def run(*command: object, **how: object) -> subprocess.CompletedProcess:
    return subprocess.run(list(map(str, command)), cwd=ROOT, **how)


def install_tools(packages: list[str]) -> None:
    system.install(packages)
    if run(
        shutil.which("npm"), "install", "--no-audit", "--no-fund", "--loglevel=error"
    ).returncode:
        sys.exit("npm could not install axe-core and the JavaScript linter.")


def set_up() -> None:
    packages = system.missing()
    with ThreadPoolExecutor() as pool:
        tools = pool.submit(install_tools, packages)
        if "python3-venv" in packages:
            tools.result()
        prepare("test")
        tools.result()


def check() -> list[subprocess.CompletedProcess]:
    checks = [
        (PYTHON, "-m", "ruff", "check"),
        (PYTHON, "-m", "ruff", "format", "--check"),
        (PYTHON, "-m", "mypy"),
        (PROGRAMS / "lint-imports", "--no-cache"),
        (shutil.which("npm"), "run", "--silent", "lint"),
    ]
    return [run(*each, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) for each in checks]


def main() -> bool:
    set_up()
    # The tests start Python many times, and each would otherwise compile dicesports afresh.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # Browser tests spend much of their time waiting, so there is one more process than cores.
    spread = ("-n", min((os.cpu_count() or 1) + 1, 4), "--dist", "worksteal")
    # Every check runs, so that one run shows every failure.
    with ThreadPoolExecutor() as pool:
        checking = pool.submit(check)
        tests = run(PYTHON, "-m", "pytest", "-q", *spread, *sys.argv[1:])
    for each in checking.result():
        print("$", *each.args, flush=True)
        sys.stdout.buffer.write(each.stdout)
    failed = [each for each in (*checking.result(), tests) if each.returncode]
    for each in failed:
        print("FAILED:", *each.args)
    return not failed


if __name__ == "__main__":
    sys.exit(not main())
