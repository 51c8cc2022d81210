"""The package, installed from a wheel and from a git URL, runs away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "src" / "dicesports"


def python(*arguments, **how):
    line = [sys.executable, *map(str, arguments)]
    done = subprocess.run(line, capture_output=True, encoding="utf-8", **how)
    assert done.returncode == 0, done.stderr
    return done.stdout


def install(target, *arguments):
    python("-m", "pip", "install", "--no-compile", "--target", target, *arguments)


def files(package):
    found = (path for path in package.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(package): path.read_bytes().splitlines() for path in found}


def wheel(folder):
    python("-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of its own, so that uncommitted work is what gets tested."""
    shutil.copytree(ROOT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "A copy"]):
        subprocess.run([*git, *step], cwd=folder, check=True, capture_output=True)
    return f"git+{folder.as_uri()}"


def test_it_runs_installed(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_DISABLE_PIP_VERSION_CHECK", "1")
    # Both builds share one copy of the build backend, which pip would otherwise fetch for each.
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["build-system"]["requires"]
    install(tmp_path / "backend", *needs)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "backend"))
    for make in (wheel, git_url):
        target, package = tmp_path / make.__name__, make(tmp_path / f"{make.__name__}_source")
        install(target, "--no-deps", "--no-build-isolation", package)
        assert files(target / "dicesports") == files(SOURCE)
    # The two installs hold the same files, so one runs for both.
    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(target)}}
    assert str(target) in python("-c", "import dicesports; print(dicesports.__file__)", **away)
    book = python("-m", "dicesports", "score", "cricket", "--save", "--json", input="4 3", **away)
    assert json.loads(book)["totals"] == [7, 0]
    python("-m", "dicesports", "sheet", "baseball", **away)
    assert (tmp_path / "baseball.pdf").read_bytes().startswith(b"%PDF")
