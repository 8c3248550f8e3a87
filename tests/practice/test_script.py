import pytest

from bot.practice.script import Command, Load, Press, ScriptError, Wait, lines, options, parse, read


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("ann> /roll dice:8d6>=5", Command("ann", "roll dice:8d6>=5")),
        ("Zoë Q >/battle next", Command("Zoë Q", "battle next")),
        ("dice> /battle next", Command("dice", "battle next")),
        ("bob> [Take it]", Press("bob", "Take it")),
        ("bob> [Join [Red] Fleet]", Press("bob", "Join [Red] Fleet")),
        ("ann> [Edit ships] target_hits:3 note:[x]", Press("ann", "Edit ships", "target_hits:3 note:[x]")),
        ("dice 3 4|2 \t 10", Load((3, 4, 2, 10))),
        ("wait 25h", Wait(90_000)),
        ("wait 1h30m", Wait(5400)),
        ("wait 2 Days", Wait(172_800)),
        ("wait 0.5s", Wait(0.5)),
    ],
)
def test_steps(line, move):
    assert parse(line) == move


@pytest.mark.parametrize(
    "line",
    ["/roll dice:d6", "ann> hello", "ann>", "ann> [Brace] now", "dice", "dice 0", "dice x", "dice -1", "wait", "wait 5",
     "wait -1h", "wait 5 months", "wait 999999w"],
)  # fmt: skip
def test_lines_that_are_not_steps(line):
    with pytest.raises(ScriptError):
        parse(line)


def test_a_line_without_a_name_is_the_viewers():
    assert parse("/roll dice:8d6>=5", "bob") == Command("bob", "roll dice:8d6>=5")
    assert parse("gm> [Roll]", "bob") == Press("gm", "Roll")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_editor_may_save_a_script(tmp_path, encoding, newline):
    path = tmp_path / "script.txt"
    path.write_bytes(newline.join(["# é", "", "  dice 1 ", "expect refused", "é> [A\u2028B]"]).encode(encoding))
    assert list(lines(read(path))) == [(3, "dice 1"), (5, "é> [A\u2028B]")]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("", {}),
        ("name:Lord  Solar at:5,5", {"name": "Lord  Solar", "at": "5,5"}),
        ("name: Lord Solar at: 2", {"name": "Lord Solar", "at": "2"}),
        ("at:22:00-08:00 name:at 10:30", {"at": "22:00-08:00", "name": "at 10:30"}),
        ("name:see note: https://example.com <t:5>", {"name": "see note: https://example.com <t:5>"}),
        (r"name:Stop at\:5", {"name": "Stop at:5"}),
    ],
)
def test_options(text, found):
    assert options(text, ["name", "at"]) == found


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("name:A nmae:B", "Did you mean name"), ("name:A name:B", "given twice"), ("A at:2", "belongs to no option")],
)
def test_options_that_cannot_be_sent(text, complaint):
    with pytest.raises(ScriptError, match=complaint):
        options(text, ["name", "at"])
