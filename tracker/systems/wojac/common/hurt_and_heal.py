"""Wounds that the GM deals or heals. The book has no healing, so that is all the house's."""

from functools import partial
from typing import Any, get_args

from tracker.engine.actions.each_fighter import EACH_FIGHTER
from tracker.engine.actions.questions import Rule
from tracker.engine.dice.sums import HOUSE, Sum, Term
from tracker.engine.errors import Refusal
from tracker.engine.language.arguments import flag, optional, required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import Kind, one_of, whole
from tracker.engine.language.words import Word, quote
from tracker.engine.text import exactly, listing
from tracker.engine.views.choices import Choice, Menu
from tracker.engine.views.forms import Blank, CommandForm
from tracker.systems.wojac.common import wounds
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.anatomy import part_among
from tracker.systems.wojac.common.sheet import Body, BodyFight, Wound
from tracker.systems.wojac.common.tables import BodyRules, Family, Harm, Part
from tracker.systems.wojac.common.wounds import HARMS, Impact

COMMANDS = Commands()

HARDEST = 100_000
FAMILIES: tuple[Family, ...] = get_args(Family)
# Blinding is a way to strike an eye, not a part.
PARTS: tuple[Part, ...] = tuple(part for part in get_args(Part) if part != "blind")
PART = part_among(PARTS)
ABOUT_HARMS: dict[Harm, str] = {
    "hurt": "with no effect",
    "numb": "a hand lets go; a leg limps",
    "useless": "it cannot be used",
    "broken": "it cannot be used",
    "maimed": "the hand or foot is cut off",
    "severed": "the whole limb is cut off",
    "punctured": "halves strength and motor control",
    "blinded": "the eye is lost",
}


def harms_to(rules: BodyRules, part: Part) -> list[Harm]:
    """Those that some blow can do there, the mildest first."""
    struck: list[Part] = ["eye", "blind"] if part == "eye" else [part]
    rows = [rules.rows(family).get(each) for family in FAMILIES for each in struck]
    effects = {step.effect for row in rows if row for step in row.steps}
    return [harm for harm in HARMS if harm == "hurt" or harm in effects]


def _families_for(rules: BodyRules, part: Part) -> list[Family]:
    """Weapons first."""
    return [family for family in reversed(FAMILIES) if part in rules.rows(family)]


def _read_harm_or_hardness(fight: Any, word: Word) -> object:
    if word.text[:1].isalpha():
        return exactly("harm", word.text, HARMS, "value")
    return whole(1, HARDEST).read(fight, word)


@COMMANDS.declare(
    "hurt",
    required("victim", EACH_FIGHTER, "NAME"),
    required("part", PART),
    required("how", Kind(_read_harm_or_hardness, lambda _: HARMS), "HARM|HARDNESS"),
    optional("family", one_of("kind of blow", FAMILIES), "KIND"),
)
def hurt(
    fight: BodyFight, victim: Body, part: Part, how: Harm | int, family: Family | None = None
) -> Rule[None]:
    """Deal a wound by name, as in `hurt ada leg broken`; or a blow of some hardness after armour,
    with its checks, as in `hurt ada head 450 blunt`."""
    fight.forbid(f"{victim.name} is dead" if victim.status == "dead" else None)
    if isinstance(how, int):
        yield from _deal_blow(fight, victim, part, how, family)
        return
    if family:
        raise Refusal(f"{family} goes with a hardness, as in: hurt NAME {part} 450 {family}")
    if how not in (possible := harms_to(fight.rules, part)):
        raise Refusal(f"The {part} can be {listing(possible, 'or')}, but not {how}", "value")
    wounds.record(fight, victim, part, {} if how == "hurt" else {how: None})


