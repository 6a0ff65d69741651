"""Section 6's recursion: b_(k-1) gives N_k, which gives a_k, which gives b_k."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Literal, TypeAlias

from verify.formats.cell import MAX_N
from verify.formats.documents import StrPath
from verify.formats.errors import InputError
from verify.formats.lists import is_list
from verify.formats.numbers import RationalLike, integer
from verify.schedules.constants import MAX_STEPS, certified_cell, level, own_table, range_fault
from verify.schedules.model import Schedule, first_step, next_step
from verify.schedules.occupancy import occupancy
from verify.schedules.progress import step_bar
from verify.tables import Table

Levels: TypeAlias = RationalLike | Iterable[RationalLike] | None


def schedule(
    epsilon: Levels = None,
    delta: Levels = None,
    *,
    M: Literal["sharp", "paper"] = "sharp",
    steps: int | str | None = None,
    table: Table | StrPath | None = None,
) -> Schedule:
    """The least N_k, a_k and odd b_k for the given ε_k and δ_k, with Lemma 15's sharp or paper M.

    `epsilon` and `delta` are each a list for k = 2, 3, ..., or one value for every k. The defaults
    are ε_k = 6/(k+11) and δ_k = (9/10)^(k-1). `steps` is the last k; by default the lists decide.
    The schedule ends sooner if the next N_k is out of reach, and then `stopped` says why.

    >>> [step.n for step in schedule(["1/4", "1/4"], "1/2").steps]
    [1, 16, 2422]
    """
    return compute(epsilon, delta, M, steps, table, progress=False)


def compute(
    epsilon: Levels,
    delta: Levels,
    M: str,
    steps: int | str | None,
    table: Table | StrPath | None,
    *,
    progress: bool,
) -> Schedule:
    if M not in ("sharp", "paper"):
        raise InputError('M must be "sharp" or "paper"')
    levels, source = _levels(epsilon, delta, steps), own_table(table)
    done = [first_step()]
    # No total: the schedule usually stops long before its last step.
    with step_bar(progress) as bar:
        for k, (epsilon_k, delta_k) in enumerate(levels, start=2):
            last = done[-1]
            if last.b > MAX_N:
                stopped = (
                    f"Step {k} is not computed: b_{k - 1} is at least 10^{magnitude(last.b)}, "
                    "and N(n,t) is certified only for n up to 10^9 + 1"
                )
                return Schedule(tuple(done), stopped)
            cell = certified_cell(last.b, epsilon_k, source)
            if isinstance(cell.threshold, Decimal):
                stopped = (
                    f"Step {k} needs at least 10^{magnitude(cell.lower)} points, too many to write "
                    f"out ({cell})"
                )
                return Schedule(tuple(done), stopped)
            a = _size(M, k, cell.threshold, delta_k)
            b = _size(M, k, a, delta_k) | 1
            done.append(next_step(last, epsilon_k, delta_k, cell.threshold, a, b, cell))
            bar.update()
    return Schedule(tuple(done))


def magnitude(size: int | Decimal) -> int:
    """The largest m with 10^m <= size."""
    return Decimal(size).adjusted()


def _size(M: str, k: int, N: int, delta: Fraction) -> int:
    sizes = occupancy(k, N, delta)
    return sizes.paper if M == "paper" and sizes.paper is not None else sizes.sufficient


def _levels(epsilon: Levels, delta: Levels, steps: object) -> list[tuple[Fraction, Fraction]]:
    """(ε_k, δ_k) for k = 2, ..., the last step."""
    given = {"epsilon": _read(epsilon, "epsilon"), "delta": _read(delta, "delta")}
    lengths = {name: len(values) for name, values in given.items() if isinstance(values, list)}
    if steps is None:
        if len(set(lengths.values())) > 1:
            raise InputError(
                f"epsilon has {lengths['epsilon']} values, but delta has {lengths['delta']}"
            )
        last = 1 + min(lengths.values(), default=MAX_STEPS - 1)
    else:
        last = integer(steps, "steps")
    if not 1 <= last <= MAX_STEPS:
        raise InputError(f"a schedule has from 1 to {MAX_STEPS} steps")
    for name, length in lengths.items():
        if length < last - 1:
            raise InputError(f"{last} steps need {last - 1} values of {name}, not {length}")

    def at(name: str, k: int, default: Fraction) -> Fraction:
        values = given[name]
        if values is None:
            return default
        return values[k - 2] if isinstance(values, list) else values

    levels = [
        (at("epsilon", k, Fraction(6, k + 11)), at("delta", k, Fraction(9, 10) ** (k - 1)))
        for k in range(2, last + 1)
    ]
    for k, pair in enumerate(levels, start=2):
        if (fault := range_fault(k, *pair)) is not None:
            raise InputError(fault)
    return levels


def _read(values: Levels, name: str) -> Fraction | list[Fraction] | None:
    if values is None:
        return None
    if not is_list(values):
        return level(values, name)
    # The range bounds an endless generator.
    numbered = zip(range(2, MAX_STEPS + 2), values, strict=False)
    return [level(value, f"{name}_{k}") for k, value in numbered]
