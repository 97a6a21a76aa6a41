"""The saved fights that are timed, all of the default game."""

from tracker import systems
from tracker.store.home import Home
from tracker.table import Table


def run(table: Table, line: str) -> None:
    if refusal := table.run(line).refusal:
        raise refusal
    while question := table.question:
        run(table, f"answer {question.default}")


def long_fight(home: Home, name: str, steps: int) -> None:
    """The demo, played by the autopilot over and over, and ending with everyone fresh."""
    table = Table.demo(home, systems.DEFAULT, seed=1, saved=False)
    script = table.library.demo(systems.DEFAULT).splitlines()
    afresh = ["remove *", *(line for line in script if line.startswith("add "))]
    while table.encounter.history.depth < steps - len(afresh):
        suggestion = None if table.fight.decided else table.fight.system.suggest(table.fight)
        for line in [suggestion.command] if suggestion else afresh:
            run(table, line)
    for line in afresh:
        run(table, line)
    table.save_as(name)


def crowd(home: Home, name: str, combatants: int) -> None:
    table = Table(home, seed=1)
    run(table, f"add Blue x{combatants // 2} from=Guard side=blue")
    run(table, f"add Red x{combatants // 2} from=Guard side=red")
    run(table, "start")
    table.save_as(name)


def save_demos(home: Home, encounters: int) -> None:
    table = Table.demo(home, systems.DEFAULT, seed=1, saved=False)
    for number in range(encounters):
        table.save_as(f"Fight {number}")
