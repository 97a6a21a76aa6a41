"""A fighter in full, for the Combatants pane."""

from tracker.engine.numbers import figure, round_up
from tracker.engine.text import listing
from tracker.engine.views.elements import Line, Span, Tone, line
from tracker.engine.views.viewer import Viewer
from tracker.systems.mud_d100 import body, fatigue
from tracker.systems.mud_d100.blood import rate_of
from tracker.systems.mud_d100.skills import mastery, own_skill, penalties, physical_penalty
from tracker.systems.mud_d100.state import D100Fight, Fighter
from tracker.systems.mud_d100.weapons import carried, pick_weapon
from tracker.systems.mud_d100.words import REGIONS, Region

# Each half of the blood bar: up to unconsciousness, and from there to death.
BLOOD_CELLS = 5


def sheet_of(fight: D100Fight, fighter: Fighter, viewer: Viewer) -> list[Line]:
    rules = fight.rules
    injury, tiredness, encumbrance = (-term.value for term in penalties(fighter))
    penalty = physical_penalty(fighter).total
    rate = figure(fatigue.fatigue_rate(rules, fighter))
    return [
        _arms(fight, fighter),
        [
            Span(f"Penalty {penalty:g}", "warn" if penalty else "plain"),
            Span(f": injury {injury}, fatigue {tiredness}, encumb. {encumbrance}"),
        ],
        _blood(fight, fighter),
        *_holdings(fight, fighter, viewer),
        *(_region(fight, fighter, region) for region in REGIONS),
        line(
            f"STR {fighter.strength} · END {fighter.endurance} · AGI {fighter.agility} · "
            f"DEX {fighter.dexterity} · Unarmed {fighter.unarmed}"
        ),
        line(
            f"Load {fatigue.kilograms(fatigue.load_of(rules, fighter))} of "
            f"{fatigue.kilograms(fatigue.can_carry(rules, fighter))} · "
            f"tires {rate} per {rules.fatigue.rounds} rounds"
        ),
        *_skills(fighter),
        *([line(f"Carries {listing(fighter.carries)}")] if fighter.carries else []),
    ]


def _arms(fight: D100Fight, fighter: Fighter) -> Line:
    arms = pick_weapon(fight.rules, fighter)
    base = mastery(fighter, arms)
    now = own_skill(fighter, "skill", base).total
    skill = f"{base.value:g}" if now == base.value else f"{base.value:g} → {now:g}"
    return [
        Span(f"{arms.name} +{arms.impact} {arms.family} · "),
        Span(f"skill {skill}", "plain" if now == base.value else "warn"),
        Span(f" · {fighter.defence}"),
    ]


def _skills(fighter: Fighter) -> list[Line]:
    own = [f"{weapon} {skill}" for weapon, skill in fighter.skill_with.items()]
    others = f"any other {fighter.unmodified('skill')}"
    return [line(f"Skill with {' · '.join([*own, others])}")] if own else []


def _blood(fight: D100Fight, fighter: Fighter) -> Line:
    faints, dies = fighter.endurance, fight.rules.injuries.dead_at * fighter.endurance

    def stretch(low: int, high: int, tone: Tone, fate: str) -> list[Span]:
        share = (fighter.blood - low) / max(1, high - low)
        filled = min(BLOOD_CELLS, max(0, round_up(share * BLOOD_CELLS)))
        return [
            Span("█" * filled, tone),
            Span("░" * (BLOOD_CELLS - filled), "dim"),
            Span(f" {fate} at {high + 1} "),
        ]

    rate = rate_of(fight.rules, fighter)
    return [
        Span(f"Bled {fighter.blood} "),
        Span(f"(+{rate}) " if rate else "", "bad"),
        *stretch(0, faints, "warn", "out"),
        *stretch(faints, dies, "bad", "dead"),
    ]


def _holdings(fight: D100Fight, fighter: Fighter, viewer: Viewer) -> list[Line]:
    spare = carried(fighter)
    if (in_hand := pick_weapon(fight.rules, fighter).name) in spare:
        spare.remove(in_hand)
    over = [foe.name for foe in fight.fighters if foe.id in fighter.advantage and viewer.sees(foe)]
    lists = {
        "Advantage over": over,
        "Also carries": spare,
        "Dropped": [dropped.weapon for dropped in fighter.dropped],
    }
    return [line(f"{title} {listing(items)}") for title, items in lists.items() if items]


def _region(fight: D100Fight, fighter: Fighter, region: Region) -> Line:
    rules, armour = fight.rules, body.armour_at(fighter, region)
    wounds = [body.describe(rules, wound) for wound in fighter.wounds if wound.region == region]
    return [
        Span(f"{region:<10}", "plain" if wounds else "dim"),
        Span(f"armour {armour:<2} " if armour else "bare      ", "dim"),
        Span("useless: " if body.is_useless(rules, fighter, region) else "", "bad"),
        Span("; ".join(wounds), "warn"),
    ]
