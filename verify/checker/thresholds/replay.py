"""The conditions under which a certificate proves its claim.

They are Theorems A and B of docs/proofs/thresholds.md.
Each condition is one `require`, of exact numbers or of a comparison that holds for every point of
two intervals.
"""

from decimal import Decimal
from fractions import Fraction

from verify.checker.arithmetic.beta import excess
from verify.checker.arithmetic.elementary import exp, log, log_gamma
from verify.checker.arithmetic.interval import Interval
from verify.checker.conditions import require, within
from verify.checker.thresholds.bounds import PassBound, PowerLaw, sigma_bound
from verify.formats.certificate import Block, Certificate, Piece

HALF = Fraction(1, 2)
BOUNDS_OF_LEMMA = {
    5: ("concave", "certain"),
    8: ("concave", "empty", "one-sided"),
    9: ("concave", "empty", "one-sided", "window"),
}


def replay(c: Certificate) -> None:
    """Return if the certificate proves lower <= N(n,t) <= threshold. Raise Rejected if not."""
    _well_formed(c)
    if isinstance(c.threshold, Decimal):
        _far_block(c, c.threshold)
    else:
        _blocks(c, c.threshold)
    with within("witness"):
        if isinstance(c.lower, Decimal):
            _far_witness(c, c.lower)
        else:
            _witness(c, c.lower)


def _well_formed(c: Certificate) -> None:
    """What the theorems assume of the numbers. The file's reader is not trusted for it."""
    require(len(c.blocks) > 0, "there are no blocks")
    in_range = 0 < c.t <= 1 if c.lemma == 8 else c.lemma in (5, 9) and 0 < c.t < HALF
    require(in_range, "t is outside the lemma's range")
    sizes = [c.n, *(N for b in c.blocks for N in (b.first, b.last) if N is not None)]
    for end in (c.lower, c.threshold):
        if isinstance(end, Decimal):
            require(end > 0 and int(end.as_tuple().exponent) > 0, "a bracket's ends must be even")
        else:
            sizes.append(end)
    require(all(N >= 1 and N % 2 == 1 for N in sizes), "a size is not odd and positive")


def _blocks(c: Certificate, start: int | None) -> None:
    for i, block in enumerate(c.blocks, 1):
        with within(f"block {i}"):
            require(block.first == start, "it does not start at the first N still to be covered")
            require(block.last is None or block.first <= block.last, "it ends before it starts")
            _block(c, block, shrink=1)
        start = None if block.last is None else block.last + 2
    require(start is None, f"block {len(c.blocks)}: it is the last, but not a tail to infinity")


def _far_block(c: Certificate, threshold: Decimal) -> None:
    """One tail, whose σ is carried out to the threshold by Fact 6."""
    with within("block 1"):
        block = c.blocks[0]
        require(len(c.blocks) == 1 and block.last is None, "a bracket needs one block, a tail")
        distance = log(Fraction(block.first + 1), c.precision) - _log_size(threshold, c.precision)
        require(distance <= 0, "it starts past the threshold")
        _block(c, block, shrink=exp(distance / 2))


def _block(c: Certificate, block: Block, shrink: Interval | int) -> None:
    require(block.bound in BOUNDS_OF_LEMMA[c.lemma], f"Lemma {c.lemma} has no such bound")
    require(block.first >= c.n, "it starts below n")
    if block.bound == "concave":
        past_peak = c.lemma == 5 and excess(c.n, c.t, c.precision)[1] <= 0
        require(c.n == 1 or past_peak, "L(p,n) is not shown to equal its envelope")
    elif block.bound == "empty":
        require(_never_passes(c, block.last), "the test can pass")
    else:
        sigma = _sigma(block.first, block.peak or Fraction(0), c.precision)
        end = c.t if block.bound == "certain" else _grid(c, block, sigma)
        require(
            sigma * shrink <= excess(c.n, end, c.precision)[0],
            "g_n is not shown to reach σ where the grid ends",
        )


def _never_passes(c: Certificate, last: int | None) -> bool:
    """Whether S is 0 for every odd N up to `last`. If not, S > 0 at N = last (Fact 7)."""
    if c.lemma == 8:
        return c.t == 1
    return last is not None and last * (1 - 2 * c.t) <= 1


def _sigma(a: int, r: Fraction, precision: int) -> Interval:
    """A number that is at least σ_a (Fact 5)."""
    require(0 < r < HALF, "the peak must lie in (0,1/2)")
    g, slope = excess(a, r, precision)
    require(slope >= 0, "the peak is not shown to lie at or before the maximum of g")
    return sigma_bound(g, slope, r)


