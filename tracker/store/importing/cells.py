"""A value as someone typed it into a spreadsheet, turned into what its key takes."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from pydantic_core import from_json

from tracker.engine.errors import Refusal
from tracker.store.importing.records import Unreadable, quoted
from tracker.store.roster.export import NEEDS_APOSTROPHE

PLACEHOLDERS = ("", "-", "–", "—", "n/a")
SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])|Err:\d+")
# Ticks, and what spreadsheets in other languages write for TRUE and FALSE.
ON = ("x", "✓", "✔", "☑", "wahr", "vrai", "verdadero", "vero", "waar", "ja", "oui", "sí")
OFF = ("☐", "falsch", "faux", "falso", "onwaar", "nein", "non")
OTHER_SWITCHES = ("yes", "no", "y", "n", "on", "off", "true", "false", "t", "f", "npc", "gm", "dm")

_NUMBER = re.compile(r"[+-]?[0-9.,' ]*[0-9][.,]?")
_EITHER_WAY = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}")


def from_spreadsheet(cell: Any) -> Any:
    """What a cell means: None for a placeholder, and text without the marks that kept it text."""
    if not isinstance(cell, str):
        return cell
    text = cell.strip()
    if text.casefold() in PLACEHOLDERS:
        return None
    if SPREADSHEET_ERROR.fullmatch(text):
        return Unreadable(f"the spreadsheet shows the error {text}")
    if text.startswith("'") and NEEDS_APOSTROPHE.match(text):
        return text[1:]
    literal = re.fullmatch(r'="([^"]*)"', text)
    return literal[1] if literal else text


def is_empty(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def is_persons_name(value: Any) -> bool:
    """Whether a cell that should hold a switch holds a word that is none, such as Sam."""
    if not isinstance(value, str) or not value.strip()[:1].isalpha():
        return False
    return value.strip().casefold() not in (*ON, *OFF, *OTHER_SWITCHES)


def decimal_mark(values: Iterable[Any], suggested: str) -> str:
    """The mark that a file's own numbers show it to use, or "" if that stays in doubt."""
    marks = set()
    for value in values:
        text = value.strip() if isinstance(value, str) else ""
        found = re.fullmatch(r"[+-]?[0-9.,' ]*([.,])[0-9]+", text)
        if found and text.count(found[1]) == 1 and not _EITHER_WAY.fullmatch(text):
            marks.add(found[1])
    if not marks:
        return suggested
    return marks.pop() if len(marks) == 1 else ""


def read_value(value: Any, default: Any, is_numeric: bool, mark: str) -> Any:
    """`default` is the key's own, which shows what kind of value it takes."""
    if isinstance(value, Unreadable):
        raise Refusal(value.cause)
    if not isinstance(value, str):
        is_text = isinstance(default, str) and not is_numeric and type(value) in (int, float)
        return str(value) if is_text else value
    text = value.strip()
    if isinstance(default, bool):
        if text.casefold() in ON:
            return True
        return False if text.casefold() in OFF else text
    if isinstance(default, list | dict | None) and text.startswith(("[", "{")):
        return _read_json(text)
    if isinstance(default, list):
        return " ".join(re.sub(r"[;\n]", ",", text).split())
    text = " ".join(text.split())
    return _read_number(text, mark) if is_numeric else text


def _read_json(text: str) -> Any:
    try:
        return from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise Refusal(f"{quoted(text)} begins as JSON, but is not ({error})") from None


def _read_number(typed: str, mark: str) -> str:
    """The number as a command would take it. Anything else is left for the system to judge."""
    text = unicodedata.normalize("NFKC", typed).removeprefix("'").replace("’", "'")
    text = re.sub("^[−–]", "-", text)
    text = re.sub(r"^\((.*)\)$|^([^+-]*)-$", r"-\1\2", text)
    if scientific := re.fullmatch(r"([+-]?[0-9]+(?:[.,][0-9]+)?)([eE][+-]?[0-9]{1,2})", text):
        return repr(float(scientific[1].replace(",", ".") + scientific[2]))
    if not _NUMBER.fullmatch(text):
        return typed
    if doubtful := _EITHER_WAY.fullmatch(text):
        if not mark:
            whole, decimal = text.replace(doubtful[1], ""), f"{text}0"
            raise Refusal(f'"{text}" can be read two ways; write {whole} or {decimal}')
        return text.replace(doubtful[1], "." if doubtful[1] == mark else "")
    if re.fullmatch(r"[+-]?[0-9]*[.,]?[0-9]*", text):
        return text.replace(",", ".").removesuffix(".")
    grouped = r"([+-]?[0-9]{1,3}([., '])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?"
    if found := re.fullmatch(grouped, text):
        return found[1].replace(found[2], "") + (f".{found[3]}" if found[3] else "")
    return typed
