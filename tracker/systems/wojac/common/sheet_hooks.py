"""Keeping a sheet whole when the GM changes it."""

from collections.abc import Collection, Mapping
from typing import Any, get_args

from tracker.engine.errors import Refusal
from tracker.engine.text import exactly, listing
from tracker.systems.wojac.common.hands import why_handless
from tracker.systems.wojac.common.metabolism import HOUR, lactate_reserve, refit_lactate
from tracker.systems.wojac.common.reach import ATTACKS
from tracker.systems.wojac.common.sheet import IN_A_PIT, Body, BodyFight
from tracker.systems.wojac.common.tables import BodyRules, Part
from tracker.systems.wojac.common.terrain import depth_at
from tracker.systems.wojac.common.wounds import bear_wounds

PARTS: tuple[Part, ...] = get_args(Part)
# Standing orders whose default depends on who plays the fighter: the GM, or a player.
ROLE_ORDERS: dict[str, tuple[Any, Any]] = {"auto_pcr": (1, 0), "broken": ("surrender", "ask")}


def adjust_body(
    fight: BodyFight,
    body: Body,
    keys: Collection[str],
    role_orders: Mapping[str, tuple[Any, Any]] = ROLE_ORDERS,
) -> None:
    """The shared part of `System.adjust`."""
    rules = fight.rules
    _require_room_for_gear(rules, body)
    _require_known_orders(body)
    body.natural = list(dict.fromkeys(body.natural))
    if "wields" in keys and body.wields and (reason := why_handless(body)):
        raise Refusal(f"{reason}; put the {body.wields[0]} in carries", "value")
    _require_known_scores(rules, body, keys)
    if "player" in keys:
        for name, (for_others, for_players) in role_orders.items():
            old, new = (for_others, for_players) if body.player else (for_players, for_others)
            if name not in keys and getattr(body, name) == old:
                setattr(body, name, new)
    if "lactate" in keys:
        body.full_lactate = lactate_reserve(rules, body)
    else:
        refit_lactate(rules, body)
    if "glycogen_debt" in keys and "debt_left" not in keys:
        body.debt_left = rules.metabolism.debt_hours * HOUR if body.glycogen_debt else 0
    if "status" in keys and "out_for" not in keys:
        body.out_for = 0
    if {"at", "x", "y"} & set(keys) and not depth_at(fight, body.at):
        body.lose(IN_A_PIT)
    bear_wounds(fight, body)


def _require_room_for_gear(rules: BodyRules, body: Body) -> None:
    if len(body.wields) > 2:
        raise Refusal(f"{body.name} has only two hands; put the rest in carries", "value")
    if len(shod := [name for name in body.armour if rules.armours[name].boots != "no"]) > 1:
        raise Refusal(f"{body.name}'s feet can have the {listing(shod, 'or')}", "value")


def _require_known_scores(rules: BodyRules, body: Body, keys: Collection[str]) -> None:
    for rise in body.trained:
        exactly("attribute", rise, [*body.trainable, *body.skills], "value")
    for skill in body.earned_skills:
        exactly("skill", skill, body.skills, "value")
    for name in body.boosted:
        if name in keys and getattr(body, name) < 0 and not rules.allows_negatives:
            raise Refusal(f"{name} must be 0 or more, except under rule edition old", "value")


def _require_known_orders(body: Body) -> None:
    if body.auto_lactate != "max" and body.auto_lactate < 0:
        raise Refusal("auto_lactate must be max, or 0 or more", "value")
    attack, _, part = " ".join(body.favourite.lower().split()).partition(" ")
    if attack in ("", "none"):
        body.favourite = ""
        return
    attack = exactly("attack", attack, ATTACKS, "value")
    body.favourite = f"{attack} {exactly('part', part, PARTS, 'value')}" if part else attack
