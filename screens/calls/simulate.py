"""`lunge simulate`: the autopilot plays a fight out many times."""

import json
import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from screens.calls import Calls
from screens.terminal import is_terminal
from tracker.engine.errors import Refusal
from tracker.engine.numbers import percent
from tracker.engine.text import counted, printable
from tracker.store.home import Home
from tracker.table import Table

if TYPE_CHECKING:
    from tracker.analysis.forecast import Forecast
    from tracker.analysis.simulation import Simulation

BAR_CELLS = 30


def add_calls(calls: Calls) -> None:
    parser = calls.add_parser("simulate", help="play a fight out many times, from where it stands")
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("-n", type=int, dest="fights", metavar="N", help="how many times (500)")
    parser.add_argument("--seed", type=int, metavar="N", help="make the figures repeatable")
    parser.add_argument("--cores", type=int, metavar="N", help="use no more than so many")
    parser.add_argument("--json", action="store_true", help="as a JSON object")
    parser.set_defaults(call=simulate)


def simulate(home: Home, arguments: Namespace) -> int:
    # Every other call would pay for importing multiprocessing.
    from tracker.analysis.simulation import Simulation

    if arguments.cores is not None and arguments.cores < 1:
        raise Refusal("--cores must be 1 or more", "value")
    encounter = Table.open(home, arguments.name, viewing=True).encounter
    simulation = Simulation(encounter, arguments.fights, arguments.seed)
    status = 0
    try:
        _run(simulation, arguments.cores)
    except KeyboardInterrupt:
        status = 130  # The fights played so far are still worth showing.
    if arguments.json:
        print(json.dumps(simulation.forecast.as_json()))
    else:
        print("\n".join(printable(line) for line in _lines(simulation.forecast)))
    return status


def _run(simulation: "Simulation", cores: int | None) -> None:
    if not is_terminal(sys.stderr):
        simulation.run(cores)
        return
    forecast, shown = simulation.forecast, ""
    try:
        for ending in simulation.endings(cores):
            forecast.add(ending)
            done = forecast.fights / forecast.asked
            bar = f"[{'#' * int(done * BAR_CELLS):<{BAR_CELLS}}] {done:.0%}  Ctrl+C stops"
            if bar != shown:
                print(shown := bar, end="\r", file=sys.stderr, flush=True)
    finally:
        print("\r", " " * len(shown), end="\r", file=sys.stderr, flush=True)


def _lines(forecast: "Forecast") -> list[str]:
    lines = [f"{counted(forecast.fights, 'fight')}, seed {forecast.seed}"]
    if not forecast.fights:
        return lines
    fates = forecast.fates
    width = max(len(text) for text in ["Nobody left", *forecast.wins, *(f.name for f in fates)])
    lines += ["", f"{'Side':<{width}}  {'Wins':>6}  95% interval"]
    for side, (chance, low, high) in forecast.wins.items():
        lines.append(f"{side:<{width}}  {percent(chance):>6}  {percent(low)} to {percent(high)}")
    for label, count in (("Nobody left", forecast.draws), ("Unfinished", forecast.unfinished)):
        if count:
            lines.append(f"{label:<{width}}  {percent(forecast.share(count)):>6}")
    lines += ["", f"{'Fighter':<{width}}  {'Dies':>6}  Still standing"]
    for fate in fates:
        dies, standing = percent(fate.dies.chance), percent(fate.standing)
        lines.append(f"{fate.name:<{width}}  {dies:>6}  {standing:>6}")
    if forecast.lengths:
        lines += ["", forecast.spread]
    return lines
