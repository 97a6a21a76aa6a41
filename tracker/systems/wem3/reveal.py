"""Resolving a round (lines 34-36).

Every contest is rolled, then every follow-up, and only then does anything land. So the dying
still strike, with the dice that they had when the round began.
"""

from tracker.facade import Attacked, Commands, Rule, listing
from tracker.systems.wem3.avert_and_escape import outrun, persuade, walk_away
from tracker.systems.wem3.chances import win_chance
from tracker.systems.wem3.contests import Win, describe, lead, roll_contest, skill_rolled, working
from tracker.systems.wem3.free_shots import take_free_shots
from tracker.systems.wem3.skills import ATTACKS, AVERT, DEFENCES, ESCAPE, PASS, spoken
from tracker.systems.wem3.state import Contest, Declaration, Fighter, Wem3Fight
from tracker.systems.wem3.wounds import Blow, final_grade, grade_of, hurt

COMMANDS = Commands()

HIT, MISS, GUARD = "×", "o", "◇"
GLYPHS = {AVERT: "≈", ESCAPE: "→", PASS: "-"}


def undeclared(fight: Wem3Fight) -> list[Fighter]:
    """Players first, so that the autopilot can finish the round once they have chosen."""
    waiting = [each for each in fight.fighters if each.takes_turns and not each.locked_in]
    return sorted(waiting, key=lambda fighter: not fighter.player)


def next_to_declare(fight: Wem3Fight) -> Fighter | None:
    """The first of the undeclared."""
    fighters = fight.fighters
    for fighter in [each for each in fighters if each.player] + fighters:
        if fighter.declared is None and fighter.takes_turns:
            return fighter
    return None


def why_not_reveal(fight: Wem3Fight) -> str | None:
    if not (names := [fighter.name for fighter in undeclared(fight)]):
        return None
    shown = names if len(names) < 4 else [*names[:2], f"{len(names) - 2} others"]
    return f"{listing(shown)} must still declare"


def open_round(fight: Wem3Fight) -> None:
    fight.state.round += 1
    fight.state.order = [fighter.id for fighter in fight.fighters if fighter.takes_turns]
    fight.begin_turn(None)


@COMMANDS.declare("reveal", in_fight=True)
def reveal(fight: Wem3Fight) -> Rule[None]:
    """Show every declaration, and resolve the round. If forced, the undeclared do nothing."""
    fight.forbid(why_not_reveal(fight))
    fight.state.resolving, fight.state.contests = True, []
    skills = _show_declarations(fight)
    wins = yield from _roll_contests(fight, skills)
    stayed, truces = yield from _averts(fight, wins)
    runaways = []
    for runner in fight.fighters:
        if skills.get(runner.id) == ESCAPE and (yield from outrun(fight, runner, wins, stayed)):
            runaways.append(runner)

    def at_peace(win: Win) -> bool:
        sides = win.winner.side, win.loser.side
        return win.winner.id in stayed or sides in truces or sides[::-1] in truces

    blows = yield from _blows(fight, [win for win in wins if not at_peace(win)])
    yield from _land(fight, blows)
    for win in wins:
        _sum_up(fight, win, at_peace(win))
    for runner in runaways:
        if runner.takes_turns:
            fight.set_status(runner, "escaped")
    fight.state.resolving = False
    for side in dict.fromkeys(talkers for talkers, _ in truces):
        if fight.state.phase == "fighting":
            walk_away(fight, side)
    if fight.state.phase == "fighting":
        fight.pass_time(fight.rules.round_seconds)
        open_round(fight)


def _sum_up(fight: Wem3Fight, win: Win, at_peace: bool) -> None:
    spared = at_peace and win.winner.struck_at(win.loser)
    if spared:
        fight.log(f"{win.winner.name} holds back, and spares {win.loser.name}", public=True)
    unhurt = f"{win.loser.name} is spared" if spared else "no harm"
    win.contest.result = win.contest.result or unhurt


def _show_declarations(fight: Wem3Fight) -> dict[str, str]:
    """By id, the skill of everyone who is in this round."""
    skills = {}
    for fighter in fight.fighters:
        shown, fighter.declared = fighter.declared or Declaration(skill=PASS), None
        fighter.revealed = shown if fighter.takes_turns else None
        if not fighter.takes_turns:
            continue
        target = fight.find(shown.target)
        if target is None or not target.takes_turns:
            shown.target = target = None
        skills[fighter.id] = shown.skill
        fighter.rounds_defended = fighter.rounds_defended + 1 if shown.skill in DEFENCES else 0
        usual = MISS if shown.skill in ATTACKS else GUARD
        fighter.deeds[fight.state.round] = GLYPHS.get(shown.skill, usual)
        fight.log(f"{fighter.name} {announcement(shown.skill, target)}", public=True)
    return skills


def announcement(skill: str, target: Fighter | None) -> str:
    if skill in ATTACKS:
        return f"attacks {target.name} ({skill})" if target else "has lost their target"
    if skill == AVERT:
        return f"tries to talk {target.name if target else 'the foe'} down"
    if skill == ESCAPE:
        return "tries to escape"
    return "does nothing" if skill == PASS else f"defends ({spoken(skill)})"


