"""`lunge run`: commands from a file or standard input, without a screen."""

import codecs
import io
import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from screens.calls import Calls
from tracker.engine.errors import Refusal
from tracker.engine.language.words import split_line
from tracker.engine.questions import Question
from tracker.engine.text import printable
from tracker.store.files import refusing_os_errors
from tracker.store.home import Home
from tracker.table import Reply, Table


def add_calls(calls: Calls) -> None:
    parser = calls.add_parser("run", help="run commands from a file or standard input")
    parser.add_argument("script", nargs="?", default="-", metavar="SCRIPT")
    parser.add_argument("--encounter", metavar="NAME", help="open or create this, and save to it")
    parser.add_argument("--seed", type=int, metavar="N", help="make the dice repeatable")
    parser.add_argument("--json", action="store_true", help="reply to each command in JSON")
    parser.set_defaults(call=run)


def run(home: Home, arguments: Namespace) -> int:
    if arguments.encounter is None:
        table = Table(home, seed=arguments.seed)
    else:
        table = Table.open(home, arguments.encounter, create=True, seed=arguments.seed)
    status = 0
    for number, line in enumerate(_lines(arguments.script), 1):
        if _is_blank(line):
            continue
        reply = _run_line(table, line)
        if arguments.json:
            print(json.dumps(_as_json(reply, table)), flush=True)
        elif reply.refusal:
            raise Refusal(f"line {number}: {reply.refusal.message}")
        else:
            print_reply(reply, table.question)
        status = 1 if reply.refusal else status
    return status


def _lines(script: str) -> Iterator[str]:
    """Standard input is read a line at a time, so that a program can converse with us."""
    with refusing_os_errors(f"read {script}"):
        source = sys.stdin.buffer if script == "-" else Path(script).open("rb")  # noqa: SIM115
    assert isinstance(source, io.BufferedReader)
    is_wide = source.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    encoding = "utf-16" if is_wide else "utf-8-sig"
    with io.TextIOWrapper(source, encoding=encoding, errors="replace") as text:
        yield from text


def _is_blank(line: str) -> bool:
    try:
        return not split_line(line)
    except Refusal:
        return False


def _run_line(table: Table, line: str) -> Reply:
    if "\ufffd" in line.partition(" #")[0]:
        return Reply(refusal=Refusal("This line is not UTF-8; save the script as UTF-8", "syntax"))
    return table.run(line.strip())


def _as_json(reply: Reply, table: Table) -> dict[str, Any]:
    if reply.refusal:
        return {"ok": False, "code": reply.refusal.code, "error": reply.refusal.message}
    question = table.question
    return {
        "ok": True,
        "value": reply.value,
        "log": [entry.text for entry in reply.log],
        "question": question and _question_as_json(question),
    }


def _question_as_json(question: Question) -> dict[str, Any]:
    return {
        "key": question.key,
        "who": question.who,
        "text": question.text,
        "options": [option.word for option in question.options if option.refusal is None],
    }


def print_reply(reply: Reply, question: Question | None) -> None:
    lines = [f"{entry.when:<7} {entry.text}" for entry in reply.log]
    lines += reply.lines
    if question:
        lines.append(f"? {question.text} [{', '.join(_question_as_json(question)['options'])}]")
    for line in lines:
        print(printable(line), flush=True)
