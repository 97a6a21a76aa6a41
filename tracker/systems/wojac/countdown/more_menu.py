"""The pickers of footwork and of rarer actions. They list only what the situation gives."""

from functools import partial
from typing import get_args

from tracker.engine.gear.giving import give_choices
from tracker.engine.language.words import quote
from tracker.engine.views.choices import RULING, Choice, Menu
from tracker.engine.views.forms import Blank, CommandForm
from tracker.systems.wojac.common import hands, menus
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.burdens import burden_choices
from tracker.systems.wojac.common.rout import sparing_choices
from tracker.systems.wojac.common.sheet import Body
from tracker.systems.wojac.common.wrestling import is_climbing_out
from tracker.systems.wojac.countdown import other_actions
from tracker.systems.wojac.countdown.commands.journeys import Mode
from tracker.systems.wojac.countdown.equipment import GIVING
from tracker.systems.wojac.countdown.map_cursor import curve_aim, for_whom
from tracker.systems.wojac.countdown.rates import burden
from tracker.systems.wojac.countdown.state import CountdownFight, Deed, Fighter, Task

CURVE = 90  # Degrees.


def _chore(fight: CountdownFight, actor: Fighter, task: Task, command: str) -> Choice:
    detail = f"{max(1, other_actions.cost_of(fight, actor, task).total):g} MP"
    is_climb = task.deed == "escape" and is_climbing_out(fight, actor)
    label = "get out of the pit" if is_climb else other_actions.wording(task)
    return Choice(label, command, detail, other_actions.why_barred(fight, actor, task))


def footwork_choices(fight: CountdownFight, mover: Fighter) -> list[Choice]:
    deeds: dict[Deed, str] = {"circle": "circle", "stop": "still"}
    choices = [
        _chore(fight, mover, Task(deed=deed), deed + for_whom(fight, mover))
        for deed, motion in deeds.items()
        if mover.walk or mover.motion.kind != motion
    ]
    return [
        *choices,
        Choice("curve clockwise…", curve_aim(fight, mover, CURVE), "a quarter turn"),
        Choice("curve anticlockwise…", curve_aim(fight, mover, -CURVE), "a quarter turn"),
    ]


def _chores(fight: CountdownFight, actor: Fighter) -> list[Choice]:
    bare: list[Deed] = ["escape", "reel", "stand", "open", "shut"]
    tasks = [Task(deed=deed) for deed in bare]
    if empty := hands.empty_weapon(actor):
        tasks.append(Task(deed="reload", item=empty))
    near = dict.fromkeys(thing.item for thing in hands.within_grasp(fight, actor))
    tasks += [Task(deed="pickup", item=item) for item in near]
    for item in dict.fromkeys(actor.carries):
        tasks.append(Task(deed="draw" if hands.fits_hand(fight.rules, item) else "drop", item=item))
    tasks += [Task(deed="stow", item=item) for item in dict.fromkeys(actor.wields)]
    return [
        _chore(fight, actor, task, _command(task))
        for task in tasks
        if not other_actions.why_impossible(fight, actor, task)
    ]


def _burdens(fight: CountdownFight, actor: Fighter) -> list[Choice]:
    def priced(fallen: Body, dragged: bool) -> Choice:
        return _chore(fight, actor, Task(deed="drag" if dragged else "carry", who=fallen.id), "")

    return burden_choices(fight, actor, priced, partial(burden, fight.rules))


def _command(task: Task) -> str:
    return f"{task.deed} {quote(task.item)}" if task.item and task.deed != "reload" else task.deed


def more_choices(fight: CountdownFight, actor: Fighter) -> list[Choice]:
    choices = [*_chores(fight, actor), *_burdens(fight, actor), *sparing_choices(fight)]
    for item in dict.fromkeys(actor.wields):
        choices.append(Choice(f"drop the {item}", f"drop {quote(item)}", "free"))
    if held := fight.find(actor.holding):
        choices.append(Choice(f"let go of {held.name}", "release", "free", about=held.id))
    if abilities_of(fight.rules, actor).guard_span:
        choices.append(Choice("guard distance…", Menu("Guard", partial(_guards, fight, actor))))
    if actor.status == "active":
        choices.append(Choice("flee", "flee", "stop fighting and run"))
    calculators = partial(_calculators, actor)
    return [
        *choices,
        Choice("surrender", "surrender", "take no more turns"),
        menus.by_waypoints(actor),
        Choice("jump up or down…", _jump(actor), "to a height that the map lacks"),
        menus.body_choice(fight, actor),
        Choice("calculators…", Menu("Work out", calculators), "travel and lifting", by=RULING),
        *give_choices(GIVING, fight, actor),
        menus.hurt_or_heal(fight),
    ]


def _jump(jumper: Fighter) -> CommandForm:
    blanks = [
        Blank("To", str(jumper.at), f"A point on the map. {jumper.name} is at {jumper.at}."),
        Blank("Rise", "0", "In metres. Below 0 it is a drop.", key="rise"),
    ]
    return CommandForm(f"{jumper.name} jumps", "jump", blanks)


def _calculators(actor: Fighter) -> list[Choice]:
    mode = Blank("By", "walk", options=get_args(Mode))
    who = Blank("Who", actor.name.replace(" ", ""), "Names, or * for everyone.", is_list=True)
    speed = Blank("Motor's speed", "", "Only for a motor.", key="speed", is_optional=True)
    journey = [mode, Blank("Metres", "1000"), who, speed]
    weight = Blank("Kilograms", "20")
    lift = CommandForm(f"{actor.name} lifts", f"lift {quote(actor.name)}", [weight])
    return [
        Choice("pace…", CommandForm("Pace", "pace", [mode, who, speed]), "walk, bike, swim, row"),
        Choice("journey…", CommandForm("A journey", "journey", journey), "after the fight"),
        Choice("lift…", lift, "kilograms"),
    ]


def _guards(fight: CountdownFight, actor: Fighter) -> list[Choice]:
    return [
        _chore(fight, actor, Task(deed="guard", distance=float(each)), f"guard {each}")
        for each in menus.guard_distances(fight.rules, actor)
    ]
