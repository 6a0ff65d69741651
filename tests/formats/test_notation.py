from fractions import Fraction

import pytest
from flint import fmpq

from verify.formats.notation import rounded, written


@pytest.mark.parametrize("top", [0, -7, 3**20_000, -(2**30_000), 10**9000], ids=range(5))
@pytest.mark.parametrize("bottom", [1, 7**10_000], ids=range(2))
def test_a_fraction_of_any_length_is_written_as_flint_writes_it(top, bottom):
    assert written(Fraction(top, bottom)) == str(fmpq(top, bottom))


def test_a_long_fraction_is_rounded_to_the_nearest():
    assert str(rounded(Fraction(-2 * 10**9000 + 1, 3), 4)) == "-6.667E+8999"
