"""A run as text for a terminal."""

import textwrap
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from verify.reports import rows, wording
from verify.reports.digest import check_digest, edition_digest
from verify.suite import Basis, Result, Verdict
from verify.suite.suites import UNLOADED

WIDTH = 100
_HINTS = (
    f"argument: {wording.BASES[Basis.ARGUMENT]}.",
    "`smart-verify run ID` shows a check's statement, scope, steps, witness and digest.",
)


def listing(results: Sequence[Result], ids: Collection[str] = ()) -> str:
    """All the fields of the checks that `ids` name one by one, and a line for each other check.

    >>> from verify.suite import run
    >>> listing(run("eq-2"), ["eq-2"]).split()[:2]
    ['eq-2', 'refuted']
    """
    # The suite's name helps only where an id does not tell the row.
    shared = Counter([UNLOADED, *(result.check.id for result in results)])

    def name(result: Result) -> str:
        return f"{result.suite}:" * (shared[result.check.id] > 1) + result.check.id

    lines, others = [], []
    for result in results:
        if result.check.id in ids or f"{result.suite}:{result.check.id}" in ids:
            lines += [f"{name(result)}  {rows.word(result)}", *_in_full(result, results), ""]
        else:
            others.append(result)
    column = max((len(name(result)) for result in others), default=0)
    for heading, members in _groups(others).items():
        lines.append(heading)
        for result in members:
            lines += _line(f"  {name(result):<{column}}  ", result)
    if others:
        lines += ["", *_counts(results), ""]
    return "\n".join([*lines, rows.summary(results), *(_HINTS if others else ())])


def _groups(results: Sequence[Result]) -> dict[str, list[Result]]:
    """What failed; the findings, gravest first, with their corrected forms; the sections."""
    groups: dict[str, list[Result]] = {}
    suites = rows.by_weight(results)
    for result in results:
        if not result.passed:
            groups.setdefault(f"{result.suite}: did not pass", []).append(result)
    for suite, members in suites.items():
        for result, forms in rows.errata(members):
            rank = f" ({result.check.impact})" if result.check.impact else ""
            groups.setdefault(f"{suite}: findings{rank}", []).extend(
                [result, *(r for r in forms if r.passed and r.verdict is not Verdict.REFUTED)]
            )
    shown = {(r.suite, r.check.id) for found in groups.values() for r in found}
    for suite, members in suites.items():
        rest = [r for r in members if (suite, r.check.id) not in shown]
        for section, found in rows.by_section(rest).items():
            groups.setdefault(f"{suite}: {section}" if section else suite, []).extend(found)
    return groups


def _line(lead: str, result: Result) -> list[str]:
    if not result.passed:
        fields = rows.fields(result)
        causes = [
            _wrap(f"    {label.lower():<10}", fields[label]) for label in ("Verdict", "Cause")
        ]
        return [lead + rows.word(result), *causes]
    lead += f"{result.verdict:<12} {'' if result.basis is Basis.NONE else result.basis:<12} "
    if result.check.title:
        return [lead + " ".join(result.check.title.split())]
    # A reason may be cut short. A scope never is, as its end can restrict the verdict.
    if result.basis is Basis.NONE:
        return [lead + textwrap.shorten(result.detail, max(WIDTH - len(lead), 40))]
    return [_wrap(lead, result.check.scope)]


def _counts(results: Sequence[Result]) -> Iterator[str]:
    counts = rows.counts(results)
    bases = [basis for basis in Basis if any(basis in line for line in counts.values())]
    if counts:
        yield f"{'':<12}" + "".join(f"{basis:>13}" for basis in bases)
    for verdict, line in counts.items():
        yield f"{verdict:<12}" + "".join(f"{line.get(basis, '-'):>13}" for basis in bases)


def _in_full(result: Result, results: Sequence[Result]) -> Iterator[str]:
    check = result.check
    items = [("statement", check.statement), *rows.fields(result).items()]
    items += [("steps" * (n == 1), f"{n}. {step}") for n, step in enumerate(result.steps, 1)]
    items += [(label, ", ".join(ids)) for label, ids in rows.relations(result, results).items()]
    items.append(("digest", check_digest(result)))
    for row in check.earlier:
        items.append(("earlier", f"release {row.release}: {row.verdict}, with the digest"))
        items.append(("", edition_digest(row)))
        for field in ("statement", "scope"):
            if getattr(row, field) != getattr(check, field):
                items.append(("", f"its {field} was: {getattr(row, field)}"))
    return (_wrap(f"  {label.lower():<14}", text) for label, text in items)


def _wrap(lead: str, text: str) -> str:
    return textwrap.fill(
        text,
        max(WIDTH, len(lead) + 40),
        initial_indent=lead,
        subsequent_indent=" " * len(lead),
        break_on_hyphens=False,
        break_long_words=False,
    )
