"""A run as one HTML page, which has no script and loads nothing."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from inspect import getdoc
from itertools import pairwise
from urllib.parse import quote

from verify.formats.errors import MissingExtra
from verify.reports import rows
from verify.reports.digest import check_digest
from verify.reports.layout import BOX_HEIGHT, layout
from verify.reports.notation import pieces
from verify.reports.style import STYLE
from verify.suite import Result

# The figures are about this suite's paper.
_ILLUSTRATED = "pestov"
_ARROW = (
    '<svg width="0" height="0" class="graph" aria-hidden="true"><marker id="arrow" refX="7" '
    'refY="3.5" markerWidth="7" markerHeight="7" markerUnits="userSpaceOnUse">'
    '<path d="M0 0L7 3.5L0 7z"/></marker></svg>'
)


def page(results: Sequence[Result]) -> str:
    suites = rows.by_suite(results)
    parts = {"Verdicts": _table, "Errata": _errata, "Dependencies": _graph, "Checks": _cards}
    sections: dict[str, list[str]] = {title: [] for title in parts}
    for title, part in parts.items():
        for name, members in suites.items():
            heading = [f"<h3>{escape(name)}</h3>"] if len(suites) > 1 else []
            sections[title] += [*heading, *part(members)]
    if _ILLUSTRATED in suites:
        sections["Figures"] = list(_figures())
    title = f"Verification report: {escape(', '.join(suites))}"
    passed = all(result.passed for result in results)
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<link rel="icon" href="data:,">\n<title>{title}</title>',
        f"<style>{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>",
        f'<p class="note">Made by {escape(rows.software(*suites))}. '
        "<code>smart-verify run ID</code> replays one check and prints its digest.</p>",
        f"<nav>{' '.join(_link(name, name) for name in sections)}</nav>",
        f"<p>{rows.summary(results)}</p>",
        *([] if passed else ['<p class="alarm">This run failed: see the rows in capitals.</p>']),
        "<dl>",
        *(
            f'<dt><span class="badge {verdict}">{verdict}</span></dt><dd>{meaning}</dd>'
            for verdict, meaning in rows.MEANINGS.items()
        ),
        "</dl>",
    ]
    for name, body in sections.items():
        lines += [f'<h2 id="{name}">{name}</h2>', *body]
    return "\n".join([*lines, _ARROW, "</body>\n</html>\n"])


def _table(results: Sequence[Result]) -> Iterator[str]:
    yield "<table>\n<tr><th>Check</th><th>Verdict</th><th>Scope, or the reason</th></tr>"
    for result in results:
        cells = _links([result.check.id], results), _badge(result), _prose(rows.gist(result))
        yield f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
    yield "</table>"


def _errata(results: Sequence[Result]) -> Iterator[str]:
    errata = rows.errata(results)
    if not errata:
        yield "<p>This run refuted no statement.</p>"
    for result, corrections in errata:
        forms = "".join(_brief("Corrected form", form, results) for form in corrections)
        forms = forms or '<p class="note">No corrected form is among the checks of this run.</p>'
        yield f'<div class="pair">{_brief("False", result, results)}<div>{forms}</div></div>'


def _brief(role: str, result: Result, results: Sequence[Result]) -> str:
    heading = f"{role}: {_links([result.check.id], results)}"
    items = {key: _prose(text) for key, text in rows.fields(result).items() if key != "Method"}
    return f"<article>{_card(heading, result, items)}</article>"


def _cards(results: Sequence[Result]) -> Iterator[str]:
    for result in results:
        check = result.check
        items = {
            **{label: _prose(text) for label, text in rows.fields(result).items()},
            "Depends on": _links(check.depends, results),
            "Corrects": _links([check.corrects] if check.corrects else [], results),
            "Corrected in": _links(
                [r.check.id for r in rows.corrections(result, results)], results
            ),
            "SHA-256": f"<code>{check_digest(result)}</code>",
        }
        yield f'<article id="{_anchor(result)}">{_card(check.id, result, items)}</article>'


def _card(heading: str, result: Result, items: dict[str, str]) -> str:
    body = "".join(f"<dt>{label}</dt><dd>{text}</dd>" for label, text in items.items() if text)
    statement = _prose(result.check.statement)
    return f"<h4>{heading} {_badge(result)}</h4><p>{statement}</p><dl>{body}</dl>"


def _graph(results: Sequence[Result]) -> Iterator[str]:
    width, height, boxes, routes = layout({r.check.id: r.check.depends for r in results})
    if not boxes:
        yield "<p>No check of this run depends on another.</p>"
        return
    yield (
        '<p class="note">An arrow leads from a check to one that uses it, unless a longer path '
        "does. The colours are those of the verdicts. Point at a box to trace its arrows.</p>"
    )
    # A wide graph shrinks a little, and then scrolls.
    yield (
        f'<div class="graph"><svg viewBox="0 0 {width} {height}" aria-label="Dependency graph" '
        f'style="max-width:{width}px;min-width:{width * 3 // 4}px">'
    )
    for result in results:
        if (id := result.check.id) in boxes:
            x, y, wide = boxes[id]
            arrows = "".join(_arrow(points) for (_, end), points in routes.items() if end == id)
            yield (
                f'<a href="#{_anchor(result)}" class="{_colour(result)}">'
                f"<title>{id}: {rows.word(result)}</title>{arrows}"
                f'<rect x="{x}" y="{y - BOX_HEIGHT // 2}" width="{wide}" height="{BOX_HEIGHT}" '
                f'rx="5"/><text x="{x + wide // 2}" y="{y + 4}">{id}</text></a>'
            )
    yield "</svg></div>"
    if alone := [result.check.id for result in results if result.check.id not in boxes]:
        yield f'<p class="note">With no arrow: {_links(alone, results)}.</p>'


def _arrow(points: Sequence[tuple[int, int]]) -> str:
    curves = "".join(
        f"C{(x + u) // 2} {y} {(x + u) // 2 - 6} {v} {u} {v}" for (x, y), (u, v) in pairwise(points)
    )
    return f'<path d="M{points[0][0]} {points[0][1]}{curves}" marker-end="url(#arrow)"/>'


def _figures() -> Iterator[str]:
    try:
        from verify.plots import FIGURES, render
    except MissingExtra as error:
        yield f"<p>The figures are left out, because {escape(str(error))}.</p>"
        return
    yield '<div class="figures">'
    for name, draw in FIGURES.items():
        caption = (getdoc(draw) or name).splitlines()[0]
        # As images, so that the ids inside one figure cannot clash with another's.
        image = b64encode(render(draw(), "svg")).decode()
        yield (
            f'<figure><img alt="{escape(caption)}" src="data:image/svg+xml;base64,{image}">'
            f"<figcaption>{_prose(caption)}</figcaption></figure>"
        )
    yield "</div>"


def _prose(text: str) -> str:
    return "".join(
        escape(part)
        if kind == "text"
        else f"<{kind}>{escape(part) if kind == 'code' else _prose(part)}</{kind}>"
        for kind, part in pieces(text)
    )


def _links(ids: Sequence[str], results: Sequence[Result]) -> str:
    anchors = {result.check.id: _anchor(result) for result in results}
    return ", ".join(_link(anchors[id], id) if id in anchors else escape(id) for id in ids)


def _link(anchor: str, text: str) -> str:
    return f'<a href="#{anchor}">{text}</a>'


def _anchor(result: Result) -> str:
    return f"{quote(result.suite, safe='')}:{result.check.id}"


def _colour(result: Result) -> str:
    return str(result.verdict) if result.passed else "failing"


def _badge(result: Result) -> str:
    return f'<span class="badge {_colour(result)}">{rows.word(result)}</span>'
