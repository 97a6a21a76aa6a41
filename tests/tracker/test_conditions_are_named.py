"""A misspelt condition would take no effect, and say nothing. A misspelt constant fails at once."""

import ast
from pathlib import Path

TRACKER = Path(__file__).parents[2] / "tracker"
TAKE_A_CONDITION = {"has", "gain", "lose", "condition"}


def spelt_out(source):
    """The conditions that are given as bare text. A word of a command has `has` too, for signs."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and getattr(node.func, "attr", None) in TAKE_A_CONDITION:
            labels = [each.value for each in node.args[:1] if isinstance(each, ast.Constant)]
            yield from (label for label in labels if label[:1].isalpha())


def test_no_rule_spells_out_a_condition():
    found = [
        f"{path.relative_to(TRACKER)}: {label}"
        for path in TRACKER.rglob("*.py")
        for label in spelt_out(path.read_text(encoding="utf-8"))
    ]
    assert found == []


def test_a_spelt_out_condition_is_found():
    source = 'if foe.has(PRONE) and word.has("*"): foe.gain("stuned", 3)'
    assert list(spelt_out(source)) == ["stuned"]
