"""python -m scripts.benchmark prints the table of docs/speed.md. Run it on an idle machine."""

import argparse
import os
import platform
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmark import crowds, dungeons, exports, program, seats, simulation
from scripts.benchmark.results import Result

# Each group of rows sets itself up in an empty folder.
GROUPS: dict[str, Callable[[Path], Iterator[Result]]] = {
    "openings": program.openings,
    "keys": program.keys,
    "dungeons": dungeons.keys,
    "fog": dungeons.keys_in_fog,
    "simulation": simulation.simulation,
    "crowds": crowds.crowds,
    "exports": exports.exports,
    "seats": seats.seats,
}


def chosen_groups() -> list[str]:
    parser = argparse.ArgumentParser(prog="python -m scripts.benchmark")
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)} (default: all)")
    groups: list[str] = parser.parse_args().groups
    for group in groups:
        if group not in GROUPS:
            parser.error(f"{group} is not one of {', '.join(GROUPS)}")
    return groups or list(GROUPS)


def main() -> None:
    groups = chosen_groups()
    # An installed program has its bytecode cached, so a checkout must be allowed to as well.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| | Measured | Target | Met |\n|---|---|---|---|")
    for group in groups:
        # Beside the checkout, since a temporary folder may be in memory, where fsync costs nothing.
        with TemporaryDirectory(dir=Path.cwd(), prefix=".benchmark") as folder:
            for what, measured, target, is_met in GROUPS[group](Path(folder)):
                verdict = "yes" if is_met else "no"
                print(f"| {what} | {measured} | {target} | {verdict} |", flush=True)


if __name__ == "__main__":
    main()
