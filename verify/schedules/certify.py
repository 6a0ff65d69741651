"""The conditions that make a schedule admissible, checked step by step (docs/guide/schedule.md)."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from verify.formats.cell import MAX_N, Cell, size_text
from verify.formats.documents import StrPath
from verify.formats.errors import InputError, Undecided
from verify.formats.lists import leading
from verify.formats.numbers import MAX_DIGITS, RationalLike, integer
from verify.schedules.constants import MAX_STEPS, certified_cell, level, own_table, range_fault
from verify.schedules.model import RejectedSchedule, Schedule, Step, first_step, next_step
from verify.schedules.occupancy import occupancy
from verify.schedules.progress import step_bar
from verify.tables import Table


class Row(NamedTuple):
    epsilon: Fraction
    delta: Fraction
    N: int
    a: int
    b: int


def certify_schedule(
    rows: Iterable[Iterable[RationalLike]], *, table: Table | StrPath | None = None
) -> Schedule:
    """The schedule with the rows (ε_k, δ_k, N_k, a_k, b_k) for k = 2, 3, ..., if it is admissible.

    That is: 0 < ε_k < 1/2, 0 < δ_k < 1, N_k and b_k are odd, N_k >= N(b_(k-1), ε_k),
    a_k >= M(k, N_k, δ_k) and b_k >= M(k, a_k, δ_k), with the sharp M. RejectedSchedule names the
    first condition that fails. A finite list cannot show that ε_k -> 0 or that δ_k is summable.

    >>> certify_schedule([("1/4", "1/2", 1, 3, 11)]).steps[-1].n
    16
    """
    return certify_rows(rows, table, progress=False)


def certify_rows(
    rows: Iterable[Iterable[RationalLike]], table: Table | StrPath | None, *, progress: bool
) -> Schedule:
    given = leading(rows, MAX_STEPS, "the rows must be a list")
    if len(given) >= MAX_STEPS:
        raise InputError(f"a schedule has at most {MAX_STEPS} steps")
    parsed = [_read_row(row, k) for k, row in enumerate(given, start=2)]
    source, steps = own_table(table), [first_step()]
    with step_bar(progress, 1 + len(parsed)) as bar:
        for row in parsed:
            steps.append(_certified(steps[-1], row, source))
            bar.update()
    return Schedule(tuple(steps))


def recertify(given: object, table: Table | None = None, *, progress: bool = False) -> Schedule:
    """A freshly certified copy of a Schedule. Rules run on the copy, and never on `given`.

    >>> recertify(certify_schedule([("1/4", "1/2", 1, 3, 11)])).steps[-1].n
    16
    """
    if not isinstance(given, Schedule):
        raise InputError(
            "schedule must come from verify.schedule or verify.certify_schedule, "
            f"not be a {type(given).__name__}"
        )
    steps = given.steps
    if not (isinstance(steps, tuple) and steps and all(isinstance(s, Step) for s in steps)):
        raise RejectedSchedule("a schedule's steps must be a tuple of Steps, from k = 1 on")
    rows = [_read_row((s.epsilon, s.delta, s.N, s.a, s.b), k) for k, s in enumerate(steps[1:], 2)]
    fresh = certify_rows(rows, table, progress=progress)
    for stated, step in zip(steps, fresh.steps, strict=True):
        for name in ("k", "epsilon", "delta", "N", "a", "b", "n"):
            if getattr(stated, name) != getattr(step, name):
                raise RejectedSchedule(f"step {step.k}: {name} must be {getattr(step, name)}")
        if not _follows(stated.cell, step.cell):
            raise RejectedSchedule(f"step {step.k}: its cell is not the certified '{step.cell}'")
    return fresh


def _follows(stated: object, cell: Cell | None) -> bool:
    """Whether `stated` is `cell`, or a wider bracket of it, as a user's table may hold."""
    if cell is None or not isinstance(stated, Cell):
        return stated is cell
    return (
        (stated.lemma, stated.n, stated.t) == (cell.lemma, cell.n, cell.t)
        and all(isinstance(end, int | Decimal) for end in (stated.lower, stated.threshold))
        and stated.lower <= cell.lower
        and cell.threshold <= stated.threshold
    )


def _read_row(row: object, k: int) -> Row:
    wanted = f"the row of step {k} must be five values: epsilon, delta, N, a, b"
    values = leading(row, 6, wanted)
    if len(values) != 5:
        raise InputError(wanted)
    epsilon, delta, N, a, b = values
    return Row(
        level(epsilon, f"epsilon_{k}"),
        level(delta, f"delta_{k}"),
        size(N, f"N_{k}"),
        size(a, f"a_{k}"),
        size(b, f"b_{k}"),
    )


def size(value: object, name: str) -> int:
    number = integer(value, name)
    if abs(number) > 10**MAX_DIGITS:
        raise InputError(f"{name} is limited to 10^{MAX_DIGITS}")
    return number


def _certified(last: Step, row: Row, table: Table | None) -> Step:
    k, (epsilon, delta, N, a, b) = last.k + 1, row

    def require(holds: bool, fault: str) -> None:
        if not holds:
            raise RejectedSchedule(f"step {k}: {fault}")

    fault = range_fault(k, epsilon, delta)
    require(fault is None, str(fault))
    for name, value in (("N", N), ("b", b)):
        require(value > 0 and value % 2 == 1, f"{name}_{k} = {value} is not odd and positive")
    if last.b > MAX_N:
        raise Undecided(
            f"step {k}: b_{k - 1} is above 10^9 + 1, the largest n for which N(n,t) is certified"
        )
    cell = certified_cell(last.b, epsilon, table)
    needed = f"N({cell.n}, {cell.t}) {'=' if cell.exact else '>='} {size_text(cell.lower)}"
    require(cell.lower <= N, f"N_{k} = {N} is below {needed}")
    for name, value, points in (("a", a, N), ("b", b, a)):
        M = occupancy(k, points, delta).sufficient
        require(value >= M, f"{name}_{k} = {value} is below M({k}, {points}, {delta}) = {M}")
    if cell.threshold <= N:
        return next_step(last, epsilon, delta, N, a, b, cell)
    raise Undecided(f"step {k}: N_{k} = {N} lies inside the certified bracket ({cell})")
