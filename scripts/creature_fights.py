"""Print how often each ready-made WOJAC creature beats guards, as the table in the docs."""

import argparse
import tempfile
from pathlib import Path

from tracker.analysis.simulation import Simulation
from tracker.engine.language.words import quote
from tracker.store.home import Home
from tracker.table import Table

SYSTEMS = ("wojac", "wojac-countdown")
CREATURES = (
    *("Giant Rat", "Wolf", "Boar", "Warhorse", "Bull", "Terror Bird", "Crocodile"),
    *("Giant Scorpion", "Lion", "Bear", "Ogre", "Troll", "Giant"),
)
GUARDS = (1, 3)


def chance_of_winning(home: Home, system: str, creature: str, guards: int, fights: int) -> str:
    table = Table(home)
    lines = [f"system {system}", f"add Beast from={quote(creature)} side=wild at=0,0"]
    lines += [f"add Guard x1 from=Guard side=guards at=8,{y}" for y in (0, 1.5, -1.5)[:guards]]
    for line in lines:
        if refusal := table.run(line).refusal:
            raise refusal
    forecast = Simulation(table.encounter, fights, seed=1).run(cores=1)
    unfinished = f" ({forecast.unfinished} unfinished)" if forecast.unfinished else ""
    return f"{forecast.wins['wild'].chance:.0%}{unfinished}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("creatures", nargs="*", default=CREATURES)
    parser.add_argument("-n", type=int, default=100, help="fights for each figure")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder), Path(folder))
        for creature in options.creatures:
            chances = [
                chance_of_winning(home, system, creature, guards, options.n)
                for system in SYSTEMS
                for guards in GUARDS
            ]
            print(f"| {creature} | {' | '.join(chances)} |", flush=True)


if __name__ == "__main__":
    main()
