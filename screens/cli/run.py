"""`lunge run`: commands from a file or standard input, without a screen."""

import io
import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from screens.cli.calls import Calls
from screens.cli.progress import working
from screens.toolkit.terminal import is_terminal
from screens.toolkit.watchdog import WATCHDOG
from tracker.engine import limits
from tracker.engine.actions.questions import Question
from tracker.engine.errors import Refusal
from tracker.engine.language.words import split_line
from tracker.engine.text import printable
from tracker.store.files.plain_text import decode_line, tidied, wide_encoding
from tracker.store.files.read_write import refusing_os_errors
from tracker.store.home import Home
from tracker.table import Reply, Table

# Enough of a line to know that it is too long, at four bytes a character.
LONGEST_READ = 5 * limits.LINE_LENGTH


def add_calls(calls: Calls) -> None:
    parser = calls.add_parser("run", help="run commands from a file or standard input")
    parser.add_argument("script", nargs="?", default="-", metavar="SCRIPT")
    parser.add_argument("--encounter", metavar="NAME", help="open or create this, and save to it")
    parser.add_argument("--seed", type=int, metavar="N", help="make the dice repeatable")
    parser.add_argument("--json", action="store_true", help="reply to each command in JSON")
    parser.set_defaults(call=run)


def run(home: Home, arguments: Namespace) -> int:
    with refusing_os_errors(f"read {arguments.script}"):
        is_piped = arguments.script == "-"
        source = sys.stdin.buffer if is_piped else Path(arguments.script).open("rb")  # noqa: SIM115
    assert isinstance(source, io.BufferedReader)
    with source:
        if arguments.encounter is None:
            table = Table(home, seed=arguments.seed)
        else:
            with working("Opening the fight"):
                table = Table.open(home, arguments.encounter, create=True, seed=arguments.seed)
        if table.creation_notice and not _errors_join_the_replies():
            print(f"lunge: {printable(table.creation_notice)}", file=sys.stderr)
        try:
            return _run_lines(table, script_lines(source), arguments.json)
        finally:
            table.close()
            if not (arguments.json and _errors_join_the_replies()):
                _print_notices(table)


def _print_notices(table: Table) -> None:
    for notice in table.notices.take():
        print(f"lunge: {printable(notice)}", file=sys.stderr)


def _errors_join_the_replies() -> bool:
    """As after `2>&1`. A program that reads the replies must find nothing else among them.

    Windows takes any two pipes for the same one, which errs on the safe side.
    """
    return not is_terminal(sys.stderr) and os.path.sameopenfile(1, 2)


def _run_lines(table: Table, lines: Iterator[str], as_json: bool) -> int:
    if table.warning:
        print(f"lunge: {printable(table.warning)}", file=sys.stderr)
    status = 0
    for number, line in enumerate(lines, 1):
        if WATCHDOG.status is not None:
            break
        if is_blank(line):
            continue
        with working("Running"):
            reply = _run_line(table, line)
        if as_json:
            print(json.dumps(_as_json(reply, table)), flush=True)
        elif reply.refusal:
            raise Refusal(f"line {number}: {reply.refusal.message}")
        else:
            _print_notices(table)
            print_reply(reply, table.question)
        status = 1 if reply.refusal else status
    return status


def script_lines(source: io.BufferedReader) -> Iterator[str]:
    """A line at a time, so that a program can converse with us."""
    wide = wide_encoding(source.peek(200))
    # Latin-1 hands each line's bytes on as they are, to be decoded one line at a time.
    with io.TextIOWrapper(source, encoding=wide or "latin-1", errors="replace") as text:
        while line := text.readline(LONGEST_READ):
            rest = line
            while len(rest) == LONGEST_READ and not rest.endswith("\n"):
                rest = text.readline(LONGEST_READ)
            yield tidied(line if wide else decode_line(line.encode("latin-1"))).strip()


def is_blank(line: str) -> bool:
    try:
        return not split_line(line)
    except Refusal:
        return False


def _run_line(table: Table, line: str) -> Reply:
    command = line.partition(" #")[0]
    if "\ufffd" in command:
        return Reply(refusal=Refusal("This line is not text; save the script as UTF-8", "syntax"))
    # A word processor curls the quotes round a name.
    return table.run(line if '"' in command else re.sub("[“”„]", '"', line))


def _as_json(reply: Reply, table: Table) -> dict[str, Any]:
    warnings = table.notices.take()
    if table.warning and not reply.refusal:
        warnings.append(table.warning)
    warning = {"warning": ". ".join(warnings)} if warnings else {}
    if reply.refusal:
        return {"ok": False, "code": reply.refusal.code, "error": reply.refusal.message, **warning}
    question = table.question
    return {
        "ok": True,
        "value": reply.value,
        "log": [entry.text for entry in reply.log],
        "question": question and _question_as_json(question),
        **warning,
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
