"""The fight as Markdown, to post: the write-up and the map, and then the log."""

from collections.abc import Sequence

from tracker.analysis.export.markdown_log import log_sections
from tracker.analysis.export.source import ExportSource
from tracker.analysis.export.text_map import draw_text_map
from tracker.analysis.key_moments import KeyMoment
from tracker.analysis.writeup import WriteUp, told_in, write_up_from
from tracker.engine.markdown import code, code_block, plain, table
from tracker.engine.text import counted
from tracker.engine.views.board import Board

LUCK_EXPLAINED = "Luck is how many more hits a fighter landed than their odds were worth."


def as_markdown(source: ExportSource) -> str:
    line = source.line()
    told = told_in(line)
    written = write_up_from(line, told)
    board = line.view(line.last).board
    sections = [
        ("Turning points", [f"- {_moment(moment)}" for moment in written.moments]),
        ("Fighters", _fighters(written)),
        ("Map", _map(board, source.players)),
        *log_sections(told, source.bookmarks(), written.names, board),
    ]
    lines = [f"# {plain(source.name)}", "", *_outcome(written, board)]
    for heading, body in sections:
        if body:
            lines += ["", f"## {heading}", "", *body]
    return "\n".join([*lines, ""])


def _outcome(written: WriteUp, board: Board) -> list[str]:
    about = [plain(each) for each in (board.system, board.scene) if each]
    headline = " · ".join([f"**{plain(written.outcome)}**", *about])
    tally = [f"- {plain(side)}" for side in written.tally]
    return [headline, "", *tally] if tally else [headline]


def _moment(moment: KeyMoment) -> str:
    title = f": {moment.title.lower()}" if moment.title else ""
    return f"**Round {moment.round}{title}.** {plain(moment.text)}"


def _fighters(written: WriteUp) -> list[str]:
    if not written.characters:
        return []
    lines = table(*written.fighter_table())
    return [*lines, "", LUCK_EXPLAINED] if written.has_luck else lines


def _map(board: Board, for_players: bool) -> list[str]:
    if (drawn := draw_text_map(board, blanks_the_unknown=for_players)) is None:
        return []
    moment = "At the end" if board.verdict else "As things stand"
    size = counted(drawn.size, "tile") if board.unit == "tiles" else f"{drawn.size} m"
    lines = [f"{moment}. A square is {size} across.", "", *code_block(drawn.rows), ""]
    for side in board.sides:
        tokens = sorted((each for each in drawn.tokens if each.side == side), key=lambda e: e.name)
        if tokens:
            lines.append(f"- {plain(side)}: {_key([(each.mark, each.name) for each in tokens])}")
    return [*lines, f"- {_key(list(drawn.key.items()))}"] if drawn.key else lines


def _key(meanings: Sequence[tuple[str, str]]) -> str:
    return ", ".join(f"{code(mark)} {plain(meaning)}" for mark, meaning in meanings)
