from dataclasses import replace
from fractions import Fraction

import pytest
from IPython.lib.pretty import pretty

from verify import Hypotheses, InputError, Law, Schedule, occupancy, pac, schedule

LONG = 10**5000


def long_step():
    return replace(schedule(steps=1).steps[0], n=LONG)


@pytest.mark.parametrize("show", [repr, str, pretty])
@pytest.mark.parametrize(
    "result",
    [
        lambda: Law([(LONG, Fraction(1, LONG), 1)]),
        lambda: Hypotheses([LONG], [(0,)]),
        lambda: Schedule((long_step(),)),
        long_step,
        lambda: replace(occupancy(2, 1, "1/2"), paper=LONG),
        lambda: replace(pac(2, "1/2", "1/2"), sharp=LONG, failures=((1, Fraction(1, LONG)),)),
    ],
)
def test_a_result_with_a_very_long_number_has_a_short_form(result, show):
    text = show(result())
    assert "e+5000" in text and len(text) < 300


def test_a_message_shortens_a_very_long_point():
    with pytest.raises(InputError, match="no label to x = '1000"):
        Hypotheses([0], [(0,)])[0](LONG)
