"""From text to claims and terms. Nothing is executed."""

import re
from collections.abc import Collection
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from typing import Literal, NamedTuple, NoReturn

from verify.checker.language.functions import SPOKEN, exp
from verify.checker.language.goals import Binder, Cell, Claim, Link, sign
from verify.checker.language.terms import MAX_BITS, MAX_FREE, ONE, PI, Term, number, size, variable
from verify.formats.errors import InputError

MAX_LENGTH = 100_000
MAX_NESTING = 50
MAX_VARIABLES = 12
MAX_CONDITIONS = 100

RELATIONS = ("<", "<=", "==", ">=", ">")
CONSTANTS = {"e": exp(ONE), "pi": PI}
NAMES = sorted({name for name, _ in SPOKEN})
RESERVED = {*CONSTANTS, *NAMES, "inf", "for", "in", "where", "and", "odd"}
_SPELLINGS = {"≤": "<=", "≥": ">=", "−": "-", "×": "*", "·": "*", "^": "**", "∞": "inf", "π": "pi"}
_NUMBER = r"([0-9]+(\.(?!\.)[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?"
# Three dots are one token, which fits nowhere: 0...10 must not be read as 0 .. 0.10.
_TOKEN = re.compile(rf"\.\.+|{_NUMBER}|[^\W\d]\w*|\*\*|[<>=!]=|\S")
_PLAIN_NAME = re.compile(r"[\w\u0391-\u03bf\u03c1-\u03f5]+", re.ASCII)  # with Greek, but for π


class Token(NamedTuple):
    text: str
    column: int


def parse_claim(text: str, on: tuple[Fraction, Fraction] | None = None) -> Claim:
    """`on` is a closed range for a claim with no `for`. Its variable is p, or the only name."""
    parser = _Parser(text)
    links = parser.chain()
    used, parser.used = parser.used, {}
    binders: list[Binder] = []
    if on is not None:
        if parser.next.text == "for":
            parser.refuse(parser.next, "a claim takes its range from `for` or from --on, not both")
        name = next(iter(used)) if len(used) == 1 else "p"
        # Nothing else would show that πx, eˣ or logp is one name.
        if not _PLAIN_NAME.fullmatch(name) or name.startswith(tuple(NAMES)):
            parser.refuse(used[name], f"{name[:20]} reads as one name: retype it, or use `for`")
        binders.append(Binder(name, number(on[0]), number(on[1])))
    elif parser.take("for"):
        while not binders or parser.take(","):
            binders.append(parser.binder([binder.name for binder in binders]))
    conditions: list[Link] = []
    if parser.take("where"):
        while not conditions or parser.take("and"):
            conditions += parser.chain()
            if len(conditions) > MAX_CONDITIONS:
                parser.refuse(parser.next, f"past the limit of {MAX_CONDITIONS} conditions")
    parser.used |= used
    parser.finish([binder.name for binder in binders], "has no range, as in `for {} in [0, 1]`")
    needs = tuple(sign(big - small, strict) for big, small, strict in conditions)
    return Claim(Cell(tuple(binders), needs), tuple(links))


def parse_expression(text: str, names: Collection[str] = ()) -> Term:
    """An expression that has no variables but these."""
    parser = _Parser(text)
    term = parser.sum()
    if parser.next.text in RELATIONS:
        parser.refuse(parser.next, "an expression has no comparison")
    parser.finish(names, f"is not a constant{''.join(f', nor {name}' for name in names)}")
    return term


