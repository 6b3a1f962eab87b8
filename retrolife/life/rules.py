"""B3/S23 on a whole board at once."""


def step(cells: int, stride: int) -> int:
    """The next generation of a board held in one int, a bit a cell and `stride` bits a row.

    Rows touch end to end, so the caller keeps a dead or frozen margin and masks what is born in it.
    """
    left, right = cells << 1, cells >> 1
    beside_ones, beside_twos = left ^ right, left & right
    row_ones, row_twos = beside_ones ^ cells, beside_twos | (beside_ones & cells)
    above_ones, below_ones = row_ones >> stride, row_ones << stride
    above_twos, below_twos = row_twos >> stride, row_twos << stride
    partial = above_ones ^ below_ones
    carry = (above_ones & below_ones) | (partial & beside_ones)
    # Two or three neighbours means exactly one of the four twos is set.
    odd_twos = above_twos ^ below_twos ^ beside_twos ^ carry
    one_two = odd_twos & ((above_twos | below_twos) ^ (beside_twos | carry))
    return one_two & ((partial ^ beside_ones) | cells)