def _pairs(fight: Wem3Fight) -> list[tuple[Fighter, Fighter]]:
    """Everyone meets their target. Two who chose each other meet once."""
    fighters = fight.fighters
    places = {fighter.id: place for place, fighter in enumerate(fighters)}
    pairs = {
        tuple(sorted((places[fighter.id], places[fighter.revealed.target])))
        for fighter in fighters
        if fighter.revealed and fighter.revealed.target
    }
    return [(fighters[first], fighters[second]) for first, second in sorted(pairs)]


def _roll_contests(fight: Wem3Fight, skills: dict[str, str]) -> Rule[list[Win]]:
    def skill_of(fighter: Fighter, foe: Fighter) -> str:
        declared = skills[fighter.id]
        rolled = skill_rolled(fight.rules, declared, skills[foe.id])
        if rolled in DEFENCES and not fighter.is_armed_for(rolled):
            rolled = "evade"
        if rolled != declared:
            text = f"{fighter.name}'s {spoken(declared)} is no use against {foe.name}"
            fight.log(f"{text}, and gives way to evade", public=True)
        return rolled

    wins = []
    for first, second in _pairs(fight):
        contest = yield from roll_contest(
            fight, first, skill_of(first, second), second, skill_of(second, first)
        )
        fight.state.contests.append(contest)
        if win := _judge(fight, contest, first, second):
            wins.append(win)
    return wins


def _judge(fight: Wem3Fight, contest: Contest, first: Fighter, second: Fighter) -> Win | None:
    first_wins = lead(contest.first, contest.second)
    if first_wins is None:
        contest.result = "stand-off"
        fight.log(f"{first.name} and {second.name} stand off", public=True)
        return None
    if first_wins:
        win = Win(contest, first, second, contest.first, contest.second)
    else:
        win = Win(contest, second, first, contest.second, contest.first)
    _report(fight, win)
    return win


def _report(fight: Wem3Fight, win: Win) -> None:
    _, winner, loser, winning, losing = win
    by = f"by {win.margin}" if win.margin else "on fewer dice"
    chance = win_chance(winning.dice, losing.dice)
    attacks = [
        Attacked(who=striker.id, target=target.id, chance=prior, hit=striker is winner)
        for striker, target, prior in ((winner, loser, chance), (loser, winner, 1 - chance))
        if striker.struck_at(target)
    ]
    fight.log(
        f"{describe(winner, winning)} beats {describe(loser, losing)} {by}",
        public=f"{winner.name} gets the better of {loser.name}",
        event=attacks[0] if attacks else None,
        sums=[working(winner, winning), working(loser, losing)],
    )
    if len(attacks) == 2:
        fight.log(f"{loser.name}'s attack loses to {winner.name}'s", public=True, event=attacks[1])


def _averts(fight: Wem3Fight, wins: list[Win]) -> Rule[tuple[list[str], list[tuple[str, str]]]]:
    """The ids of those who hold off this round; and each side that made a truce, with whom."""
    stayed, truces = [], []
    for win in wins:
        if win.losing.skill == AVERT:
            _spend_avert(win.loser, win.winner)
        if win.winning.skill == AVERT and _spend_avert(win.winner, win.loser):
            stayed.append(win.loser.id)
            if (yield from persuade(fight, win)):
                truces.append((win.winner.side, win.loser.side))
    return stayed, truces


def _spend_avert(talker: Fighter, foe: Fighter) -> bool:
    """Whether this foe can be swayed. One who is named again, by force, gets another try."""
    is_new = foe.id not in talker.averts_tried
    if is_new:
        talker.averts_tried.append(foe.id)
    return is_new or (talker.revealed is not None and talker.revealed.target == foe.id)


def _blows(fight: Wem3Fight, wins: list[Win]) -> Rule[list[Blow]]:
    """To beat someone whom you did not attack is only to fend them off."""
    blows = []
    for win in wins:
        contest, winner, loser, winning, losing = win
        if winning.skill in DEFENCES and loser.struck_at(winner):
            blows += yield from take_free_shots(fight, win)
        elif winner.struck_at(loser) and losing.skill == ESCAPE and not fight.rules.escape_hurts:
            contest.result = f"{loser.name} cannot get away"
        elif winner.struck_at(loser):
            contest.result = grade = grade_of(fight.rules, win.margin)
            blows.append(Blow(contest, winner, winning.skill, loser, losing.skill, grade))
    return blows


def _land(fight: Wem3Fight, blows: list[Blow]) -> Rule[None]:
    graded: list[Blow] = []
    for blow in blows:
        grade, outcome = yield from final_grade(fight, blow)
        is_second_shot = bool(graded) and graded[-1].contest is blow.contest
        blow.contest.result = f"{blow.contest.result}; {outcome}" if is_second_shot else outcome
        graded.append(blow._replace(grade=grade))
    for blow in graded:
        if blow.grade != "none":
            blow.striker.deeds[fight.state.round] = HIT
            if blow.victim.status != "dead":
                hurt(fight, blow.victim, blow.grade, blow.skill_used)
