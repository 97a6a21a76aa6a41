"""The write-up: how a fight ended, what decided it, and how each fighter fared.

It is plain data for one viewer. The Markdown export, the web page and the report all open with it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.analysis.frames import Frame, record_frames
from tracker.analysis.key_moments import KeyMoment, Told, key_moments
from tracker.analysis.luck import Attacks, left_to_chance
from tracker.analysis.recording import LineOfPlay
from tracker.engine.fight import AnyFight
from tracker.engine.log.entries import Attacked, Fell, Wounded, fighters_in
from tracker.engine.log.story import round_of
from tracker.engine.progress import counting
from tracker.engine.state import Combatant, Status
from tracker.engine.text import counted, names_or
from tracker.engine.views.board import LiveView

MOST_NAMED = 4
FATES: dict[Status, str] = {
    "active": "standing",
    "fleeing": "fled",
    "yielded": "yielded",
    "unconscious": "fell unconscious",
    "dead": "died",
    "escaped": "escaped",
    "dormant": "went dormant",
}


class Character(NamedTuple):
    """One fighter's fight, as far as the viewer knows it."""

    name: str
    side: str
    player: bool
    status: Status
    fate: str  # 'standing', 'died in round 3', 'removed'.
    injuries: list[str]
    attacks: int
    hits: int
    luck: str  # '+1.2 lucky'. Empty for players, since odds would give a foe's numbers away.


class Exit(NamedTuple):
    """How someone who is no longer standing came to be so."""

    name: str
    side: str
    status: Status
    step: int
    when: str
    round: int
    text: str


class WriteUp(NamedTuple):
    outcome: str  # 'Victory to party in round 6', or 'Undecided in round 3'.
    winner: str | None  # The side.
    rounds: int  # The round in which it was decided, or which it has reached.
    tally: list[str]  # For each side: 'party: 2 standing, 1 dead'.
    moments: list[KeyMoment]
    exits: list[Exit]  # In the order they happened.
    characters: list[Character]  # By side, the players' first.
    has_luck: bool
    names: dict[str, str]  # By fighter id, for folding the log.

    def fighter_table(self) -> tuple[list[str], list[list[str]]]:
        headings, rows = ["Fighter", "Side", "Fate", "Injuries", "Hits"], []
        for each in self.characters:
            hits = f"{each.hits} of {each.attacks}" if each.attacks else ""
            row = [each.name, each.side, each.fate, "; ".join(each.injuries) or "none", hits]
            rows.append([*row, each.luck] if self.has_luck else row)
        return ([*headings, "Luck"] if self.has_luck else headings), rows


def write_up(line: LineOfPlay, frames: Sequence[Frame] = ()) -> WriteUp:
    """Given the line's frames, each `step` is an index into them. See `told_in`."""
    return write_up_from(line, told_in(line, frames))


def told_in(line: LineOfPlay, frames: Sequence[Frame] = ()) -> list[Told]:
    """The viewer's whole log. The GM's steps are the line's positions, unless frames are given.

    Players' steps always count their frames, since a gap would betray a secret step.
    """
    positions = counting(range(line.last + 1), "step")
    told = [Told(at, at, entry) for at in positions for entry in line.entries(at)]
    if not (frames or line.viewer.gm):
        frames = record_frames("", line, [1]).frames
    if not frames:
        return told
    # The frames hold the same entries, but for the set-up that players are not shown.
    steps = [step for step, frame in enumerate(frames) for _ in frame.log]
    shown = told[len(told) - len(steps) :]
    return [each._replace(step=step) for each, step in zip(shown, steps, strict=True)]


def write_up_from(line: LineOfPlay, told: Sequence[Told]) -> WriteUp:
    fighters = fighters_known(line, told)
    last_falls = _last_falls(told, fighters)
    characters = list(_characters(line, told, fighters, last_falls))
    board, rounds = line.view(line.last).board, rounds_fought(line, told)

    winner = next((side for side in board.sides if board.verdict == f"Victory to {side}"), None)
    exits = [
        Exit(who.name, who.side, who.status, step, entry.when, round_of(entry), entry.text)
        for fighter_id, (step, _, entry) in last_falls.items()
        if (who := fighters[fighter_id].fighter).status != "active"
    ]
    players = {fighter_id for fighter_id, known in fighters.items() if known.fighter.player}
    return WriteUp(
        outcome=_outcome(board.verdict, rounds) + _who_got_away(characters),
        winner=winner,
        rounds=rounds,
        tally=list(_tally(characters)),
        moments=key_moments(told, players, is_decided=bool(board.verdict)),
        exits=exits,
        characters=characters,
        has_luck=any(each.luck for each in characters),
        names={who: known.fighter.name for who, known in fighters.items()},
    )


