"""What the camera should keep in view. Among walls that is the action, and not the whole level."""

from collections.abc import Sequence

from screens.panes.camera import Subject
from screens.panes.content import PaneContent, is_standing
from screens.panes.walls import Walls
from tracker.engine.space.geometry import Point
from tracker.engine.views.board import ENTRANCE, Board, Token

# Whoever is this close is part of the action, even behind a door or round a corner.
WITHIN_EARSHOT = 4
MOST_EYES = 12


def subject_of(content: PaneContent, walls: Walls) -> Subject:
    board, cursor = content.board, content.overlay.cursor
    if board.unit is None:
        return Subject([each.at for each in board.tokens] + [each.at for each in board.markers])
    everyone = [token.at for token in _contenders(board) or board.tokens]
    picked_out = [content.spotlight.at] if content.spotlight else []
    pointed_at = [] if cursor else [each.at for each in content.overlay.pointers]
    level = walls.extent.corners if walls.extent and board.phase == "setup" else []
    if not walls:
        return Subject([*everyone, *picked_out, *pointed_at, *level], cursor=cursor)
    if picked_out:
        action = _action_around(picked_out[0], everyone, walls)
    else:
        action = [_way_in(board, walls)]
    action += pointed_at
    return Subject(action, [[*everyone, *level], everyone], cursor, walls.square, is_walled=True)


def whole_level(content: PaneContent, walls: Walls) -> list[Point]:
    present = [token.at for token in content.board.tokens if token.status != "escaped"]
    return present + (walls.extent.corners if walls.extent else [])


def _contenders(board: Board) -> list[Token]:
    standing = [token for token in board.tokens if is_standing(token)]
    fighting = [token for token in standing if token.status == "active"]
    # While two sides fight on, keeping a runaway in view would shrink them to a few cells.
    is_contested = len({token.side for token in fighting}) > 1
    return fighting if is_contested else standing


def _action_around(start: Point, places: Sequence[Point], walls: Walls) -> list[Point]:
    """Those who are seen from there, and those whom they see, so that all in a fight share it."""
    action, others = [start], list(places)
    for number, eye in enumerate(action):
        if number == MOST_EYES or not others:
            break
        sees = walls.sight_from(eye)
        unseen: list[Point] = []
        for place in others:
            is_involved = eye.distance_to(place) <= WITHIN_EARSHOT or sees(place)
            (action if is_involved else unseen).append(place)
        others = unseen
    return action


def _way_in(board: Board, walls: Walls) -> Point:
    """Where to look at a level with nobody in it."""
    entrances = [marker.at for marker in board.markers if marker.glyph == ENTRANCE]
    assert walls.extent
    return entrances[0] if entrances else walls.extent.centre
