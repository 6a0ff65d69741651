"""A schedule and its steps. They are plain records: only `certify_schedule` vouches for one."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NoReturn

from verify.formats.cell import Cell
from verify.formats.errors import InputError
from verify.formats.notation import short_repr


class RejectedSchedule(InputError):
    """A schedule fails one of its conditions, or rests on a cell whose proof does not replay."""


@dataclass(frozen=True)
class Step:
    """Step k reads one cut point, `a` testing points and `b` labelling points, and ends at `n`.

    `cell` is the certified value of N(b_(k-1), ε_k), which `N` reaches. Step 1 is a single
    labelling point: its `epsilon`, `delta`, `N` and `cell` are None.
    """

    k: int
    epsilon: Fraction | None
    delta: Fraction | None
    N: int | None
    a: int
    b: int
    n: int
    cell: Cell | None

    __repr__ = short_repr

    def __bool__(self) -> NoReturn:
        raise TypeError("a step has no truth value")


@dataclass(frozen=True)
class Schedule:
    """The steps k = 1, 2, ... Get one from `schedule` or `certify_schedule`.

    `stopped` says why `schedule` could not compute the next step, and is otherwise None.
    """

    steps: tuple[Step, ...]
    stopped: str | None = None

    __repr__ = short_repr

    def __bool__(self) -> NoReturn:
        raise TypeError("a schedule has no truth value: read .steps")


def first_step() -> Step:
    return Step(1, None, None, None, 0, 1, 1, None)


def next_step(
    last: Step, epsilon: Fraction, delta: Fraction, N: int, a: int, b: int, cell: Cell
) -> Step:
    return Step(last.k + 1, epsilon, delta, N, a, b, last.n + 1 + a + b, cell)
