"""The tactics that each game's autopilot is tried against, and the sheets that both fight with."""

from collections.abc import Sequence
from typing import NamedTuple

from scripts.tournament.duels import AUTOPILOT, CHALLENGER, WHEN_NEAR, Tactic


class Field(NamedTuple):
    sheets: dict[str, str]
    tactics: list[Tactic]
    offered: Sequence[str] = ()  # The house rules that the screen offers when they would matter.


MIRROR = Tactic("the autopilot itself")
WAIT = ("stand", "attack Foe")
CHARGE = ("stand", "move to Foe", "attack Foe")
FOLLOW = ("stand", "follow Foe")
HOVER = ("stand", f"{WHEN_NEAR}follow Foe")
LUNGES = "lunges=always"
MATCHING = ["rule metabolism.match_pcr on"]
FROM_AFAR = (13, 16, 20, 30)

WOJAC_SHEETS = {
    "sword": "wields=sword",
    "spear": "wields=spear",
    "fists": "",
    "plate": "wields=sword armour=plate",
}


def _wrestling(*attacks: str) -> tuple[str, ...]:
    return ("stand", *(f"attack Foe {attack}" for attack in attacks), "move to Foe")


def _all_pcr(within: int, verb: str = "boost") -> tuple[str, ...]:
    return tuple(f"within {within}: {verb} {CHALLENGER} pcr={points}" for points in (3, 2, 1))


WOJAC = [
    MIRROR,
    Tactic("wait in reach", WAIT),
    Tactic("wait and lunge", WAIT, LUNGES),
    Tactic("wait, lunge and follow", ("stand", "attack Foe", "follow Foe"), LUNGES),
    Tactic("only lunge", ("stand",), LUNGES),
    Tactic("always lunge", keys=LUNGES),
    Tactic("no opportunities", keys="opportunity=never"),
    Tactic("only good opportunities", keys="least_odds=30"),
    Tactic("always follow", FOLLOW),
    Tactic("follow only from near", HOVER, LUNGES),
    Tactic("act last, follow from near", ("wait", *HOVER), LUNGES),
    Tactic("follow and lunge", FOLLOW, LUNGES),
    *(
        Tactic(f"always the {part}", ("stand", f"follow Foe {part}", f"attack Foe {part}"))
        for part in ("head", "belly", "leg", "arm")
    ),
    Tactic("charge", CHARGE),
    Tactic("charge and lunge", CHARGE, LUNGES),
    Tactic("back-pedal", ("stand", "move away", "attack Foe"), LUNGES),
    Tactic("hit and run", ("stand", "attack Foe", "move away")),
    Tactic("act last", ("wait", AUTOPILOT)),
    Tactic("wrestle", _wrestling("hold neck", "takedown", "hold")),
    Tactic("trip", ("stand", "follow Foe trip", "attack Foe")),
    Tactic("hoard PCr", keys="auto_pcr=0"),
    Tactic("burn PCr", keys="auto_pcr=3"),
    Tactic("burn PCr and follow", HOVER, "auto_pcr=3"),
    Tactic("burn PCr, wait and lunge", WAIT, f"auto_pcr=3 {LUNGES}"),
    Tactic("burn two PCr and follow", HOVER, "auto_pcr=2"),
    Tactic("burn PCr and follow, from afar", FOLLOW, "auto_pcr=3", FROM_AFAR),
    Tactic("burn PCr when close", (*_all_pcr(5), *HOVER), "auto_pcr=0"),
    Tactic("burn PCr early when close", (*_all_pcr(7, "boost early"), *HOVER), "auto_pcr=0"),
    Tactic("top up PCr when close", (*_all_pcr(5, "boost early"), *HOVER)),
    Tactic("keep PCr until he has come", (*_all_pcr(6), *HOVER), "auto_pcr=0", FROM_AFAR),
    Tactic("back away, then burn PCr", (*_all_pcr(5), *HOVER, "beyond 5: move away"), "auto_pcr=0"),
    Tactic(
        "back away from afar, then burn PCr",
        (*_all_pcr(5), *HOVER, "beyond 5: move away"),
        "auto_pcr=0",
        FROM_AFAR,
    ),
    Tactic(
        "draw his PCr, then burn",
        (*_all_pcr(4), *HOVER, "within 8: move away"),
        "auto_pcr=0",
        FROM_AFAR,
    ),
    Tactic("follow from near, no opportunities", HOVER, "opportunity=never"),
    Tactic("follow from near, good opportunities", HOVER, "least_odds=30"),
    Tactic("stand still", keys="footwork=no"),
    Tactic("shove", ("stand", "attack Foe shove", *HOVER)),
    Tactic("throw", ("stand", "attack Foe throw", AUTOPILOT)),
]

