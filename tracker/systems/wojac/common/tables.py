"""The numbers that every edition shares."""

from functools import lru_cache
from typing import Literal

from tracker.engine.dice.rolls import OpenDie
from tracker.engine.numbers import round_half_up
from tracker.engine.rule_numbers.rules import Rules, book, house
from tracker.systems.wojac.common.anatomy import Hide, Natural
from tracker.systems.wojac.common.gear import Armour, Item, Shield, Weapon

ROUND_SECONDS = 10
GROWTH = 1.1  # For each point of endurance, and for each rise bought (356, 582).

Part = Literal["head", "neck", "eye", "blind", "heart", "lung", "belly", "arm", "leg"]
Family = Literal["punch", "kick", "finger", "pierce", "slice", "blunt"]
Harm = Literal["hurt", "numb", "useless", "broken", "maimed", "severed", "punctured", "blinded"]
Effect = Harm | Literal["knockout", "collapse", "pinned", "legless", "dead"]


class Dice(Rules):
    low: int = house("A first face this low is rolled again and subtracted.", ge=0, le=49)
    high: int = house("A face this high is rolled again and added.", ge=51, le=100)


class Frame(Rules):
    height: float = house("A human's height, in inches.", ge=1, le=1000)
    arm: float = house("The length of an arm, in inches.", ge=1, le=1000)
    leg: float = house("The length of a leg, in inches.", ge=1, le=1000)
    shoulders: float = house("The width of the shoulders, in inches.", ge=1, le=1000)


class Creatures(Rules):
    weight: float = house("Kilograms at size 1. It grows with the cube of size.", gt=0, le=10_000)
    wrestling: int = house("Added to wrestling, on either side, for each 1 of size above 1.")
    sure_footed: int = house("Added to the defence of four legs against wrestling.")
    four_legged_load: float = house("Times as much as two legs can four carry.", gt=0, le=100)
    limping: float = house("The share of speed on three legs.", ge=0, le=1)


class NaturalWeapon(Rules):
    family: Literal["pierce", "slice", "blunt"] = house("Its wound table.")
    reach: float = house("Inches, at size 1.", ge=1, le=1000)
    keenness: int = house("Added to both rolls.")
    pace: Literal["jab", "blow", "swing"] = house("How long it takes.")
    needs: Literal["nothing", "forelimb", "legs"] = house(
        "The limbs without which it is useless.", default="nothing"
    )


class Covering(Rules):
    soft: int = house("Taken off the hardness of every blow.")
    hard: int = house("Added to the defence against points, edges and fingers.")


class Lunge(Rules):
    grows_from: int = house("Strength + motor + melee, on the sheet, past which it is longer.")
    step: int = house("Each this many points past that lengthen it.", ge=1)
    growth: float = house("The share of a leg that each such step adds.", ge=0, le=10, older=0)
    longest: float = house("The longest of all, in legs.", ge=1, le=10)


class Metabolism(Rules):
    conserving_cost: int = book("Glycogen, and fat, for a round of conserving.", ge=0)
    aerobic_cost: int = book("Glycogen, and fat, for an aerobic round.", ge=0)
    threshold_divisor: int = house("Strength + motor over this is the lactate threshold.", ge=1)
    reserve_rounds: int = book("Rounds at the lactate threshold, at endurance 100.", ge=0)
    aerobic_rounds: int = book("Aerobic rounds, at endurance 100.", ge=1)
    second_wind: int = house("The willpower check to go on past the aerobic limit.")
    lactate_gain: int = book("Attribute points for a lactate point.", ge=0, le=1000)
    pcr_thirds: int = book("Thirds of an attribute for a PCr point.", ge=0, le=1000)
    pcr_reserve: int = book("PCr points when rested.", ge=0, le=100)
    pcr_seconds: int = book("Seconds for a PCr point to return.", ge=1)
    match_pcr: bool = house(
        "Whether non-players save PCr for a near foe, and match his.", older=False
    )
    glycogen_store: int = book("Glycogen at the start.", ge=0)
    sleep_hours: int = book("Hours of sleep that refill the lactate reserve.", ge=1)
    debt_hours: int = book("Hours for which glycogen debt spoils sleep.", ge=0)
    meal_seconds: int = book("Seconds before a meal counts.", ge=1)


