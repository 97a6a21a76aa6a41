"""Calling a rule without `yield from` does nothing, and says nothing. This finds any such call."""

import ast
from collections import defaultdict
from pathlib import Path

import pytest

TRACKER = Path(__file__).parents[2] / "tracker"
# These take a rule that has not begun, and run it, or with `next` its first stretch.
RUNNERS = {"run", "run_unattended", "next"}


def name_of(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def rule_names(trees):
    """The names that only ever mean a rule."""
    is_rule = defaultdict(list)
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.FunctionDef):
            returns = ast.unparse(node.returns) if node.returns else ""
            is_rule[node.name].append(returns.strip("'").startswith("Rule["))
    return {name for name, verdicts in is_rule.items() if all(verdicts)}


def forgotten(tree, rules):
    run_later = {
        ast.unparse(node.value) for node in ast.walk(tree) if isinstance(node, ast.YieldFrom)
    }
    for parent in ast.walk(tree):
        is_run = (
            isinstance(parent, ast.YieldFrom | ast.Return | ast.Lambda)
            or (isinstance(parent, ast.Call) and name_of(parent) in RUNNERS)
            or (isinstance(parent, ast.Assign) and ast.unparse(parent.targets[0]) in run_later)
        )
        for child in ast.iter_child_nodes(parent):
            if is_run or not isinstance(child, ast.Call) or name_of(child) not in rules:
                continue
            # A method of something else may share a rule's name, unless its result is dropped.
            if isinstance(child.func, ast.Name) or isinstance(parent, ast.Expr):
                yield f"line {child.lineno}: {name_of(child)}"


def parse(folder):
    return {path: ast.parse(path.read_text(encoding="utf-8")) for path in folder.rglob("*.py")}


PACKAGES = [TRACKER / "engine", *sorted(p.parent for p in TRACKER.glob("systems/*/__init__.py"))]


@pytest.mark.parametrize("package", PACKAGES, ids=lambda path: path.name)
def test_every_rule_that_is_called_is_run(package):
    trees = parse(package)
    rules = rule_names([*trees.values(), *parse(TRACKER / "engine").values()])
    found = {path.name: list(forgotten(tree, rules)) for path, tree in trees.items()}
    assert {name: calls for name, calls in found.items() if calls} == {}


def test_a_forgotten_yield_from_is_found():
    tree = ast.parse("def bleed() -> Rule[None]: ...\ndef hit():\n bleed()\n yield from bleed()")
    assert list(forgotten(tree, rule_names([tree]))) == ["line 3: bleed"]
