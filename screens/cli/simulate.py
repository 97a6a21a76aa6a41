"""`lunge simulate`: the autopilot plays a fight out many times."""

import json
from argparse import Namespace
from contextlib import suppress
from typing import TYPE_CHECKING

from screens.cli.calls import Calls
from screens.cli.progress import working
from tracker.engine.errors import Refusal
from tracker.engine.numbers import percent
from tracker.engine.progress import Stopped
from tracker.engine.text import counted, printable
from tracker.store.home import Home
from tracker.table import Table

if TYPE_CHECKING:
    from tracker.analysis.forecast import Forecast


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
    with working("Opening the fight"):
        encounter = Table.open(home, arguments.name, viewing=True).encounter
    simulation = Simulation(encounter, arguments.fights, arguments.seed)
    # The fights played so far are still worth showing.
    with suppress(Stopped), working("Simulating"):
        simulation.run(arguments.cores)
    if arguments.json:
        print(json.dumps(simulation.forecast.as_json()))
    else:
        print("\n".join(printable(line) for line in _lines(simulation.forecast)))
    return 0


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
        lines += ["", f"Rounds: {forecast.spread}"]
    return lines
