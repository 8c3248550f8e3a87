"""`scripts/run` and `scripts/test`, on a stand-in project that installs without a network."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
INSTALLING = "Installing Starmarshal's packages"
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, zipfile

def build_editable(folder, *_, **__):
    name = "stand_in-1-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("stand_in.pth", os.getcwd())
        about = "Metadata-Version: 2.1\\nName: stand-in\\nVersion: 1\\n"
        wheel.writestr("stand_in-1.dist-info/METADATA", about)
        wheel.writestr("stand_in-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr("stand_in-1.dist-info/RECORD", "")
    return name
"""
REPORT = """
import json, os, sys
print(json.dumps({"arguments": sys.argv[1:], "cwd": os.getcwd(), "prefix": sys.prefix, "file": __file__}))
sys.exit(7)
"""


@pytest.fixture
def project(tmp_path):
    root = tmp_path.resolve() / "a project"
    shutil.copytree(ROOT / "scripts", root / "scripts")
    files = {"pyproject.toml": PYPROJECT, "backend.py": BACKEND, "bot.py": REPORT, "pytest.py": REPORT}
    for name, text in (files | {"requirements.lock": ""}).items():
        (root / name).write_text(text)
    return root


def start(script, *arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    offline = os.environ | {"PIP_NO_INDEX": "1", "PYTHONPATH": ""}
    return subprocess.Popen([sys.executable, script, *arguments], cwd=script.parents[2], env=offline, **pipes)


def finish(process):
    """What the program saw, and whether set-up installed anything first."""
    out, err = process.communicate()
    assert process.returncode == 7, err
    return json.loads(out), INSTALLING in err


def test_scripts_set_up_once_and_pass_everything_on(project):
    elsewhere = project.parent
    (elsewhere / "bot.py").write_text("raise SystemExit('the wrong bot')")
    racing = [start(project / "scripts/run", "practice", "two words") for _ in range(3)]
    reports, installed = zip(*map(finish, racing), strict=True)
    assert sum(installed) == 1
    for report in reports:
        assert report["arguments"] == ["practice", "two words"]
        assert (Path(report["cwd"]), Path(report["prefix"])) == (elsewhere, project / ".venv")

    report, installed = finish(start(project / "scripts/test", "bot.py::test_it", "-k", "bot.py"))
    assert installed
    assert report["arguments"] == [f"{elsewhere / 'bot.py'}::test_it", "-k", "bot.py"]
    assert Path(report["cwd"]) == project
    assert not finish(start(project / "scripts/run"))[1]

    (project / "requirements.lock").write_text("# changed\n")
    assert finish(start(project / "scripts/test"))[1]
    assert not finish(start(project / "scripts/run"))[1], "the tests' packages include all that it needs"

    moved = project.rename(elsewhere / "moved")
    assert Path(finish(start(moved / "scripts/run"))[0]["file"]) == moved / "bot.py"


def test_a_folder_that_cannot_be_set_up_gets_one_line(project):
    (project / ".venv").write_text("a file is in the way")
    process = start(project / "scripts/run")
    out, err = process.communicate()
    assert (process.returncode, out, len(err.splitlines())) == (1, "", 1)
    assert "could not be set up" in err


def test_the_lock_file_pins_every_requirement_and_names_no_host():
    text = (ROOT / "requirements.lock").read_text()
    pins = re.findall(r"^([\w.-]+)==(\S+)", text, re.MULTILINE)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = (line for extra in project["optional-dependencies"].values() for line in extra)
    for wanted in map(Requirement, [*project["dependencies"], *extras]):
        if wanted.name != project["name"]:
            versions = [version for name, version in pins if name == canonicalize_name(wanted.name)]
            assert versions, f"{wanted.name} is not in requirements.lock"
            assert all(version in wanted.specifier for version in versions), wanted
    assert "://" not in text
    assert not re.search(r"^\s*-", text, re.MULTILINE), "an option such as --index-url or --find-links"


def test_the_packages_for_the_tests_include_every_other_extra():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    included = {
        extra for each in map(Requirement, extras["dev"]) if each.name == "starmarshal" for extra in each.extras
    }
    assert included == extras.keys() - {"dev"}
