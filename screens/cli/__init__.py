"""The `lunge` entry point. Textual is imported only when a screen opens."""

import gc
import os
from collections.abc import Sequence

# Starting up makes about this many objects and no garbage, so collecting sooner only delays it.
OBJECTS_BETWEEN_COLLECTIONS = 300_000


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # Otherwise pydantic reads the metadata of every installed package, looking for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from screens.cli.arguments import dispatch

    return dispatch(argv)
