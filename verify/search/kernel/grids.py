"""One job of Table/Jobs.v: a bound on the chance of passing, and a grid for it."""

from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from flint import arb

from verify.formats.certificate import Piece
from verify.search.thresholds.cover import Cover, NotCovered, Problem
from verify.search.thresholds.functions import Beta, Excess, Real, real

Kind: TypeAlias = Literal["Window", "Block", "Chain", "Tail"]


class Job(NamedTuple):
    """The odd N from `first` to `last`, and for a chain or a tail also later ones."""

    kind: Kind
    first: int
    last: int
    peak: Fraction | None
    pieces: tuple[Piece, ...]
    least: Real  # the smallest value that Coq must tell from 0


class Start:
    """The first size of a job, with its bound on σ. All jobs that are tried there share it."""

    def __init__(self, problem: Problem, N: int, earlier: "Start | None" = None) -> None:
        self.problem, self.N, self.g = problem, N, Excess(N, problem.work)
        self.peak: Fraction | None = None
        self.end: Fraction | None = None
        # Fact 6 carries a bound on σ forward, at a loss of about ΔN / N^1.5 of it.
        if earlier and ((N - earlier.origin) << problem.bits) ** 2 < 2**12 * N**3:
            self.origin: int = earlier.origin
            self.sigma: Real = earlier.sigma * real(Fraction(earlier.N + 1, N + 1)).sqrt()
        else:
            self.origin = N
            self.peak, self.sigma = self.g.peak(problem.bits + 1)

    def job(self, kind: Kind, last: int, most_pieces: int) -> Job:
        """Raises NotCovered if the bound is too weak."""
        cover = JobCover(self, kind, last)
        if self.end is not None:
            cover.end = self.end
        self.end = cover.end
        pieces = cover.block(most_pieces).pieces
        values = [self.problem.g.at(piece.v).value for piece in pieces]
        if kind == "Window":  # Coq finds its slope as a quotient of values.
            values += [cover.known[piece.x].value for piece in pieces if piece.x]
        return Job(kind, self.N, last, self.peak, pieces, min(values) / max(cover.factor, 1))


class JobCover(Cover):
    """The search's grids, for Coq's bounds in place of Fact 8. These have integer parameters."""

    def __init__(self, start: Start, kind: Kind, last: int) -> None:
        problem, t = start.problem, start.problem.t
        self.problem, self.a, self.b = problem, start.N, last
        self.g_n, self.g_a, self.sigma = problem.g, start.g, start.sigma
        self.peak, self.known = start.peak or Fraction(0), {}
        cut = int(t * start.N) - (kind == "Tail")
        slack = t * start.N - cut if kind == "Tail" else Fraction(0)
        self.alpha, beta = Fraction(cut + 1), Fraction(last - cut)
        lasting = kind in ("Chain", "Tail")
        if cut < 0 or (lasting and beta - 1 <= slack):
            raise NotCovered
        self.lower_edge = Beta(self.alpha, beta, problem.work)
        self.upper_edge = Beta(beta, self.alpha, problem.work) if kind == "Window" else None
        self.factor = arb(1)
        if lasting:  # `kappa` of Table/Chain.v
            offset = (self.alpha - t * (last + 1)) * (1 - 2 * t)
            variance = (last + 1) * t * (1 - t) + max(offset, Fraction(0)) + slack
            height = (real(variance) / (2 * arb.pi())).sqrt()
            tilt = real(slack / (t * (beta - 1 - slack))).exp()
            self.factor = height / self.lower_edge.kernel(real(t)) * tilt
