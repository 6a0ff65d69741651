"""The templates in templates/, which escape every value that they print.

HTML templates have Jinja's usual marks. LaTeX has its own use for braces, so there the marks are
<< value >>, <% statement %> and <# comment #>. LaTeX templates share their parts by `include`: what
a macro returns is a value like any other, and would be escaped again.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from verify.reports import mathml, release, rows, tex, wording
from verify.reports.conclusions import conclusions
from verify.reports.digest import check_digest
from verify.reports.excerpt import excerpt
from verify.suite.suites import BUILT_IN


class _Source(str):
    """LaTeX that a filter has escaped. Joined to other text it is a plain string again."""


def _escaped(value: object) -> str:
    return value if isinstance(value, _Source) else tex.literal(str(value))


def _filter(escape: Callable[[Any], str]) -> Callable[[Any], _Source]:
    return lambda value: _Source(escape(value))


_environment = partial(
    Environment,
    loader=PackageLoader("verify.reports"),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)

_SHARED = {
    "rows": rows,
    "release": release,
    "wording": wording,
    "check_digest": check_digest,
    "conclusions": conclusions,
    "excerpt": excerpt,
    "BUILT_IN": BUILT_IN,
}

HTML = _environment(autoescape=True)
HTML.globals.update(_SHARED, prose=mathml.prose, pairwise=pairwise)

LATEX = _environment(
    finalize=_escaped,
    variable_start_string="<<",
    variable_end_string=">>",
    block_start_string="<%",
    block_end_string="%>",
    comment_start_string="<#",
    comment_end_string="#>",
)
LATEX.globals.update(_SHARED)
LATEX.filters.update(
    prose=_filter(tex.prose),
    sentence=_filter(lambda text: tex.prose(text.strip().removesuffix(".")) + "."),
    code=_filter(tex.code),
    codes=_filter(lambda texts: ", ".join(map(tex.code, texts))),
    key=_filter(tex.key),
)
