"""The figures' common style, and their rendering to bytes. Nothing here uses pyplot."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from verify.formats.documents import StrPath
from verify.formats.errors import InputError
from verify.formats.extras import extra
from verify.formats.saving import write_bytes

with extra("plot"):
    import matplotlib
    import matplotlib.style
    from matplotlib.axes import Axes as Axes
    from matplotlib.figure import Figure as Figure

# From Okabe and Ito's palette for colour-blind readers. Line styles and markers differ too.
BLUE, RED, GREEN, ORANGE, GREY = "#0072B2", "#D55E00", "#009E73", "#E69F00", "#555555"
# Each format, without the date that would make two runs differ.
_METADATA: dict[str, dict[str, None]] = {
    "pdf": {"CreationDate": None},
    "svg": {"Date": None},
    "png": {},
}
_STYLE = {
    "font.family": "STIXGeneral",
    "mathtext.fontset": "stix",
    "font.size": 10,
    "axes.titlesize": 10,
    "figure.titlesize": 11,
    "legend.fontsize": 9.5,
    "legend.frameon": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.use_mathtext": True,
    "axes.formatter.limits": (-3, 6),
    "lines.linewidth": 1.4,
    "pdf.fonttype": 42,  # Publishers refuse the default, Type 3.
    "svg.hashsalt": "smart-rule-verify",  # Without one, the ids are random.
    "savefig.dpi": 200,
}


class _Shown(Figure):
    """Jupyter displays a plain Figure only once pyplot has chosen a backend."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return render(self, "png"), {"width": round(100 * self.get_figwidth())}


@contextmanager
def drawing() -> Iterator[Figure]:
    """A new figure of a page's width, to be filled inside the block, in the common style."""
    with matplotlib.style.context(["default", _STYLE]):
        figure = _Shown(figsize=(6.5, 3.4), layout="constrained")
        yield figure
        # A layout that is solved again on each draw drifts, and so would the bytes.
        figure.draw_without_rendering()
        figure.set_layout_engine("none")


def legend_below(axes: Axes, columns: int) -> None:
    """One legend under the whole figure, for what `axes` has labelled."""
    handles, labels = axes.get_legend_handles_labels()
    axes.figure.legend(handles, labels, loc="outside lower center", ncols=columns)


def colours(count: int) -> list[Any]:
    """An ordered scale that survives colour-blindness and grey print."""
    return [matplotlib.colormaps["viridis"](0.88 * i / max(1, count - 1)) for i in range(count)]


def size_label(size: int) -> str:
    """An integer for mathtext, with the middle of a long one left out."""
    digits = str(size)
    if len(digits) <= 12:
        return digits
    return rf"{digits[:4]}\ldots{digits[-5:]}\ ({len(digits)}\ \mathrm{{digits}})"


def render(figure: Figure, format: str) -> bytes:
    """The figure as "pdf", "svg" or "png". One matplotlib release always gives the same bytes.

    >>> render(Figure(), "pdf")[:4]
    b'%PDF'
    """
    if format not in _METADATA:
        raise InputError(f"a figure's format is pdf, svg or png, not {format!r}")
    buffer = io.BytesIO()
    with matplotlib.style.context(["default", _STYLE]):
        figure.savefig(buffer, format=format, metadata=_METADATA[format])
    return buffer.getvalue()


def file_format(path: StrPath) -> str:
    """The format that a file's suffix names."""
    suffix = Path(path).suffix.lower().removeprefix(".")
    if suffix not in _METADATA:
        raise InputError(f"cannot tell the format of '{path}': end it in .pdf, .svg or .png")
    return suffix


def save(figure: Figure, path: StrPath) -> None:
    """Write the figure atomically, in the format that the suffix names.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save(Figure(), Path(folder, "blank.png"))
    ...     Path(folder, "blank.png").read_bytes()[1:4]
    b'PNG'
    """
    write_bytes(Path(path), render(figure, file_format(path)))
