"""What the tests need beyond Python: a browser, Node.js, fonts and a PDF reader."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

_PROGRAMS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome"),
    "npm": ("npm",),
    "poppler-utils": ("pdftotext",),
    "git": ("git",),
}
_FONTS = ("fonts-noto-core", "fonts-noto-cjk")

# The tests are quicker with it. It comes along with the rest, where the system offers it.
_SHELL = "chromium-headless-shell"


def is_debian() -> bool:
    return Path("/etc/debian_version").exists() and bool(shutil.which("apt-get"))


def missing() -> list[str]:
    """Debian's names for what isn't here."""
    found = [name for name, programs in _PROGRAMS.items() if not any(map(shutil.which, programs))]
    if os.environ.get("DICESPORTS_CHROMIUM") and "chromium" in found:
        found.remove("chromium")
    if is_debian():
        found += [font for font in _FONTS if not Path("/usr/share/doc", font).exists()]
        venv = subprocess.run([sys.executable, "-c", "import ensurepip"], capture_output=True)
        found += ["python3-venv"] * bool(venv.returncode)
    return found


def install(packages: list[str]) -> None:
    if not packages:
        return
    if not is_debian():
        sys.exit(f"The tests need these, by Debian's names. Install them: {', '.join(packages)}")
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    wanted = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages]
    print(f"Installing {', '.join(packages)}.", file=sys.stderr)
    if not as_root or shutil.which("sudo"):
        quiet = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive"]
        subprocess.run([*quiet, "apt-get", "update", "-qq"])
        offered = not subprocess.run(["apt-cache", "show", _SHELL], capture_output=True).returncode
        wanted += [_SHELL] * offered
        if not subprocess.run([*quiet, *wanted], stdout=subprocess.DEVNULL).returncode:
            return
    sys.exit(f"The tests need more packages. As root, run: apt-get install {' '.join(packages)}")
