"""`smart-verify plot NAME --out FILE`: one figure, as PDF, SVG or PNG."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from verify.cli.output import Output
from verify.formats.errors import InputError

# The options of each figure in verify.plots, which `--help` must not import.
OPTIONS = {
    "error": ("n",),
    "margin": ("n", "t", "N"),
    "sawtooth": ("n", "t"),
    "growth": ("n", "t"),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="NAME", type=str.lower, choices=OPTIONS, help=", ".join(OPTIONS)
    )
    parser.add_argument("--out", metavar="FILE", required=True, help="a .pdf, .svg or .png file")
    parser.add_argument("--n", metavar="n", help="the odd size of the vote (growth: the largest)")
    parser.add_argument("--t", metavar="t", help="a rational such as 1/20 (not for error)")
    parser.add_argument("--N", help="margin only: the odd size of the test (default: N(n,t))")


def execute(arguments: Namespace) -> Output:
    name, out = arguments.name, arguments.out
    given = {key: value for key in ("n", "t", "N") if (value := vars(arguments)[key]) is not None}
    if unused := [key for key in given if key not in OPTIONS[name]]:
        takes = ", ".join(f"--{key}" for key in OPTIONS[name])
        raise InputError(f"the figure {name} has no --{unused[0]}: it takes {takes}")

    from verify.plots import FIGURES, save
    from verify.plots.canvas import file_format

    format = file_format(out)
    # Drawing can take a minute, so do not leave this to the end.
    if Path(out).is_dir() or not Path(out).parent.is_dir():
        raise InputError(f"cannot write '{out}': name a file in a folder that exists")
    save(FIGURES[name](**given), out)
    caption = (FIGURES[name].__doc__ or name).splitlines()[0]
    return Output(
        f"{out}: {caption}", {"figure": name, "out": out, "format": format, "caption": caption}
    )