def _deal_blow(
    fight: BodyFight, victim: Body, part: Part, hardness: int, family: Family | None
) -> Rule[None]:
    families = _families_for(fight.rules, part)
    if (family := family or families[0]) not in families:
        kinds = listing(families, "or")
        raise Refusal(f"A blow to the {part} is {kinds}, but not {family}", "value")
    abilities = abilities_of(fight.rules, victim)
    impact = Impact(
        family,
        part,
        armed=family in ("pierce", "slice", "blunt"),
        cramped=False,
        endurance=abilities.grit("endurance"),
        willpower=abilities.grit("willpower"),
        last_lung=bool(abilities.limbs_lost("lung")),
    )
    dealt = Sum.of("Hardness", Term("from the GM", hardness, HOUSE))
    yield from wounds.inflict(fight, victim, impact, dealt)


@COMMANDS.declare(
    "heal",
    required("body", EACH_FIGHTER, "NAME"),
    optional("part", PART),
    optional("harm", one_of("harm", HARMS)),
    flag("other"),
)
def heal(
    fight: BodyFight,
    body: Body,
    part: Part | None = None,
    harm: Harm | None = None,
    other: bool = False,
) -> None:
    """Heal a part, or one harm there; `other` is the second of a pair. With a name alone, heal
    everything, and bring round someone knocked out."""
    fight.forbid(f"{body.name} is dead" if body.status == "dead" else None)
    healed = [
        wound
        for wound in body.wounds
        if part in (None, wound.part) and harm in (None, wound.harm) and (wound.limb or not other)
    ]
    if harm and healed:
        healed = [min(healed, key=lambda wound: wound.limb)]
    wakes = body.status == "unconscious" and not (part or harm or other)
    if not (healed or wakes):
        raise Refusal(f"{body.name} has no {'such wound' if body.wounds else 'wounds'}")
    for wound in healed:
        body.wounds.remove(wound)
    if healed:
        places = listing(dict.fromkeys(wounds.limb_name(body, wound) for wound in healed))
        text = f"{body.name} is healed in the {places}"
        fight.log_healing(body, text, public=True)
    if wakes:
        body.out_for = 0
        fight.set_status(body, "active", "on coming round")


def wound_choices(fight: BodyFight, body: Body) -> list[Choice]:
    dead = f"{body.name} is dead" if body.status == "dead" else None
    cures = {_cure(body, wound): wounds.describe_wound(body, wound) for wound in body.wounds}
    parts = Menu(f"Hurt {body.name} where?", partial(_parts, fight, body))
    choices = [Choice("hurt…", parts, refusal=dead)]
    choices += [Choice(f"heal: {told}", cure, refusal=dead) for cure, told in cures.items()]
    if len(body.wounds) > 1 or body.status == "unconscious":
        wakes = "and bring round" if body.status == "unconscious" else ""
        choices.append(Choice("heal everything", f"heal {quote(body.name)}", wakes, dead))
    return choices


def _cure(body: Body, wound: Wound) -> str:
    command = f"heal {quote(body.name)} {wound.part} {wound.harm}"
    return f"{command} other" if wound.limb else command


def _parts(fight: BodyFight, body: Body) -> list[Choice]:
    return [
        Choice(name, Menu(f"{body.name}'s {name}", partial(_harms, fight, body, part)))
        for part, name in ((each, body.anatomy.name_of(each)) for each in PARTS)
    ]


def _harms(fight: BodyFight, body: Body, part: Part) -> list[Choice]:
    start, families = f"hurt {quote(body.name)} {part}", _families_for(fight.rules, part)
    blanks = [
        Blank("Hardness", "400", "After armour. 300 is a light blow, and 700 breaks a limb."),
        Blank("Kind", families[0], "A fall is blunt, and an arrow pierces.", families),
    ]
    blow = CommandForm(f"A blow to {body.name}'s {body.anatomy.name_of(part)}", start, blanks)
    harms = harms_to(fight.rules, part)
    choices = [Choice(harm, f"{start} {harm}", ABOUT_HARMS[harm]) for harm in harms]
    return [*choices, Choice("a blow…", blow, "by its hardness, with checks")]
