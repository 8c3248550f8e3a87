import json
import logging
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner

from bot.practice import cli
from bot.practice.table import QueuedDice

START = "gm> /battle start system:bfg sides:Navy, Chaos\nann> /battle join side:Navy\n"


@pytest.fixture(autouse=True)
def _keep_logging(monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging.root, "level", logging.root.level)


def practice(*arguments):
    return CliRunner().invoke(cli.practice, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def play(tmp_path):
    def run(text, *arguments):
        (path := tmp_path / "game.txt").write_text(text, encoding="utf-8-sig", newline="\r\n")
        return practice("--script", path, *arguments)

    return run


def test_json_has_one_line_for_each_step(play):
    result = play(f"# a game\ndice 3 | 4\nann> /roll dice:2d6\n{START}cat> /gm next\ngm> /gm next\nwait 1m", "--json")
    roll, start, _, denied, begun, waited = steps = list(map(json.loads, result.stdout.splitlines()))
    assert (result.exit_code, result.stderr) == (0, "")
    assert [step["line"] for step in steps] == [3, 4, 5, 6, 7, 8]
    assert [step for step in steps if step["refused"]] == [denied]
    assert "Only a GM" in denied["text"]
    assert (roll["dice"], roll["state"]) == ([3, 4], None)
    assert start["state"] == {"turn": 1, "phase": "setup", "side": None, "units": {}}
    assert (begun["pinged"], begun["state"]["side"]) == (["ann"], "Navy")
    silent = {"refused": False, "text": "", "pinged": [], "dice": [], "shown": "", "controls": []}
    assert waited == {"line": 8, "state": begun["state"], "due": ["ann"], "result": None} | silent


def test_a_refusal_is_not_a_fault(play):
    result = play("ann> /roll dice:lots", "--json")
    assert (result.exit_code, result.stderr) == (0, "")
    step = json.loads(result.stdout)
    assert (step["refused"], "cannot read “lots”" in step["text"]) == (True, True)


def test_a_transcript_reads_as_plain_text(play):
    shown = play(f"{START}cat> /gm next\ngm> /gm next\nann> /roll dice:d6 reason:a*b_c").stdout
    for wanted in ("gm> /gm next", "(refused)", "@ann", "a*b_c"):
        assert wanted in shown
    assert not any(markup in shown for markup in ("<@", "**", "\\"))


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("ann> /battle strat system:bfg", "Did you mean /battle start"),
        ("ann> /roll dice:d6 raeson:x", "Did you mean reason"),
        ("ann> /roll", "requires option 'dice'"),
        ("ann> /roll dice:", "has no value"),
        ("ann> /battle start system:chess", "no system called “chess”"),
        ("ann> /battle start system:bfg turns:many", "a whole number"),
        ("ann> [Brace]", "no button called “Brace”"),
        ("ann /roll dice:d6", "A step looks like"),
    ],
)
def test_a_step_that_cannot_be_sent_stops_the_script(play, line, complaint):
    result = play(f"wait 1s\n{line}\nwait 1s", "--json")
    assert (result.exit_code, len(result.stdout.splitlines())) == (2, 1)
    assert "game.txt:2: " in result.stderr
    assert complaint in result.stderr


def test_a_face_that_the_die_lacks_stops_the_script(play):
    result = play("dice 7\nann> /roll dice:d6", "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "a D6 cannot show" in result.stderr
    assert "Traceback" not in result.stderr


def test_a_fault_in_the_bot_is_shown_and_fails_the_script(play, monkeypatch):
    monkeypatch.setattr(QueuedDice, "__call__", lambda *_: 1 / 0)
    result = play("ann> /roll dice:d6", "--json")
    assert result.exit_code == 1
    assert "ZeroDivisionError" in result.stderr


def test_a_script_that_is_not_text(tmp_path):
    (path := tmp_path / "game.txt").write_bytes(b"\x89PNG")
    result = practice("--script", path)
    assert result.exit_code == 2
    assert "game.txt:1: A step looks like" in result.stderr


def test_without_the_extra_one_line_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(cli, "find_spec", lambda name: None)
    result = practice()
    assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)
    assert ".[practice]" in result.stderr


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = practice("--port", port, "--no-open")
    assert result.exit_code == 1
    assert f"Port {port} cannot be used" in result.stderr


@pytest.mark.parametrize("arguments", [["--json"], ["--system", "chess"], ["--scenario", "none such"]])
def test_bad_arguments(arguments):
    result = practice(*arguments, "--no-open")
    assert (result.exit_code, result.stdout) == (2, "")


def test_standard_input_is_answered_a_line_at_a_time():
    command = [sys.executable, "-m", "bot", "practice", "--script", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def say(line):
            process.stdin.write(f"{line}\n")
            process.stdin.flush()
            return json.loads(process.stdout.readline())

        games = [control for control in say("ann> /play")["controls"] if control.startswith("[Game: ")]
        assert len(games) == 4
        assert say(f"# a comment is not answered\nann> {games[0]}")["line"] == 3
        process.stdin.close()
        assert process.wait() == 0


def test_a_script_can_ask_for_the_choice_of_games(play):
    result = play("games\nann> [Cruiser Clash]\nann> [Move Agrippa]\nann> [Confirm]")
    assert result.exit_code == 0
    for wanted in ("[Cruiser Clash]", "You are blue", "Agrippa moves"):
        assert wanted in result.stdout
