"""The free shots that a good defence earns (lines 54-56)."""

from tracker.facade import Ask, Attacked, Option, Rule, ask, counted, percent
from tracker.systems.wem3.chances import d6s
from tracker.systems.wem3.contests import Win, roll_pool, working
from tracker.systems.wem3.rules import Grade, Wem3Rules
from tracker.systems.wem3.skills import ATTACKS
from tracker.systems.wem3.state import Fighter, Wem3Fight
from tracker.systems.wem3.wounds import Blow

DECLINE = "no"
# Against a lesser wound, a bullet is worth this many times its chance of hitting.
BULLET_WORTH = 3


def shots_earned(rules: Wem3Rules, margin: int) -> int:
    if margin >= rules.free_shots.two_margin:
        return 2
    return 1 if margin >= rules.free_shots.one_margin else 0


def take_free_shots(fight: Wem3Fight, win: Win) -> Rule[list[Blow]]:
    """One shot must beat half the attacker's total; each of two must beat a third."""
    shots = shots_earned(fight.rules, win.margin)
    if not shots:
        return []
    win.contest.result = counted(shots, "free shot")
    fight.log(f"{win.winner.name} earns {win.contest.result} at {win.loser.name}", public=True)
    to_beat = win.losing.total // (shots + 1)
    grade: Grade = "significant" if shots == 1 else "critical"
    blows = []
    for _ in range(shots):
        attack = yield from _choose_attack(win.winner, win.loser, to_beat)
        if attack != DECLINE and (yield from _shoot(fight, win, attack, to_beat)):
            blows.append(Blow(win.contest, win.winner, attack, win.loser, win.losing.skill, grade))
    return blows


def _chance(shooter: Fighter, attack: str, to_beat: int) -> float:
    return d6s(shooter.dice_in(attack)).at_least(to_beat + 1)


def _options(shooter: Fighter, to_beat: int) -> list[Option]:
    """The best first."""
    chances = {each: _chance(shooter, each, to_beat) for each in ATTACKS if shooter.dice_in(each)}
    worth = {"firearm": BULLET_WORTH}
    ranked = sorted(chances, key=lambda each: -chances[each] * worth.get(each, 1))
    attacks = [Option(each, each, percent(chances[each])) for each in ranked]
    return [*attacks, Option(DECLINE, "let it go")]


def _choose_attack(shooter: Fighter, target: Fighter, to_beat: int) -> Rule[str]:
    def question() -> Ask | None:
        if shooter.free_shots == "best":
            return None
        options, text = _options(shooter, to_beat), f"{shooter.name} has a free shot"
        asked = f"{text} at {target.name}, and must beat {to_beat}"
        return Ask("free_shot", shooter, asked, options, options[0].word, text)

    answer = yield from ask(question)
    return answer or _options(shooter, to_beat)[0].word


def _shoot(fight: Wem3Fight, win: Win, attack: str, to_beat: int) -> Rule[bool]:
    shooter, target = win.winner, win.loser
    chance = _chance(shooter, attack, to_beat)
    purpose = f"for a free shot at {target.name}"
    effort = yield from roll_pool(shooter, attack, purpose, lambda: f"{to_beat + 1} or more")
    hit = effort.total > to_beat
    text = f"{shooter.name}'s free shot {'hits' if hit else 'misses'} {target.name}"
    fight.log(
        f"{text} ({attack} {effort.total} v {to_beat})",
        public=text,
        event=Attacked(who=shooter.id, target=target.id, chance=chance, hit=hit),
        sums=[working(shooter, effort)],
    )
    return hit
