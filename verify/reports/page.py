"""A run as one HTML page, which has no script and loads nothing."""

from base64 import b64encode
from collections.abc import Sequence
from inspect import getdoc

from verify.formats.errors import MissingExtra
from verify.reports import rows
from verify.reports.layout import BOX_HEIGHT, layout
from verify.reports.templating import HTML
from verify.suite import Result

# The figures are about this suite's paper.
_ILLUSTRATED = "pestov"


def page(results: Sequence[Result], command: str | None = None) -> str:
    """Fill templates/page.html.

    >>> from verify.suite import discover, run
    >>> results = run("eq-2", suites={"mine": discover()["pestov"]})
    >>> "<h1>Verification report: mine</h1>" in page(results)
    True
    """
    suites = rows.by_suite(results)
    graphs = {
        name: layout({result.check.id: result.check.depends for result in members})
        for name, members in suites.items()
    }
    try:
        figures, missing = _figures() if _ILLUSTRATED in suites else [], ""
    except MissingExtra as error:
        figures, missing = [], str(error)
    return HTML.get_template("page.html").render(
        results=results,
        command=command,
        graphs=graphs,
        BOX_HEIGHT=BOX_HEIGHT,
        figures=figures,
        missing=missing,
    )


def _figures() -> list[tuple[str, str]]:
    """Each figure's caption, and its SVG in base 64."""
    from verify.plots import FIGURES, render

    return [
        ((getdoc(draw) or name).splitlines()[0], b64encode(render(draw(), "svg")).decode())
        for name, draw in FIGURES.items()
    ]
