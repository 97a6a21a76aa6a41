"""Asking a defender for their defence."""

from tracker.engine.actions.questions import Ask, Option, Rule
from tracker.engine.numbers import figure
from tracker.systems.gezo.defence.defences import Defence, defences
from tracker.systems.gezo.defence.dodge_goals import EVADE, choose_goal, evade_option
from tracker.systems.gezo.defence.previews import as_option, best_first
from tracker.systems.gezo.mobility.facing import is_behind
from tracker.systems.gezo.offence.blows import BandReading, Blow, read
from tracker.systems.gezo.offence.clashes import is_mixed
from tracker.systems.gezo.offence.coming_blows import put_off, stored
from tracker.systems.gezo.questions import judge, react, yes_or_no
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight, Incoming
from tracker.systems.gezo.words import title


def ask_defence(fight: GezoFight, blow: Blow, can_wait: bool) -> Rule[Defence | None]:
    """None if the blow is put off, for a teammate's post or for someone who intercepts it.

    `can_wait` is true of an attack on the attacker's own turn, which can also be countered.
    """
    question = _DefenceQuestion(fight, blow, can_wait)
    while word := (yield from react(blow.target, question.put)):
        if teammate := question.teammates.get(word):
            put_off(fight)
            fight.state.cutting_in = teammate.id
            fight.log(f"{teammate.name} goes before {blow.target.name}", public=True)
            return None
        defence = question.offered[word]
        if word == EVADE:
            defence = yield from choose_goal(fight, blow, defence)
        is_permitted = yield from _permitted(fight, blow, defence)
        if is_permitted and fight.state.incoming:
            fight.state.incoming = None
            return defence
        question.barred.append(defence.word)
    return None


class _DefenceQuestion:
    def __init__(self, fight: GezoFight, blow: Blow, can_wait: bool) -> None:
        self.fight, self.blow, self.can_wait = fight, blow, can_wait
        self.barred: list[str] = []
        # Both by their words, as the question was last put.
        self.offered: dict[str, Defence] = {}
        self.teammates: dict[str, Fighter] = {}

    def put(self) -> Ask | None:
        fight, blow = self.fight, self.blow
        if self.offered and fight.state.incoming is None:
            return None
        reading = read(fight, blow)
        fight.state.incoming = Incoming(
            attacker=blow.attacker.id,
            target=blow.target.id,
            what=f"{blow.means.noun} at the {blow.region}{whence(fight, blow)}",
            band=str(reading),
            blow=stored(fight, blow),
            can_wait=self.can_wait,
        )
        options = self._options(reading)
        public = f"{blow.title} comes at {blow.target.name}'s {blow.region}"
        against = f"speed {figure(reading.speed.total)}, Reflex {figure(reading.reflex.total)}"
        text = f"{public}: {title(reading.band)} ({against})"
        return Ask("defence", blow.target, text, options, options[0].word, public)

    def _options(self, reading: BandReading) -> list[Option]:
        fight, blow = self.fight, self.blow
        every = best_first(fight, blow, defences(fight, blow, reading, self.can_wait))
        self.offered = {each.word: each for each in every if each.word not in self.barred}
        options = [
            Option(word) if fight.quiet else as_option(fight, blow, defence)
            for word, defence in self.offered.items()
        ]
        if dodge := next((each for each in every if each.goal), None):
            self.offered[EVADE] = dodge
            options.append(evade_option(dodge))
        may_wait = self.can_wait and fight.active is blow.target and len(options) > 1
        waiting = _yet_to_post(fight, blow.target) if may_wait else []
        self.teammates = {f"after {each.public_name}": each for each in waiting}
        return options + [Option(word, word, "who posts first") for word in self.teammates]


def _yet_to_post(fight: GezoFight, fighter: Fighter) -> list[Fighter]:
    team = [each for each in fight.fighters if each.side == fighter.side and each is not fighter]
    return [each for each in team if each.present and not (each.acted or each.unseen)]


def whence(fight: GezoFight, blow: Blow) -> str:
    return ", from behind" if is_behind(fight, blow.attacker, blow.target) else ""


def _permitted(fight: GezoFight, blow: Blow, defence: Defence) -> Rule[bool]:
    """Matter and spirit do not clash unless the GM says that these two do (line 93)."""
    counter = defence.counter
    if counter is None or defence.kind != "clash" or not is_mixed(blow, counter):
        return True
    text = f"Can {counter.title} clash with {blow.title}?"
    options = yes_or_no("they meet, as two physical attacks do", "choose another defence")
    return (yield from judge(fight, lambda: Ask("clash", None, text, options, "no"))) == "yes"