def _grid(c: Certificate, block: Block, sigma: Interval) -> Fraction:
    """Prove the inequality for 0 < p <= the returned end."""
    require(len(block.pieces) > 0, "there are no pieces")
    bound = _pass_bound(c, block.first, block.last, block.bound == "window")
    end = Fraction(0)
    for i, piece in enumerate(block.pieces, 1):
        with within(f"piece {i}"):
            require(piece.u == end, "it does not start where the grid has got to")
            require(piece.u < piece.v < HALF, "its ends must increase and stay below 1/2")
            require(0 <= piece.x < HALF, "its tangent point must lie in [0,1/2)")
            _piece(c, block.first, piece, bound.tangent(piece.x), sigma)
        end = piece.v
    return end


def _pass_bound(c: Certificate, a: int, b: int | None, window: bool) -> PassBound:
    require(c.t < 1, "the test never passes at t = 1")
    if window:
        require(b is not None and b * (1 - 2 * c.t) > 1, "a window must end, and not be empty")
    return PassBound(c.t, a, b, window, c.precision)


def _piece(c: Certificate, a: int, piece: Piece, E: PowerLaw, sigma: Interval) -> None:
    """E σ_a + (1 - E) g_a <= g_n on the piece, by either test of Fact 9."""
    u, v, x = piece
    if u == 0:
        require(E.slope >= c.n // 2, "S is not shown to vanish as fast as g_n at 0")
    ends = [(p, E(p) * sigma, excess(c.n, p, c.precision)[0]) for p in (u, v) if p > 0]
    ratio = excess(a, v, c.precision)[0] / excess(c.n, v, c.precision)[0]
    holds = all(risk + ratio * g <= g for _, risk, g in ends)
    if not holds and u > 0 and x > 0 and E.value < 1:
        g_a, slope = excess(a, x, c.precision)
        rest = PowerLaw(x, (1 - E.value) * g_a, slope - E.slope * E.value / (1 - E.value))
        holds = all(risk + rest(p) <= g for p, risk, g in ends)
    require(holds, "the inequality is not shown to hold")


def _witness(c: Certificate, lower: int) -> None:
    """The inequality fails at N = lower - 2 (Fact 10)."""
    N = lower - 2
    if c.witness is None:
        equal_sizes_fail = c.lemma != 5 and c.n >= 3 and not _never_passes(c, c.n)
        require(c.n > N or (c.n == N and equal_sizes_fail), "it is missing")
        return
    p, r = c.witness.p, c.witness.r or Fraction(0)
    require(c.n <= N, "none is needed below n")
    require(0 < p <= r < HALF, "it needs 0 < p <= r < 1/2")
    if c.lemma == 5:
        require(p >= c.t, "p lies outside the lemma's range")
        S = Interval.of(1, c.precision)
    else:
        S = _pass_bound(c, N, N, c.lemma == 9).tangent(p).value
    g_N, g_n = excess(N, p, c.precision)[0], excess(c.n, p, c.precision)[0]
    left = g_N + S * (excess(N, r, c.precision)[0] - g_N)
    require(left > g_n, "the inequality is not shown to fail")


def _far_witness(c: Certificate, lower: Decimal) -> None:
    """The inequality fails at N = lower - 1 (Fact 10, last part)."""
    p = c.witness.p if c.witness else Fraction(0)
    require(c.t < p < HALF, "it needs t < p < 1/2")
    root = exp(_log_size(lower, c.precision) / 2)
    require(root * (1 - 2 * p) >= 1, "p is too near 1/2")
    S = 1 - Interval.of(1 / (p - c.t) ** 2, c.precision) / (root * root)
    # 2zΦ(-z) at z = 3/4, from below: the series of Φ alternates, and Γ(1/2) is the root of π.
    z = Fraction(3, 4)
    area = z - z**3 / 6 + z**5 / 40 - z**7 / 336 + z**9 / 3456
    density = exp(-1 * log_gamma(HALF, c.precision) - log(Fraction(2), c.precision) / 2)
    peak = 2 * z * (HALF - area * density) / root
    require(S * peak > excess(c.n, p, c.precision)[0], "the inequality is not shown to fail there")


def _log_size(size: Decimal, precision: int) -> Interval:
    _, digits, exponent = size.as_tuple()
    mantissa = Fraction("".join(map(str, digits)))
    return log(mantissa, precision) + int(exponent) * log(Fraction(10), precision)
