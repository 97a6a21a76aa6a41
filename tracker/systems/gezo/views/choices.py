"""The keys of the fight screen, and the pickers for everything but attacks."""

from collections.abc import Callable, Iterator
from functools import partial

from tracker.engine.gear.giving import give_choices
from tracker.engine.language.words import quote
from tracker.engine.numbers import figure
from tracker.engine.space.geometry import Point
from tracker.engine.views.choices import ANYONE, RULING, Aim, Choice, Menu, Preview, Stop
from tracker.engine.views.common_choices import ways_out
from tracker.systems.gezo.damage.healing import why_not_endure
from tracker.systems.gezo.damage.objects import why_not_smash
from tracker.systems.gezo.equipment import GIVING
from tracker.systems.gezo.mobility import moves, run_plans
from tracker.systems.gezo.mobility.tiles import tile
from tracker.systems.gezo.offence.attack_means import basic_means, technique_means
from tracker.systems.gezo.offence.blows import can_attack
from tracker.systems.gezo.offence.clashes import struggle_of
from tracker.systems.gezo.offence.holds import grip_of
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.techniques.lasting import lasting_effects
from tracker.systems.gezo.turns import actions, fate
from tracker.systems.gezo.turns.phases import why_not_next
from tracker.systems.gezo.views import attack_choices, rulings
from tracker.systems.gezo.views.attack_choices import nearest_foes

Listing = Callable[[GezoFight, Fighter], list[Choice]]


def choices(fight: GezoFight, fighter: Fighter) -> list[Choice]:
    def menu(title: str, listing: Listing) -> Menu:
        return Menu(title, partial(listing, fight, fighter))

    no_offence = actions.why_no_offence(fight, fighter)
    no_feint = no_offence or actions.why_no_action(fighter)
    no_attack = None if can_attack(fight, fighter) else no_feint
    no_hold = None if grip_of(fight, fighter) or struggle_of(fight, fighter) else no_feint
    usable = any(technique.stands_alone for technique in fighter.techniques)
    no_technique = None if usable else f"{fighter.name} has no technique to use; e makes one"
    alone = None if _teammates(fight, fighter) else f"{fighter.name} has no teammate here"
    no_fate = None if any(each.fate for each in fight.fighters) else "Nobody has a Fate Rejection"
    techniques = menu("Use", attack_choices.techniques)
    return [
        Choice("attack", menu("Attack", attack_choices.attacks), "strike or throw", no_attack, "a"),
        _move(fight, fighter, "move", "run, for no Action", strafe=False)._replace(key="m"),
        Choice("technique", techniques, "use a technique, or set a Trap", no_technique, "k"),
        Choice("feint", menu("Feint at", attack_choices.feints), "lower Reflex", no_feint, "f"),
        Choice("hold", menu("Holds", attack_choices.grabs), "grab, crush or let go", no_hold, "h"),
        Choice("switch", menu("Who first?", _teammates), "let a teammate go first", alone, "s"),
        Choice(
            "fate", menu("Reject fate", _fates), "spend a Fate Rejection", no_fate, "r", by=ANYONE
        ),
        Choice("more", menu("More", _more), "jump, escape, heal, and the GM's rulings", key="x"),
    ]


def _move(fight: GezoFight, mover: Fighter, label: str, detail: str, strafe: bool) -> Choice:
    aim = Aim(label.title(), partial(_run, fight, mover, strafe), partial(_stops, fight, mover))
    return Choice(label, aim, detail, run_plans.why_not_move(fight, mover))


def _stops(fight: GezoFight, mover: Fighter) -> list[Stop]:
    stops = [
        Stop(f"beside {foe.name}", run_plans.beside(fight, mover, foe))
        for foe in nearest_foes(fight, mover)
    ]
    stops += [Stop(f"the thrown {name}", at) for name, at in mover.hurled.items()]
    onward = [stop for stop in stops if stop.at != mover.at]
    return [*onward, Stop("away", run_plans.refuge(fight, mover))]


def _run(fight: GezoFight, mover: Fighter, strafe: bool, point: Point) -> Preview:
    goal = tile(point)
    run = run_plans.plan_run(fight, mover, goal, strafe)
    left = figure(run_plans.tiles_left(fight, mover) - run.cost)
    refusal = run_plans.why_not_move(fight, mover) or (None if run.goes else "No way to get nearer")
    return Preview(
        f"move {goal} strafe" if strafe else f"move {goal}",
        f"{moves.tiles_along(run.path)} · {left} Speed left",
        run.path,
        warning="Stops short" if run.goes and run.path[-1] != goal else "",
        refusal=refusal,
    )


