"""Whether halving shows an integer polynomial to be positive on [0,1], with room to spare."""

from itertools import accumulate

from flint import fmpz_poly

from verify.search.claims.outcomes import Work

UNIT_BITS = 96  # The polynomial is scaled so that the values that matter have this many bits.
ROOM, MAX_HALVINGS = 1 << 32, 36
_SHIFT = fmpz_poly([1, 1])


def clears(f: list[int], work: Work) -> bool:
    """A piece is done when all its partial sums are positive, as the polynomial is their mean."""
    pending = [(f, MAX_HALVINGS)]
    while pending:
        f, left = pending.pop()
        n = max((i for i, c in enumerate(f) if abs(c) > 1), default=0)
        sums = list(accumulate(f := f[: n + 1]))
        work.spend(5 + n // 2)
        if min(sums) > ROOM:
            continue
        if min(sums[0], sums[-1]) <= ROOM or left == 0:
            return False
        work.spend(10 + n + n * n * (n + max(map(int.bit_length, f))) // 40_000)
        low = [c << (n - i) for i, c in enumerate(f)]
        high = map(int, fmpz_poly(low)(_SHIFT).coeffs())
        pending += [([c >> n for c in half], left - 1) for half in (low, high)]
    return True