class Fat(Rules):
    points_per_kg: int = house("Fat points in a kilogram.", ge=1)
    least_kg: float = house("Less good fat than this is a penalty.", ge=0)
    most_kg: float = house("More good fat than this is a penalty.", ge=0)
    good_penalty: float = house("Strength and motor lost for a kilogram outside that.", ge=0)
    bad_penalty: float = house("Strength and motor lost for a kilogram of bad fat.", ge=0)
    starving: int = house("Unpaid fat points that take 1 off each attribute.", ge=1)


class Advancement(Rules):
    power_cost: int = house("Points for the first rise in strength or motor control.", ge=1)
    endurance_cost: int = house("Points for the first rise in endurance.", ge=1)
    skill_cost: int = house("Points for the first rise in a skill.", ge=1)
    pcr_worth: int = house("Points earned by spending a PCr point.", ge=0)
    debt_loss: int = house("Earned points lost for a point of glycogen debt.", ge=0)
    kept_on_death: float = book("The share of earned points that outlives a death.", ge=0, le=1)


class Load(Rules):
    torque_factor: float = book("Times strength + lifting is the maximum torque.", ge=0)
    deadlift_factor: float = book("Times strength + lifting is the dead lift.", ge=0)
    least_lever: float = book("The shortest lever arm, in inches.", ge=0)
    torque_per_point: float = book("The torque that makes one point on a roll.", ge=0.1)
    one_hand_factor: float = book("Times its torque is a pole's penalty in one hand.", ge=0)


class Burdens(Rules):
    dragged: float = house("The share of a dragged body's weight that is borne.", ge=0, le=1)
    lifting: float = house("Times as long as picking something up, to lift a body.", ge=0, le=100)


class Movement(Rules):
    speed_divisor: float = book("Strength + walking over this is metres a second.", ge=1)
    jump_height_divisor: float = house("Strength + jumping over this is metres up.", ge=1)
    jump_speed_divisor: float = house("Strength + jumping over this is a jump's speed.", ge=1)
    stairs: float = house("The share of walking speed on stairs.", ge=0, le=1)
    climbing_share: float = house("The share of walking speed for a climber.", ge=0, le=1)
    swimming_share: float = house("The share of walking speed for a swimmer.", ge=0, le=1)
    crawling: float = house("The share of speed for someone prone.", ge=0, le=1)
    dragging: float = house("The share of speed for someone holding another.", ge=0, le=1)
    steepest_walk: int = house("Stairs of a higher level than this must be climbed.")
    sheerest_climb: int = house("A climb of a higher level than this needs gear.")
    highest_step: float = house("Metres that can be walked up or down at an edge.", ge=0)
    highest_blow: float = house("Metres up or down that a melee attack can reach.", ge=0)
    safe_fall: float = house("Metres that anyone can drop unhurt.", ge=0)
    fall_hardness: int = house("The hardness of a longer fall, for each metre.", ge=0)
    deadly_fall: float = house("Metres from which a fall strikes the head.", ge=0)


class Hitting(Rules):
    defence_offset: int = house("Taken off motor + melee to make the defence.")
    followed: int = house("Taken off the defence against a follower.")
    hampered: int = house("Taken off the defence of someone prone or wrestling.")
    grounded: int = house("Taken off again for someone wrestling on the ground.")
    helpless: int = house("The whole defence of someone helpless.")
    on_guard: int = house("Added for a weapon on guard, within its reach.")
    from_the_ground: int = house("Taken off the attacks of someone prone.")
    lost_eye: int = house("Taken off attacks for each eye lost.")
    free_hand: int = house("Added to a slice's hardness by an empty hand.")
    two_hands: int = house("Added to both rolls by two hands on a pole.")
    flimsy: int = house("Taken off the hardness of a flimsy weapon.", older=0)
    per_metre: float = house("Taken off a missile for a metre past opportunity range.", ge=0)
    volley: int = house("Added to the defence of someone unseen against missiles.")
    wrong_shield: float = house("The share of a shield that meets a missile badly.", ge=0, le=1)
    soft_on_sharp: float = house("The share of soft armour that dulls a blade.", ge=0, le=1)
    finger_strength: int = book("The least strength for a finger strike.")
    finger_melee: int = book("The least melee skill for a finger strike.")
    long_weapon: float = book("Inches from which a weapon counts as long.", ge=0)