COUNTDOWN = [
    MIRROR,
    Tactic("wait in reach", ("stand", "odds Foe")),
    Tactic("no automatic attacks", keys="opportunity=never"),
    Tactic("charge", ("stand", "attack Foe")),
    *(Tactic(f"always the {part}", ("stand", f"attack Foe {part}")) for part in ("head", "leg")),
    Tactic("back-pedal", ("stand", "move away")),
    Tactic("wrestle", _wrestling("hold neck", "takedown", "hold")),
    Tactic("hoard PCr", keys="auto_pcr=0"),
    Tactic("burn PCr", keys="auto_pcr=3"),
    Tactic("burn PCr and charge", ("stand", "attack Foe"), "auto_pcr=3"),
    Tactic("burn two PCr and charge", ("stand", "attack Foe"), "auto_pcr=2"),
    Tactic(
        "burn PCr and charge, from afar",
        ("stand", "attack Foe", "follow Foe"),
        "auto_pcr=3",
        FROM_AFAR,
    ),
    Tactic("burn PCr when close", (*_all_pcr(3), "stand", "attack Foe"), "auto_pcr=0"),
    Tactic("top up PCr and charge", (*_all_pcr(12), "stand", "attack Foe")),
    Tactic(
        "keep PCr until he has come",
        (*_all_pcr(6), "stand", "within 6: attack Foe"),
        "auto_pcr=0",
        FROM_AFAR,
    ),
    Tactic(
        "back away, then burn PCr",
        (*_all_pcr(5), "stand", "within 5: attack Foe", "move away"),
        "auto_pcr=0",
    ),
    Tactic(
        "back away from afar, then burn PCr",
        (*_all_pcr(5), "stand", "within 5: attack Foe", "move away"),
        "auto_pcr=0",
        FROM_AFAR,
    ),
    Tactic("follow, then strike", ("stand", "beyond 2: follow Foe", "attack Foe")),
    Tactic("strike only in reach", ("stand", "within 2: attack Foe")),
    Tactic("stand still", keys="footwork=no"),
]

ON_FOOT = [
    MIRROR,
    Tactic("wait in reach", ("attack Foe",)),
    Tactic("charge", ("move to Foe", "attack Foe")),
    Tactic("back-pedal", ("attack Foe", "move away")),
]

MUD_D100 = [
    *ON_FOOT,
    *(Tactic(f"aim {zone}", ("move to Foe", f"attack Foe {zone}")) for zone in ("high", "low")),
    *(Tactic(f"always {each}", keys=f"defence={each}") for each in ("dodge", "counter")),
]

GEZO = [
    MIRROR,
    Tactic("wait in reach", ("attack Foe",) * 3),
    Tactic("charge", ("move to Foe", *("attack Foe",) * 3)),
    Tactic("always the neck", ("move to Foe", *("attack Foe neck",) * 3)),
    Tactic("always feint", ("move to Foe", "feint Foe", "attack Foe", "attack Foe")),
    Tactic("hit and run", (*("attack Foe",) * 3, "move away")),
    Tactic("wrestle", ("move to Foe", "grab Foe neck", AUTOPILOT)),
]

# Attacking with another stat needs the GM's leave, so it is no tactic.
JANUS = [MIRROR, Tactic("always attack", ("attack Foe",))]

WEM3 = [
    MIRROR,
    *(
        Tactic(f"always {skill}", (f"declare {CHALLENGER} {skill}", AUTOPILOT))
        for skill in ("hand", "blunt", "edged", "evade", "weapon_defence")
    ),
]


def _from_roster(*names: str) -> dict[str, str]:
    return {name: f"from={name}" for name in names}


FIELDS = {
    "wojac": Field(WOJAC_SHEETS, WOJAC, MATCHING),
    "wojac-countdown": Field(WOJAC_SHEETS, COUNTDOWN, MATCHING),
    "gezo": Field(_from_roster("Guard", "Duellist", "Monk"), GEZO),
    "janus": Field(_from_roster("Guard", "Thug"), JANUS),
    "mud-d100": Field(_from_roster("Guard", "Knight"), MUD_D100),
    "mud-open": Field(_from_roster("Guard", "Spearman"), ON_FOOT),
    "wem3": Field(_from_roster("Guard", "Fencer"), WEM3),
}
