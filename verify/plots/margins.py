"""The figures of Lemma 9's margin: against p, and at its worst against N."""

import sys
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor, log10

from flint import arb
from tqdm import tqdm

from verify.certified.thresholds import threshold
from verify.formats.cell import cell_arguments
from verify.formats.certificate import Block, Certificate
from verify.formats.errors import InputError, MissingCell
from verify.formats.numbers import RationalLike, integer, odd
from verify.plots.canvas import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    RED,
    Axes,
    Figure,
    drawing,
    legend_below,
    size_label,
)
from verify.plots.quantities import Margin, precision, spaced
from verify.search.thresholds.functions import Real, real
from verify.tables import load_table

MAX_N, MAX_DRAWN_DIGITS, MAX_T_DENOMINATOR = 1001, 100, 10**6
MAX_SIZES = 2500
_BEYOND = 200  # At most so many of them lie past the threshold.
# Up to this threshold the sawtooth starts at N = n; beyond it, just before the first N that works.
_WHOLE = 401
# From this N on, an axis shows differences, as its ticks could not tell the values apart.
_LARGE = 10**6
_FLOOR = -1.0


def margin(n: int | str = 21, t: RationalLike = "1/4", N: int | str | None = None) -> Figure:
    """Lemma 9's margin in floating point, over the certified grid of the certificate's block.

    N is odd and at least n; the default is the threshold. A smaller N has no block, and no grid.

    >>> margin(5, "1/20", 79).get_suptitle().splitlines()[1]
    'below the threshold, where the certificate has no block'
    """
    n, N = odd(n, "n", MAX_N), None if N is None else integer(N, "N")
    if N is not None and not (n <= N < 10**MAX_DRAWN_DIGITS and N % 2 == 1):
        raise InputError(f"N must be odd, at least n = {n}, and within {MAX_DRAWN_DIGITS} digits")
    certificate = _certificate(n, t)
    t, N = certificate.t, int(certificate.threshold) if N is None else N
    block = next((b for b in certificate.blocks if b.first <= N <= (b.last or N)), None)

    with precision(N), drawing() as figure:
        curve, half = Margin(n, t, N), arb(1) / 2
        points = curve.grid(half, 250)
        worst, least = curve.worst() if n > 1 and curve.tails else (half, arb(1))
        close = 2 * abs(least) < 1
        panels = figure.subplots(1, 2 if close else 1, squeeze=False)[0]
        if close:
            reach = 1.5 * curve.deviation
            low, high = max((worst - reach).mid(), worst / 2), min((worst + reach).mid(), half)
            near = [low, *spaced(low, worst, 80), *spaced(worst, high, 80)]
            points = sorted(points + near)
            origin = t if N >= _LARGE and abs(worst - curve.t) < curve.t / 100 else Fraction(0)
            _draw(panels[1], curve, near, block, origin)
            panels[1].plot(float(worst - real(origin)), float(least), "o", color=RED, markersize=4)
            _close_up(panels[1], float(least))
        _draw(panels[0], curve, points, block, Fraction(0))
        if close:
            label = "worst margin"
            panels[0].plot(float(worst), float(least), "o", color=RED, markersize=4, label=label)
        bottom = max(min(panels[0].get_ylim()[0], -0.05), _FLOOR)
        panels[0].set(xlim=(0, 0.5), ylim=(bottom, 1.05), ylabel="margin, as a share of $L(p,n)-p$")
        size = f"$n = {n}$, $t = {t}$, $N = {size_label(N)}$"
        figure.suptitle(f"Lemma 9 at {size}\n{_block_text(block, N)}")
        legend_below(panels[0], 4)
    return figure


def _draw(
    axes: Axes, curve: Margin, points: list[Real], block: Block | None, origin: Fraction
) -> None:
    xs = [float(p - real(origin)) for p in points]
    axes.axhline(0, color=GREY, linewidth=0.6)
    axes.plot(xs, [float(curve(p)) for p in points], color=BLUE, label="margin (floating point)")
    if block is not None and block.pieces:
        # Only what is in view is drawn: a close-up may be 10^-36 wide.
        cuts = [float(p - origin) for p in (Fraction(0), *(piece.v for piece in block.pieces))]
        cuts = [min(max(x, 2 * xs[0] - xs[-1]), 2 * xs[-1] - xs[0]) for x in cuts]
        for i, (u, v) in enumerate(pairwise(cuts)):
            label = "certified grid" if i == 0 else None
            shade = (GREEN, 0.10 if i % 2 else 0.22)
            axes.axvspan(u, v, facecolor=shade, edgecolor=GREEN, linewidth=0.5, label=label)
    axes.set(xlim=(xs[0], xs[-1]), xlabel="$p - t$" if origin else "$p$")


