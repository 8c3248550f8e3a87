"""Keeps `.venv` in step with the lock file, using only the standard library."""

import hashlib
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import venv
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PINS = ROOT / "requirements.lock"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TURNSTILE = VENV / "setup.lock"
OLDEST = (3, 11)


def launch(extra: str, module: str, arguments: "list[str]") -> NoReturn:
    """Run a module in the environment, which is first given the project with that extra."""
    if sys.version_info < OLDEST:
        sys.exit(f"Starmarshal needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    try:
        prepare(extra)
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"{VENV} could not be set up: {error}")
    except KeyboardInterrupt:
        sys.exit("Set-up was interrupted. Run this again to finish it.")
    # -P keeps a `bot` or `data` folder in the current directory from being imported in place of ours.
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the child too, which closes down in its own time
    sys.exit(subprocess.call(command))


def prepare(extra: str) -> None:
    if is_ready(extra) and PYTHON.exists():
        return
    VENV.mkdir(exist_ok=True)
    # SQLite has the standard library's only lock that works on every platform and dies with its process.
    with closing(sqlite3.connect(TURNSTILE, timeout=3600, isolation_level=None)) as turnstile:
        turnstile.execute("BEGIN EXCLUSIVE")
        if not usable():
            create()
        if not is_ready(extra):
            install(extra)
            for old in VENV.glob("ready-*"):
                if fingerprint() not in old.name:
                    old.unlink()
            stamp_of(extra).touch()


def stamp_of(extra: str) -> Path:
    return VENV / f"ready-{fingerprint()}-{extra}"


def is_ready(extra: str) -> bool:
    """The `dev` extra includes every other."""
    return stamp_of(extra).exists() or stamp_of("dev").exists()


def fingerprint() -> str:
    """Where the project is, for an environment cannot be moved, and what it asks for."""
    return f"{digest(bytes(ROOT))}-{digest(PINS.read_bytes() + (ROOT / 'pyproject.toml').read_bytes())}"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def usable() -> bool:
    """Whether the environment was made here, and still has a Python that is new enough and has pip."""
    moved = any(digest(bytes(ROOT)) not in stamp.name for stamp in VENV.glob("ready-*"))
    probe = [str(PYTHON), "-c", f"import pip, sys; sys.exit(sys.version_info < {OLDEST})"]
    return PYTHON.exists() and not moved and subprocess.run(probe, capture_output=True).returncode == 0


def create() -> None:
    """Make a new environment in place of whatever is there, but for the lock that we hold."""
    for entry in VENV.iterdir():
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        elif not entry.name.startswith(TURNSTILE.name):
            entry.unlink()
    try:
        with redirect_stdout(sys.stderr):
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except subprocess.CalledProcessError:
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")


def install(extra: str) -> None:
    """Run pip, leaving standard input and output to the program that is being started."""
    sys.stderr.write(f"Installing Starmarshal's packages in {VENV}. Later starts skip this.\n")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-input"]
    wanted = ["--constraint", PINS.name, "--editable", f".[{extra}]"]
    if subprocess.call([*pip, *wanted], cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The packages could not be installed. Check the network and run this again.")
