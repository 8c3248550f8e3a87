"""A stored action or step opens only if its class has been imported, and the worker process imports no cog."""

import subprocess
import sys
from pathlib import Path

PROBE = """
import importlib, pkgutil
from bot.rules.core.model import _TAGGED
from bot.rules.registry import systems

packages = [importlib.import_module(f"bot.rules.{key}") for key in systems()]
known = set(_TAGGED)
for package in packages:
    for module in pkgutil.iter_modules(package.__path__):
        if module.name not in {"odds", "manifest"}:
            importlib.import_module(f"{package.__name__}.{module.name}")
print(sorted(set(_TAGGED) - known))
"""


def test_importing_a_system_registers_all_its_tags():
    root = Path(__file__).parents[2]
    late = subprocess.run([sys.executable, "-c", PROBE], cwd=root, capture_output=True, text=True, check=True)
    assert late.stdout.strip() == "[]"
