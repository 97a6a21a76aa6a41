"""A blow meets its defence."""

from tracker.engine.actions.questions import Ask, Option, Rule
from tracker.engine.log.entries import Attacked
from tracker.engine.numbers import figure
from tracker.systems.gezo.damage.hit_effects import connect, land
from tracker.systems.gezo.defence.defence_question import ask_defence, whence
from tracker.systems.gezo.defence.defences import Defence, defences, safeguards
from tracker.systems.gezo.defence.parries import make_parry
from tracker.systems.gezo.defence.previews import as_option, best_of, told
from tracker.systems.gezo.mobility.facing import turn_toward
from tracker.systems.gezo.mobility.hazards import shift
from tracker.systems.gezo.offence.blows import BandReading, Blow, band_of, read
from tracker.systems.gezo.offence.clashes import settle_clash, weigh_clash
from tracker.systems.gezo.offence.holds import take_hold
from tracker.systems.gezo.offence.pressure import note_evaded
from tracker.systems.gezo.offence.traded_blows import cancel_question, trade_blows
from tracker.systems.gezo.questions import react
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.turns import actions
from tracker.systems.gezo.words import title
from tracker.systems.gezo.working import show_working

_TELLINGS = {
    "dodge": "{target} dodges {blow}",
    "step": "{target} dodges {blow}",
    "graze": "{blow} grazes {target}",
    "block": "{target} blocks {blow}",
    "redirect": "{target} turns {blow} to the {which}",
    "take": "{blow} hits {target}",
    "safeguard": "{target}'s {which} meets {blow}",
    "trade": "{target} trades against {blow}",
    "clash": "{target} clashes with {blow}",
    "perfect": "{target} makes a Perfect Parry of {blow}",
    "works": "{target} parries {blow}",
    "fails": "{target} fails to parry {blow}",
}


def connects(fight: GezoFight, blow: Blow, defence: Defence) -> bool:
    """Whether the blow touches its target in spite of this defence."""
    if defence.kind == "clash" and defence.counter:
        return weigh_clash(fight, blow, defence.counter).winner is blow
    return defence.harm is not None or defence.held_by is not None


def expected_defence(fight: GezoFight, blow: Blow, counters: bool = True) -> Defence:
    return best_of(fight, blow, defences(fight, blow, read(fight, blow), counters))


def exchange(
    fight: GezoFight, blow: Blow, counters: bool = False, chance: float | None = None
) -> Rule[Defence | None]:
    """Let the target defend, and settle the blow, unless it is put off.

    `chance` is its chance of a hit beforehand.
    """
    if chance is None:
        chance = 0 if fight.quiet else connects(fight, blow, expected_defence(fight, blow, False))
    blow.target.turn.harried = True
    if blow.target.defence == "best":
        defence = expected_defence(fight, blow, counters)
    elif chosen := (yield from ask_defence(fight, blow, counters)):
        defence = chosen
    else:
        return None
    if defence.commits:
        blow.target.turn.no_offence = "committed to defence, and has no attacks this turn"
    if defence.counter:
        yield from _counter(fight, blow, defence, defence.counter, chance)
        _turn_to_meet(blow)
        return defence
    _tell(fight, blow, defence, connects(fight, blow, defence), chance)
    outcome = defence
    if defence.parry:
        make_parry(fight, blow, defence.parry)
        if defence.parry.result == "fails":
            outcome = yield from _last_resort(fight, blow, defence)
    yield from _carry_out(fight, blow, outcome)
    _turn_to_meet(blow)
    return defence


def _turn_to_meet(blow: Blow) -> None:
    if blow.target.status == "active":
        turn_toward(blow.target, blow.attacker.at)


def _tell(fight: GezoFight, blow: Blow, defence: Defence, hit: bool, chance: float) -> None:
    blow.attacker.mark("×" if hit else "o")
    if fight.quiet:
        return
    reading = read(fight, blow)
    telling = _TELLINGS[defence.parry.result if defence.parry else defence.kind]
    text = telling.format(target=blow.target.name, blow=blow.title, which=defence.which)
    if defence.held_by and defence.kind == "take":
        text = f"{blow.title} catches {blow.target.name}"
    if defence.commits:
        text += ", giving up the counterattack"
    working = defence.parry.scores if defence.parry else _working(fight, blow, reading)
    fight.log(
        f"{text} ({working}{whence(fight, blow)})",
        public=text,
        event=Attacked(who=blow.attacker.id, target=blow.target.id, chance=chance, hit=hit),
        sums=[reading.speed, reading.reflex, *defence.sums],
    )
    show_working(fight, fight.entries[-1:], blow.attacker, blow.target)


def _working(fight: GezoFight, blow: Blow, reading: BandReading) -> str:
    if blow.centre is not None:
        return f"an area, at speed {figure(reading.speed.total)}"
    return str(reading) if reading.band == band_of(fight, reading.gap) else title(reading.band)


def _last_resort(fight: GezoFight, blow: Blow, failed: Defence) -> Rule[Defence]:
    """After a failed parry only a Safeguard is left (line 166)."""

    def question() -> Ask | None:
        if not (guards := safeguards(fight, blow)):
            return None
        options = [as_option(fight, blow, guard) for guard in guards]
        options.append(Option("take", "take", told("takes", failed.harm)))
        best = best_of(fight, blow, [*guards, Defence("take", harm=failed.harm)])
        text = f"{blow.target.name}'s parry has failed"
        return Ask("defence", blow.target, text, options, best.word, text)

    word = yield from react(blow.target, question)
    for guard in safeguards(fight, blow):
        if guard.word == word:
            fight.log(f"{blow.target.name}'s {guard.which} meets {blow.title}", public=True)
            return guard
    return failed


def _carry_out(fight: GezoFight, blow: Blow, defence: Defence) -> Rule[None]:
    if defence.safeguard:
        actions.pay(blow.target, defence.safeguard)
    if defence.goal:
        shift(fight, blow.target, defence.goal, "springs")
    if defence.hops:
        blow.target.altitude, blow.target.jumped = 1, True
        fight.log(f"{blow.target.name} hops into the air", public=True)
    if defence.held_by:
        connect(fight, blow, None)
        take_hold(fight, blow.attacker, blow.target, defence.held_by)
    elif defence.harm:
        yield from land(fight, blow, defence.harm, defence.is_square)
    elif defence.parry is None:
        note_evaded(fight, blow.attacker, blow.target)


def _counter(
    fight: GezoFight, blow: Blow, defence: Defence, counter: Blow, chance: float
) -> Rule[None]:
    if counter.means.technique:
        actions.spend_technique(counter.attacker, counter.means.technique)
    else:
        actions.spend_action(counter.attacker)
    if defence.kind == "clash":
        _tell(fight, blow, defence, connects(fight, blow, defence), chance)
        yield from settle_clash(fight, blow, counter, weigh_clash(fight, blow, counter))
        return
    answer = yield from react(blow.attacker, lambda: cancel_question(fight, blow, defence, counter))
    _tell(fight, blow, defence, answer != "yes", chance)
    if answer == "yes":
        actions.spend_action(blow.attacker)
        fight.log(f"{blow.attacker.name} cancels the attack", public=True)
        yield from exchange(fight, counter)
    else:
        yield from trade_blows(fight, blow, defence, counter)