class _Parser:
    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise InputError(f"a claim or an expression is a string, not a {type(text).__name__}")
        if len(text) > MAX_LENGTH:
            raise InputError(f"the text is past the limit of {MAX_LENGTH} characters")
        found = [Token(_SPELLINGS.get(m[0], m[0]), m.start() + 1) for m in _TOKEN.finditer(text)]
        self.tokens = [Token("", len(text.rstrip()) + 1), *reversed(found)]
        self.depth = 0
        self.used: dict[str, Token] = {}  # the free variables so far, and where each came first

    @property
    def next(self) -> Token:
        return self.tokens[-1]

    def take(self, *texts: str) -> str | None:
        return self.tokens.pop().text if self.next.text in texts else None

    def expect(self, *texts: str, wanted: str = "") -> str:
        return self.take(*texts) or self.unexpected(wanted or " or ".join(map(repr, texts)))

    def refuse(self, token: Token, cause: str) -> NoReturn:
        raise InputError(f"column {token.column}: {cause}")

    def unexpected(self, wanted: str) -> NoReturn:
        found = repr(self.next.text[:20]) if self.next.text else "the end"
        self.refuse(self.next, f"expected {wanted}, but found {found}")

    def only(self, names: Collection[str], fault: str) -> None:
        for name, token in self.used.items():
            if name not in names:
                self.refuse(token, f"{name[:20]} {fault.replace('{}', name[:20])}")

    def finish(self, names: Collection[str], fault: str) -> None:
        if self.next.text:
            self.unexpected("an operator such as *, or the end")
        self.only(names, fault)

    def chain(self) -> list[Link]:
        left, links = self.sum(), list[Link]()
        while not links or self.next.text in RELATIONS:
            relation = self.expect(*RELATIONS, wanted="*, another operator, or <, <=, ==, >=, >")
            right = self.sum()
            pairs = {
                "<": [(right, left)],
                ">": [(left, right)],
                "=": [(right, left), (left, right)],
            }
            links += [Link(*pair, len(relation) == 1) for pair in pairs[relation[0]]]
            left = right
        return links

    def binder(self, earlier: list[str]) -> Binder:
        kind: Literal["integer", "odd"] = "odd" if self.take("odd") else "integer"
        token = self.next
        if not token.text.isidentifier() or token.text in RESERVED:
            self.unexpected("a name for a variable (not e, pi, inf or a function)")
        if token.text in earlier or len(earlier) == MAX_VARIABLES:
            self.refuse(
                token, f"a claim has at most {MAX_VARIABLES} variables, each with one range"
            )
        self.tokens.pop()
        self.expect("in")
        if kind == "integer" and self.is_interval():
            opening, low = self.expect("[", "("), self.end("-")
            self.expect(",")
            high, closing = self.end("+"), self.expect("]", ")")
            binder = Binder(
                token.text, low, high, opening == "(" or not low, closing == ")" or not high
            )
        else:
            low = self.end("-")
            self.expect("..", wanted="a range such as [0, 1], (0, inf) or, of integers, 1..10")
            binder = Binder(token.text, low, self.end("+"), kind=kind)
            if any(end and (end.value or 0) % 1 for end in (binder.low, binder.high)):
                self.refuse(token, "a..b is a range of integers; for real numbers, write [a, b]")
        self.only(earlier, "is not an earlier variable, so a range cannot use it")
        return binder

    def is_interval(self) -> bool:
        """Whether a bracket opens here that holds a comma of its own, unlike that of (n-1)..n."""
        depth = 0
        for text, _ in reversed(self.tokens):
            depth += (text in ("(", "[")) - (text in (")", "]"))
            if depth == 0 or (depth == 1 and text == ","):
                break
        return depth > 0

    def end(self, side: str) -> Term | None:
        ahead = [token.text for token in self.tokens[:-3:-1]]
        if ahead == [side, "inf"] or (side == "+" and ahead[0] == "inf"):
            self.take(side)
            self.tokens.pop()
            return None
        return self.sum()

    def sum(self) -> Term:
        total = self.product()
        while operator := self.take("+", "-"):
            total = total + self.product() if operator == "+" else total - self.product()
        return total

    def product(self) -> Term:
        total = self.factor()
        while operator := self.take("*", "/"):
            total = total * self.factor() if operator == "*" else total / self.factor()
        return total

    def factor(self) -> Term:
        self.depth += 1
        if self.depth > MAX_NESTING:
            self.refuse(self.next, f"nested past the limit of {MAX_NESTING}")
        if prefix := self.take("+", "-"):
            term = self.factor() if prefix == "+" else -self.factor()
        else:
            term = self.atom()
            term = term ** self.factor() if self.take("**") else term
        self.depth -= 1
        return term

    def atom(self) -> Term:
        token = self.next
        if self.take("("):
            term = self.sum()
            self.expect(")", wanted="an operator such as *, or ')'")
            return term
        if re.fullmatch(_NUMBER, token.text):
            short = len(self.tokens.pop().text.lower().partition("e")[2].lstrip("+-0")) <= 5
            if short and size(value := Fraction(Decimal(token.text))) <= MAX_BITS:
                return number(value)
            self.refuse(token, f"a number is past the limit of {MAX_BITS} bits")
        if self.take(*CONSTANTS):
            return CONSTANTS[token.text]
        if self.take(*NAMES):
            return self.call(token)
        if not token.text.isidentifier() or token.text in RESERVED:
            self.unexpected("a number, a variable, a function or '('")
        self.tokens.pop()
        if self.next.text == "(":
            self.refuse(token, f"{token.text[:20]} is none of the functions {', '.join(NAMES)}")
        self.used.setdefault(token.text, token)
        if len(self.used) > MAX_FREE:
            self.refuse(token, f"there are more than {MAX_FREE} names")
        return variable(token.text)

    def call(self, token: Token) -> Term:
        name, before = token.text, set(self.used)
        self.expect("(")
        args = [self.sum()]
        while self.take(","):
            args.append(self.sum())
        self.expect(")", wanted="an operator such as *, or ')'")
        if name in ("min", "max") and len(args) >= 2:
            return reduce(SPOKEN[name, 2], args)
        if (name, len(args)) not in SPOKEN:
            counts = " or ".join(str(count) for each, count in SPOKEN if each == name)
            counts += " or more" * (name in ("min", "max"))
            self.refuse(token, f"{name} takes {counts} argument{'s' * (counts != '1')}")
        if name in ("L", "envelope") and (n := args[1].value) is not None and n % 2 != 1:
            self.refuse(token, f"{name} needs an odd n: an even vote drops its last label")
        if name == "sum" and args[1].op != "variable":
            self.refuse(token, "a sum is written sum(term, k, first, last)")
        term = SPOKEN[name, len(args)](*args)
        self.used = {x: at for x, at in self.used.items() if x in before or x in term.free}
        return term
