"""Play, save, reopen and export every game with the Lunge that this Python has installed.

Each call is a process of its own, since a fault may hide behind what an earlier call loaded.
Run it by its path, so that the checkout is not imported: python scripts/try_installation.py
"""

import json
import os
import select
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

DEMOS = sorted((Path(__file__).parents[1] / "data").glob("*/demo.lunge"))
LUNGE = [sys.executable, "-m", "lunge", "--home", "home"]
PATIENCE_SECONDS = 120
# No 8-bit code page has all of these letters.
NAME = "Zoë Жанна 王"
FORMATS = ("md", "html", "csv", "json")


def lunge(folder: Path, *words: str, script: str = "") -> str:
    ran = subprocess.run(
        [*LUNGE, *words],
        cwd=folder,
        input=script,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE_SECONDS,
    )
    reports = [path.read_text(encoding="utf-8") for path in folder.glob("home/reports/*")]
    assert ran.returncode == 0, "\n".join([" ".join(words), ran.stdout, ran.stderr, *reports])
    return ran.stdout


def last_value(folder: Path, encounter: str, *commands: str) -> Any:
    words = ("run", "--json", "--seed", "1", "--encounter", encounter)
    reply = json.loads(lunge(folder, *words, script="\n".join(commands)).splitlines()[-1])
    assert "warning" not in reply, reply
    return reply["value"]


def try_game(scratch: Path, demo: Path) -> None:
    game = demo.parent.name
    folder = scratch / game
    folder.mkdir()
    setup = demo.read_text(encoding="utf-8")
    turn = "end" if game == "plain" else "auto"
    steps = last_value(folder, NAME, setup, "share feed", turn, "get step")
    assert steps > 1
    assert last_value(folder, NAME, "get step") == steps
    assert NAME in lunge(folder, "watch", "feed", "--once")

    lunge(folder, "export", NAME, "-o", "copy.json")
    assert last_value(folder, "copy.json", "get step") == steps
    assert NAME in lunge(folder, "export", NAME, "--format", "html", "--players")
    print(f"{game} is played, saved, reopened and exported", flush=True)


def try_other_calls(folder: Path) -> None:
    """They are the same for every game."""
    for format_ in FORMATS:
        for viewer in ([], ["--players"]):
            text = lunge(folder, "export", NAME, "--format", format_, *viewer)
            # The write-up tells no set-up, and so has no such line.
            assert ("Guard 1" if format_ == "md" else "The fight begins") in text
    assert NAME in lunge(folder, "list")
    assert json.loads(lunge(folder, "simulate", NAME, "-n", "4", "--json"))["fights"] == 4

    (folder / "party.csv").write_text(f"name,strength\n{NAME},70\n", encoding="utf-8")
    lunge(folder, "import", "party.csv", "--system", "wojac")
    assert NAME in lunge(folder, "roster", "--format", "toml")
    print("Every format is exported, a fight simulated and a sheet imported", flush=True)


def try_screen(folder: Path) -> None:
    ours, theirs = os.openpty()
    variables = os.environ | {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
    process = subprocess.Popen(
        [*LUNGE, "play", NAME],
        cwd=folder,
        env=variables,
        stdin=theirs,
        preexec_fn=partial(os.login_tty, 0),
    )
    os.close(theirs)
    try:
        painted = b""
        while not (b"Guard" in painted and b"help" in painted):
            assert select.select([ours], [], [], PATIENCE_SECONDS)[0], painted
            painted += os.read(ours, 1 << 16)
        os.write(ours, b"\x03")
        assert process.wait(PATIENCE_SECONDS) == 0
    finally:
        process.kill()
        os.close(ours)
    print("The fight screen is painted in a terminal, and quits")


def main() -> None:
    with TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(partial(try_game, scratch), DEMOS))
        try_other_calls(scratch / "wojac")
        if hasattr(os, "openpty"):
            try_screen(scratch / "wojac")


if __name__ == "__main__":
    main()
