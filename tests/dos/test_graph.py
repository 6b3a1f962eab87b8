from hypothesis import given
from hypothesis import strategies as st

from retrolife.dos.graph import Graph, Rectangle
from retrolife.dos.video import Pixels, Size, VideoMemory


def drawn(part):
    graph = Graph(part)
    graph.put_image(2, 2, [bytes([1, 2, 3]), bytes([4, 5, 6])])
    graph.set_color(9)
    graph.rectangle(1, 1, 5, 4)
    return graph.get_image().rows()


def test_a_rectangle_includes_its_corners():
    assert ["".join(map(str, row)) for row in drawn(Rectangle(0, 0, 6, 5))] == [
        *("0000000", "0999990", "0912390"),
        *("0945690", "0999990", "0000000"),
    ]


@given(st.lists(st.integers(0, 8), min_size=4, max_size=4))
def test_what_falls_outside_the_part_is_cut_off(numbers):
    (left, right), (top, bottom) = sorted(numbers[:2]), sorted(numbers[2:])
    whole = drawn(Rectangle(0, 0, 8, 8))
    assert drawn(Rectangle(left, top, right, bottom)) == [
        row[left : right + 1] for row in whole[top : bottom + 1]
    ]


def test_behind_a_dialog_the_middle_of_a_picture_is_kept_in_half_blocks():
    video = VideoMemory(Size(3, 1))
    rows = [[9] * 5, [9, 14, 1, 14, 9], [9, 1, 14, 14, 9], [9] * 5]
    video.put_picture(Pixels(5, 4, b"".join(map(bytes, rows))))
    assert (video.characters.decode("cp866"), list(video.attributes)) == ("▀▄█", [0x1E, 0x1E, 0x6E])
