"""The circle rule's error at every n. Its hypothesis changes only at the ends of the steps."""

from bisect import bisect_right
from collections.abc import Sequence

from flint import fmpq, fmpq_poly, fmpz_poly

from verify import schedules
from verify.curves.budget import require_affordable
from verify.curves.circle import require_feasible, sizes
from verify.curves.circle_steps import step_errors
from verify.exact.rationals import to_fmpq, to_fraction
from verify.formats.errors import InputError
from verify.laws.weights import Value, Weighted
from verify.schedules import Schedule


def circle_curve(
    law: Weighted, max_n: int, schedule: Schedule | None, repaired: bool
) -> list[Value]:
    cells = law.line("the circle rule").values()
    # The default schedule's step 4 ends at 223,743, past every n that is accepted.
    steps, ends = sizes(schedules.schedule(steps=3) if schedule is None else schedule), [1]
    for step in steps:
        ends.append(ends[-1] + 1 + step.a + step.b)
    if schedule is not None and max_n > ends[-1]:
        raise InputError(f"the schedule ends at n = {ends[-1]}: add a step, or stop there")
    require_affordable(law, max_n, lambda _: 0)
    done = bisect_right(ends, max_n)
    degree = law.degree * (ends[done - 1] + 1)
    nodes = range(-(degree // 2), degree - degree // 2 + 1)
    bits = law.bits + law.degree * (degree // 2).bit_length()
    for k in range(2, done + 1):
        try:
            require_feasible(len(cells), bits, steps[: k - 1], repaired, len(nodes))
        except InputError:
            raise InputError(
                f"n up to {max_n} on {len(law.rows)} support points is too large: step {k} of the "
                f"circle rule is past the limit of work; n up to {ends[k - 1] - 1} would fit"
            ) from None
    values = []
    for p in nodes:
        chances = [[to_fraction(fmpq(fmpz_poly(w)(p), law.total)) for w in cell] for cell in cells]
        errors = step_errors([(zero, one) for zero, one in chances], steps[: done - 1], repaired)
        values.append([to_fmpq(error) for error in errors])
    at_ends = values[0]
    if law.degree:
        at_ends = [_through(nodes, column) for column in zip(*values, strict=True)]
    return [at_ends[bisect_right(ends, n) - 1] for n in range(1, max_n + 1)]


def _through(nodes: range, values: Sequence[fmpq]) -> fmpq_poly:
    """Newton's interpolation."""
    result, basis = fmpq_poly(), fmpq_poly([1])
    for node, value in zip(nodes, values, strict=True):
        result += basis * ((value - result(node)) / basis(node))
        basis *= fmpq_poly([-node, 1])
    return result
