"""Reports of errors that should never happen."""

import platform
import re
import traceback
from datetime import datetime
from pathlib import Path

from tracker.engine.errors import Refusal
from tracker.store.files.read_write import write_atomically
from tracker.store.home import Home

# It may be among the program's arguments.
_SECRET_OF_A_LINK = re.compile(r"#[\w-]{16,}")


def report(
    home: Home, doing: str, error: BaseException, upshot: str = "nothing was changed"
) -> str:
    """Write the traceback to a file, and give the one line that the GM sees instead."""
    line = f"Lunge hit an error ({type(error).__name__}); {upshot}"
    try:
        return f"{line}. Details: {_write(home, doing, error)}"
    except (OSError, Refusal):
        return line


def _write(home: Home, doing: str, error: BaseException) -> Path:
    path = home.folder("reports") / f"{datetime.now():%Y%m%d-%H%M%S-%f}.txt"
    lines = [doing, f"Python {platform.python_version()} on {platform.platform()}", ""]
    text = "\n".join(lines) + "\n" + "".join(traceback.format_exception(error))
    text = _SECRET_OF_A_LINK.sub("#(secret)", text)
    write_atomically(path, [text.encode(errors="replace")])
    return path
