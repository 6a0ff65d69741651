"""The figure of L(p,n)."""

from flint import arb

from verify.exact.error import MAX_N
from verify.formats.numbers import odd
from verify.plots.canvas import BLUE, GREY, RED, Figure, drawing, legend_below
from verify.plots.quantities import Vote, precision, spaced
from verify.search.thresholds.functions import real


def error(n: int | str = 7) -> Figure:
    """The error L(p,n) of a majority vote, with its concave envelope and the Bayes error.

    n is odd and at most 10001.

    >>> error(3).get_suptitle()
    'A majority vote of size $n = 3$'
    """
    n = odd(n, "n", MAX_N)
    with precision(n):
        vote, half = Vote(n), arb(1) / 2
        points = sorted(spaced(arb(0), half, 200) + spaced(real(vote.peak) ** 2 * 2, half, 200))
        rows = [(0.0, 0.0, 0.0)] + [(float(p), *(float(p * g) for g in vote(p))) for p in points]
        peak, height = float(vote.peak), float(real(vote.peak) * vote.sigma)
    rows += [(1 - p, *excesses) for p, *excesses in reversed(rows)]
    ps, plain, hull = zip(*rows, strict=True)

    with drawing() as figure:
        whole, excess = figure.subplots(1, 2)
        for axes, weight in ((whole, 1), (excess, 0)):
            bayes = [weight * min(p, 1 - p) for p in ps]
            low, high = ([b + y for b, y in zip(bayes, ys, strict=True)] for ys in (plain, hull))
            axes.fill_between(ps, low, high, color=RED, alpha=0.12, linewidth=0)
            axes.plot(ps, low, color=BLUE, label=f"$L(p,{n})$")
            axes.plot(ps, high, "--", color=RED, label=rf"envelope $\hat{{L}}(p,{n})$")
            axes.plot(ps, bayes, ":", color=GREY, label=r"Bayes error $\min(p,1-p)$")
            if n > 1:
                touch = [weight * peak + height] * 2
                axes.plot([peak, 1 - peak], touch, "o", color=RED, markersize=4, label="tangency")
            axes.set(xlabel="$p$, the chance of label 1", xlim=(0, 1))
        whole.set(ylabel="expected error", ylim=(0, None))
        excess.set(ylabel="excess over the Bayes error")
        figure.suptitle(f"A majority vote of size $n = {n}$")
        legend_below(whole, 4)
    return figure
