"""The log as Markdown: a section for each round, and a bullet for each exchange of blows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from tracker.analysis.key_moments import Told
from tracker.engine.log.entries import Attacked, Boosted, Entry, Moved, fighters_in
from tracker.engine.log.story import Weight, fold_moves_in_place, round_of, sentence, weight_of
from tracker.engine.markdown import plain
from tracker.engine.views.board import Board

LONG_PARAGRAPH = 6  # In sentences.


@dataclass
class _Bullet:
    step: int
    round: int
    entries: list[Entry] = field(default_factory=list)
    bookmark: str = ""
    stands_alone: bool = False

    @property
    def weight(self) -> Weight:
        return Weight.RULING if self.stands_alone else max(map(weight_of, self.entries))

    def takes(self, entry: Entry) -> bool:
        """Whether an entry of the same step is part of the same exchange."""
        if Weight.RULING in (self.weight, weight_of(entry)):
            return False
        if self.weight <= Weight.DETAIL:
            return len(self.entries) < LONG_PARAGRAPH or weight_of(entry) <= Weight.DETAIL
        if isinstance(entry.event, Attacked | Boosted | Moved):
            return False
        involved = {who for each in self.entries for who in fighters_in(each.event)}
        return involved.issuperset(fighters_in(entry.event))


def log_sections(
    told: Sequence[Told], bookmarks: Mapping[int, str], names: Mapping[str, str], board: Board
) -> list[tuple[str, list[str]]]:
    """Each round's heading and lines. Bookmarks are by step."""
    told = [each for each in told if not each.entry.ends_post]
    folded = fold_moves_in_place([each.entry for each in told], names, board.unit)
    bullets = _exchanges([told[at]._replace(entry=entry) for at, entry in folded], board)
    rounds: dict[int, list[str]] = {}
    stamp = ""
    for bullet in _with_quiet_ones_joined(_with_bookmarks(bullets, bookmarks)):
        lines = rounds.setdefault(bullet.round, [])
        if bullet.bookmark:
            lines.append(f"- ◆ {plain(bullet.bookmark)}")
        elif not bullet.round:
            lines.append(f"- {plain(bullet.entries[0].text)}")
        else:
            text = " ".join(map(_sentence, bullet.entries))
            before, stamp = stamp, " ".join(bullet.entries[0].when.split())
            # A stamp that gives only the round would repeat the heading.
            is_news = " " in stamp and stamp != before and not bullet.stands_alone
            lines.append(f"- *{plain(stamp)}* {text}" if is_news else f"- {text}")
    return [(f"Round {n}" if n else "Setting up", lines) for n, lines in rounds.items()]


def _exchanges(told: Sequence[Told], board: Board) -> list[_Bullet]:
    bullets: list[_Bullet] = []
    for step, _, entry in told:
        number, last = round_of(entry), bullets[-1] if bullets else None
        if last and last.round and entry.text == board.verdict:
            # The clock may have moved on after the last blow, to a round that nobody fought.
            bullets.append(_Bullet(step, last.round, [entry], stands_alone=True))
        elif last and number and (last.step, last.round) == (step, number) and last.takes(entry):
            last.entries.append(entry)
        elif number or (last and last.round):
            bullets.append(_Bullet(step, number or bullets[-1].round, [entry]))
        elif board.phase == "setup" or weight_of(entry) >= Weight.RULING:
            # Once the fight has begun, the table and the map tell of the rest of the set-up.
            bullets.append(_Bullet(step, 0, [entry]))
    return bullets


def _with_bookmarks(bullets: Sequence[_Bullet], bookmarks: Mapping[int, str]) -> Iterator[_Bullet]:
    marks = [
        _Bullet(step, 0, [], text, stands_alone=True) for step, text in bookmarks.items() if text
    ]
    number = 0
    for bullet in sorted([*bullets, *marks], key=lambda each: each.step):
        number = bullet.round = bullet.round or number
        yield bullet


def _with_quiet_ones_joined(bullets: Iterator[_Bullet]) -> list[_Bullet]:
    """What passes between two hits is one paragraph."""
    joined: list[_Bullet] = []
    for bullet in bullets:
        if joined and _is_quiet(joined[-1]) and _is_quiet(bullet):
            last = joined[-1]
            if last.round == bullet.round and len(last.entries) < LONG_PARAGRAPH:
                last.entries += bullet.entries
                continue
        joined.append(bullet)
    return joined


def _is_quiet(bullet: _Bullet) -> bool:
    return bullet.round > 0 and bullet.weight <= Weight.MISS


def _sentence(entry: Entry) -> str:
    text = plain(sentence(entry.text))
    return f"**{text}**" if weight_of(entry) == Weight.FALL else text
