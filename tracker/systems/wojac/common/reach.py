"""The means of attack that hands, feet and weapons give, and how far each reaches (56-73)."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from tracker.engine.space.geometry import TOLERANCE
from tracker.systems.wojac.common.anatomy import HUMAN, Anatomy, Natural
from tracker.systems.wojac.common.gear import INCH, Weapon
from tracker.systems.wojac.common.tables import BodyRules, Family

Attack = Literal[
    "punch",
    "kick",
    "finger",
    "stab",
    "slice",
    "swing",
    "bash",
    "shoot",
    "throw",
    "trip",
    "hold",
    "takedown",
    "disarm",
    "restrain",
    "shove",
    "break",
    Natural,
]
ATTACKS: tuple[Attack, ...] = get_args(Attack)
# How long an attack takes. Each edition has its own price for these.
Pace = Literal["jab", "blow", "swing", "shot", "grapple"]
FOOT = 2  # The limbs before it are the hands.
NATURAL = 3  # The limb of any weapon that is part of the body.
CORD_SLACK = 12  # Inches (73).


class ReachRange(NamedTuple):
    """A range, in metres from centre to centre."""

    near: float
    far: float

    def holds(self, distance: float) -> bool:
        return self.near - TOLERANCE <= distance <= self.far + TOLERANCE


NOWHERE = ReachRange(1, 0)


class Means(NamedTuple):
    """One way to attack: with which limb, and which piece of what weapon."""

    attack: Attack
    family: Family | None  # Its wound table. Wrestling has none.
    pace: Pace
    span: ReachRange  # For a declared attack.
    guarded: ReachRange  # For an attack of opportunity.
    limb: int
    weapon: str = ""
    piece: str = ""
    two_hands: bool = False
    flung: bool = False  # A cord beyond the reach of melee skill (73).

    @property
    def is_missile(self) -> bool:
        return self.piece == "missile"

    @property
    def displaces(self) -> bool:
        """Whether it sends the target somewhere else."""
        return self.family is None and self.attack in ("shove", "throw")

    @property
    def is_natural(self) -> bool:
        return self.limb == NATURAL

    @property
    def is_armed(self) -> bool:
        """Whether it is made with a weapon, held or grown."""
        return bool(self.weapon) or self.is_natural

    @property
    def is_at_gear(self) -> bool:
        """Whether it is aimed at what the target holds."""
        return self.attack in ("disarm", "break")

    @property
    def has_hardness(self) -> bool:
        """Whether a hit is followed by the second roll."""
        return self.family is not None or self.attack == "break"

    @property
    def is_ranged(self) -> bool:
        """Whether an opportunity with it counts as one with a missile."""
        return self.flung or self.piece == "missile"


class Limbs(NamedTuple):
    """A body, and how much of it works."""

    anatomy: Anatomy = HUMAN
    forelimbs: int = 2
    lame: bool = False
    holding: bool = False  # Someone, who could be thrown.


WHOLE_HUMAN = Limbs()


def inches(near: float, far: float) -> ReachRange:
    return ReachRange(near * INCH, far * INCH)


def guard_span(rules: BodyRules, weapon: Weapon, two_hands: bool) -> ReachRange | None:
    """The guard distances that a pole or cord can be set to."""
    frame = rules.frame
    if weapon.kind == "pole":
        full = frame.arm + weapon.full_length - (frame.shoulders if two_hands else 0)
        return inches(min(full, max(frame.shoulders, full - weapon.length)), full)
    if weapon.is_cord:
        full = frame.arm + min(frame.height, weapon.length)
        return inches(min(full, CORD_SLACK + frame.arm), full)
    return None


def guard_distance(span: ReachRange, guard: float) -> float:
    return min(span.far, max(span.near, guard)) if guard else span.far


def means_of(
    rules: BodyRules,
    wields: Sequence[str],
    worn: Sequence[str],
    hands: int,
    guard: float,
    limbs: Limbs = WHOLE_HUMAN,
) -> tuple[Means, ...]:
    """Every means that this body and its working hands give, the favourite first."""
    two_hands = len(wields) == 1 and hands == 2
    found: list[Means] = []
    for limb, name in enumerate(wields):
        if weapon := rules.weapons.get(name):
            ways = _with_weapon(rules, weapon, two_hands, guard)
            found += [way._replace(limb=limb, weapon=name) for way in ways]
    found += _natural(rules, limbs, forelimb_free=limbs.forelimbs > len(wields))
    arm = inches(0, rules.frame.arm)
    for limb, name in enumerate(wields):
        if name in rules.shields:
            found.append(Means("bash", "punch", "jab", arm, arm, limb, name, "boss"))
    if limbs.anatomy.has_hands:
        found += _bare(rules, worn, len(wields) if len(wields) < hands else None)
    else:
        found += _without_hands(rules, limbs.anatomy)
    found += _displacing(arm, limbs.holding)
    # Wrestling comes after striking, and throwing away one's weapon after that.
    return tuple(sorted(found, key=lambda way: (is_last_resort(way), way.family is None)))


def is_last_resort(means: Means) -> bool:
    """Whether it is made only when asked for by name."""
    return means.attack in ("throw", "shove") and means.guarded == NOWHERE


def _displacing(arm: ReachRange, holding: bool) -> Iterator[Means]:
    """A shove needs no hand. Neither it nor a throw is made out of turn."""
    yield Means("shove", None, "grapple", arm, NOWHERE, 0, piece="body")
    if holding:
        # A hold can have been taken with a pole, from farther off than an arm.
        yield Means("throw", None, "grapple", ReachRange(0, arm.far * 3), NOWHERE, 0, piece="body")


def _bare(rules: BodyRules, worn: Sequence[str], hand: int | None) -> Iterator[Means]:
    arm, leg = inches(0, rules.frame.arm), inches(0, rules.frame.leg)
    bladed = any(rules.armours[name].boots == "bladed" for name in worn)
    if hand is not None:
        yield Means("punch", "punch", "jab", arm, arm, hand, piece="hand")
    yield Means("kick", "slice" if bladed else "kick", "blow", leg, leg, FOOT, piece="foot")
    if hand is None:
        yield Means("trip", None, "grapple", arm, arm, FOOT, piece="foot")
        return
    yield Means("finger", "finger", "jab", arm, arm, hand, piece="hand")
    yield from _grapples(arm, "hand", hand)
    yield Means("restrain", None, "grapple", arm, NOWHERE, hand, piece="hand")


def _natural(rules: BodyRules, limbs: Limbs, forelimb_free: bool) -> Iterator[Means]:
    works = {"nothing": True, "forelimb": forelimb_free, "legs": not limbs.lame}
    for name in limbs.anatomy.natural:
        if (weapon := rules.natural.get(name)) and works[weapon.needs]:
            span = inches(0, weapon.reach * limbs.anatomy.size)
            yield Means(name, weapon.family, weapon.pace, span, span, NATURAL, piece=name)


def _without_hands(rules: BodyRules, anatomy: Anatomy) -> Iterator[Means]:
    """A beast bowls a foe over, holds with its jaws, and kicks if it has nothing better."""
    near, leg = inches(0, rules.frame.arm), inches(0, rules.frame.leg)
    if not anatomy.natural:
        yield Means("kick", "kick", "blow", leg, leg, FOOT, piece="foot")
    if anatomy.grips_with_jaws:
        yield from _grapples(near, "jaws")
    else:
        yield Means("trip", None, "grapple", near, near, 0, piece="body")


def _grapples(span: ReachRange, piece: str, limb: int = 0) -> Iterator[Means]:
    attacks: tuple[Attack, ...] = ("trip", "hold", "takedown", "disarm")
    for attack in attacks:
        yield Means(attack, None, "grapple", span, span, limb, piece=piece)


def _with_weapon(rules: BodyRules, weapon: Weapon, two_hands: bool, guard: float) -> list[Means]:
    ways = list(_as_missile(rules, weapon))
    if weapon.kind == "blade":
        ways += _blade(rules, weapon)
    elif weapon.kind == "bat":
        span = inches(0, rules.frame.arm + weapon.full_length)
        ways.append(_head(weapon, span, span))
        ways.append(Means("disarm", None, "grapple", span, span, 0, piece="head"))
    elif settings := guard_span(rules, weapon, two_hands):
        held_at = guard_distance(settings, guard)
        if weapon.kind == "pole":
            ways += _pole(weapon, settings.far, held_at)
        else:
            ways += _cord(rules, weapon, settings.far, None if two_hands else held_at)
    if weapon.flimsy:
        ways = [way._replace(family="punch") if way.family else way for way in ways]
    elif not weapon.is_cord:
        # Whatever can knock a weapon away can break it, though never out of turn.
        disarming = [way for way in ways if way.attack == "disarm"]
        ways += [way._replace(attack="break", guarded=NOWHERE) for way in disarming]
    return [way._replace(two_hands=two_hands) for way in ways]


def _as_missile(rules: BodyRules, weapon: Weapon) -> Iterator[Means]:
    if weapon.ranges == "none":
        return
    ranges = rules.missiles.shot if weapon.ranges == "shot" else rules.missiles.thrown
    span = ReachRange(ranges.near, ranges.far)
    guarded = ReachRange(ranges.opportunity_near, ranges.opportunity_far)
    family = "pierce" if weapon.kind == "blade" else _FAMILIES[weapon.head]
    if weapon.kind == "launcher":
        yield Means("shoot", family, "shot", span, guarded, 0, piece="missile")
    else:
        guarded = guarded if weapon.made_to_throw else NOWHERE
        yield Means("throw", family, "jab", span, guarded, 0, piece="missile")


_FAMILIES: dict[str, Family] = {"blunt": "blunt", "point": "pierce", "edge": "slice"}
_ATTACKS: dict[str, Attack] = {"blunt": "swing", "point": "stab", "edge": "slice"}


def _head(weapon: Weapon, span: ReachRange, guarded: ReachRange) -> Means:
    pace: Pace = "blow" if weapon.head == "point" and not weapon.is_cord else "swing"
    attack, family = _ATTACKS[weapon.head], _FAMILIES[weapon.head]
    return Means(attack, family, pace, span, guarded, 0, piece="head")


def _blade(rules: BodyRules, blade: Weapon) -> list[Means]:
    full = blade.length + rules.frame.arm
    pace: Pace = "blow" if blade.length >= rules.hitting.long_weapon else "jab"
    point, edge = inches(blade.length, full), inches(full / 4, full * 3 / 4)
    stab = Means("stab", "pierce", pace, point, point, 0, piece="point")
    cut = Means("slice", "slice", pace, ReachRange(0, edge.far), edge, 0, piece="edge")
    disarm = Means("disarm", None, "grapple", edge, edge, 0, piece="edge")
    return [cut, stab, disarm] if blade.curve > 0 else [stab, cut, disarm]


def _pole(pole: Weapon, full: float, held_at: float) -> Iterator[Means]:
    shaft = ReachRange(0, held_at / 2)
    span, guarded = ReachRange(shaft.far, full), ReachRange(shaft.far, held_at)
    if pole.head == "blunt" and not pole.head_weight:
        yield _head(pole, ReachRange(0, full), ReachRange(0, held_at))
    else:
        yield _head(pole, span, guarded)
        yield Means("swing", "blunt", "swing", shaft, shaft, 0, piece="shaft")
    yield Means("disarm", None, "grapple", span, guarded, 0, piece="head")  # Lines 51 and 480.
    yield from _grapples(shaft, "shaft")


def _cord(rules: BodyRules, cord: Weapon, full: float, held_at: float | None) -> Iterator[Means]:
    """With the other hand full, a cord guards only a narrow band (73)."""
    arm = rules.frame.arm * INCH
    near = CORD_SLACK * INCH + arm / 2
    guarded = ReachRange(near, full) if held_at is None else ReachRange(held_at - arm / 2, held_at)
    longest = cord.length * INCH + arm
    yield _head(cord, ReachRange(near, longest), guarded)
    flung = ReachRange(full, longest * rules.cords.flung_share)
    if held_at is None and flung.far > flung.near:
        yield _head(cord, flung, flung)._replace(flung=True)
    yield from _grapples(ReachRange(0, arm), "cord")
