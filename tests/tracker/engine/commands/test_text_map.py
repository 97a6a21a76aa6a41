import pytest

from tests.support.gm import GameMaster
from tracker.engine import limits
from tracker.engine.language.pasted_map import map_command
from tracker.engine.space.geometry import Point, Rect
from tracker.table import Table


@pytest.fixture
def gm(home):
    gm = GameMaster(Table(home))
    gm.do("system wojac\nadd Ada\nadd Bran")
    return gm


def walls(gm, columns, rows):
    """The map drawn again from the fight's terrain."""

    def sign(x, y):
        kinds = [patch.kind for patch in gm.fight.terrain_at(Point(x, y))]
        return {"wall": "#", "door": "+"}[kinds[0]] if kinds else "."

    return ["".join(sign(x, y) for x in range(columns)) for y in range(rows)]


def test_a_pasted_map_is_one_step_with_walls_doors_and_fighters(gm):
    before = gm.fight.state
    gm.do(
        map_command("""
        ###+##
        #A..g#
        # B g#
        ######

        g = Guard
        """)
    )
    assert walls(gm, 6, 4) == ["###+##", "#....#", "#....#", "######"]
    assert gm.get("*.at") == {"Ada": [1, 1], "Bran": [2, 2], "Guard 1": [4, 1], "Guard 2": [4, 2]}
    assert len(gm.fight.state.terrain) == 6
    gm.do("undo")
    assert gm.fight.state == before


def test_a_map_of_lines_has_corners_and_replaces_what_lay_under_it(gm):
    gm.do("terrain wall 1,1 2,1")
    gm.do(map_command("+--+\r\n|   \r\n└──┘"))
    assert walls(gm, 4, 3) == ["####", "#...", "####"]


def test_a_map_keeps_what_lies_around_it_and_counts_it_toward_the_limit(gm, monkeypatch):
    gm.do('terrain wall -0.5,-0.5 4.5,2.5\nmap "#+." at=1,1')
    assert walls(gm, 5, 3) == ["#####", "##+.#", "#####"]
    monkeypatch.setattr(limits, "TERRAIN_PATCHES", len(gm.fight.state.terrain) + 1)
    assert "pieces of terrain" in str(gm.table.run('map "#.#" at=9,9').refusal)


def test_a_games_own_signs_are_read_and_a_row_is_not_taken_for_a_legend(gm):
    gm.do(map_command("#=A~/w#\nw: water"))
    kinds = [patch.kind for patch in gm.fight.state.terrain]
    assert kinds == ["wall", "slit", "water", "stairs", "water", "wall"]
    assert gm.get("ada.at") == [2, 0]


def test_a_map_is_placed_and_scaled(gm):
    gm.do('map "#x" at=10,20 size=2 x=Bran')
    assert [patch.area for patch in gm.fight.state.terrain] == [Rect(9, 19, 11, 21)]
    assert gm.get("bran.at") == [12, 20]


def test_a_map_holds_ten_thousand_pieces_and_no_more(gm):
    row = "#." * 2500
    gm.do("\n".join(f'map "{row}" at=0,{y}' for y in range(4)))
    assert "at most 10,000" in gm.refused('map "#" at=0,9').message


def test_copies_already_here_are_placed_before_more_are_added(gm):
    gm.do('add Guard x2 from=Guard\nmap "g.g.g" g=Guard\nmap ".1"')
    assert gm.get("guard*.x") == {"Guard 1": 1, "Guard 2": 2, "Guard 3": 4}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ('map "##" ".Z"', '"Z" in row 2, column 2 is nobody\'s mark'),
        ('map "A.A"', "Ada a second time"),
        ('map "g" g=Gaurd', 'did you mean "Guard"'),
        ('map "g" gg=Guard', "not one character"),
        ('map ""', "no squares"),
    ],
    ids=range(5),
)
def test_a_bad_map_is_refused(gm, command, cause):
    assert cause in gm.refused(command).message
