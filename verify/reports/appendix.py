"""A run as a LaTeX fragment: one section, to be read in with \\input."""

from collections.abc import Sequence

from verify.reports.templating import LATEX
from verify.suite import Result


def appendix(results: Sequence[Result]) -> str:
    r"""Fill templates/appendix.tex.

    >>> from verify.suite import run
    >>> print(appendix(run("eq-2")).splitlines()[1])
    \section{Machine verification}
    """
    return LATEX.get_template("appendix.tex").render(results=results)
