"""Losing a limb, and doing without it (lines 188 and 230)."""

from tracker.engine.actions.questions import Ask, Option, Rule
from tracker.systems.gezo.questions import judge
from tracker.systems.gezo.sheet import Fighter, Wound
from tracker.systems.gezo.state import GezoFight, Hold
from tracker.systems.gezo.words import LIMBS, Limb

LOST = Option("lost", "is severed")
KEPT = Option("kept", "is shattered, but kept")


def risk_limb(fight: GezoFight, fighter: Fighter, wound: Wound) -> Rule[None]:
    """Lethal damage shatters or severs, and the GM says which."""
    if wound.severity != "lethal":
        return
    if wound.region in ("arm", "leg"):
        fight.log(f"If {fighter.name} loses the {wound.region}, sever says which")
    limb = next((each for each in LIMBS if each == wound.region), None)
    if limb is None:
        return

    def question() -> Ask | None:
        text = f"{fighter.name} has Lethal damage to the {limb}. What comes of it?"
        return None if limb in fighter.lost else Ask("limb", None, text, [LOST, KEPT], LOST.word)

    if (yield from judge(fight, question)) == LOST.word:
        lose(fight, fighter, limb)


def lose(fight: GezoFight, fighter: Fighter, limb: Limb) -> None:
    fighter.lost.append(limb)
    fight.log(f"{fighter.name} loses the {limb}", public=True)
    part_from_lost(fight, fighter)


def part_from_lost(fight: GezoFight, fighter: Fighter) -> None:
    """Whatever had hold of a lost limb goes with it, and the armless hold nobody."""

    def is_broken(hold: Hold) -> bool:
        region = {hold.holder: "arm", hold.held: hold.region}.get(fighter.id)
        return region is not None and fighter.lacks(region)

    fight.state.holds = [hold for hold in fight.state.holds if not is_broken(hold)]
    fighter.afflictions = [each for each in fighter.afflictions if not fighter.lacks(each.region)]
