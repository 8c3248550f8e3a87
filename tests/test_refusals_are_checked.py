"""A test that accepts any refusal also passes when the command is refused for the wrong reason."""

import ast
from pathlib import Path

import pytest

TESTS = Path(__file__).parent
ADVICE = "Use `table.refused(line, reason)`, `assert_refused(step, reason)` or `pytest.raises(Refusal, match=...)`."


def unchecked(source):
    """The lines that expect a refusal, in a function that never reads its words."""
    functions = (
        node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    )
    return sorted({line for function in functions for line in _unchecked_in(list(ast.walk(function)))})


def _unchecked_in(nodes):
    read = {ast.dump(node.value) for node in nodes if isinstance(node, ast.Attribute) and node.attr == "text"}
    for node in nodes:
        if isinstance(node, ast.Assert):
            yield from (step.lineno for step in _said_to_be_refused(node.test) if ast.dump(step) not in read)
        elif isinstance(node, ast.withitem) and ast.unparse(node) == "pytest.raises(Refusal)":
            yield node.context_expr.lineno


def _said_to_be_refused(node):
    match node:
        case ast.Attribute(attr="refused"):
            yield node.value
        case ast.UnaryOp(op=ast.Not()) | ast.Call(func=ast.Attribute(attr="refused")):
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _said_to_be_refused(child)


def test_every_test_of_a_refusal_checks_its_reason():
    paths = TESTS.rglob("test_*.py")
    found = [f"{path}:{line}" for path in paths for line in unchecked(path.read_text(encoding="utf-8"))]
    assert not found, ADVICE


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("assert (await table.do(line)).refused", [2]),
        ("assert (step.refused, step.dice) == (True, [])", [2]),
        ("assert step.refused; assert 'why' in other.text", [2]),
        ("with pytest.raises(Refusal): read()", [2]),
        ("assert step.refused; assert 'why' in step.text", []),
        ("assert not step.refused", []),
        ("assert (await table.refused(line, 'why')).dice == []", []),
        ("with pytest.raises(Refusal, match='why'): read()", []),
    ],
)
def test_a_bare_refusal_is_found(body, lines):
    assert unchecked(f"async def test():\n    {body}") == lines
