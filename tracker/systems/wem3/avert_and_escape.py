"""The two ways out of a fight: Avert and Escape (lines 24-32)."""

from tracker.facade import Rule, finish
from tracker.systems.wem3.contests import Win, holds_against
from tracker.systems.wem3.state import Fighter, Wem3Fight


def why_not_avert(fight: Wem3Fight, fighter: Fighter, foe: Fighter | None) -> str | None:
    if fight.state.round != fighter.avert_round:
        return "Avert works only in the first round of a fight"
    if foe is not None and foe.id in fighter.averts_tried:
        return f"{fighter.name} has already tried Avert on {foe.name}"
    return None


def persuade(fight: Wem3Fight, win: Win) -> Rule[bool]:
    """Avert has beaten a foe's skill. Whether it also beats their Mental."""
    convinced = yield from holds_against(fight, win, "mental")
    win.contest.result = f"{win.loser.name} {'is talked down' if convinced else 'holds off'}"
    if convinced:
        fight.log(f"{win.winner.name} talks {win.loser.name} out of fighting", public=True)
    else:
        fight.log(f"{win.loser.name} will not listen, but holds off this round", public=True)
    return convinced


def walk_away(fight: Wem3Fight, side: str) -> None:
    """One success serves a whole group. With no third side, that is the end of the fight."""
    if len(fight.sides_left()) <= 2:
        finish(fight)
        return
    for fighter in fight.fighters:
        if fighter.side == side and fighter.takes_turns:
            fight.set_status(fighter, "escaped", "under a truce")


def outrun(fight: Wem3Fight, runner: Fighter, wins: list[Win], stayed: list[str]) -> Rule[bool]:
    """Whether someone gets away: past every attacker's skill, and then from each one's Physical."""
    attackers = [foe.id for foe in fight.fighters if foe.struck_at(runner) and foe.id not in stayed]
    passed = [win for win in wins if win.winner is runner and win.loser.id in attackers]
    if len(passed) < len(attackers):
        fight.log(f"{runner.name} cannot break away", public=True)
        return False
    for win in passed:
        outran = yield from holds_against(fight, win, "physical")
        if not outran:
            win.contest.result = f"{runner.name} is caught"
            text = f"{win.loser.name} catches {runner.name}, and a new fight begins"
            fight.log(text, public=True)
            runner.avert_round = win.loser.avert_round = fight.state.round + 1
            return False
        win.contest.result = f"{runner.name} outruns {win.loser.name}"
        fight.log(win.contest.result, public=True)
    for win in passed:
        win.contest.result = f"{runner.name} gets away"
    return True
