"""Covers the range of p with pieces, for one block of N."""

from fractions import Fraction
from functools import cached_property

from flint import arb

from verify.formats.certificate import Block, Piece, Witness
from verify.search.thresholds.functions import (
    Beta,
    Excess,
    Point,
    Real,
    Work,
    log_derivatives,
    magnitude,
    newton,
    real,
    rounded,
)

ZERO = Fraction(0)


class Problem:
    """One cell, and how finely it is searched: margins under 2^-bits are not resolved."""

    def __init__(self, n: int, t: Fraction, lemma: int, bits: int, work: Work) -> None:
        self.n, self.t, self.lemma, self.bits, self.work = n, t, lemma, bits, work
        self.g = Excess(n, work)
        self.margin = 1 + arb(1) / 2**bits

    @cached_property
    def peak(self) -> Fraction:
        return self.g.peak(self.bits)[0]

    def least_cut(self, a: int, b: int | None) -> Fraction:
        """The θ that the checker will use for the block."""
        v, w = self.t.as_integer_ratio()
        if b is None:
            return Fraction(v * a + 1, w) / (a + 1)
        span, slack = min(b - a, 2 * w), 1
        if span < 2**17:
            self.work.spend(span // 32)
            start = v * a % w
            slack = w - max((start + v * step) % w for step in range(0, span + 1, 2))
        ends = [Fraction(v * N + slack, w) / (N + 1) for N in (a, b)]
        return max(min(ends), Fraction(v * a // w + 1, b + 1))


class NotCovered(Exception):
    """No grid was found. `p` is a point where the block's bound fails, if one was met."""

    def __init__(self, p: Fraction | None = None) -> None:
        self.p = p


class Cover:
    """The inequality E σ_a + (1 - E) g_a <= g_n for the odd N from a to b (None: no end)."""

    def __init__(self, problem: Problem, a: int, b: int | None) -> None:
        self.problem, self.a, self.b = problem, a, b
        self.g_n, self.g_a = problem.g, Excess(a, problem.work)
        self.peak, self.sigma = self.g_a.peak(problem.bits + 4)
        theta = problem.least_cut(a, b)
        self.alpha, beta = theta * (a + 1), (1 - theta) * (a + 1)
        self.lower_edge = Beta(self.alpha, beta, problem.work)
        self.upper_edge: Beta | None = None
        spread = Fraction(1, a + 1) - (0 if b is None else Fraction(1, b + 1))
        self.factor = real(spread / (12 * theta * (1 - theta))).exp()
        self.known: dict[Fraction, Point] = {}
        if problem.lemma == 9 and b is not None:
            # The window's far edge is worth its price, the factor (b+1)/(a+1), only near t = 1/2.
            edge, end = Beta(beta, self.alpha, problem.work), real(self.end)
            gain = edge(end)[0] / self.lower_edge(end)[0]
            if gain > real(Fraction(b - a, b + 1)) + problem.margin - 1:
                self.upper_edge = edge
                self.factor *= real(Fraction(b + 1, a + 1))

    @cached_property
    def end(self) -> Fraction:
        """A point just past the one where g_n reaches σ_a."""
        problem, level = self.problem, self.sigma * self.problem.margin
        p = self.g_n.reach(level, problem.peak, real(problem.t), problem.bits)
        bits = self.a.bit_length() // 2 + 16
        return min(problem.peak, rounded(p * (1 + arb(4) / 2**bits), bits))

    def E(self, p: Real) -> Point:
        terms = self.lower_edge(p)
        if self.upper_edge is not None:
            beyond = self.upper_edge(p)
            terms = (terms[0] - beyond[0], terms[1] - beyond[1], terms[2] - beyond[2])
        return log_derivatives(*(self.factor * term for term in terms))

    def _at(self, p: Fraction) -> Point:
        """E at a point of the grid. Gives up if the inequality has no room there."""
        if p not in self.known:
            E = self.known[p] = self.E(real(p))
            left = E.value * self.sigma + (1 - E.value) * self.g_a.at(p).value
            if not left * self.problem.margin < self.g_n.at(p).value:
                fails = left > self.g_n.at(p).value * self.problem.margin
                raise NotCovered(p if fails else None)
        return self.known[p]

    def touching(self, slope: Real, low: Real, high: Real, bits: int) -> Real:
        """The point between low and high at which log E has the given slope."""

        def gap(p: Real) -> tuple[Real, Real]:
            E = self.E(p)
            return (E.slope / slope).log(), E.bend / (E.slope * p)

        # Start from the normal approximation, as the root may sit in a window of width 1/sqrt N.
        theta = real(self.alpha / (self.a + 1))
        deviation = (theta * (1 - theta) / (self.a + 1)).sqrt()
        steepness = slope * deviation / theta
        z = (-2 * (steepness * 5 / 2).log()).sqrt() if 3 * steepness < 1 else 1 / 3 - steepness
        start, tolerance = theta + z * deviation, arb(1) / 2**bits
        return newton(gap, low, high, start.min(high * (1 - tolerance)), tolerance)

    def block(self, max_pieces: int) -> Block:
        pieces = [self._first_piece()]
        stops = [self.end] if pieces[0].v < self.end else []
        while stops:
            u, v = pieces[-1].v, stops[-1]
            x = self._tangent_point(u, v)
            if self._holds(u, v, x):
                pieces.append(Piece(u, stops.pop(), x))
            elif len(pieces) + len(stops) < max_pieces:
                stops.append(self._split(u, v, x))
            else:
                raise NotCovered
        bound = "one-sided" if self.upper_edge is None else "window"
        return Block(self.a, self.b, bound, self.peak, tuple(pieces))

    def _first_piece(self) -> Piece:
        k, v = self.g_n.k, self.end
        if self.alpha < k and self.a != self.b:
            raise NotCovered
        steep = min(real(self.alpha + k) / 2, arb(k) * 9 / 8)
        if self.alpha > k and self._at(v).slope < steep:
            bits = self.a.bit_length() // 2 + 16
            v = rounded(self.touching(steep, arb(0), real(v), bits), bits)
        for halvings in range(1000):
            E = self._at(v)
            if E.slope > k * self.problem.margin:
                x, value = v, E.value
            else:
                edge = self.lower_edge
                x = ZERO
                value = (
                    self.factor * (edge.alpha * real(v).log() - edge.log_norm).exp() / edge.alpha
                )
            left = value * self.sigma + self.g_a.at(v).value
            if self.alpha >= k and left * self.problem.margin < self.g_n.at(v).value:
                return Piece(ZERO, v, x)
            v = rounded(real(v) * (1 - arb(2) ** min(-1, halvings - 4)), 16)
        raise NotCovered

    def _tangent_point(self, u: Fraction, v: Fraction) -> Fraction:
        """Where log E is parallel to the chord of log g_n, which loses least."""
        span = real(v / u).log()
        chord = (self.g_n.at(v).value / self.g_n.at(u).value).log() / span
        if not self._at(u).slope > chord:
            return u
        if not self._at(v).slope < chord:
            return v
        bits = max(self.a.bit_length(), -magnitude(span)) + 12
        return min(v, max(u, rounded(self.touching(chord, real(u), real(v), bits), bits)))

    def _holds(self, u: Fraction, v: Fraction, x: Fraction) -> bool:
        E, g_a = self._at(x), self.g_a.at(x)
        ratio = self.g_a.at(v).value / self.g_n.at(v).value
        by_ratio, by_tangent = True, E.value * self.problem.margin < 1
        for p in (u, v):
            offset, g = real(p / x).log(), self.g_n.at(p).value
            room = g / self.problem.margin - self.sigma * E.value * (E.slope * offset).exp()
            slope = g_a.slope - E.slope * E.value / (1 - E.value)
            by_ratio = by_ratio and ratio * g < room
            by_tangent = by_tangent and (1 - E.value) * g_a.value * (slope * offset).exp() < room
        return bool(by_ratio or by_tangent)

    def _split(self, u: Fraction, v: Fraction, x: Fraction) -> Fraction:
        """A short rational inside the piece, nearer to x if x is close to one end."""
        near, far = sorted((x - u, v - x))
        if 0 < 16 * near < far:  # the scale 1/sqrt N is then reached in log log N steps
            step = (real(near) * real(far)).sqrt()
            middle = real(x) + (step if x - u == near else -step)
        else:
            middle = (real(u) * real(v)).sqrt()
        gap = min(middle - real(u), real(v) - middle)
        point = rounded(middle, 5 - magnitude(gap / middle))
        if not u < point < v:
            raise NotCovered
        return point

    def witness(self, p: Fraction) -> Witness:
        return Witness(p, max(p, self.peak))