class Wrestling(Rules):
    moving: int = house("Added to the defence of someone moving.")
    still: int = house("Added to the defence of someone standing still.")
    touching: int = house("Added to the defence of someone holding or held.")
    disarm: int = house("Added to the defence against disarming.")
    choke: int = house("The endurance check to stay awake when choked.")
    graze: int = house("Winning by this much with a sharp pole or cord cuts the loser.", ge=0)
    mishap: int = house("Losing by this much with a sharp cord cuts its owner.", ge=1)


class Shoving(Rules):
    shove: float = house("Metres that a foe of the same size is shoved.", ge=0, le=10)
    throw: float = house("Metres that one is thrown.", ge=0, le=10)
    most_times: float = house("Times as far, at most, for a smaller foe.", ge=1, le=10)
    wall: int = house("The hardness of meeting a wall, for each metre still to go.", ge=0)
    climb_out: int = house("The difficulty of leaving a pit, for each metre deep.", ge=0)


class Breaking(Rules):
    flimsy: int = house("The hardness that breaks any flimsy weapon.")
    launcher: int = house("The hardness that breaks a bow, crossbow or gun.")
    pole: int = house("The hardness that breaks a pole.")
    bat: int = house("The hardness that breaks a bat, mace or axe.")
    string: int = house("The hardness that breaks a string weapon.")
    blade: int = house("The hardness that breaks a blade.")
    chain: int = house("The hardness that breaks a chain.")
    stone: int = house("The hardness that breaks a stone.")


class Cords(Rules):
    parry: int = house("The threshold to knock a string or chain aside.")
    tangle: int = house("The threshold to tangle one.")
    cut: int = house("The threshold to cut a string with an edge.")
    cut_with_point: int = house("The threshold to cut one with a point.")
    fumble: int = house("Failing by this much snares the arm.", ge=1)
    tangle_fumble: int = house("Failing to tangle by this much snares the arm.", ge=1)
    tangled: int = house("Taken off the attacks of a dull weapon that is tangled.")
    reeled_home: int = house("Reeling in by this much lands the weapon at one's own feet.")
    flung_share: float = house(
        "The share of its reach that a cord guards as a missile.", ge=0, le=1
    )


class Ranges(Rules):
    near: float = house("The least range, in metres.", ge=0)
    far: float = house("The greatest range, in metres.", ge=0)
    opportunity_near: float = house("The least range of an opportunity.", ge=0)
    opportunity_far: float = house("The greatest range of an opportunity.", ge=0)


class Missiles(Rules):
    thrown: Ranges = house("Whatever is thrown.")
    shot: Ranges = house("Bows, crossbows and guns.")


class Checks(Rules):
    least_unarmed: int = house("The least willpower check after an unarmed hit.")
    least_armed: int = house("The least willpower check after a weapon's hit.")
    none_after_finger: list[Part] = book(
        "The parts at which a finger strike forces no willpower check.", older=[]
    )
    fatal_fall: int = house("The percentage of knockouts on hard ground that kill.", ge=0, le=100)
    torso_pin: int = house("The hardness at which a point pins a belly to a wall or the floor.")
    out_seconds: int = house("Seconds before someone knocked out comes round.", ge=1)


class WoundStep(Rules):
    """What a hit does from some hardness up. It takes its table's source."""

    hardness: int
    effect: Effect
    timed: bool = False  # It lasts a second for each point from this hardness up.
    plus_endurance: bool = False


