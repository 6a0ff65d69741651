"""A run as LaTeX: a note that compiles by itself, and one section if read in with \\input."""

from collections.abc import Sequence

from verify.reports.templating import LATEX
from verify.suite import Result


def appendix(results: Sequence[Result]) -> str:
    r"""Fill templates/appendix.tex.

    >>> from verify.suite import run
    >>> r"\section{Machine verification}" in appendix(run("eq-2"))
    True
    """
    return LATEX.get_template("appendix.tex").render(results=results)
