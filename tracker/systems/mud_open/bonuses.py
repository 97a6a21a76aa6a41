"""The offensive and the defensive bonus (lines 10-21).

Without a foe they leave out what depends on one: height and advantage.
"""

from tracker.engine.dice.sums import Sum, Term
from tracker.engine.numbers import round_down
from tracker.engine.rule_numbers.terms import added, source_of
from tracker.engine.walking import PRONE
from tracker.systems.mud_open import environment
from tracker.systems.mud_open.environment import Footing, footing_at
from tracker.systems.mud_open.state import ADVANTAGED, BLIND, STUNNED, UNAWARE, Fighter, OpenFight

CONDITIONS = {
    STUNNED: "Lowers OB.",
    PRONE: "Lowers OB, and allows only a crawl. Standing up takes the turn's walk.",
    UNAWARE: "Lowers OB.",
    ADVANTAGED: "Lowers the OB of whoever attacks this fighter.",
    BLIND: "Lowers OB and DB greatly; light and fog no longer matter.",
}


def offence(fight: OpenFight, fighter: Fighter, foe: Fighter | None = None) -> Sum:
    rules, footing = fight.rules, footing_at(fight, fighter.at)
    blindness = [added("blind", rules.hindrances, "blind_ob")]
    for_size = rules.weapon_sizes.get(fighter.size, 0)
    return Sum.of(
        f"{fighter.name}'s OB",
        Term("OB", fighter.ob),
        Term(f"{fighter.size} weapon", for_size, source_of(rules, "weapon_sizes")),
        Term(f"{fighter.body} body", _bulk(fight, fighter), source_of(rules, "body_sizes")),
        *_hindrances(fight, fighter, foe),
        *environment.ground_terms(fight, footing),
        *_height(fight, footing, foe),
        *(blindness if fighter.has(BLIND) else environment.sight_terms(fight)),
        environment.weather_term(fight, footing),
    )


def defence(fight: OpenFight, fighter: Fighter, foe: Fighter | None = None) -> Sum:
    rules, footing = fight.rules, footing_at(fight, fighter.at)
    helpless = _hindrances(fight, fighter, foe) if rules.helpless_defence else []
    return Sum.of(
        f"{fighter.name}'s DB",
        Term("DB", fighter.db),
        *_agility(fight, fighter, footing),
        Term(f"{fighter.body} body", -_bulk(fight, fighter), source_of(rules, "body_sizes")),
        *(term._replace(source=source_of(rules, "helpless_defence")) for term in helpless),
        *_height(fight, footing, foe),
        added("blind", rules.hindrances, "blind_db", when=fighter.has(BLIND)),
        environment.weather_term(fight, footing),
    )


def _bulk(fight: OpenFight, fighter: Fighter) -> int:
    return fight.rules.body_sizes.get(fighter.body, 0) if fight.rules.body_size else 0


def _hindrances(fight: OpenFight, fighter: Fighter, foe: Fighter | None) -> list[Term]:
    values, terms = fight.rules.hindrances, []
    if fighter.has(STUNNED) and fighter.has(PRONE):
        terms.append(added("stunned and prone", values, "stunned_and_prone"))
    elif fighter.has(STUNNED):
        terms.append(added("stunned", values, "stunned"))
    elif fighter.has(PRONE):
        terms.append(added("prone", values, "prone"))
    if fighter.has(UNAWARE):
        terms.append(added("unaware", values, "unaware"))
    if foe and foe.has(ADVANTAGED):
        terms.append(added("foe's advantage", values, "advantage"))
    return terms


def _height(fight: OpenFight, footing: Footing, foe: Fighter | None) -> list[Term]:
    return [environment.height_term(fight, footing, footing_at(fight, foe.at))] if foe else []


def _agility(fight: OpenFight, fighter: Fighter, footing: Footing) -> list[Term]:
    bonus = fighter.agility * fight.rules.agility_factor
    terms = [Term("Agility", bonus, source_of(fight.rules, "agility_factor"))]
    # Water takes away a bonus; it does not make the clumsy any harder to hit.
    if bonus > 0 and footing.kinds:
        ground = fight.rules.ground
        worst = min(footing.kinds, key=lambda kind: ground[kind].agility)
        left = round_down(bonus * ground[worst].agility)
        terms.append(Term(worst, left - bonus, source_of(ground[worst], "agility")))
    return terms