class WoundRow(Rules):
    threshold: int
    shrugged: int = 299  # Hardness less this is the willpower check.
    steps: list[WoundStep]


class BodyRules(Rules):
    encumbrance: bool = book("Whether load and fat change motor control, speed and attributes.")
    dice: Dice = house("The open-ended d100.")
    frame: Frame = house("The size of a human.")
    creatures: Creatures = house("What size and four legs do.")
    natural: dict[Natural, NaturalWeapon] = house("A weapon that is part of the body.")
    hides: dict[Hide, Covering] = house("A hide, which adds to any armour.")
    lunge: Lunge = house("How far a lunge goes: a leg, and more with prowess.")
    metabolism: Metabolism = book("The four pathways.")
    fat: Fat = house("Good and bad fat.")
    advancement: Advancement = house("Points earned toward attributes.")
    load: Load = book("Carrying torque.")
    burdens: Burdens = house("Carrying and dragging the fallen.")
    movement: Movement = house("Speeds.")
    hitting: Hitting = house("Modifiers to the two rolls.")
    wrestling: Wrestling = house("Trips, holds and disarming.")
    shoving: Shoving = house("Shoves, throws and pits.")
    breaking: Breaking = house("Attacks that break a weapon.")
    cords: Cords = house("Meeting a string or chain with a weapon.")
    missiles: Missiles = house("Ranges.")
    checks: Checks = house("The checks after a hit.")
    printed_wounds: dict[Family, dict[Part, WoundRow]] = book("A row of the book's wound tables.")
    wounds: dict[Family, dict[Part, WoundRow]] = house("A row that the book names without numbers.")
    favourites: dict[Family, Part] = house("Where an attack aims unless told otherwise.")
    weapons: dict[str, Weapon] = house("A weapon.")
    shields: dict[str, Shield] = house("A shield.")
    armours: dict[str, Armour] = house("Something worn.")
    items: dict[str, Item] = house("Something carried.")

    def __hash__(self) -> int:
        # Tables never change, so what is worked out from them is cached by their identity.
        return id(self)

    @property
    def die(self) -> OpenDie:
        return _die(self)

    @property
    def allows_negatives(self) -> bool:
        """Whether an attribute can be below 0. It can only in the oldest edition (658)."""
        return False

    @property
    def blades_knock_out(self) -> bool:
        """They do not in the oldest edition (727)."""
        return True

    @property
    def lactate_rebate(self) -> int:
        """The glycogen for full effort that spending lactate spares. See the oldest edition."""
        return 0

    def conserved(self, score: int) -> int:
        """An attribute or skill of someone who is conserving (349-350)."""
        return score // 2

    def effort_die(self, conserving: bool) -> OpenDie:
        """The die for feats of strength. Only the oldest edition weakens it (654)."""
        return self.die

    def pcr_gain(self, attribute: int, points: int) -> int:
        return round_half_up(attribute * points * self.metabolism.pcr_thirds / 3)

    def pcr_cost(self, threshold: int, points: int) -> int:
        return round_half_up(threshold * points * self.metabolism.pcr_thirds / 3)

    def rows(self, family: Family) -> dict[Part, WoundRow]:
        return _rows(self, family)

    def gear(self) -> dict[str, Weapon | Shield | Armour | Item]:
        return {**self.items, **self.armours, **self.shields, **self.weapons}


@lru_cache(maxsize=256)
def _die(rules: BodyRules) -> OpenDie:
    return OpenDie(100, rules.dice.low, rules.dice.high)


@lru_cache(maxsize=256)
def _rows(rules: BodyRules, family: Family) -> dict[Part, WoundRow]:
    return rules.printed_wounds.get(family, {}) | rules.wounds.get(family, {})


@lru_cache(maxsize=256)
def at_size(rules: BodyRules, size: float) -> BodyRules:
    """The rules as they are for a body of this size: its frame is scaled, and gear is not."""
    if size == 1:
        return rules
    lengths = {name: inches * size for name, inches in rules.frame}
    return rules.model_copy(update={"frame": rules.frame.model_copy(update=lengths)})
