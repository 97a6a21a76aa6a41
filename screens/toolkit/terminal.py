"""What the terminal at the other end can show, as far as the environment tells."""

import errno
import io
import locale
import os
import re
import sys
from pathlib import Path
from typing import IO

# The names to which Python changes LC_CTYPE when it starts in the C locale.
_COERCED = ("C.UTF-8", "C.utf8", "UTF-8")


def has_terminal() -> bool:
    """Whether a screen can be shown."""
    return is_terminal(sys.stdin) and is_terminal(sys.stdout) and os.environ.get("TERM") != "dumb"


def is_terminal(stream: IO[str] | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        # Windows takes any device for a terminal, NUL included. Only a console has a mode.
        handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)))
    return True


def is_closed_pipe(error: Exception) -> bool:
    """Whether whoever was reading has gone. Windows calls that an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def is_antique() -> bool:
    """Whether it is a VT100 or one like it, which know neither Unicode nor colour."""
    return bool(re.match(r"vt\d", os.environ.get("TERM", "")))


def shows_colour() -> bool:
    return not os.environ.get("NO_COLOR") and not is_antique()


def locale_is_utf8() -> bool | None:
    """None if no locale is named at all.

    The name counts, and not only what is installed: SSH passes on names that a server may lack.
    """
    if sys.platform == "win32":
        return True
    ctype = _lc_ctype_as_given()
    name = os.environ.get("LC_ALL") or ctype or os.environ.get("LANG")
    if not name:
        return None
    was_coerced = ctype != os.environ.get("LC_CTYPE")
    return _names_utf8(name) or (not was_coerced and _names_utf8(locale.getencoding()))


def _lc_ctype_as_given() -> str | None:
    """Python overwrites this variable when it starts in the C locale."""
    present = os.environ.get("LC_CTYPE")
    if present not in _COERCED:
        return present
    try:
        given = re.search(rb"(?:^|\0)LC_CTYPE=([^\0]*)", Path("/proc/self/environ").read_bytes())
    except OSError:
        # The C locale also turns on Python's UTF-8 mode, which is the only other trace of it.
        return None if sys.flags.utf8_mode else present
    return os.fsdecode(given[1]) if given else None


def _names_utf8(name: str) -> bool:
    return "utf8" in name.casefold().replace("-", "")


def wants_ascii(on_terminal: bool, configured: bool | None) -> bool:
    """A pipe or a file loses its accents only if the locale says that it must."""
    if not on_terminal:
        return locale_is_utf8() is False
    if configured is not None:
        return configured
    # The fonts of Linux's own console lack much of what we draw with.
    return is_antique() or os.environ.get("TERM") == "linux" or not locale_is_utf8()


def prepare_output(ascii_flag: bool, configured: bool | None) -> None:
    """From here on, whatever is printed or drawn is sent as UTF-8, or else as ASCII."""
    for stream in (sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        if ascii_flag or wants_ascii(is_terminal(stream), configured):
            from screens.toolkit.drawing.ascii import STAND_INS

            stream.reconfigure(encoding="ascii", errors=STAND_INS)
        else:
            stream.reconfigure(encoding="utf-8", errors="replace")
