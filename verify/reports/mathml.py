"""A check's text as HTML, with its formulas in MathML."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from verify.reports.notation import Node, pieces

_FIXED = '<mo stretchy="false" lspace="0" rspace="0">{}</mo>'
_ELEMENTS = {
    "letter": "<mi>{}</mi>",
    "name": "<mi>{}</mi>",
    "number": "<mn>{}</mn>",
    "relation": '<mo form="infix" stretchy="false">{}</mo>',
    "operator": '<mo form="infix">{}</mo>',
    "comma": '<mo form="infix">{}</mo>',
    "space": '<mspace width="0.17em"></mspace>',
    "text": "<mtext>{}</mtext>",
    "code": "<mtext>{}</mtext>",
    "root": "<msqrt>{}</msqrt>",
    "group": "<mrow>{}</mrow>",
}
_LONGEST = 12  # Browsers break no line inside <math>, so a longer formula is set in parts.


def prose(text: str) -> Markup:
    """Every character of `text` is escaped, and every tag is ours.

    >>> print(prose("So p^2"))
    So <math><msup><mi>p</mi><mrow><mn>2</mn></mrow></msup></math>
    """
    return Markup().join(map(_piece, pieces(text)))


def _piece(piece: Node) -> Markup:
    if piece.kind == "formula":
        parts = (Markup("<math>{}</math>").format(_row(part)) for part in _parts(piece.parts))
        return Markup("<wbr>").join(parts)
    return Markup("<code>{}</code>" if piece.kind == "code" else "{}").format(piece.text)


def _parts(nodes: Sequence[Node]) -> Iterator[Sequence[Node]]:
    start = 0
    is_list = sum(node.kind == "comma" for node in nodes) > 4
    gaps = ["relation", "operator", *["comma"] * is_list]
    for end, node in enumerate(nodes, 1):
        gap = node.kind in gaps and end - start >= _LONGEST
        if gap or end == len(nodes):
            yield nodes[start:end]
            start = end


def _row(nodes: Sequence[Node]) -> Markup:
    return Markup().join(map(_element, nodes))


def _element(node: Node) -> Markup:
    if node.sup and all(mark.text == "′" for mark in node.sup):  # The glyph is raised already.
        return _element(node._replace(sup=())) + _row(node.sup)
    base = Markup(_ELEMENTS.get(node.kind, _FIXED)).format(_row(node.parts) or node.text)
    scripts = [Markup("<mrow>{}</mrow>").format(_row(s)) for s in (node.sub, node.sup) if s]
    if not scripts:
        return base
    tag = "m" + "sub" * bool(node.sub) + "sup" * bool(node.sup)
    return Markup("<{0}>{1}</{0}>").format(tag, Markup().join([base, *scripts]))
