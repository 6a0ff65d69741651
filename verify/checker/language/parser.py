"""From text to terms. Nothing is executed, and each partial operation leaves a goal behind."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from math import floor
from typing import NamedTuple, NoReturn

from verify.checker.language import terms
from verify.checker.language.terms import MAX_DEGREE, Goal, P, Term, make, number
from verify.formats.errors import InputError

MAX_LENGTH = 100_000
MAX_NESTING = 50
MAX_EXPONENT = 10**6
MAX_TRIALS = 10**18 + 1

ARITY = {
    **dict.fromkeys(("abs", "sqrt", "exp", "log"), 1),
    **dict.fromkeys(("min", "max", "L", "envelope"), 2),
    **dict.fromkeys(("binom_cdf", "binom_sf"), 3),
}
FALSE = "it is false"
RELATIONS = ("<", "<=", "==", ">=", ">")
_SPELLINGS = {"≤": "<=", "≥": ">=", "−": "-", "×": "*", "·": "*", "^": "**"}
_NUMBER = r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?"
_TOKEN = re.compile(rf"{_NUMBER}|[A-Za-z_][A-Za-z0-9_]*|\*\*|[<>=!]=|\S")


class Token(NamedTuple):
    text: str
    column: int


def parse_claim(text: str) -> tuple[Goal, ...]:
    """The goals that together are the claim. Each one's terms are defined if those before hold."""
    parser = _Parser(text, variable=True)
    left = parser.sum()
    relation = parser.take(*RELATIONS) or parser.unexpected(
        "*, another operator, or <, <=, ==, >=, >"
    )
    right = parser.sum()
    parser.finish()
    margin = left - right
    if margin.degrees is not None and not margin.expandable:
        raise InputError(f"the degree is past the limit of {MAX_DEGREE}")
    sides = {"<": [(right, left)], ">": [(left, right)], "=": [(right, left), (left, right)]}
    final = [Goal(*pair, len(relation) == 1, FALSE) for pair in sides[relation[0]]]
    return (*parser.goals.values(), *final)


def parse_expression(text: str, variable: bool) -> tuple[Term, tuple[Goal, ...]]:
    """An expression, in p or not, and the goals under which it is defined."""
    parser = _Parser(text, variable)
    term = parser.sum()
    parser.finish()
    return term, tuple(parser.goals.values())


