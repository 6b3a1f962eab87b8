from retrolife.ui.player import RATES, NumberedPlayer


def playing(rate, last=None):
    player = NumberedPlayer(rate, last)
    player.play(0)
    return player


def test_waking_late_does_not_put_off_the_later_steps():
    player = playing(4)
    for _ in range(100):
        player.advance(lambda: player.due + 30)
    assert (player.number, player.due) == (100, 101 * 250)


def test_steps_missed_in_a_long_hold_up_are_not_made_up():
    player = playing(4)
    player.advance(lambda: 5000)
    assert player.due == 5250


def test_a_step_pauses_and_stays_within_the_run():
    player = playing(4, last=3)
    player.step(10)
    assert (player.number, player.playing) == (3, False)
    player.step(-10)
    assert player.number == 0


def test_a_rate_above_the_frame_rate_takes_several_generations_a_frame():
    player = playing(60)
    player.rates = (*RATES, 6000)
    player.change_rate(1, 0)
    player.advance(lambda: 16)
    assert (player.number, player.due) == (100, 32)
