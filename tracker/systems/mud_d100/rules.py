"""The game's numbers, and what each one means."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from tracker.engine.gear.catalogues import PlainItem
from tracker.engine.rule_numbers.rules import Rules, book, house
from tracker.systems.mud_d100.words import Aspect, Part, Trait

MOST = 1_000
LOCATION_SIDES = 20

Points = Annotated[int, Field(ge=0, le=MOST)]
Step = Annotated[int, Field(ge=1, le=MOST)]
Modifier = Annotated[int, Field(ge=-MOST, le=MOST)]
Dice = Annotated[int, Field(ge=0, le=10)]


class Weapon(Rules):
    weapon_class: Points = house("The higher class is picked first, and compares better.")
    impact: Points = house("Added to the dice of a strike.")
    aspect: Aspect = house("The kind of harm that it does.")
    two_handed: bool = house("It needs both arms, and is harder to fumble.")
    traits: list[Trait] = house(
        "A natural weapon is part of the body. The rest count under optional rules."
    )


class Levels(Rules):
    least: int = house("No target is lower than this.", ge=0, le=50)
    most: int = house("No target is higher than this.", ge=50, le=100)
    critical_every: Step = house("A multiple of this is critical.")


class SkillModifiers(Rules):
    prone_foe: Modifier = book("Against a prone opponent.")
    extra_foe: Modifier = book("For each standing opponent after the first.")
    advantage: Modifier = book("With tactical advantage.")
    aim: Modifier = house("For aiming high or low.")
    per_class: Modifier = house("For each weapon class of lead.")
    dodge_per_agility: Points = book("Dodge, for each point of Agility.")


class Comparison(Rules):
    counter_extra: Dice = house("Further dice against a counterstrike that failed.")
    both_marginal: Dice = house("Dice each, when strike and counterstrike are both MS.")
    both_critical: Dice = house("Dice each, when strike and counterstrike are both CS.")
    ignored_mf: Dice = house("Dice for an MF against no defence.")
    ignored_ms: Dice = house("Dice for an MS against no defence.")
    ignored_cs: Dice = house("Dice for a CS against no defence.")
    bare_block_impact: Points = book("To the arm that stops a weapon bare-handed.")
    bare_block_mastery: Points = book("The Unarmed skill that makes an MS safe.")


class Locations(Rules):
    up_to: dict[Part, int] = house("The highest d20 that strikes each part.")
    high: Modifier = house("Added to the d20 for aiming high.")
    low: Modifier = house("Added to the d20 for aiming low.")

    @model_validator(mode="after")
    def _covers_the_die(self) -> Self:
        if max(self.up_to.values(), default=0) < LOCATION_SIDES:
            raise ValueError(f"some part must be struck on a {LOCATION_SIDES}")
        return self


class Injuries(Rules):
    penetrating: Points = book("A sharp impact below this is blunt once through armour.")
    bare_least: Points = book("The least impact on bare skin, unless it is blunt.")
    open_above: Points = book("A wound above this is open.")
    open_burn_above: Points = book("A burn above this is open.")
    serious_above: Points = house("A wound above this calls for a shock roll.")
    bleeding_step: Step = house("A cut or thrust bleeds 1 a round for each step that it exceeds.")
    dead_at: Step = book("Bleeding points above this many times Endurance kill.")


class Checks(Rules):
    per_point: Points = book("The target, for each point of Dexterity or Agility.")
    condition: Points = house("Condition, for each point of Endurance.")
    two_handed: Points = book("Further Dexterity, against fumbling a two-handed weapon.")
    fumble_injury: Modifier = book("To a fumble roll caused by injury.")
    stumble_injury: Modifier = book("To a stumble roll caused by injury.")
    light: dict[str, Modifier] = book("To a stumble roll, by the light.")
    kill_from: Step = house("A wound of this much to a vital part calls for a kill roll.")
    kill_step: Step = house("Each further step of the wound repeats the penalty.")
    kill_penalty: Modifier = book("To a kill roll, for each step.")


class Fatigue(Rules):
    grams: Step = book("Fatigue rate is the load over this, over Endurance.")
    rounds: Step = house("The rate is added after this many rounds of fighting.")
    limit: Step = house("Nobody attacks with fatigue of this many times Endurance.")
    breather: Points = house("What a turn's rest takes off.")
    lift: int = book("The grams lifted for each point of Strength.", ge=1, le=1_000_000)
    carry: int = book("The grams carried for each point of Endurance.", ge=1, le=1_000_000)


class Undecided(Rules):
    useless_limbs: bool = house("A limb whose injury exceeds Endurance is useless.")
    weapon_breakage: bool = house("When weapons meet, the lesser may break.")
    breaks_on: int = house("The highest d100 on which it does.", ge=0, le=100)
    armour_breakage: bool = house("A serious wound takes 1 off the armour that it went through.")
    fencing: bool = house("A fencing weapon blocks better, but cannot block a flail.")
    fencing_bonus: Modifier = house("To a block with a fencing weapon.")
    sticking: bool = house("A point that pierces armour sticks for 1 or 2 rounds on that d6.")
    whips: bool = house("Any strike of a whip on an arm calls for a fumble roll.")
    whip_penalty: Modifier = house("To that fumble roll.")
    bolas: bool = house("Blocking bolas entangles an arm.")
    entangled_rounds: Step = house("For how many further rounds.")
    large_injuries: bool = house("One wound above Endurance knocks its victim prone.")


class D100Rules(Rules):
    round_seconds: float = house("The length of a round.", ge=1, le=3600)
    levels: Levels = house("How a d100 is graded.")
    skill: SkillModifiers = book("What changes an effective skill.")
    comparison: Comparison = house("What two success levels come to.")
    locations: Locations = house("Where a strike lands.")
    injuries: Injuries = book("What an impact does.")
    checks: Checks = book("The kill, shock, fumble and stumble rolls.")
    fatigue: Fatigue = book("Load and tiring.")
    optional: Undecided = house("The rules that the notes leave undecided.")
    bare_hands: Weapon = house("What someone without a weapon strikes with.")
    weapons: dict[str, Weapon] = house("The weapons that a sheet may name.")
    items: dict[str, PlainItem] = house("Things to carry, which `gear` makes.", default={})
