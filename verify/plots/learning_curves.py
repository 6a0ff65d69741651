"""The figure of a learning curve from `verify.curve`."""

from verify.curves.regions import bracket
from verify.curves.results import Curve, ParametricCurve
from verify.exact.rationals import to_fmpq
from verify.formats.errors import InputError
from verify.laws.weights import to_polynomial
from verify.plots.canvas import BLUE, GREY, RED, Axes, Figure, colours, drawing, legend_below

_DRAWN = 6  # polynomials


def learning_curve(result: Curve | ParametricCurve) -> Figure:
    """The error against n, with its rises marked.

    With a parameter: the error against it for a few n, and where it rises at each n.

    >>> from verify import curve
    >>> learning_curve(curve("majority", [(0, 0, "1/4"), (0, 1, "3/4")], 5)).get_suptitle()
    'Expected error of majority'
    """
    if not isinstance(result, Curve | ParametricCurve):
        raise InputError(f"expected a result of verify.curve, not a {type(result).__name__}")
    with drawing() as figure:
        figure.suptitle(f"Expected error of {result.rule}", parse_math=False)
        try:
            if isinstance(result, Curve):
                _fixed(figure.subplots(), result)
            else:
                left, right = figure.subplots(1, 2, sharex=True)
                _polynomials(left, result)
                _regions(right, result)
        except OverflowError:
            raise InputError("the values are too large to draw") from None
    return figure


def _fixed(axes: Axes, result: Curve) -> None:
    errors = [float(error) for error in result.errors]
    marker = "o" if len(errors) <= 60 else None
    axes.plot(range(1, len(errors) + 1), errors, color=BLUE, marker=marker, markersize=3)
    if result.rises:
        after = [n + 1 for n in result.rises]
        heights = [errors[n] for n in result.rises]
        axes.plot(after, heights, "^", color=RED, markersize=5, label="higher than at $n - 1$")
        legend_below(axes, 1)
    axes.set(xlabel="sample size $n$", ylabel="expected error")
    axes.locator_params(axis="x", integer=True, min_n_ticks=1)


def _polynomials(axes: Axes, result: ParametricCurve) -> None:
    last = len(result.errors)
    sizes = sorted({round(last ** (i / (_DRAWN - 1))) for i in range(_DRAWN)})
    for n, colour in zip(sizes, colours(len(sizes)), strict=True):
        # The coefficients cancel far too much for doubles.
        error = to_polynomial(result.errors[n - 1])
        for i, part in enumerate(result.domain):
            low, high = bracket(part.left)[1], bracket(part.right)[0]
            points = [low + (high - low) * j / 200 for j in range(201)]
            axes.plot(
                [float(p) for p in points],
                [float(error(to_fmpq(p))) for p in points],
                color=colour,
                marker="." if part.left == part.right else None,
                label=None if i else f"$n = {n}$",
            )
    axes.set(xlabel="parameter $p$", ylabel="expected error")
    legend_below(axes, _DRAWN)


def _regions(axes: Axes, result: ParametricCurve) -> None:
    for n, region in result.regions.items():
        for part in region:
            ends = [float(bracket(end)[0]) for end in (part.left, part.right)]
            # The edge keeps a narrow interval visible.
            axes.fill_between(ends, n - 0.35, n + 0.35, color=RED, linewidth=0.6)
    if not result.rises:
        axes.text(0.5, 0.5, "nowhere", color=GREY, ha="center", transform=axes.transAxes)
    axes.set(xlabel="parameter $p$", ylabel="$n$", title="Where it rises from $n$ to $n + 1$")
    axes.set_ylim(0.4, max(len(result.errors) - 1, 1) + 0.6)
    axes.locator_params(axis="y", integer=True, min_n_ticks=1)
