"""What the GM says to the table, and what only the GM is told."""

from tracker.engine.views.board import LiveView
from tracker.engine.views.viewer import GM, PLAYERS


def pending(gm, viewer):
    lines = LiveView(gm.fight, viewer).board.pending
    return ["".join(span.text for span in line) for line in lines]


def test_who_is_heard_to_speak(gm):
    gm.do("add Ghost hidden=on\nset bran.alias Stranger")
    lines = ["say Ghost stories are told", "say Halt as=ad", "say Ale? as=Innkeeper"]
    lines += ["say Boo as=ghost", "say Well met as=bran"]
    assert [gm.do(line).log[0].public for line in lines] == [
        "Ghost stories are told",
        "Ada: Halt",
        "Innkeeper: Ale?",
        "A voice: Boo",
        "Stranger: Well met",
    ]


def test_a_reminder_is_shown_to_the_gm_alone(gm):
    (entry,) = gm.do("remind Dawn in=1h").log
    assert entry.public is None
    assert pending(gm, GM) == ["In 1h: Dawn"]
    assert pending(gm, PLAYERS) == []


def test_a_rest_gives_a_repeating_reminder_once_with_its_count(gm):
    gm.do("remind Drip every=1m")
    assert gm.do("rest 10m30s").log[-1].text == "Reminder: Drip (10 times)"
    assert pending(gm, GM) == ["In 5 rounds: Drip"]