def _close_up(axes: Axes, least: float) -> None:
    """A scale on which the sign of the least margin can be seen, however small it is."""
    axes.set_title("close-up")
    if axes.dataLim.y1 < 100 * abs(least):
        axes.set_ylim(bottom=min(0, axes.get_ylim()[0]))
    elif least > 0:
        axes.set_yscale("log")
    elif least < 0:
        low, high = ceil(log10(-least)), floor(log10(axes.dataLim.y1))
        step = max(1, (high - low) // 4)
        axes.set_yscale("symlog", linthresh=-least, linscale=step)
        powers = [10.0**power for power in range(low, high + 1, step)]
        axes.set_yticks([-powers[0], 0, *powers])
    axes.locator_params(axis="x", nbins=4)


def _block_text(block: Block | None, N: int) -> str:
    if block is None:
        return "below the threshold, where the certificate has no block"
    first, last = (
        str(end) if N < _LARGE else f"N{end - N:+}" if end != N else "N"
        for end in (block.first, block.last or N)
    )
    if N >= _LARGE and max(N - block.first, (block.last or N) - N) >= _LARGE:
        first, last = size_label(block.first), size_label(block.last or N)
    sizes = f"from ${first}$ to ${last}$" if block.last else f"from ${first}$ on"
    count = len(block.pieces)
    grid = f"{count} piece{'s' * (count > 1)}" if count else "no grid needed"
    if block.first == block.last:
        return f"certificate's block: this size alone, {grid}"
    return f"certificate's block: odd sizes {sizes}, {grid}"


def sawtooth(n: int | str = 5, t: RationalLike = "1/20") -> Figure:
    """Lemma 9's worst margin against N, in floating point, with the certified threshold N(n,t).

    n is at least 3. Above a threshold of 401, only the teeth next to it are drawn.

    >>> sawtooth(5, "1/4").get_suptitle()
    'Lemma 9 at $n = 5$, $t = 1/4$'
    """
    certificate = _certificate(n, t)
    n, t, least = certificate.n, certificate.t, int(certificate.threshold)
    if n == 1:
        raise InputError("n = 1 has no sawtooth, as Lemma 9 then holds for every N: use n >= 3")
    with precision(least):
        margins = _worst_margins(n, t, least)
    first = min(N for N, value in margins.items() if value >= 0)
    origin = least if least >= _LARGE else 0
    bottom = max(_FLOOR, 1.1 * min(margins.values()))
    points = [(N - origin, max(value, bottom)) for N, value in sorted(margins.items())]
    groups = (
        ("holds", "o", BLUE, [(x, y) for x, y in points if y >= 0]),
        ("fails", "x", RED, [(x, y) for x, y in points if bottom < y < 0]),
        ("fails, off the scale", "v", RED, [(x, y) for x, y in points if y == bottom < 0]),
    )

    with drawing() as figure:
        axes = figure.subplots()
        axes.axhline(0, color=GREY, linewidth=0.6)
        axes.plot(*zip(*points, strict=True), color="0.7", linewidth=0.6)
        size = 4 if len(points) < 150 else 1.8
        for label, marker, colour, group in groups:
            if group:
                xs, ys = zip(*group, strict=True)
                axes.plot(xs, ys, marker, color=colour, markersize=size, label=label)
        name = "first $N$" if n in margins else "first $N$ drawn"
        value = f"N(n,t){first - least:+}" if origin else str(first)
        label = f"{name} that works: ${value}$"
        axes.axvline(first - origin, color=ORANGE, linestyle="--", label=label, zorder=1)
        label = f"certified $N(n,t) = {size_label(least)}$"
        axes.axvline(least - origin, color=GREEN, label=label, zorder=1)
        axes.set_xlabel("$N - N(n,t)$" if origin else "$N$, the odd size of the test")
        axes.set_ylabel("worst margin, as a share of $L(p,n)-p$")
        axes.locator_params(axis="x", integer=True)
        axes.ticklabel_format(axis="x", useOffset=False)
        figure.suptitle(f"Lemma 9 at $n = {n}$, $t = {t}$")
        legend_below(axes, 3 if groups[2][3] else 2)
    return figure


def _worst_margins(n: int, t: Fraction, least: int) -> dict[int, float]:
    # Among odd N the teeth repeat after at most t's denominator many.
    tooth = max(min(t.denominator, 4 * int(1 / t)), 10)
    below = range(least, n - 1, -2)[: MAX_SIZES - _BEYOND]
    if min(tooth, (least - n) // 2) >= len(below):
        raise InputError(
            f"the sawtooth for n = {n}, t = {t} spans more than {MAX_SIZES} values of N: "
            "use a smaller n or a larger t"
        )
    margins: dict[int, float] = {}
    guess = None

    def visit(N: int) -> float:
        nonlocal guess
        # For large N the worst p hardly moves from one N to the next.
        guess, value = Margin(n, t, N).worst(guess if least > 10 * _WHOLE else None)
        margins[N] = float(value)
        bar.update()
        return margins[N]

    shown = sys.stderr is not None and sys.stderr.isatty()
    with tqdm(unit="size", delay=1, leave=False, disable=not shown) as bar:
        first = least
        for N in below:
            if visit(N) >= 0:
                first = N
            elif least > _WHOLE and first - N > 2 * tooth:
                break
        beyond = min(max(2 * tooth, len(margins) // 2), 2 * _BEYOND)
        guess = None
        for N in range(least + 2, least + beyond + 1, 2):
            visit(N)
    return margins


def _certificate(n: int | str, t: RationalLike) -> Certificate:
    """The shipped certificate of the cell, or a new one."""
    n, t, _ = cell_arguments(odd(n, "n", MAX_N), t, 9)
    if t.denominator > MAX_T_DENOMINATOR:
        raise InputError(f"a figure needs a t whose denominator is at most {MAX_T_DENOMINATOR}")
    try:
        certificate = load_table().certificate(n, t)
    except MissingCell:
        certificate = threshold(n, t)
    if not (certificate.exact and certificate.threshold < 10**MAX_DRAWN_DIGITS):
        raise InputError(
            f"a figure needs N({n}, {t}) exactly and within {MAX_DRAWN_DIGITS} digits: "
            "use a smaller n or a larger t"
        )
    return certificate
