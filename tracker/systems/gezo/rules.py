"""The numbers of Age of Gezo. Their values are in data/gezo/tables."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from tracker.engine.gear.catalogues import PlainItem
from tracker.engine.rule_numbers.rules import Rules, book, house
from tracker.systems.gezo.words import (
    MOST,
    PART_OF,
    BandName,
    BasicDefence,
    Cap,
    Part,
    Piece,
    Rank,
    Region,
    Severity,
    Stat,
)

Points = Annotated[int, Field(ge=0, le=MOST)]
Positive = Annotated[int, Field(ge=1, le=MOST)]
Share = Annotated[float, Field(ge=0, le=1)]
Factor = Annotated[float, Field(ge=0, le=100)]
Turns = Annotated[int, Field(ge=0, le=100)]
T = TypeVar("T")


def at_tier(row: Sequence[T], tier: int) -> T:
    """A row begins at no tier, and its last entry holds for every tier above."""
    return row[min(tier, len(row) - 1)]


class Band(Rules):
    least: int = book("The least Attack Speed over Reflex that falls in the band.")
    free: list[BasicDefence] = book("The defences that keep the counterattack.")
    committed: list[BasicDefence] = book("Those that give it up.")


class Pressure(Rules):
    per_turn: Points = book("Reflex lost for each turn under attack.")
    feint: Points = book("Reflex lost to a feint.")
    resets: Literal["all", "own"] = house("Whose pressure a graze, block or hit clears.")


class Parry(Rules):
    leeway: Points = book("How far below the attacker's score a parry still works.")
    relief: Points = book("Pressure that a Perfect Parry takes off.")
    wear: Points = book("Score lost with each parry, and regained in a turn without one.")
    projectile: Factor = book("A projectile's score for each point of its speed.")
    riposte: dict[Rank, Points] = book("The largest Riposte at each Skill Rank.")


class Counters(Rules):
    leeway: Points = book("How much slower a trade or clash may be than the attack.")
    struggle: Points = book("Spirit attacks this close in damage lock in a struggle.")


class Grabs(Rules):
    leeway: Points = book("How much weaker a holder may be.")
    decay: Points = book("Strength that a hold loses each turn.")
    firm_lead: Points = book("With a greater lead in Strength, a hold loses none.")
    binding_decay: Points = house("Strength that a binding technique loses each turn.")
    clinch_penalty: Share = book("Damage lost by strikes within a clinch.")
    neck_caps: list[Cap] = book("The cap of a crushed neck, by martial tier.", min_length=1)


class Marksmanship(Rules):
    caps: list[Cap] = book("The cap of a throw, by Marksman tier.", min_length=1)
    junk_cap: Cap = book("The cap of a thrown thing that is no weapon.")
    dexterity_range: Factor = book("Tiles of a Dexterity throw for each point of Strength.")
    accuracy: list[Positive] = book("One in this many lands, by Marksman tier.", min_length=1)
    jams: list[Points] = book("One in this many jams, by weapon tier; 0 never.", min_length=1)


class Areas(Rules):
    spare_reflex: Share = book("The share of spare Reflex that is added to dodging speed.")
    graze_lag: Points = book("How far behind an area's speed a graze is still possible.")
    light_lag: Points = house("Up to this far behind, it is an ordinary graze.")
    heavy_graze: Share = house("The share of damage taken when further behind.")


class Damage(Rules):
    graze: Share = book("The share of damage that a graze lets through.")
    block: Share = book("The share of damage that a block lets through.")
    least: dict[Severity, Positive] = book("Where each severity begins, at 100 Vitality.")
    beyond: Positive = book("Where uncapped force becomes Beyond Lethal, at 100 Vitality.")
    negating_tier: Points = book("The Durability tier that can stop physical damage wholly.")
    martial_caps: list[Cap] = book("The cap of a bare blow, by martial tier.", min_length=1)
    weapon_caps: list[Cap] = book("The cap of a weapon, by weapon tier.", min_length=1)
    object_caps: dict[Cap, Points] = book("The most that a capped attack does to an object.")
    stacks: dict[Severity, Positive] = book("How many on one spot make one of the next severity.")
    regeneration_shield: Points = book("Regeneration above this comes off incoming damage.")


class Pain(Rules):
    endure: Points = book("Pain Tolerance that sets a Major injury aside for a turn.")
    injury_penalty: Share = house("What an injured region takes from the stat that it hampers.")
    knockout: Positive = house("Wound points, at 100 Vitality, at which the GM is asked.")
    knockout_per_tier: Points = house("What each tier of Endurance adds to that.")


class Mobility(Rules):
    strafe_cost: float = book("Speed spent on a tile backwards or sideways.", ge=1, le=100)
    swerve_cost: float = house("Speed spent on a tile after a turn's first line.", ge=1, le=100)
    lost_leg: Share = house("The share of Speed that goes with each lost leg.")
    behind: Points = house("Reflex lost against an attack from behind.")
    jump: Factor = book("Tiles of height for each point of Strength.")
    fall: Positive = book("Falling speed gained each turn.")
    fall_most: Positive = book("The greatest falling speed.")
    collision_cap: Cap = book("The cap of a collision.")
    water_penalty: Share = book("Attack Speed and physical damage lost underwater.")
    dulled_senses: Share = house("Reflex lost underwater, for dulled Sight and Hearing.")
    breath: Points = book("Stamina for the first turn of held breath, and the rise each turn.")
    drowning: Positive = book("Turns without breath that drown.")


class Equipment(Rules):
    most_weapons: Points = book("Weapons that can be worn without penalty.")
    most_rings: Points = book("Different rings that give their bonus.")
    penalty: Share = book("What too many weapons, or untrained heavy armour, takes.")


class Encounters(Rules):
    joining: Turns = book("Turns that a newcomer waits.")
    eluding: Turns = book("Clear turns that an escape needs.")
    patience: Turns = house("Rounds of stalemate after which the autopilot gives up; 0 never.")
    round_seconds: float = house("The length of a round, for timed conditions.", ge=0.1, le=3600)
    refill_hours: Factor = house("Rest that refills Pain Tolerance, stamina and the reserves.")
    mend_hours: Factor = house("Rest that clears Minor and Medium wounds.")


class BodyPart(Rules):
    near: list[Part] = house("Where a hit on it can be redirected.")
    piece: Piece | Literal["none"] = house("The piece of light armour that covers it.")
    vital: bool = house("Whether Lethal damage to it can kill.")
    limb: bool = house("Whether someone held by it can still dodge.")
    within: Part | Literal["none"] = house("For a soft part, the region that holds it.")
    hampers: Stat = house("The stat that an injury to it lowers.")


class Weapon(Rules):
    style: Literal["melee", "dexterity", "power", "bow", "mechanical"] = house("How it is used.")
    reach: Points = house("Its reach or greatest range in tiles; 0 leaves it to Strength.")
    limit: Points = house("A bow's greatest speed and damage, or a machine's fixed ones.")
    own_style: bool = house("Whether the weapon tier, if any, caps its Dexterity throws.")


class GezoRules(Rules):
    judgement: Literal["ask", "default"] = house("Whether the GM is asked for rulings.")
    posts: bool = house("Play by post: defenders answer in their own turns.", older=False)
    distance: bool = house("Whether there is a map. Without one, all are in reach.", older=True)
    bands: dict[BandName, Band] = book("The degrees of success.")
    pressure: Pressure = book("Offensive Pressure.")
    parry: Parry = book("Parries and ripostes.")
    counters: Counters = book("Trades and clashes.")
    grabs: Grabs = book("Grappling.")
    marksmanship: Marksmanship = book("Throws and shots.")
    areas: Areas = book("Dodging areas of effect.")
    damage: Damage = book("Damage, caps and stacking.")
    pain: Pain = book("Pain and injuries.")
    mobility: Mobility = book("Moving, falling and swimming.")
    equipment: Equipment = book("Loads.")
    encounters: Encounters = book("Joining, escaping and resting.")
    body: dict[Part, BodyPart] = house("The body map.")
    weapons: dict[str, Weapon] = house("Sample weapons.")
    items: dict[str, PlainItem] = house("Things to carry, which `gear` makes.", default={})

    def part(self, region: Region) -> BodyPart:
        """Left and right share a row of the body map."""
        return self.body[PART_OF[region]]