class Known(NamedTuple):
    """A fighter as the viewer last saw them."""

    fighter: Combatant
    view: LiveView


def fighters_known(line: LineOfPlay, told: Sequence[Told]) -> dict[str, Known]:
    """By id: those in sight at the end, and then any others who took part."""
    end = line.view(line.last)
    known = {fighter.id: Known(fighter, end) for fighter in end.fighters.values()}
    last_seen = {who: each.position for each in told for who in fighters_in(each.entry.event)}
    # In order, since each step is then decoded once at most.
    positions = sorted({at for who, at in last_seen.items() if who not in known})
    views = {position: line.view(position) for position in positions}
    for who, position in last_seen.items():
        if who not in known and who in (view := views[position]).ids:
            known[who] = Known(view.fighters[view.ids[who]], view)
    return known


def rounds_fought(line: LineOfPlay, told: Sequence[Told]) -> int:
    """The clock may move on after the last blow, to a round that nobody fought."""
    verdict = line.view(line.last).board.verdict
    declared = next((each for each in reversed(told) if each.entry.text == verdict), None)
    if declared is None:
        return line.moment(line.last).round
    falls = [e.entry for e in told if e.step == declared.step and isinstance(e.entry.event, Fell)]
    return round_of(falls[-1] if falls else declared.entry)


def _last_falls(told: Sequence[Told], fighters: dict[str, Known]) -> dict[str, Told]:
    """What left each as they are, by id and in order. Players may not have seen it."""
    falls: dict[str, Told] = {}
    for each in told:
        if isinstance(fell := each.entry.event, Fell) and fell.who in fighters:
            falls.pop(fell.who, None)
            if fell.status == fighters[fell.who].fighter.status:
                falls[fell.who] = each
    return falls


def _outcome(verdict: str, rounds: int) -> str:
    if not rounds:
        return "The fight has not begun"
    if verdict.startswith("Only one side"):
        return verdict
    return f"{verdict or 'Undecided'} in round {rounds}"


def _who_got_away(characters: Sequence[Character]) -> str:
    gone = [each.name for each in characters if each.status == "escaped"]
    who = names_or(gone, counted(len(gone), "fighter"), MOST_NAMED)
    return f"; {who} got away" if gone else ""


def _characters(
    line: LineOfPlay, told: Sequence[Told], fighters: dict[str, Known], last_falls: dict[str, Told]
) -> Iterator[Character]:
    attacks = {who: Attacks() for who in fighters}
    wounds = dict.fromkeys(fighters, 0)
    for each in told:
        match each.entry.event:
            case Attacked(who=who, chance=chance, hit=hit) if who in fighters:
                attacks[who].add(chance, hit)
            case Wounded(who=who) if who in fighters:
                wounds[who] += 1
    has_luck = line.viewer.gm and left_to_chance(attacks.values())
    present = line.view(line.last).ids
    by_players = sorted((known.fighter for known in fighters.values()), key=lambda e: not e.player)
    sides = list(dict.fromkeys(each.side for each in by_players))
    for fighter, view in sorted(fighters.values(), key=lambda each: sides.index(each.fighter.side)):
        who = fighter.id
        is_known = line.viewer.knows(fighter)
        injuries = injuries_of(view.fight, fighter) if is_known else []
        # A wound that kills outright may leave no mark on the sheet.
        if wounds[who] and not injuries and (fighter.status == "dead" or not is_known):
            injuries = [counted(wounds[who], "wound")]
        fate = _fate(fighter.status, last_falls.get(who))
        if who not in present and fighter.status == "active":
            fate = "removed" if line.viewer.gm else "out of sight"
        yield Character(
            name=fighter.name,
            side=fighter.side,
            player=fighter.player,
            status=fighter.status,
            fate=fate,
            injuries=injuries,
            attacks=attacks[who].attacks,
            hits=attacks[who].hits,
            luck=attacks[who].luck_in_words if has_luck else "",
        )


def injuries_of(fight: AnyFight, fighter: Combatant) -> list[str]:
    """Those that read the same are given once, with their number."""
    wounds = Counter(fight.system.views.wounds(fight, fighter))
    return [wound if count == 1 else f"{wound} ×{count}" for wound, count in wounds.items()]


def _fate(status: Status, fall: Told | None) -> str:
    if status == "active" or fall is None or not round_of(fall.entry):
        return "standing" if status == "active" else status
    return f"{FATES[status]} in round {round_of(fall.entry)}"


def _tally(characters: Sequence[Character]) -> Iterator[str]:
    for side in dict.fromkeys(each.side for each in characters):
        states = [
            e.fate if e.status == "active" else e.status for e in characters if e.side == side
        ]
        ordered = sorted(dict.fromkeys(states), key=lambda state: state != "standing")
        yield f"{side}: {', '.join(f'{states.count(state)} {state}' for state in ordered)}"
