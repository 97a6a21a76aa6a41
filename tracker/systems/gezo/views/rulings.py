"""The pickers for what the GM decides: wounds, techniques, bands, knockback and objects."""

from functools import partial

from tracker.engine.language.words import quote
from tracker.engine.space.geometry import Point
from tracker.engine.text import counted, unused
from tracker.engine.views.choices import Aim, Choice, Menu, Preview, Stop
from tracker.engine.views.common_choices import for_anyone
from tracker.engine.views.forms import SWITCH, Blank, CommandForm
from tracker.systems.gezo.damage.healing import why_not_heal
from tracker.systems.gezo.mobility.tiles import apart, around, tile
from tracker.systems.gezo.offence.attacks import readiest
from tracker.systems.gezo.offence.blows import blow_at, why_not_strike
from tracker.systems.gezo.offence.command_words import command_for
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.techniques.form import SAMPLES, blank_for, sample_keys
from tracker.systems.gezo.techniques.lasting import lasting_effects
from tracker.systems.gezo.turns.join_and_escape import why_not_flash
from tracker.systems.gezo.views.attack_choices import nearest_foes
from tracker.systems.gezo.words import BANDS, CAPS, LIMBS, REGIONS, Region, title

HEALING_POINTS = (10, 25, 50)
KNOCKBACK_TILES = (1, 3, 5, 10, 20)
# Durability and HP.
SAMPLE_OBJECTS = {"Crate": (10, 20), "Door": (20, 60), "Pillar": (50, 200)}
DAMAGE = (
    Blank("Damage", "25", "Armour and Durability come off it."),
    Blank("Precise", "off", "It stacks on a wound that is there.", SWITCH, "precise"),
    Blank("Cap", "lethal", "The worst wound that it can deal.", CAPS, "cap"),
)
HEALING = (
    Blank("Points", "15"),
    Blank(
        "Healing",
        "natural",
        "Natural healing works once; advanced repeats.",
        ("natural", "advanced"),
    ),
)


def wounds(fight: GezoFight) -> list[Choice]:
    heals, stacks = [], []
    for fighter in fight.fighters:
        regions = [wound.region for wound in fighter.wounds]
        for region in dict.fromkeys(regions):
            place = f"{fighter.name}'s {region}"
            healing = Menu(f"Heal {place}", partial(healings, fighter, region))
            heals.append(Choice(healing.title, healing, about=fighter.id))
            if regions.count(region) > 1:
                command = f"stack {quote(fighter.name)} {quote(region)}"
                stacks.append(Choice(f"Stack {place}", command, "all one spot", about=fighter.id))
    hurt = Choice("Hurt someone", for_anyone(fight, "Hurt whom?", hurts))
    return [hurt, *heals, *stacks, Choice("Sever a limb", for_anyone(fight, "Whose?", _limbs))]


def _limbs(_: GezoFight, fighter: Fighter) -> list[Choice]:
    kept = [limb for limb in LIMBS if limb not in fighter.lost]
    return [Choice(limb, f"sever {quote(fighter.name)} {quote(limb)}") for limb in kept]


def healings(fighter: Fighter, region: Region) -> list[Choice]:
    start = f"heal {quote(fighter.name)} {quote(region)}"
    usual = [
        Choice(
            f"{points} {kind}",
            f"{start} {points} {kind}",
            about,
            why_not_heal(fighter, region, points, kind == "natural"),
        )
        for kind, about in (("natural", "works once"), ("advanced", "repeats"))
        for points in HEALING_POINTS
    ]
    form = CommandForm(f"Heal {fighter.name}'s {region}", start, HEALING)
    return [*usual, Choice("Another amount", form)]


def hurts(_: GezoFight, fighter: Fighter) -> list[Choice]:
    start, whose = f"hurt {quote(fighter.name)}", f"Hurt {fighter.name}'s"
    return [
        Choice(region, CommandForm(f"{whose} {region}", f"{start} {quote(region)}", DAMAGE))
        for region in REGIONS
        if not fighter.lacks(region)
    ]


def flashes(fight: GezoFight) -> list[Choice]:
    return [
        Choice(each.name, f"flash {quote(each.name)}", "", why_not_flash(each), about=each.id)
        for each in fight.fighters
        if not each.unseen
    ]


