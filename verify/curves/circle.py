"""The exact expected error of the rule of Section 6, printed or repaired.

See docs/proofs/repair.md.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import comb
from typing import Literal

from verify.curves.circle_steps import Atoms, Sizes, common_denominator, step_errors
from verify.formats.errors import InputError
from verify.formats.numbers import RationalLike
from verify.laws.law import Law
from verify.laws.weights import weighted
from verify.schedules import Schedule, recertify

MAX_WORK = 10**12


def circle_errors(
    law: Law | Iterable[Iterable[RationalLike]],
    schedule: Schedule,
    variant: Literal["repaired", "printed"] = "repaired",
) -> tuple[Fraction, ...]:
    """The circle rule's exact expected error at n_1, n_2, ..., the ends of the schedule's steps.

    The law's rows are (x, y, probability), with x rational and y 0 or 1. The real line is closed
    up into a circle, so only the order of the x matters. Too large a request is refused at once.

    >>> from verify import certify_schedule
    >>> law = [(0, 0, "1/4"), (1, 1, "3/4")]
    >>> circle_errors(law, certify_schedule([("1/4", "2/3", 1, 2, 5)]))
    (Fraction(3, 8), Fraction(309, 1024))
    """
    if variant not in ("repaired", "printed"):
        raise InputError('variant must be "repaired" or "printed"')
    atoms, steps, repaired = read_atoms(law), sizes(schedule), variant == "repaired"
    require_feasible(len(atoms), common_denominator(atoms).bit_length(), steps, repaired)
    return tuple(step_errors(atoms, steps, repaired))


def sizes(schedule: Schedule) -> list[Sizes]:
    """The steps k = 2, 3, ... of a schedule, certified afresh."""
    return [
        Sizes(step.epsilon, step.N, step.a, step.b)
        for step in recertify(schedule).steps
        if step.epsilon is not None and step.N is not None
    ]


def read_atoms(law: Law | Iterable[Iterable[object]]) -> Atoms:
    """The chances of the labels at each x of positive mass, in order. Repeated rows add up."""
    weights = weighted([(x, y, (chance,)) for x, y, chance in Law(law).rows])
    total = int(weights.total)
    cells = weights.line("the circle rule").values()
    return [(Fraction(int(zero), total), Fraction(int(one), total)) for zero, one in cells]


def require_feasible(
    atoms: int, bits: int, steps: Sequence[Sizes], repaired: bool, times: int = 1
) -> None:
    """Refuse `times` evaluations, with a common denominator of this many bits, if too costly."""
    work, n = 0, 1
    for k, step in enumerate(steps, start=2):
        n += 1 + step.a + step.b
        work += times * _step_work(atoms, bits, k, n, step, repaired)
        if work > MAX_WORK:
            raise InputError(
                f"step {k} is too large to evaluate exactly under this law: end the schedule at "
                f"step {k - 1}, or use smaller blocks, fewer atoms or shorter probabilities"
            )


def _step_work(atoms: int, bits: int, k: int, n: int, step: Sizes, repaired: bool) -> int:
    """A rough count of bit operations. Numbers that are kept in memory are charged extra."""
    _, _, a, b = step
    call, long = 200_000, bits + b.bit_length()
    work = (n * bits) ** 2 // 10 + 3 * b * (b * bits + call // 10)
    if k > 2:
        work += 400 * a * a * bits
    for cuts in range(1, min(k - 1, atoms) + 1):
        # One set of candidates: its states, and the votes on all of its cells.
        each = 3**cuts * (call + 2000 * atoms + 1000 * n * bits)
        if cuts > 1:
            spare = b - cuts * a + 1
            each += 40 * cuts**2 * spare * (b * long + call // 100)
            if cuts < k - 1:
                each += cuts * 2**cuts * a * (10 * a * a * bits + call)
            if not repaired:
                # Votes in cells of several parts: the whole circle, then arcs at every count.
                each += 2**cuts * (50 * b * b * bits + ((cuts - 1) * a) ** 3 * long + a * call)
                if cuts > 2:
                    one_count = 10 * b * b * bits + ((cuts - 2) * a) ** 3 * long + a * call
                    each += 3**cuts // 4 * spare * one_count
        work += comb(atoms, cuts) * each
    return work
