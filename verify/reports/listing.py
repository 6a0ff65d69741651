"""A run as text for a terminal."""

import textwrap
from collections import Counter
from collections.abc import Sequence

from verify.reports import rows
from verify.reports.digest import check_digest
from verify.suite import Result, Verdict
from verify.suite.suites import UNLOADED

WIDTH = 100
_HINT = "`smart-verify run ID` shows a check's statement, evidence or witness, and digest."


def listing(results: Sequence[Result], *, in_full: bool) -> str:
    # The suite's name helps only where an id does not tell the row.
    """A line for each check, or all its fields.

    >>> from verify.suite import run
    >>> listing(run("eq-2"), in_full=False).split()[:2]
    ['eq-2', 'refuted']
    """
    ids = Counter([UNLOADED, *(result.check.id for result in results)])
    names = [f"{r.suite}:" * (ids[r.check.id] > 1) + r.check.id for r in results]
    column = max(map(len, names)) + 2
    lines = []
    for name, result in zip(names, results, strict=True):
        lead = f"{name:<{column}}{rows.word(result):<13}"
        if in_full or not result.passed:
            lines.append(lead.rstrip())
            items = _items(result, in_full=in_full)
            lines += [_wrap(f"  {label.lower():<12}", text) for label, text in items if text]
            lines += [""] * in_full
        else:
            forms = ", ".join(r.check.id for r in rows.corrections(result, results))
            text = rows.gist(result) + (f"; corrected in {forms}" if forms else "")
            # A reason may be cut short. A scope never is, as its end can restrict the verdict.
            lines.append(_wrap(lead, text, 2 if result.verdict is Verdict.NOT_CHECKED else None))
    closing = [rows.summary(results)] if in_full else [rows.summary(results), _HINT]
    return "\n".join(["\n".join(lines).rstrip(), "", *closing])


def _items(result: Result, *, in_full: bool) -> list[tuple[str, str]]:
    check, fields = result.check, rows.fields(result)
    if not in_full:
        return [(label, fields[label]) for label in ("Verdict", "Cause")]
    return [
        ("statement", check.statement),
        *fields.items(),
        ("depends on", ", ".join(check.depends)),
        ("corrects", check.corrects or ""),
        ("digest", check_digest(result)),
    ]


def _wrap(lead: str, text: str, most: int | None = None) -> str:
    return textwrap.fill(
        text,
        WIDTH,
        initial_indent=lead,
        subsequent_indent=" " * len(lead),
        break_on_hyphens=False,
        max_lines=most,
    )
