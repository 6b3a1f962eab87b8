"""Random programs do the same here as with `fpc -Mtp`."""

import shutil

import pytest

from tests.turbo.generator import outcomes


@pytest.mark.skipif(not shutil.which("fpc"), reason="needs fpc")
@pytest.mark.parametrize("seed", range(4))
def test_both_compilers_give_the_same_output(seed, tmp_path):
    ours, theirs = outcomes(seed, tmp_path)
    assert ours == theirs
    words, error = ours
    assert len(words) > 40 and error is None
