"""The figure of the shipped table."""

from itertools import cycle

from verify.certified.thresholds import closed_form
from verify.formats.errors import InputError
from verify.formats.numbers import RationalLike, odd, rational
from verify.plots.canvas import Figure, colours, drawing, legend_below
from verify.tables import load_table

_DETAIL = 10**5
_DASHED = {"linestyle": "--", "linewidth": 0.6}


def growth(n: int | str = 101, t: RationalLike | None = None) -> Figure:
    """The growth of Lemma 9's threshold N(n,t) with n, from the shipped table.

    n is the largest size drawn. Without t, each of the table's values of t has a curve. The
    dashed line above it is the closed form.

    >>> growth(5, "1/20").axes[0].lines[0].get_xydata()[-1].tolist()
    [5.0, 81.0]
    """
    cells = load_table().cells
    n, levels = odd(n, "n", cells[-1].n), sorted({cell.t for cell in cells})
    if t is not None:
        if (t := rational(t, "t")) not in levels:
            known = ", ".join(map(str, levels))
            raise InputError(f"the shipped table has no t = {t}: choose from {known}")
        levels = [t]
    curves = [[(c.n, float(c.threshold)) for c in cells if c.t == t and c.n <= n] for t in levels]
    bounds = [
        [(m, float(closed_form(m, t).threshold)) for m, _ in curve]
        for t, curve in zip(levels, curves, strict=True)
    ]
    steep = len(curves) > 1 and curves[0][-1][1] > _DETAIL**2

    with drawing() as figure:
        panels = figure.subplots(1, 2 if steep else 1, squeeze=False)[0]
        for axes in panels:
            for level, curve, colour, marker in zip(
                levels, curves, colours(len(levels)), cycle("os^Dv")
            ):
                style = {"color": colour, "marker": marker, "markersize": 2.4, "linewidth": 0.9}
                axes.plot(*zip(*curve, strict=True), label=f"$t = {level}$", **style)
            for bound, colour in zip(bounds, colours(len(levels)), strict=True):
                axes.plot(*zip(*bound, strict=True), color=colour, **_DASHED)
            axes.set(xlabel="$n$, the size of the earlier vote", yscale="log", xlim=(0, n + 1))
            axes.set_ylim(bottom=0.8)
            axes.locator_params(axis="x", integer=True)
            axes.grid(axis="y", linewidth=0.4, color="0.88")
        panels[0].set_ylabel("$N(n,t)$")
        if steep:
            panels[0].set_title("every cell")
            panels[1].set(title="cells up to $10^5$", ylim=(0.8, _DETAIL))
        figure.suptitle("The threshold of Lemma 9")
        panels[0].plot([], [], color="0.3", label="closed form", **_DASHED)
        legend_below(panels[0], 6)
    return figure