def rulings(fight: GezoFight, fighter: Fighter) -> list[Choice]:
    learned = [each for each in fight.fighters if each.techniques]
    others = [each for each in fight.fighters if each.on_the_field and each is not fighter]
    foes = nearest_foes(fight, fighter)
    choices = [
        Choice("Define a technique", for_anyone(fight, "For whom?", _sample_techniques)),
        Choice(
            "Forget a technique",
            for_anyone(fight, "Who forgets?", _known_techniques, learned),
            refusal=None if learned else "Nobody has a technique",
        ),
        Choice(
            "Attack in a ruled band",
            for_anyone(fight, "Attack whom?", _bands, foes),
            "in place of the chart",
            None if foes else f"{fighter.name} has no foe here",
        ),
        Choice(
            "Knock someone back",
            for_anyone(fight, "Knock back whom?", _knockbacks, others),
            f"away from {fighter.name}",
            None if others else "Nobody else is here",
        ),
        Choice("Place an object", Menu("Place", partial(_sample_objects, fight)), "to be broken"),
    ]
    for trap in fight.state.traps:
        owner, name = fight.state.combatants[trap.owner], trap.technique.name
        victims = partial(_victims, fight, owner, name)
        choices.append(Choice(f"Spring {name}", Menu("Who trips it?", victims), about=owner.id))
    for each in fight.fighters:
        for effect in lasting_effects(fight, each):
            label = f"Dispel {effect.name} from {each.name}"
            command = f"dispel {quote(each.name)} {quote(effect.name)}"
            choices.append(Choice(label, command, effect.does, about=each.id))
    return choices


def _sample_techniques(_: GezoFight, fighter: Fighter) -> list[Choice]:
    start, known = f"technique {quote(fighter.name)}", [each.name for each in fighter.techniques]
    return [
        Choice(
            name,
            CommandForm(
                f"A technique for {fighter.name}",
                start,
                _blanks(unused(name, known), sample_keys(name)),
            ),
            about,
        )
        for name, (about, _) in SAMPLES.items()
    ]


def _blanks(name: str, keys: dict[str, str]) -> list[Blank]:
    """A sample's own keys, and then both costs. The sheet's own form has all the rest."""
    every = dict.fromkeys([*keys, "physical", "spiritual"])
    blanks = [blank_for(key, keys.get(key, "0")) for key in every]
    typed = [each._replace(options=()) if "," in each.text else each for each in blanks]
    return [Blank("Name", name), *typed]


def _known_techniques(_: GezoFight, fighter: Fighter) -> list[Choice]:
    return [
        Choice(each.name, f"forget {quote(fighter.name)} {quote(each.name)}", each.outline)
        for each in fighter.techniques
    ]


def _bands(fight: GezoFight, foe: Fighter) -> list[Choice]:
    attacker = fight.actor()
    blow = blow_at(fight, attacker, foe, readiest(fight, attacker, foe)[0])
    refusal = why_not_strike(fight, blow)
    return [Choice(title(band), f"{command_for(blow)} band={band}", "", refusal) for band in BANDS]


def _knockbacks(_: GezoFight, target: Fighter) -> list[Choice]:
    start = f"knockback {quote(target.name)}"
    usual = [Choice(counted(tiles, "tile"), f"{start} {tiles}") for tiles in KNOCKBACK_TILES]
    form = CommandForm(f"Knock {target.name} back", start, [Blank("Tiles", "2")])
    return [*usual, Choice("Another distance", form)]


def _sample_objects(fight: GezoFight) -> list[Choice]:
    taken = [thing.name for thing in fight.state.things]
    stops = [Stop("at hand", around(fight.actor().at, 1)[0])]
    samples = [
        Choice(
            name,
            Aim(name, partial(_placing, unused(name, taken), durability, hp), stops.copy),
            f"Durability {durability}, {hp} HP",
        )
        for name, (durability, hp) in SAMPLE_OBJECTS.items()
    ]
    blanks = [
        Blank("Name", unused("Thing", taken)),
        Blank("Tile", str(stops[0].at), f"{fight.actor().name} is at {fight.actor().at}."),
        Blank("Durability", "10", "It comes off the damage."),
        Blank("HP", "20", key="hp", is_optional=True),
    ]
    return [*samples, Choice("Something else", CommandForm("Place an object", "object", blanks))]


def _placing(name: str, durability: int, hp: int, point: Point) -> Preview:
    at = tile(point)
    return Preview(f"object {quote(name)} {at} {durability} hp={hp}", f"Put it at {at}")


def _victims(fight: GezoFight, owner: Fighter, trap: str) -> list[Choice]:
    return [
        Choice(
            foe.name,
            f"spring {quote(owner.name)} {quote(trap)} {quote(foe.name)}",
            f"{counted(apart(owner, foe), 'tile')} from {owner.name}"
            if fight.rules.distance
            else "",
            about=foe.id,
        )
        for foe in nearest_foes(fight, owner)
    ]
