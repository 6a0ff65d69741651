"""Finds the formulas in a check's plain text: L(p,n) <= p^(k+1), T_n, sqrt(n+2).

Only what has one reading is typeset. The rest, such as snake_case or 2^n^2, stays as it was typed.
The result is a tree of known kinds, so no text is ever passed on as TeX or as HTML.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal[
    "text", "code", "formula", "letter", "name", "number", "root", "group",
    "relation", "operator", "sign", "open", "close", "comma", "mark", "space",
]  # fmt: skip


class Node(NamedTuple):
    """A formula, a root and a group have `parts`. Every other kind has `text`."""

    kind: Kind
    text: str = ""
    parts: tuple["Node", ...] = ()
    sub: tuple["Node", ...] = ()
    sup: tuple["Node", ...] = ()


_DEEPEST = 6
_LETTER = r"[A-Za-zΑ-Ωα-ω]"
_FUNCTIONS = "log|ln|exp|min|max|sin|cos|tan|sqrt|sum|floor|ceil|Bin"
_GREEK = "alpha beta gamma delta epsilon eta theta lambda mu nu pi rho sigma tau"
# Two letters are a product, like tN, unless they are one of these or in capitals.
_WORDS = (
    "am an as at be by cf do eq go he if in is it me my no nd of on or rd so st th to up us vs we"
)
_WORD = (
    rf"(?:[A-Za-z]{{3,}}|[A-Z]{{2}}|(?:{'|'.join(w + '|' + w.title() for w in _WORDS.split())}))"
)
_SPELT = {"<=>": "⇔", "<=": "≤", ">=": "≥", "!=": "≠", "=>": "⇒", "->": "→", "~": "∼", "-": "−"}
_SPELT |= {"*": "·", ".": "·", "..": "…", "...": "…"}
_SPELT |= {
    name: unicodedata.lookup(f"GREEK SMALL LETTER {name.replace('lambda', 'lamda')}")
    for name in _GREEK.split()
}
# The first pattern that matches decides.
_TOKENS: tuple[tuple[Kind, str], ...] = (
    ("code", r"`[^`]+`"),
    ("space", r"\s+"),
    # A file, an option, an abbreviation, a label such as Lemma 9 or (1), and a very long number.
    ("text", r"[a-z]{2}[\w/:-]{0,80}\.[a-z]{2}(?:[\w#/.-]*\w)?|--+[\w-]*|(?:[a-z]\.){2,}"),
    ("text", r"(?:Lemma|Section|Theorem|Remark|Eq\.)s? \d+|(?<!\S)\(\d\)(?= \w)|(?<=\w)'[st]\b"),
    ("text", r"[0-9a-f]{25,}"),
    # An initial, and a page.
    ("text", r"(?:^|(?<=“))[A-Z]\.(?= [A-Z][a-z])|(?<=, )p\. \d+"),
    ("letter", rf"(?:{_GREEK.replace(' ', '|')})(?![A-Za-z]| [A-Za-z]{{3}}|-[a-z]{{3}})"),
    ("name", rf"(?:{_FUNCTIONS})(?=\()|log(?= (?:\d|{_LETTER}\b))"),
    ("name", r"[A-Za-z]{3,}(?:_[A-Za-z]+)?(?=\*[\w(]|\^)|(?<=[\w)]\*)[A-Za-z]{3,}(?:_[A-Za-z]+)?"),
    ("text", rf"(?:(?<=[\w)])-)?{_WORD}(?![A-Za-z])(?:[-_][A-Za-z0-9]+)*"),
    # An article, as against a variable called a or A.
    (
        "text",
        r"(?:(?<![-+=<>*/] )(?<![^\s(\"])a|(?:^|(?<=[.:] ))[AI])(?= (?!and |or |is |in )[\w(`])",
    ),
    ("text", r"[A-Za-z]*[À-ÖØ-öø-ɏ][^\W\d_]*|[A-Za-z]{1,2}(?:_[A-Za-z]{2,})+"),
    ("letter", rf"{_LETTER}[\u0300-\u036f]*"),
    ("number", r"[0-9]+(?:\.[0-9]+)?"),
    ("relation", r"<=>|<=|>=|!=|=>|->|[=<>≤≥≠≈∈∉⊆⊂→]|(?<= )[~|](?= )"),
    ("operator", r"[-+−*·×±∪∩]"),
    ("open", r"[(\[{⌊⌈]"),
    ("close", r"[)\]}⌋⌉]"),
    ("comma", r","),
    ("mark", r"[/|∞]|(?<=\()\.(?=,)|\.\.\.?"),
    ("text", r"(?s:.)"),
)
_TOKEN = re.compile("|".join(f"({pattern})" for _, pattern in _TOKENS))
_GROUP = r"\((?:[^()`]|\((?:[^()`]|\([^()`]*\))*\))+\)"
_SCRIPT = rf"({_GROUP}|(?:(?<=\^)-[0-9]+|[0-9]+|{_LETTER})(?![^\W_]|[\u0300-\u036f]|\.\w))"
_SUB = re.compile(rf"_{_SCRIPT}(?!_)|(?<=[a-z])([0-9])(?![\w.]\w|\w)")
_SUP = re.compile(rf"\^{_SCRIPT}(?![\^_]|(?<={_LETTER})\()")
_PRIMES = re.compile(r"'{1,3}(?![A-Za-z'])|\*(?![\w(*])")
_UNCLEAR = re.compile(rf"(?:[\^_](?:{_GROUP}|[\w.]*\w)?)+")
_ROOT = re.compile(rf"sqrt({_GROUP})")
_ATOMS = ("letter", "name", "number", "root", "close")


def pieces(text: str) -> list[Node]:
    """Split `text` into nodes of the kinds text, code and formula.

    >>> [piece.kind for piece in pieces("Here p^(k+1) <= 1, by `lemma-2`")]
    ['text', 'formula', 'text', 'code']
    """
    found: list[Node] = []
    for kind, group in groupby(_split(_scan(text, 0)), lambda node: node.kind):
        run = list(group)
        found += [Node("text", "".join(node.text for node in run))] if kind == "text" else run
    return found


def _scan(text: str, depth: int) -> list[Node]:
    """The tokens, each with its scripts. Their text is still as it was typed."""
    nodes, at = [], 0
    while match := _TOKEN.match(text, at):
        node = Node(_TOKENS[(match.lastindex or 0) - 1][0], match[0])
        if depth < _DEEPEST and (root := _ROOT.match(text, at)):
            node, match = Node("root", parts=_inner(root[1][1:-1], depth)), root
        at = match.end()
        if depth < _DEEPEST and (node.kind in _ATOMS or node.text == "|"):
            node, at = _scripted(node, text, at, depth)
        nodes.append(node)
        if unclear := _UNCLEAR.match(text, at):
            nodes.append(Node("text", unclear[0]))
            at = unclear.end()
    return nodes


def _scripted(node: Node, text: str, at: int, depth: int) -> tuple[Node, int]:
    if node.kind == "letter":
        if sub := _SUB.match(text, at):
            node, at = node._replace(sub=_script(sub[1] or sub[2], depth)), sub.end()
        if primes := _PRIMES.match(text, at):
            marks = tuple(Node("mark", "∗" if sign == "*" else "′") for sign in primes[0])
            node, at = node._replace(sup=marks), primes.end()
    if sup := _SUP.match(text, at):
        base = Node("group", parts=(node,)) if node.sup else node
        node, at = base._replace(sup=_script(sup[1], depth)), sup.end()
    return node, at


def _script(script: str, depth: int) -> tuple[Node, ...]:
    """Parentheses round a single symbol group nothing, so they mean something: f^(k), X_(1)."""
    single = re.fullmatch(rf"\(([0-9]+|{_LETTER})\)", script)
    return _inner(script[1:-1] if script.startswith("(") and not single else script, depth)


def _inner(text: str, depth: int) -> tuple[Node, ...]:
    return _tidied(_scan(text, depth + 1))


def _split(nodes: Sequence[Node]) -> Iterator[Node]:
    """Gather the tokens between words into formulas. A comma of the sentence ends one."""
    run: list[Node] = []
    depth = 0
    for node, following in zip(nodes, [*nodes[1:], Node("space")], strict=False):
        depth = max(0, depth + (node.kind == "open") - (node.kind == "close"))
        pause = node.kind == "comma" and following.kind == "space" and depth == 0
        if pause or node.kind in ("text", "code"):
            yield from _formula(run)
            yield Node("code", node.text[1:-1]) if node.kind == "code" else Node("text", node.text)
            run, depth = [], 0
        else:
            run.append(node)
    yield from _formula(run)


def _formula(run: list[Node]) -> Iterator[Node]:
    start, end = 0, len(run)
    while start < end and run[start].kind in ("space", "comma", "close") and not run[start].sup:
        start += 1
    while start < end and run[end - 1].kind in ("space", "comma", "open"):
        end -= 1
    core = run[start:end]
    kinds = [node.kind for node in core]
    substance = {"letter", "name", "root", "group", "relation"}.intersection(kinds)
    arithmetic = "number" in kinds and {"operator", "mark", "comma"}.intersection(kinds)
    if not (substance or arithmetic or any(node.sup for node in core)):
        start = end = len(run)
    yield from (Node("text", node.text) for node in run[:start])
    if start < end:
        yield Node("formula", parts=_tidied(core))
    yield from (Node("text", node.text) for node in run[end:])


def _tidied(nodes: Sequence[Node]) -> tuple[Node, ...]:
    """Spell the signs, and keep a space only between two factors."""
    done: list[Node] = []
    for node, following in zip(nodes, [*nodes[1:], Node("space")], strict=False):
        before = done[-1].kind if done else None
        if node.kind == "space":
            factor = following.kind in ("letter", "name", "number", "root", "open", "text")
            done += [Node("space")] * (factor and before in (*_ATOMS, "text"))
        elif not (node.text == "*" and following.kind == "letter" and _is_coefficient(done)):
            leads = before in ("open", "comma", "relation", "operator")
            leads |= before is None and following.kind != "space"
            kind = "sign" if leads and node.text in ("-", "−", "+", "±") else node.kind
            text = node.text if kind == "text" else _SPELT.get(node.text, node.text)
            parts = _tidied(node.parts) if kind == "group" else node.parts
            done.append(node._replace(kind=kind, text=text, parts=parts))
    return tuple(done)


def _is_coefficient(done: Sequence[Node]) -> bool:
    """Whether these end in the 2 of 2*k, which needs no dot, unlike that of 1/2*k."""
    return bool(done) and done[-1].kind == "number" and all(n.text != "/" for n in done[-2:])
