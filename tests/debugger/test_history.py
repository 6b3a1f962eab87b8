"""How far back the steps are kept, and in how much memory."""

import pytest

from tests.debugger.driving import debugging, variables

pytestmark = pytest.mark.desktop

_MARGIN = 10_000
_CHANGING_BOARDS = {
    "python": """
        def flip(board, n):
            board[n // 40 % 21][n % 40] = "*."[n // 840 % 2]
        board = [["."] * 40 for _ in range(21)]
        for n in range(5000):
            flip(board, n)
    """,
    "pascal": """
        type Gen = array[0..20, 0..39] of Char;
        procedure Flip(var board: Gen; n: Integer);
        begin
          if Odd(n div 840) then board[n div 40 mod 21, n mod 40] := '.'
          else board[n div 40 mod 21, n mod 40] := '*'
        end;
        var board: Gen; n: Integer;
        begin
          FillChar(board, SizeOf(board), '.');
          for n := 0 to 4999 do
            Flip(board, n)
        end.
    """,
}


@pytest.mark.parametrize("language", _CHANGING_BOARDS)
def test_ten_thousand_steps_back_a_board_is_as_it_was(language):
    with debugging(_CHANGING_BOARDS[language]) as session:
        session.run()
        place = session.place
        assert place.first < place.last - _MARGIN
        for step in (place.last - _MARGIN, place.last - 500):
            sights = (session.look(near) for near in range(step, step + 6))
            sight = next(one for one in sights if one.place.line == session.line("lip(board, n)\n"))
            turns, done = divmod(int(variables(sight)["n"]), 840)
            new, old = "*." if turns % 2 == 0 else ".*"
            assert "".join(sight.boards[0].rows) == new * done + old * (840 - done)


@pytest.mark.parametrize(
    "text",
    [
        """
        for n in range(6000):
            noise = [0, n % 256, n.to_bytes(2) * 30_000]
        """,
        """
        var noise: array[1..1000000] of Byte; n: Integer;
        begin
          for n := 0 to 399 do
            FillChar(noise, SizeOf(noise), n)
        end.
        """,
    ],
    ids=["python", "pascal"],
)
def test_steps_are_dropped_so_that_memory_is_bounded(text):
    """Each program overwrites over twice the memory that its child may have."""
    with debugging(text, memory=160 << 20) as session:
        assert session.run().reason == "ended"
        first = session.place.first
        assert first > 1
        turn = int(session.watch("n", first + 1))
        assert int(session.watch("noise[1]", first + 1)) in (turn % 256, (turn - 1) % 256)
