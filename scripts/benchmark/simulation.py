"""Fights simulated in a second, beside the first release and on two cores."""

import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from scripts.benchmark.results import Result, middle

FIRST_RELEASE = "c318e81"
CHECKOUT = Path(__file__).parent.parent.parent
FIGHTS = 1000
ROUNDS = 5
# Python looks first in the folder that it runs in, so these run whichever version lies there.
LUNGE = "import sys; from screens.cli import main; sys.exit(main())"
SAVE_DEMO = """
import sys
from pathlib import Path
from tracker.store.home import Home
from tracker.table import Table
Table.demo(Home.locate(Path(sys.argv[1])), "wojac", seed=1, saved=False).save_as("demo")
"""


def run_in(source: Path, program: str, *arguments: str) -> None:
    command = [sys.executable, "-c", program, *arguments]
    subprocess.run(command, cwd=source, check=True, capture_output=True)


def first_release_in(folder: Path) -> Path:
    """Its source, from this checkout's history."""
    archive, source = folder / "first.zip", folder / "first"
    subprocess.run(["git", "archive", "-o", archive, FIRST_RELEASE], cwd=CHECKOUT, check=True)
    with zipfile.ZipFile(archive) as files:
        files.extractall(source)
    return source


def simulation(folder: Path) -> Iterator[Result]:
    first, home = first_release_in(folder), str(folder / "home")
    # Both versions open the file that the older one wrote, so they simulate the same set-up.
    run_in(first, SAVE_DEMO, home)

    def rate(source: Path, cores: int, programs: int = 1) -> float:
        call = f"simulate demo -n {FIGHTS} --cores {cores} --seed 1".split()
        began = time.perf_counter()
        with ThreadPoolExecutor(programs) as pool:
            list(pool.map(lambda _: run_in(source, LUNGE, "--home", home, *call), range(programs)))
        return programs * FIGHTS / (time.perf_counter() - began)

    one, before = middle((rate(CHECKOUT, 1), rate(first, 1)) for _ in range(ROUNDS))
    yield at_least("Simulating the demo, against the first release", one, before, 2)
    # Two programs that share nothing show what the machine's second core is worth.
    two, apart = middle((rate(CHECKOUT, 2), rate(CHECKOUT, 1, programs=2)) for _ in range(ROUNDS))
    yield at_least("Two workers, against two separate programs", two, apart, 0.95)


def at_least(what: str, ours: float, other: float, least: float) -> Result:
    measured = f"{ours / other:.2f} × ({ours:.1f} against {other:.1f} fights a second)"
    return Result(what, measured, f"at least {least:g} ×", ours >= least * other)
