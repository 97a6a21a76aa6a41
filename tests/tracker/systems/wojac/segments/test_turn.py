from tracker.systems.wojac.segments.state import Turn


def test_a_cleared_turn_keeps_nothing_of_the_last():
    turn = Turn.model_construct(**dict.fromkeys(Turn.model_fields, "left over"))
    turn.clear()
    assert vars(turn) == vars(Turn())
