"""JSON from plain data that may have models in it."""

from typing import Any

import pydantic_core
from pydantic import BaseModel


def to_json(value: Any, exclude_none: bool = False) -> bytes:
    try:
        return pydantic_core.to_json(value, exclude_none=exclude_none)
    except pydantic_core.PydanticSerializationError:
        # Schemas are built on first use, and before 2.14 pydantic does not count this as one.
        # Searching only after a failure keeps the cost to once for each model.
        _build_schemas(value)
        return pydantic_core.to_json(value, exclude_none=exclude_none)


def _build_schemas(value: Any) -> None:
    if isinstance(value, BaseModel):
        value.model_rebuild()
        _build_schemas(vars(value))
    elif isinstance(value, dict):
        _build_schemas(list(value.values()))
    elif isinstance(value, list | tuple):
        for inner in value:
            _build_schemas(inner)
