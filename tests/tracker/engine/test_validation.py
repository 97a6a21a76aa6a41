"""What is said of a value that does not fit, and which spellings fit."""

import re
from typing import Literal

import pytest
from pydantic import Field

from tracker import systems
from tracker.engine.errors import Refusal
from tracker.engine.fighters.sheets import keys_of, write_key
from tracker.engine.space.geometry import Point
from tracker.engine.state import Model
from tracker.engine.validation import parsed, validated, with_value

PYDANTIC = re.compile(r"valid |should|Input|instance|or equal|literal\[|\[key\]|[a-z]\.[0-9]")


class Spell(Model):
    name: str
    level: int = Field(default=1, ge=1, le=9)


class Sheet(Model):
    spells: list[Spell] = Field([])
    perks: list[Literal["free-runner", "night_eyes"]] = Field([])
    worn: dict[Literal["left-arm", "head"], int] = Field({})
    pace: Literal["max"] | int = 0
    motto: str = Field(default="", max_length=5, pattern="^[a-z]*$")
    at: Point = Point(0, 0)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"spells": ["x"]}, 'spells cannot have "x"; each must be a table of keys and values'),
        ({"spells": [{}]}, "spells (item 1): name is missing"),
        (
            {"spells": [{"name": "Zap", "level": 0}]},
            'spells (Zap): level must be at least 1, not "0"',
        ),
        ({"spells": 3}, 'spells must be a list, not "3"'),
        ({"perks": ["x"]}, 'perks cannot have "x"; each must be free-runner or night_eyes'),
        ({"worn": {"x": "y"}}, 'worn cannot have "x"; each must be left-arm or head'),
        ({"pace": []}, "pace must be max or a whole number, not a list"),
        ({"motto": "toolong"}, "motto must have at most 5 characters"),
        ({"motto": "A"}, 'motto cannot be "A"'),
        ({"at": [1]}, "at has too few items"),
        (7, 'It must be a table of keys and values, not "7"'),
    ],
)
def test_a_fault_is_told_in_plain_words(data, message):
    with pytest.raises(Refusal) as refused:
        validated(Sheet, data)
    assert refused.value.message == message


def test_broken_json_is_placed():
    with pytest.raises(Refusal, match=r"^The JSON is broken at line 1 column 2$"):
        parsed(Sheet, b"{,")


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("perks", "Free Runner, Night Eyes", ["free-runner", "night_eyes"]),
        ("worn", "Left Arm +3, Head -1", {"left-arm": 3, "head": -1}),
        ("worn", "left-arm=3 head=1", {"left-arm": 3, "head": 1}),
        ("pace", "MAX", "max"),
    ],
)
def test_a_value_is_taken_as_a_sheet_prints_it(key, typed, value):
    assert getattr(with_value(Sheet, Sheet().model_dump(mode="json"), [key], typed), key) == value


@pytest.mark.parametrize("name", systems.names())
def test_no_key_of_any_game_is_refused_in_the_validators_words(name):
    kind, messages = systems.load(name).fighter_type, []
    for key in keys_of(kind):
        for value in ("zzz", "-1e12", "a:b", [{"a": 1}], [[1]], {"a": [1]}):
            try:
                write_key(kind(id=""), [key], value)
            except Refusal as refusal:
                messages.append(refusal.message)
    assert len(messages) > len(keys_of(kind))
    assert [message for message in messages if PYDANTIC.search(message)] == []