def _teammates(fight: GezoFight, active: Fighter) -> list[Choice]:
    return [
        Choice(each.name, f"turn {quote(each.name)}", "", why_not_next(active, each), about=each.id)
        for each in fight.fighters
        if each.side == active.side and each.present and each is not active
    ]


def _fates(fight: GezoFight, active: Fighter) -> list[Choice]:
    fated = [each for each in fight.fighters if each.fate and each.takes_turns]
    return [
        Choice(
            each.name,
            Menu(f"{each.name} rejects fate", partial(_fate_uses, fight, each)),
            f"{each.fate} left",
            about=each.id,
            by=each.id,
        )
        for each in sorted(fated, key=lambda each: each is not active)
    ]


def _fate_uses(fight: GezoFight, fighter: Fighter) -> list[Choice]:
    start = f"fate {quote(fighter.name)}"
    rivals = [
        Choice(foe.name, f"{start} duel {quote(foe.name)}", about=foe.id)
        for foe in nearest_foes(fight, fighter)
    ]
    shieldings = [
        Choice(
            f"Intercept for {each.name}",
            f"intercept {quote(fighter.name)} {quote(each.name)}",
            "Heroic Timing: take over what is coming",
            fate.why_not_intercept(fight, fighter, each)
            or fate.why_not_reject(fight, fighter, "timing"),
            about=each.id,
        )
        for each in fight.fighters
        if fighter.joins_in and fate.interceptable(fight, each)
    ]
    uses = [
        Choice(
            use.title,
            Menu("A fated duel with", lambda: rivals) if word == "duel" else f"{start} {word}",
            use.about,
            fate.why_not_reject(fight, fighter, word),
        )
        for word, use in fate.USES.items()
    ]
    return uses + shieldings


def _more(fight: GezoFight, fighter: Fighter) -> list[Choice]:
    height = moves.jump_height(fight, fighter)
    wounds = Menu("Wounds", partial(rulings.wounds, fight))
    flashes = Menu("Flash whose numbers?", partial(rulings.flashes, fight))
    other_rulings = Menu("Rulings", partial(rulings.rulings, fight, fighter))
    return [
        Choice("Jump", "jump", f"{height} tiles up", moves.why_not_jump(fight, fighter, height)),
        _move(fight, fighter, "Strafe", "move without turning", strafe=True),
        *(each._replace(label=each.label.capitalize()) for each in ways_out(fighter, "escape")),
        Choice("Monologue", "monologue", "clears pressure", by=RULING),
        Choice("Wounds…", wounds, "heal, hurt, stack", by=RULING),
        Choice("Flash…", flashes, "show the players", by=RULING),
        Choice("Rulings…", other_rulings, "techniques, bands, objects", by=RULING),
        # Last, so that the digits of the others never change.
        *_when_called_for(fight, fighter),
        *(each._replace(label="Give…") for each in give_choices(GIVING, fight, fighter)),
    ]


def _when_called_for(fight: GezoFight, fighter: Fighter) -> Iterator[Choice]:
    if fighter.jammed:
        refusal = actions.why_no_action(fighter)
        yield Choice(f"Clear the {fighter.jammed[0]}", "unjam", "1 Action", refusal)
    if moves.within_grasp(fight, fighter):
        yield Choice("Pick up the weapon", "pickup", "free")
    for region in dict.fromkeys(each.region for each in fighter.wounds if each.severity == "major"):
        cost = f"{fight.rules.pain.endure} Pain Tolerance"
        refusal = why_not_endure(fight, fighter, region)
        yield Choice(f"Endure the {region}", f"endure {quote(region)}", cost, refusal)
    for name in dict.fromkeys(each.name for each in lasting_effects(fight, fighter) if each.is_own):
        yield Choice(f"Drop {name}", f"drop {quote(name)}", "free")
    for thing in fight.state.things:
        ways = [
            Choice(means.name, f"smash {quote(thing.name)} with={quote(means.name)}")
            for means in basic_means(fight, fighter) + technique_means(fighter)
            if means.against != "mental_resistance"
            and means.wounds
            and not means.is_area
            and not why_not_smash(fight, fighter, thing, means)
        ]
        if ways:
            yield Choice(f"Smash {thing.name}…", Menu("With what?", ways.copy), "1 Action")