class _Parser:
    def __init__(self, text: str, variable: bool) -> None:
        if not isinstance(text, str):
            raise InputError(f"a claim or an expression is a string, not a {type(text).__name__}")
        if len(text) > MAX_LENGTH:
            raise InputError(f"the text is past the limit of {MAX_LENGTH} characters")
        found = [Token(_SPELLINGS.get(m[0], m[0]), m.start() + 1) for m in _TOKEN.finditer(text)]
        self.tokens = [Token("", len(text.rstrip()) + 1), *reversed(found)]
        self.variable, self.depth = variable, 0
        self.goals: dict[tuple[Term, Term, bool], Goal] = {}

    @property
    def next(self) -> Token:
        return self.tokens[-1]

    def take(self, *texts: str) -> str | None:
        return self.tokens.pop().text if self.next.text in texts else None

    def unexpected(self, wanted: str) -> NoReturn:
        found = repr(self.next.text[:20]) if self.next.text else "the end"
        raise InputError(f"column {self.next.column}: expected {wanted}, but found {found}")

    def finish(self) -> None:
        if self.next.text in RELATIONS:
            allowed = (
                "a claim has one comparison" if self.variable else "a constant has no comparison"
            )
            raise InputError(f"column {self.next.column}: {allowed}")
        if self.next.text:
            self.unexpected("an operator such as *, or the end")

    def sum(self) -> Term:
        total = self.product()
        while (token := self.next).text in ("+", "-"):
            self.tokens.pop()
            term = self.product()
            with _at(token):
                total = total + term if token.text == "+" else total - term
        return total

    def product(self) -> Term:
        total = self.factor()
        while (token := self.next).text in ("*", "/"):
            self.tokens.pop()
            term = self.factor()
            with _at(token):
                total = total * term if token.text == "*" else self.divide(total, term, token)
        return total

    def factor(self) -> Term:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise InputError(f"column {self.next.column}: nested past the limit of {MAX_NESTING}")
        if sign := self.take("+", "-"):
            term = self.factor() if sign == "+" else -self.factor()
        else:
            term, token = self.atom(), self.next
            if self.take("**"):
                exponent = self.factor()
                with _at(token):
                    term = self.power(term, exponent, token)
        self.depth -= 1
        return term

    def atom(self) -> Term:
        token = self.next
        if self.take("("):
            term = self.sum()
            self.close()
            return term
        if self.variable and self.take("p"):
            return P
        if re.fullmatch(_NUMBER, token.text):
            self.tokens.pop()
            with _at(token):
                if len(token.text.lower().partition("e")[2].lstrip("+-0")) > 5:
                    raise InputError(f"a number is past the limit of {terms.MAX_BITS} bits")
                return number(Fraction(Decimal(token.text)))
        if not self.take(*ARITY):
            names = f"one of {', '.join(ARITY)}" if token.text.isidentifier() else "a function"
            self.unexpected(f"a number, {'p, ' * self.variable}'(' or {names}")
        if not self.take("("):
            self.unexpected("'('")
        arguments = [self.sum()]
        while self.take(","):
            arguments.append(self.sum())
        self.close()
        with _at(token):
            return self.call(token, arguments)

    def close(self) -> None:
        if not self.take(")"):
            self.unexpected("an operator such as *, or ')'")

    def need(self, big: Term, small: Term, strict: bool, token: Token, fault: str) -> None:
        failure = f"it is undefined: {token.text} in column {token.column} meets {fault}"
        self.goals.setdefault((big, small, strict), Goal(big, small, strict, failure))

    def divide(self, top: Term, bottom: Term, token: Token) -> Term:
        if not bottom.value:
            self.need(abs(bottom), number(0), True, token, "a division by zero")
        return top / bottom

    def power(self, base: Term, exponent: Term, token: Token) -> Term:
        e = exponent.value
        if e is None:
            fault = "a base that is not positive, under an exponent that is not a plain rational"
            self.need(base, number(0), True, token, fault)
            return make("exp", exponent * make("log", base))
        if abs(e) > MAX_EXPONENT:
            raise InputError(f"the exponent is past the limit of {MAX_EXPONENT}")
        if e.denominator > 1:
            self.need(base, number(0), False, token, "a negative number")
        term = make("pow" if e.denominator == 1 else "root", base, data=(abs(e),))
        return term if e >= 0 else self.divide(number(1), term, token)

    def call(self, token: Token, arguments: list[Term]) -> Term:
        name, x = token.text, arguments[0]
        if name in ("min", "max") and len(arguments) >= 2:
            return reduce(terms.minimum if name == "min" else terms.maximum, arguments)
        if len(arguments) != ARITY[name]:
            count = "2 or more" if name in ("min", "max") else ARITY[name]
            raise InputError(f"{name} takes {count} argument{'s' * (ARITY[name] > 1)}")
        if name == "abs":
            return abs(x)
        if name == "sqrt":
            return self.power(x, number(Fraction(1, 2)), token)
        if name == "exp":
            return make("exp", x)
        if name == "log":
            self.need(x, number(0), True, token, "a number that is not positive")
            return make("log", x)

        N, chance = _trials(arguments[1], name), arguments[2 if name.startswith("binom") else 0]
        self.need(chance, number(0), False, token, "a probability below 0")
        self.need(number(1), chance, False, token, "a probability above 1")
        if name.startswith("binom"):
            if x.value is None:
                raise InputError(f"the first argument of {name} must be a rational constant")
            j = floor(x.value)
            # As a tail of its own, so that a tiny value is not lost in 1 - (1 - it).
            mirrored = name == "binom_cdf"
            return terms.tail(N - j, N, 1 - chance) if mirrored else terms.tail(j + 1, N, chance)
        if N % 2 == 0:
            raise InputError(f"{name} needs an odd n, not {N}: an even vote drops its last label")
        if name == "L" or N == 1:
            return terms.error(x, N)
        return make("envelope", x, data=(Fraction(N),))


def _trials(term: Term, name: str) -> int:
    if term.value is None or term.value.denominator > 1 or not 0 <= term.value <= MAX_TRIALS:
        raise InputError(f"the second argument of {name} must be an integer from 0 to 10^18 + 1")
    return int(term.value)


@contextmanager
def _at(token: Token) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"column {token.column}: {error}") from None
