"""The format of a scenario, and playing one.

A case starts at a `## title` line; the commands above the first title open every case in the file.
Each command must succeed and leave no question open, unless its `#=` comment says otherwise:

    get ada.ap       #= 1                      its value: numbers within 0.006, objects by key
    attack bran      #= refused
    move 1,0         #= asks Ada opportunity   who is asked, and the question's key
"""

import json

import pytest

LOOKS_ONLY = ("get", "why", "dice", "odds")


def read_cases(text, source):
    """Each case as a parameter for pytest: its lines, as (number, command, expectation)."""
    opening, cases = [], {}
    lines = opening
    for number, line in enumerate(text.splitlines(), 1):
        if line.startswith("## "):
            lines = cases[f"{source}: {line[3:]}"] = list(opening)
        elif line.strip() and not line.startswith("#"):
            command, _, expected = line.partition("#=")
            lines.append((number, command.strip(), expected.strip()))
    return [pytest.param(each, id=title) for title, each in (cases or {source: opening}).items()]


def same(expected, got):
    if isinstance(expected, bool) or isinstance(got, bool):
        return expected is got
    if isinstance(expected, int | float):
        return isinstance(got, int | float) and abs(expected - got) <= 0.006
    if isinstance(expected, dict):
        return isinstance(got, dict) and all(same(v, got.get(k)) for k, v in expected.items())
    if isinstance(expected, list):
        return isinstance(got, list) and len(got) == len(expected) and all(map(same, expected, got))
    return expected == got


def play_case(gm, lines):
    for number, command, expected in lines:
        where = f"line {number}: {command}"
        if expected == "refused":
            gm.refused(command)
            continue
        reply = gm.attempt(command)
        assert reply.refusal is None, f"{where}: {reply.refusal.message}"
        asked = f"asks {gm.question.who} {gm.question.key}" if gm.question else None
        if expected.startswith("asks "):
            assert asked == expected, where
            continue
        assert asked is None or command.split()[0].lower() in LOOKS_ONLY, f"{where}: {asked}"
        value = json.loads(json.dumps(reply.value))
        assert not expected or same(json.loads(expected), value), f"{where}: gave {value}"
