from retrolife.ui.player import Pace


def test_waking_late_does_not_put_off_the_later_steps():
    pace = Pace(4)
    pace.play(0)
    for _ in range(100):
        pace.stepped(pace.due + 30)
    assert pace.due == 101 * 250


def test_steps_missed_in_a_long_hold_up_are_not_made_up():
    pace = Pace(4)
    pace.play(0)
    pace.stepped(5000)
    assert pace.due == 5250
