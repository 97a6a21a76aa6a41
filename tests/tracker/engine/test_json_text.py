"""A model may be written out before anything has built its schema."""

from typing import Any

import pydantic_core
import pytest

from tracker.engine.json_text import to_json
from tracker.engine.state import Model


def test_models_that_were_never_used_are_written_at_any_depth():
    class Blade(Model):
        reach: int
        name: str | None = None

    class Pack(Model):
        holds: Any

    pack = Pack.model_construct(holds=[Blade.model_construct(reach=2)])
    assert to_json({"1": (pack,)}, exclude_none=True) == b'{"1":[{"holds":[{"reach":2}]}]}'


def test_what_json_cannot_hold_is_still_an_error():
    with pytest.raises(pydantic_core.PydanticSerializationError, match="unknown type"):
        to_json([object()])
