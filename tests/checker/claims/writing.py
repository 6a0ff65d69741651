"""A shorthand in which proofs are written by hand."""

import re

from verify.checker.files import check
from verify.checker.language.parser import parse_expression
from verify.checker.language.proofs import Fact, Proof, to_tables
from verify.formats.claim import ClaimCertificate


def T(text):
    return parse_expression(str(text), re.findall(r"\w+", str(text)))


def by(rule, *hints, then=(), using=()):
    return Proof(rule, hints, tuple(then), tuple(using))


def fact(text, proof):
    """Such as fact("x - 1 > 0", BOX)."""
    margin, relation = re.fullmatch(r"(.*) (>=?) 0", text).groups()
    return Fact(T(margin), relation == ">", proof)


def leaf(order=0, centre=None, precision=64):
    return order, precision, None if centre is None else T(centre)


def cut(x, at):
    return x, T(at)


def products(*terms, using=()):
    """Each term is a text, or a dictionary from factors to their exponents."""
    terms = ({term: 1} if isinstance(term, str) else term for term in terms)
    return by("sum", *(tuple((T(g), k) for g, k in term.items()) for term in terms), using=using)


def law(old, name, hint=0):
    return T(old), name, T(hint)


def factor(coefficients, *brackets, grid=()):
    return tuple(map(T, coefficients)), tuple(map(T, grid)), tuple(map(T, brackets))


def binder(name, low, high, brackets="[]", kind="real"):
    low, high = (None if end is None else T(end) for end in (low, high))
    return name, low, high, brackets[0] == "(", brackets[1] == ")", kind


def instance(binders, margin, values, then, conditions=(), using=()):
    conditions = tuple((T(term), kind) for term, kind in conditions)
    hints = tuple(binders), conditions, T(margin), tuple(map(T, values))
    return by("instance", *hints, then=[then], using=using)


def split(x, z, *parts):
    return by("split", x, T(z), then=parts)


def slide(x, side, anchor, rate, at_end, moves=(), steep=False, using=()):
    hints = x, side, T(anchor), tuple(moves), steep
    return by("slide", *hints, then=[rate, at_end], using=using)


BOX, ZERO = by("box", leaf()), by("sum")


def proved(claim, *proofs):
    return ClaimCertificate(claim, None, None, (), to_tables(by("claim", then=proofs)))


def refuted(claim, *hints, then=(BOX,)):
    tables = to_tables(by("refutation", *hints, then=then))
    return ClaimCertificate(claim, None, None, (), tables, "refuted")


def at(*values):
    return tuple(map(T, values))


def reason(certificate):
    """Why the checker refuses it, or None."""
    return next((each.reason for each in check(certificate).rejected), None)
